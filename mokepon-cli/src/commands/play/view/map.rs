//! The map in a frame. A tile is two columns wide, and no two kinds differ by colour alone.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};
use mokepon_core::Game;
use mokepon_core::rules::{Marker, Point, Tile};
use mokepon_core::world::Adventure;

use super::Row;
use crate::output::DIM;

/// Two columns of text, with their ink and paper from the palette of 256 colours.
#[derive(Clone, Copy)]
struct Look(&'static str, u8, u8);

const PLAYER: Look = Look("@@", 16, 231);
const EXIT: Look = Look(">>", 231, 127);
const BOX: Look = Look("[]", 16, 220);
const WALL: Look = Look("██", 238, 238);

fn marker(marker: Marker) -> Look {
    match marker {
        Marker::Strong => Look("E+", 231, 160),
        Marker::Weak => Look("E-", 16, 118),
        _ => Look("E?", 16, 208),
    }
}

impl Look {
    fn style(self) -> Style {
        Ansi256Color(self.1).on(Ansi256Color(self.2))
    }

    fn ground(self) -> Row {
        Row::styled(self.style(), self.0)
    }

    fn figure(self) -> Row {
        Row::styled(self.style().bold(), self.0)
    }
}

/// The classic letters have pictures. Any other shows as itself, on a colour picked by the letter.
fn tile(game: &Game, tile: Tile) -> Row {
    const PAPERS: [u8; 6] = [60, 66, 95, 96, 101, 131];
    match tile {
        Tile::Impassable('O') => Look("▒▒", 19, 17).ground(),
        Tile::Impassable(_) => WALL.ground(),
        Tile::Ground(terrain) => match game[terrain].tile.unwrap_or('?') {
            'F' => Look("♣ ", 34, 22).ground(),
            'G' => Look(", ", 113, 64).ground(),
            'P' => Look(". ", 94, 180).ground(),
            'R' => Look("^ ", 251, 243).ground(),
            'W' => Look("~ ", 117, 32).ground(),
            letter => {
                let look = Look("", 231, PAPERS[letter as usize % PAPERS.len()]);
                Row::plain(letter.to_lowercase()).fit(2).restyle(|_| look.style())
            }
        },
    }
}

/// As much of the map around the player as fits. An arrow in the frame says that there is more.
pub fn rows(game: &Game, adventure: &Adventure, width: usize, height: usize) -> Vec<Row> {
    let (map, player) = (adventure.map(game), adventure.position());
    let columns = window(player.x, map.width, width.saturating_sub(2) / 2);
    let lines = window(player.y, map.height, height.saturating_sub(2));
    let square = |at: Point| match adventure.marker(game, at) {
        _ if at == player => PLAYER.figure(),
        Some(kind) => marker(kind).figure(),
        None if at == map.exit => EXIT.figure(),
        None if adventure.boxed_item(game, at).is_some() => BOX.figure(),
        None => map.tile(at).map(|found| tile(game, found)).unwrap_or_default(),
    };
    let edge = |left, arrow: Option<&str>, right| {
        let middle = format!("{:─^1$}", arrow.unwrap_or_default(), 2 * columns.len());
        Row::styled(DIM, format!("{left}{middle}{right}"))
    };
    let middle = lines.start + (lines.end - lines.start) / 2;
    let line = |y| {
        let side = |more, arrow| Row::styled(DIM, if more && y == middle { arrow } else { "│" });
        let squares = columns.clone().map(|x| square(Point { x, y }));
        squares
            .fold(side(columns.start > 0, "◀"), Row::then)
            .then(side(columns.end < map.width, "▶"))
    };
    let top = edge("┌", (lines.start > 0).then_some(" ▲ "), "┐");
    let bottom = edge("└", (lines.end < map.height).then_some(" ▼ "), "┘");
    [top].into_iter().chain(lines.clone().map(line)).chain([bottom]).collect()
}

/// At most `room` of `0..length`, with `centre` as near the middle as the ends allow.
fn window(centre: u16, length: u16, room: usize) -> Range<u16> {
    let shown = room.clamp(1, length.into()) as u16;
    let start = centre.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

/// What each symbol means.
pub fn legend(game: &Game, width: usize) -> Vec<Row> {
    let entry = |symbol: Row, name: &str| symbol.and(DIM, format!(" {name}"));
    let things = [
        (PLAYER, "you"),
        (EXIT, "exit"),
        (BOX, "box"),
        (WALL, "impassable"),
        (marker(Marker::Weak), "weak"),
        (marker(Marker::Random), "any"),
        (marker(Marker::Strong), "strong enemy"),
    ];
    let things = things.map(|(look, name)| entry(look.figure(), name));
    let on_map = game.terrains().filter(|&id| game[id].tile.is_some());
    let ground = on_map.map(|id| entry(tile(game, Tile::Ground(id)), &game[id].name));
    [Row::flow(things, "  ", width), Row::flow(ground, "  ", width)].concat()
}

#[cfg(test)]
mod tests {
    use super::window;

    #[test]
    fn the_view_follows_the_player_and_stops_at_the_edges() {
        assert_eq!([0, 500, 999].map(|x| window(x, 1000, 20)), [0..20, 490..510, 980..1000]);
        assert_eq!(window(3, 5, 20), 0..5);
        assert_eq!(window(3, 5, 0), 3..4);
    }
}
