//! Reads `map.*`.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::field::Field;
use super::section::Section;
use super::settings::Letters;
use super::table::Table;
use crate::game::{Game, Map, Marker, Point, Tile};
use crate::limits;
use crate::order::Order;
use crate::text::{is_blank, quote};

const MARKERS: [(&str, Marker); 3] = [
    ("map.mokeponRandom", Marker::Random),
    ("map.mokeponStrong", Marker::Strong),
    ("map.mokeponWeak", Marker::Weak),
];

/// The value that placed each thing, for pointing at it later.
#[derive(Default)]
pub(super) struct Placed<'t> {
    pub exit: Option<Field<'t>>,
    pub markers: BTreeMap<Point, Field<'t>>,
    pub boxes: BTreeMap<Point, Field<'t>>,
}

pub(super) fn map<'t>(
    table: &'t Table<'t>,
    game: &Game,
    mut letters: Letters<'t>,
    placed: &mut Placed<'t>,
) -> Option<Map> {
    let section = Section::new(table, "map");
    let impassable =
        table.get("terrain.impassable").map_or_else(Vec::new, |list| list.list(limits::LIST));
    let walls = impassable.into_iter().filter_map(|letter| letters.claim(letter));
    let ground = game.terrains().filter_map(|id| Some((game[id].tile?, Tile::Ground(id))));
    let legend = ground.chain(walls.map(|letter| (letter, Tile::Impassable(letter)))).collect();

    let rows: Vec<Field> =
        table.series("map.tiles").iter().filter_map(|key| table.get(key)).collect();
    let Some(mut map) = grid(&rows, &legend) else {
        if !rows.is_empty() {
            table.dismiss("map");
        }
        return None;
    };
    placed.exit = section.require("exit.location");
    let exit = placed.exit.and_then(|at| point(at, &map));
    let start = section.require("player.startingPos").and_then(|at| point(at, &map));
    for (prefix, marker) in MARKERS {
        for field in table.series(prefix).iter().filter_map(|key| table.get(key)) {
            let at = place(field, &map, &mut placed.markers, "markers");
            map.markers.extend(at.map(|at| (at, marker)));
        }
    }
    for entry in table.series("map.items").into_iter().map(|key| Section::new(table, key)) {
        let item = entry.require("type").and_then(|name| name.id(&game.items.names));
        let at =
            entry.require("location").and_then(|at| place(at, &map, &mut placed.boxes, "boxes"));
        map.boxes.extend(at.zip(item));
    }
    Some(Map { start: start?, exit: exit?, ..map })
}

/// A map with tiles and nothing on them.
fn grid(rows: &[Field], legend: &BTreeMap<char, Tile>) -> Option<Map> {
    let too_large = |row: &Field| {
        row.fail(
            "makes the map too large",
            format!("a map is at most {0} × {0} tiles", limits::MAP_SIDE),
        )
    };
    if let Some(row) =
        rows.get(limits::MAP_SIDE).or(rows.iter().find(|row| length(row) > limits::MAP_SIDE))
    {
        return too_large(row);
    }
    // The odd row out is the one to blame, even if it is the first.
    let mut lengths: Vec<usize> = rows.iter().map(length).collect();
    lengths.order();
    let width = *lengths.get(rows.len() / 2)?;
    let mut strangers = HashSet::default();
    let mut tiles = Vec::with_capacity(width * rows.len());
    for row in rows {
        if length(row) != width {
            row.fail::<()>(
                &format!("has {} tiles", length(row)),
                format!("the other rows have {width}; to replace a whole map, start a patch with `map =`"),
            );
        }
        let letters = row.text.char_indices().filter(|&(_, letter)| !is_blank(letter));
        let read = letters.map(|(at, letter)| {
            legend.get(&letter.to_ascii_uppercase()).copied().or_else(|| {
                // One report a letter is enough.
                strangers.insert(letter).then_some(())?;
                let known: Vec<String> = legend.keys().map(char::to_string).collect();
                let help = format!("choose from {}", known.join(", "));
                row.piece(&row.text[at..at + letter.len_utf8()]).fail("is not a tile", help)
            })
        });
        let mut row: Vec<Option<Tile>> = read.collect();
        row.resize(width, None);
        // After an error a stand-in keeps the grid whole, so that positions are checked too.
        let stand_in = legend.values().copied().find(|tile| matches!(tile, Tile::Ground(_)));
        tiles.extend(row.into_iter().filter_map(|tile| tile.or(stand_in)));
    }
    let origin = Point { x: 0, y: 0 };
    let (markers, boxes) = Default::default();
    Some(Map {
        width: width as u16,
        height: rows.len() as u16,
        tiles,
        start: origin,
        exit: origin,
        markers,
        boxes,
    })
}

fn length(row: &Field) -> usize {
    row.text.chars().filter(|&letter| !is_blank(letter)).count()
}

fn place<'t>(
    field: Field<'t>,
    map: &Map,
    taken: &mut BTreeMap<Point, Field<'t>>,
    what: &str,
) -> Option<Point> {
    let at = point(field, map)?;
    if let Some(earlier) = taken.insert(at, field) {
        field.clash(earlier, format!("two {what} are at {}", quote(field.text)));
    }
    Some(at)
}

fn point(field: Field, map: &Map) -> Option<Point> {
    let allowed = format!(
        "a position is x,y from 0,0 at the top left to {},{}",
        map.width - 1,
        map.height - 1
    );
    let coordinate = |text| field.piece(text).text.parse::<i64>().ok();
    let Some((x, y)) =
        field.text.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)))
    else {
        return field.fail("is not a position", allowed);
    };
    let at = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Point { x, y });
    match at.and_then(|at| map.tile(at)) {
        Some(Tile::Ground(_)) => at,
        Some(Tile::Impassable(letter)) => {
            field.fail(&format!("is on an impassable `{letter}` tile"), allowed)
        }
        None => field.fail("is off the map", allowed),
    }
}
