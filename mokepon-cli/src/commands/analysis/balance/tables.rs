//! The tables and sentences that the terminal and the web page both show.

use mokepon_core::analysis::{Estimate, Standing, TerrainSummary};

use super::report::{Matrix, Pairing, Row, margin, points, rate_text};
use crate::output::percent;

pub const SWEEP_KEY: &str = "Win rates; ~ marks one within noise of the game as it is.";

/// Plain cells under headings. A heading that starts with `>` is of a column of figures.
pub struct Grid {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    fn new<'a>(
        headings: impl IntoIterator<Item = &'a str>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Self {
        Self { headings: headings.into_iter().map(str::to_owned).collect(), rows: rows.collect() }
    }
}

/// Each standing with its place. A focus comes first and has none, since it is measured otherwise.
pub fn places<'a>(matrix: &'a Matrix, focus: Option<&str>) -> Vec<(String, &'a Standing<'a>)> {
    let (focus, others): (Vec<_>, Vec<_>) =
        matrix.summary.ranking.iter().partition(|it| Some(it.creature) == focus);
    let others = others.into_iter().zip(1..).map(|(it, place): (_, u32)| (place.to_string(), it));
    focus.into_iter().map(|it| (String::new(), it)).chain(others).collect()
}

pub fn ranking(matrix: &Matrix, focus: Option<&str>) -> Grid {
    let row = |(place, standing): (String, &Standing)| {
        let seat = |seat: Option<Estimate>| seat.map_or(String::new(), |it| rate_text(it.value));
        vec![
            place,
            standing.creature.to_owned(),
            percent(standing.win.value),
            format!("{} to {}", percent(standing.win.low), percent(standing.win.high)),
            seat(standing.by_seat.player),
            seat(standing.by_seat.enemy),
        ]
    };
    let headings = [">#", "Creature", ">Wins", ">95% interval", ">As player", ">As enemy"];
    Grid::new(headings, places(matrix, focus).into_iter().map(row))
}

pub fn first_mover(ground: &TerrainSummary) -> String {
    let TerrainSummary { first_mover, advantage, draws, mean_turns, .. } = *ground;
    let draws =
        if draws > 0.0 { format!(", and {} are drawn", percent(draws)) } else { String::new() };
    format!(
        "The first mover wins {}, an advantage of {} {} points. Battles last {mean_turns:.1} turns{draws}.",
        percent(first_mover.value),
        points(advantage.value),
        margin(advantage),
    )
}

/// What each terrain does to battles, and to the focus or else the creatures that it moves most.
/// With a single terrain there is nothing to tell.
pub fn terrains(matrix: &Matrix, focus: Option<&str>) -> Option<Grid> {
    let row = |&(terrain, ground): &(&str, TerrainSummary)| {
        let shift = |it: &Standing| Some(it.by_terrain.get(terrain)?.value - it.win.value);
        let effect = |it: &Standing| {
            let by = shift(it).unwrap_or(0.0);
            format!("{} ({:+.1})", rate_text(it.win.value + by), 100.0 * by)
        };
        let mover = |sign: f64| {
            let moves =
                matrix.summary.ranking.iter().filter_map(|it| Some((sign * shift(it)?, it)));
            let most = moves.max_by(|a, b| a.0.total_cmp(&b.0));
            let most = most.filter(|(by, it)| *by > it.by_terrain[terrain].margin());
            most.map_or("-".to_owned(), |(_, it)| format!("{} {}", it.creature, effect(it)))
        };
        let (first_mover, turns) = (rate_text(ground.first_mover.value), ground.mean_turns);
        let mut row = vec![terrain.to_owned(), first_mover, format!("{turns:.1}")];
        match focus {
            Some(focus) => row.extend(matrix.summary.standing(focus).map(effect)),
            None => row.extend([mover(1.0), mover(-1.0)]),
        }
        row
    };
    let of_focus = focus.map(|focus| format!("Wins of {focus}"));
    let effects = of_focus.as_deref().map_or(vec!["Helps most", "Hurts most"], |it| vec![it]);
    let headings = ["Terrain", ">First mover", ">Turns"].into_iter().chain(effects);
    let terrains = &matrix.summary.terrains;
    (terrains.len() > 1).then(|| Grid::new(headings, terrains.iter().map(row)))
}

/// `rows` must be of one changed version.
pub fn comparison(rows: &[Row]) -> Grid {
    let row = |row: &Row| {
        let win = |it: Option<&Standing>| it.map_or("-".to_owned(), |it| percent(it.win.value));
        let change = row.after[0].and_then(|after| after.change);
        let verdict = match (row.before, change) {
            (None, _) => "new",
            (_, None) if row.after[0].is_none() => "removed",
            (_, None) => "no matchup in common",
            (_, Some(change)) if change.is_within_noise() => "within noise",
            (_, Some(change)) if change.value > 0.0 => "stronger",
            (_, Some(_)) => "weaker",
        };
        vec![
            row.creature.to_owned(),
            win(row.before),
            win(row.after[0]),
            change.map_or(String::new(), |change| points(change.value)),
            change.map_or(String::new(), margin),
            verdict.to_owned(),
        ]
    };
    Grid::new(["Creature", ">Before", ">After", ">Change", ">95%", "Verdict"], rows.iter().map(row))
}

/// What a change did beyond the ranking.
pub fn consequences(pairing: &Pairing, changed: &Matrix) -> Vec<String> {
    let Some(base) = pairing.base() else { return Vec::new() };
    let mut lines = vec![
        format!("Before: {}", first_mover(&base.summary.overall)),
        format!("After:  {}", first_mover(&changed.summary.overall)),
    ];
    let shared = changed.cells.iter().filter(|cell| cell.change().is_some()).count();
    if shared < base.cells.len().max(changed.cells.len()) {
        lines.push(
            "The matchups differ, so a change covers only those that both games have.".into(),
        );
    }
    lines
}

/// `rows` must be of all the pairing's changed versions.
pub fn sweep(pairing: &Pairing, rows: &[Row]) -> Grid {
    let cell = |standing: Option<&Standing>| {
        standing.map_or("- ".to_owned(), |it| {
            let is_noise = it.change.is_some_and(Estimate::is_within_noise);
            rate_text(it.win.value) + if is_noise { "~" } else { " " }
        })
    };
    let row = |row: &Row| {
        let standings = std::iter::once(row.before).chain(row.after.iter().copied());
        std::iter::once(row.creature.to_owned()).chain(standings.map(cell)).collect()
    };
    let values: Vec<_> = pairing.changed().iter().map(|it| format!(">{} ", it.value())).collect();
    let headings = ["Creature", ">As it is "].into_iter().chain(values.iter().map(String::as_str));
    let mut grid = Grid::new(headings, rows.iter().map(row));
    let figures = |name: &str, figure: fn(&TerrainSummary) -> String| {
        let matrices = std::iter::once(pairing.base()).chain(pairing.changed().iter().map(Some));
        let cells =
            matrices.map(|it| it.map_or("-".into(), |it| figure(&it.summary.overall)) + " ");
        std::iter::once(name.to_owned()).chain(cells).collect()
    };
    grid.rows.push(figures("(first mover)", |ground| rate_text(ground.first_mover.value)));
    grid.rows.push(figures("(turns)", |ground| format!("{:.1}", ground.mean_turns)));
    grid
}
