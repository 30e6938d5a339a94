//! The tables and sentences of a balance [`Report`](super::Report), which every front end shows.

mod partners;
mod skills;

use mokepon_rules::prose::percent;
pub use partners::{PARTNERS_BY_VALUE_KEY, partners, partners_by_value, partners_key, teams};
pub use skills::{skills, skills_by_version, skills_key};

use super::estimate::Estimate;
use super::grid::{Column, Grid};
use super::report::{Matrix, Pairing, Row};
use super::summary::{Standing, TerrainSummary};
use super::wording::signed;
pub use super::wording::{margin, points, rate_text};

/// What to put under a [`sweep`].
pub const SWEEP_KEY: &str = "Win rates; ~ marks one within noise of the game as it is.";

/// Each standing with its place. A focus comes first and has none, since it is measured otherwise.
pub fn places<'a>(matrix: &'a Matrix, focus: Option<&str>) -> Vec<(String, &'a Standing<'a>)> {
    let (focus, others): (Vec<_>, Vec<_>) =
        matrix.summary.ranking.iter().partition(|it| Some(it.creature) == focus);
    let others = others.into_iter().zip(1..).map(|(it, place): (_, u32)| (place.to_string(), it));
    focus.into_iter().map(|it| (String::new(), it)).chain(others).collect()
}

/// The creatures in the order of [`places`], with their win rates.
pub fn ranking(matrix: &Matrix, focus: Option<&str>) -> Grid {
    let row = |(place, standing): (String, &Standing)| {
        let seat = |seat: Option<Estimate>| seat.map_or(String::new(), |it| rate_text(it.value));
        let mut row = vec![
            place,
            standing.creature.to_owned(),
            percent(standing.win.value),
            format!("{} to {}", percent(standing.win.low), percent(standing.win.high)),
            seat(standing.by_seat.player),
            seat(standing.by_seat.enemy),
        ];
        row.extend(matrix.teams.as_ref().map(|_| seat(standing.as_lead)));
        row
    };
    let figures = ["Wins", "95% interval", "As player", "As enemy"].map(Column::right);
    let columns = [Column::right("#"), Column::left("Creature")].into_iter().chain(figures);
    let columns = columns.chain(matrix.teams.as_ref().map(|_| Column::right("As lead")));
    Grid::new(columns, places(matrix, focus).into_iter().map(row))
}

/// How the player's seat does, and how long battles are.
pub fn first_mover(matrix: &Matrix) -> String {
    let TerrainSummary { first_mover, advantage, draws, mean_turns, .. } = matrix.summary.overall;
    let seat = if matrix.player_moves_first { "first mover (the player)" } else { "player" };
    let draws =
        if draws > 0.0 { format!(", and {} are drawn", percent(draws)) } else { String::new() };
    format!(
        "The {seat} wins {}, an advantage of {} {} points. Battles last {mean_turns:.1} turns{draws}.",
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
            format!("{} ({})", rate_text(it.win.value + by), signed(by, 1))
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
    let seat = if matrix.player_moves_first { "First mover (player)" } else { "Player wins" };
    let columns = [Column::left("Terrain"), Column::right(seat), Column::right("Turns")];
    let columns = columns.into_iter().chain(effects.into_iter().map(Column::left));
    let terrains = &matrix.summary.terrains;
    (terrains.len() > 1).then(|| Grid::new(columns, terrains.iter().map(row)))
}

/// Each creature before and after a change. `rows` are the [rows](Pairing::rows) of that one.
pub fn comparison(rows: &[Row]) -> Grid {
    let row = |row: &Row| {
        let win = |it: Option<&Standing>| it.map_or("-".to_owned(), |it| percent(it.win.value));
        let after = row.after.first().copied().flatten();
        let change = after.and_then(|after| after.change);
        vec![
            row.creature.to_owned(),
            win(row.before),
            win(after),
            change.map_or(String::new(), |change| points(change.value)),
            change.map_or(String::new(), margin),
            verdict(row).to_owned(),
        ]
    };
    let figures = ["Before", "After", "Change", "95%"].map(Column::right);
    let columns = [Column::left("Creature")].into_iter().chain(figures);
    Grid::new(columns.chain([Column::left("Verdict")]), rows.iter().map(row))
}

/// What the first change did to a creature, in a word or two.
pub fn verdict(row: &Row) -> &'static str {
    let after = row.after.first().copied().flatten();
    match (row.before, after.and_then(|after| after.change)) {
        (None, _) => "new",
        (_, None) if after.is_none() => "removed",
        (_, None) => "no matchup in common",
        (_, Some(change)) if change.is_within_noise() => "within noise",
        (_, Some(change)) if change.value > 0.0 => "stronger",
        (_, Some(_)) => "weaker",
    }
}

/// What a change did beyond the ranking.
pub fn consequences(pairing: &Pairing, changed: &Matrix) -> Vec<String> {
    let Some(base) = pairing.base() else { return Vec::new() };
    let mut lines =
        vec![format!("Before: {}", first_mover(base)), format!("After:  {}", first_mover(changed))];
    let shared = changed.cells.iter().filter(|cell| cell.change().is_some()).count();
    if shared < base.cells.len().max(changed.cells.len()) {
        lines.push(
            "The matchups differ, so a change covers only those that both games have.".into(),
        );
    }
    lines
}

/// Each creature at each value. `rows` are the [rows](Pairing::rows) of all the changed versions.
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
    let values = pairing.changed().iter().map(|it| Column::right(format!("{} ", it.value())));
    let columns = [Column::left("Creature"), Column::right("As it is ")].into_iter().chain(values);
    let mut grid = Grid::new(columns, rows.iter().map(row));
    let figures = |name: &str, figure: fn(&TerrainSummary) -> String| {
        let matrices = std::iter::once(pairing.base()).chain(pairing.changed().iter().map(Some));
        let cells =
            matrices.map(|it| it.map_or("-".into(), |it| figure(&it.summary.overall)) + " ");
        std::iter::once(name.to_owned()).chain(cells).collect()
    };
    let moves_first = pairing.matrices.iter().all(|matrix| matrix.player_moves_first);
    let seat = if moves_first { "(first mover: player)" } else { "(player)" };
    grid.rows.push(figures(seat, |ground| rate_text(ground.first_mover.value)));
    grid.rows.push(figures("(turns)", |ground| format!("{:.1}", ground.mean_turns)));
    if pairing.matrices.iter().any(|matrix| matrix.summary.overall.draws > 0.0) {
        grid.rows.push(figures("(draws)", |ground| rate_text(ground.draws)));
    }
    grid
}
