//! The tables of win rates, and the sentences under them.

use foldhash::{HashMap, HashSet};
use mokepon_rules::order::Order;
use mokepon_rules::prose::percent;

use super::grid::{Column, Grid, margin, points, rate_text, signed};
use crate::balance::{Estimate, Results, Standing, TerrainSummary};

/// One creature across some versions. It has no standing in a version that lacks it.
pub struct Row<'r> {
    pub creature: &'r str,
    pub before: Option<&'r Standing<'r>>,
    pub after: Vec<Option<&'r Standing<'r>>>,
}

impl<'r> Row<'r> {
    /// Every creature of these versions, from the largest gain in the last.
    pub(super) fn all(base: Option<&'r Results>, changed: &'r [Results]) -> Vec<Self> {
        let by_name = |results: &'r Results<'r>| -> HashMap<_, _> {
            results.ranking.iter().map(|it| (it.creature, it)).collect()
        };
        let before = base.map(by_name).unwrap_or_default();
        let after: Vec<_> = changed.iter().map(by_name).collect();
        let row = |creature| Self {
            creature,
            before: before.get(creature).copied(),
            after: after.iter().map(|standings| standings.get(creature).copied()).collect(),
        };
        let mut seen = HashSet::default();
        let all = base.into_iter().chain(changed).flat_map(|it| &it.ranking).map(|it| it.creature);
        let mut rows: Vec<_> = all.filter(|&name| seen.insert(name)).map(row).collect();
        let gain = |row: &Self| row.change().map_or(f64::MAX, |change| change.value);
        rows.order_by(|a, b| gain(b).total_cmp(&gain(a)));
        rows
    }

    /// Its standing in the last version.
    pub fn last(&self) -> Option<&'r Standing<'r>> {
        self.after.last().copied().unwrap_or(self.before)
    }

    pub fn change(&self) -> Option<Estimate> {
        self.last()?.change
    }

    /// What the last change did to it, in a word or two.
    pub fn verdict(&self) -> &'static str {
        match (self.before, self.change()) {
            (None, _) => "new",
            (_, None) if self.last().is_none() => "removed",
            (_, None) => "no matchup in common",
            (_, Some(change)) if change.is_within_noise() => "within noise",
            (_, Some(change)) if change.value > 0.0 => "stronger",
            (_, Some(_)) => "weaker",
        }
    }
}

/// The creatures, best first. A focus leads them and has no place, since it is measured otherwise.
pub(super) fn ranking<'r>(results: &'r Results, focus: Option<&str>) -> (Grid, Vec<Row<'r>>) {
    let (focus, others): (Vec<_>, Vec<_>) =
        results.ranking.iter().partition(|it| Some(it.creature) == focus);
    let places = focus.iter().map(|_| String::new()).chain((1..).map(|it: u32| it.to_string()));
    let standings = || focus.iter().chain(&others).copied();
    let cells = |(place, standing): (String, &Standing)| {
        let seat = |seat: Option<Estimate>| seat.map_or(String::new(), |it| rate_text(it.value));
        let mut row = vec![
            place,
            standing.creature.to_owned(),
            percent(standing.score.value),
            format!("{} to {}", percent(standing.score.low), percent(standing.score.high)),
            seat(standing.seats.player),
            seat(standing.seats.enemy),
        ];
        row.extend(results.team_size.map(|_| seat(standing.as_lead)));
        row.extend(results.has_draws().then(|| rate_text(standing.draw)));
        row
    };
    let figures =
        [results.score_title(), "95% interval", "As player", "As enemy"].map(Column::right);
    let columns = [Column::right("#"), Column::left("Creature")].into_iter().chain(figures);
    let columns = columns.chain(results.team_size.map(|_| Column::right("As lead")));
    let columns = columns.chain(results.has_draws().then(|| Column::right("Draws")));
    let rows =
        standings().map(|it| Row { creature: it.creature, before: Some(it), after: Vec::new() });
    (Grid::new(columns, places.zip(standings()).map(cells)), rows.collect())
}

impl Results<'_> {
    fn has_draws(&self) -> bool {
        self.overall.draws > 0.0
    }

    /// With no draws, a score is plain wins.
    pub(super) fn score_title(&self) -> &'static str {
        if self.has_draws() { "Score" } else { "Wins" }
    }
}

/// How draws are counted, if these versions have any.
pub(super) fn draws<'r>(versions: impl IntoIterator<Item = &'r Results<'r>>) -> Option<String> {
    versions.into_iter().any(Results::has_draws).then(|| "A draw counts as half a win.".to_owned())
}

