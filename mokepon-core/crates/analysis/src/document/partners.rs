//! What a report says of teams.

use mokepon_rules::prose::{counted, percent};

use super::{Body, Column, Grid, Section, margin, points, rate_text};
use crate::balance::{Partners, Results};

/// How many pairs are shown from each end.
const SHOWN: usize = 5;

/// The best and the worst partners, where teams are drawn from a roster that is larger than they are.
pub(super) fn best_and_worst<'r>(
    title: String,
    results: &Results,
    focus: Option<&str>,
) -> Option<Section<'r>> {
    let all = results.partners.as_deref().filter(|all| !all.is_empty())?;
    let row = |pair: &Partners| {
        let verdict = match pair.stands_out {
            true if pair.synergy.value > 0.0 => "better together",
            true => "worse together",
            false => "within noise",
        };
        let figures =
            [percent(pair.score.value), percent(pair.predicted), points(pair.synergy.value)];
        [name(pair)].into_iter().chain(figures).chain([margin(pair.synergy), verdict.into()])
    };
    let (best, worst) = all.split_at(all.len().div_ceil(2));
    let best = best.iter().take(SHOWN).map(|pair| ("best", pair));
    let worst = worst.iter().rev().take(SHOWN).map(|pair| ("worst", pair));
    let rows =
        best.chain(worst).map(|(end, it)| [end.to_owned()].into_iter().chain(row(it)).collect());
    let figures = [results.score_title(), "Predicted", "Synergy", "95%"].map(Column::right);
    let columns = ["", "Partners"].map(Column::left).into_iter().chain(figures);
    let body = Body::Partners(Grid::new(columns.chain([Column::left("Verdict")]), rows));

    let predicted = match focus {
        Some(_) => "the first's own win rate, so the second's strength counts as synergy",
        None => "from the two's own win rates",
    };
    let standing_out = match all.iter().filter(|pair| pair.stands_out).count() {
        0 => "none is".to_owned(),
        1 => "1 is".to_owned(),
        count => format!("{count} are"),
    };
    let pairs = counted(all.len() as u64, "pair");
    let key = format!(
        "Predicted is {predicted}.\nOf {pairs}, {standing_out} beyond what luck gives one of so many."
    );
    Some(Section { title, body, key: Some(key) })
}

/// The best and the worst partners at each value of a sweep.
pub(super) fn by_value<'r>(versions: &[Results]) -> Option<Section<'r>> {
    let cell = |pair: &Partners| {
        let (win, synergy) = (rate_text(pair.score.value), points(pair.synergy.value));
        format!("{} {win} ({synergy}{})", name(pair), if pair.stands_out { "" } else { "~" })
    };
    let row = |results: &Results| {
        let all = results.partners.as_ref()?;
        Some(vec![results.label().to_owned(), cell(all.first()?), cell(all.last()?)])
    };
    let columns = ["Value", "Best: wins (synergy)", "Worst"].map(Column::left);
    let grid = Grid::new(columns, versions.iter().filter_map(row));
    let key =
        Some("Synergy is a pair's wins less those predicted; ~ marks one within noise.".into());
    (!grid.rows.is_empty()).then(|| Section {
        title: "Partners".into(),
        body: Body::Partners(grid),
        key,
    })
}

/// How a version's teams are made, if it has any.
pub(super) fn teams(results: &Results) -> Option<String> {
    let size = results.team_size?;
    let mut text =
        format!("Teams of {size}: a matchup names who leads, and each battle draws the rest.");
    if size >= results.version.game.creatures().len() {
        text += " Every team has every creature, so only the lead tells them apart.";
    }
    Some(text)
}

fn name(pair: &Partners) -> String {
    pair.creatures.join(" + ")
}
