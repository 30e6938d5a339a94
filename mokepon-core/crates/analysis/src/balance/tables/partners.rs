//! What a report says of teams.

use mokepon_rules::prose::{counted, percent};

use super::{margin, points, rate_text};
use crate::balance::{Column, Grid, Matrix, Pairing, Partners};

/// What to put under [`partners_by_value`].
pub const PARTNERS_BY_VALUE_KEY: &str =
    "Synergy is a pair's wins less those predicted; ~ marks one within noise.";

/// How many pairs are shown from each end.
const SHOWN: usize = 5;

/// The best and the worst partners, where teams are drawn from a roster that is larger than they are.
pub fn partners(matrix: &Matrix) -> Option<Grid> {
    let all = pairs(matrix);
    let row = |pair: &Partners| {
        let verdict = match pair.stands_out {
            true if pair.synergy.value > 0.0 => "better together",
            true => "worse together",
            false => "within noise",
        };
        let figures =
            [percent(pair.win.value), percent(pair.predicted), points(pair.synergy.value)];
        [name(pair)].into_iter().chain(figures).chain([margin(pair.synergy), verdict.into()])
    };
    let (best, worst) = all.split_at(all.len().div_ceil(2));
    let best = best.iter().take(SHOWN).map(|pair| ("best", pair));
    let worst = worst.iter().rev().take(SHOWN).map(|pair| ("worst", pair));
    let rows =
        best.chain(worst).map(|(end, it)| [end.to_owned()].into_iter().chain(row(it)).collect());
    let figures = ["Wins", "Predicted", "Synergy", "95%"].map(Column::right);
    let columns = ["", "Partners"].map(Column::left).into_iter().chain(figures);
    (!all.is_empty()).then(|| Grid::new(columns.chain([Column::left("Verdict")]), rows))
}

/// What to put under [`partners`].
pub fn partners_key(matrix: &Matrix) -> String {
    let all = pairs(matrix);
    let predicted = match matrix.teams.as_ref().is_some_and(|teams| teams.of_focus) {
        true => "the first's own win rate, so the second's strength counts as synergy",
        false => "from the two's own win rates",
    };
    format!(
        "Predicted is {predicted}.\nOf {}, {} beyond what luck gives one of so many.",
        counted(all.len() as u64, "pair"),
        match all.iter().filter(|pair| pair.stands_out).count() {
            0 => "none is".to_owned(),
            1 => "1 is".to_owned(),
            count => format!("{count} are"),
        }
    )
}

/// The best and the worst partners at each value of a sweep.
pub fn partners_by_value(pairing: &Pairing) -> Option<Grid> {
    let cell = |pair: &Partners| {
        let (win, synergy) = (rate_text(pair.win.value), points(pair.synergy.value));
        format!("{} {win} ({synergy}{})", name(pair), if pair.stands_out { "" } else { "~" })
    };
    let row = |matrix: &Matrix| {
        let value = if matrix.change.is_some() { matrix.value() } else { "As it is" };
        Some(vec![value.to_owned(), cell(pairs(matrix).first()?), cell(pairs(matrix).last()?)])
    };
    let columns = ["Value", "Best: wins (synergy)", "Worst"].map(Column::left);
    Some(Grid::new(columns, pairing.matrices.iter().filter_map(row)))
        .filter(|it| !it.rows.is_empty())
}

/// How a version's teams are made, if it has any.
pub fn teams(matrix: &Matrix) -> Option<String> {
    let teams = matrix.teams.as_ref()?;
    let mut text = format!(
        "Teams of {}: a matchup names who leads, and each battle draws the rest.",
        teams.size
    );
    if teams.hold_everyone {
        text += " Every team has every creature, so only the lead tells them apart.";
    }
    Some(text)
}

fn pairs<'a>(matrix: &'a Matrix) -> &'a [Partners<'a>] {
    matrix.teams.as_ref().map_or(&[], |teams| &teams.partners)
}

fn name(Partners { names: [one, other], .. }: &Partners) -> String {
    format!("{one} + {other}")
}