/// How the player's seat does, and how long battles are.
pub(super) fn first_mover(results: &Results) -> String {
    let TerrainSummary { first_mover, advantage, draws, mean_turns, .. } = results.overall;
    let seat = if results.player_moves_first() { "first mover (the player)" } else { "player" };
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
pub(super) fn terrains(results: &Results, focus: Option<&str>) -> Option<Grid> {
    let row = |ground: &TerrainSummary| {
        let terrain = ground.terrain.unwrap_or_default();
        let shift = |it: &Standing| Some(it.terrains.get(terrain)?.value - it.score.value);
        let effect = |it: &Standing| {
            let by = shift(it).unwrap_or(0.0);
            format!("{} ({})", rate_text(it.score.value + by), signed(by, 1))
        };
        let mover = |sign: f64| {
            let moves = results.ranking.iter().filter_map(|it| Some((sign * shift(it)?, it)));
            let most = moves.max_by(|a, b| a.0.total_cmp(&b.0));
            let most = most.filter(|(by, it)| *by > it.terrains[terrain].margin());
            most.map_or("-".to_owned(), |(_, it)| format!("{} {}", it.creature, effect(it)))
        };
        let (first_mover, turns) = (rate_text(ground.first_mover.value), ground.mean_turns);
        let mut row = vec![terrain.to_owned(), first_mover, format!("{turns:.1}")];
        match focus {
            Some(focus) => row.extend(results.standing(focus).map(effect)),
            None => row.extend([mover(1.0), mover(-1.0)]),
        }
        row
    };
    let of_focus = focus.map(|focus| format!("{} of {focus}", results.score_title()));
    let effects = of_focus.as_deref().map_or(vec!["Helps most", "Hurts most"], |it| vec![it]);
    let seat = if results.player_moves_first() { "First mover (player)" } else { "Player wins" };
    let columns = [Column::left("Terrain"), Column::right(seat), Column::right("Turns")];
    let columns = columns.into_iter().chain(effects.into_iter().map(Column::left));
    let terrains = &results.terrains;
    (terrains.len() > 1).then(|| Grid::new(columns, terrains.iter().map(row)))
}

/// Each creature before and after a change.
pub(super) fn comparison(rows: &[Row]) -> Grid {
    let mut standings = rows.iter().flat_map(|row| [row.before, row.last()]).flatten();
    let has_draws = standings.any(|it| it.draw > 0.0);
    let row = |row: &Row| {
        let draws = |it: Option<&Standing>| it.map_or("-".to_owned(), |it| rate_text(it.draw));
        let win = |it: Option<&Standing>| it.map_or("-".to_owned(), |it| percent(it.score.value));
        let mut cells = vec![
            row.creature.to_owned(),
            win(row.before),
            win(row.last()),
            row.change().map_or(String::new(), |change| points(change.value)),
            row.change().map_or(String::new(), margin),
            row.verdict().to_owned(),
        ];
        cells.extend(has_draws.then(|| format!("{} to {}", draws(row.before), draws(row.last()))));
        cells
    };
    let figures = ["Before", "After", "Change", "95%"].map(Column::right);
    let columns = [Column::left("Creature")].into_iter().chain(figures);
    let columns = columns.chain([Column::left("Verdict")]);
    Grid::new(columns.chain(has_draws.then(|| Column::right("Draws"))), rows.iter().map(row))
}

/// What a change did beyond the ranking.
pub(super) fn consequences(base: &Results, changed: &Results) -> Vec<String> {
    let mut lines =
        vec![format!("Before: {}", first_mover(base)), format!("After:  {}", first_mover(changed))];
    lines.extend(draws([base, changed]));
    let shared = changed.cells.iter().filter(|cell| cell.change().is_some()).count();
    if shared < base.cells.len().max(changed.cells.len()) {
        lines.push(
            "The matchups differ, so a change covers only those that both games have.".into(),
        );
    }
    lines
}

/// Each creature at each value.
pub(super) fn sweep(base: Option<&Results>, changed: &[Results], rows: &[Row]) -> Grid {
    let cell = |standing: Option<&Standing>| {
        standing.map_or("- ".to_owned(), |it| {
            let is_noise = it.change.is_some_and(Estimate::is_within_noise);
            rate_text(it.score.value) + if is_noise { "~" } else { " " }
        })
    };
    let row = |row: &Row| {
        let standings = std::iter::once(row.before).chain(row.after.iter().copied());
        std::iter::once(row.creature.to_owned()).chain(standings.map(cell)).collect()
    };
    let values = changed.iter().map(|it| Column::right(format!("{} ", it.label())));
    let columns = [Column::left("Creature"), Column::right("As it is ")].into_iter().chain(values);
    let mut grid = Grid::new(columns, rows.iter().map(row));
    let versions = || std::iter::once(base).chain(changed.iter().map(Some));
    let figures = |name: &str, figure: fn(&TerrainSummary) -> String| {
        let cells = versions().map(|it| it.map_or("-".into(), |it| figure(&it.overall)) + " ");
        std::iter::once(name.to_owned()).chain(cells).collect()
    };
    let moves_first = versions().flatten().all(Results::player_moves_first);
    let seat = if moves_first { "(first mover: player)" } else { "(player)" };
    grid.rows.push(figures(seat, |ground| rate_text(ground.first_mover.value)));
    grid.rows.push(figures("(turns)", |ground| format!("{:.1}", ground.mean_turns)));
    if versions().flatten().any(|results| results.overall.draws > 0.0) {
        grid.rows.push(figures("(draws)", |ground| rate_text(ground.draws)));
    }
    grid
}
