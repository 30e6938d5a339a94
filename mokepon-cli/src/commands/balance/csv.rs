use mokepon_core::Side;
use mokepon_core::analysis::{BalanceReport, Cell, Estimate, Partners, Results, Standing};

use crate::tables::{Rows, as_text};

const HEADINGS: &str = "policy,enemy_policy,version,player,enemy,terrain,\
    battles,wins,losses,draws,turns,win,low,high,change,change_low,change_high,within_noise";
const TEAM_HEADINGS: &str =
    "row,creature,partner,predicted,synergy,synergy_low,synergy_high,stands_out,score";

/// The fields of a row that are not those of all its version.
#[derive(Default)]
struct CsvRow<'a> {
    kind: &'a str,
    matchup: [&'a str; 3],
    counts: [Option<u64>; 5],
    win: [Option<f64>; 3],
    score: f64,
    change: Option<Estimate>,
    creatures: [&'a str; 2],
    partners: Option<&'a Partners<'a>>,
}

/// One row a cell, and with teams also one a creature and one a pair. It has no seeds, which a
/// spreadsheet would round.
pub fn write(writer: &mut Rows, report: &BalanceReport) -> csv::Result<()> {
    let has_teams = report.has_teams();
    let headings = HEADINGS.split(',').chain(TEAM_HEADINGS.split(',').filter(|_| has_teams));
    writer.write_record(headings)?;
    for results in &report.results {
        let policies = [results.policy, results.enemy_policy];
        let version = as_text(results.change.unwrap_or_default());
        for CsvRow { kind, matchup, counts, win, score, change, creatures, partners } in
            rows(results, has_teams)
        {
            let change = (ends(change), change.map(Estimate::is_within_noise));
            let fields = (policies, &version, matchup.map(as_text), counts, win, change);
            if has_teams {
                let (synergy, names) =
                    (ends(partners.map(|it| it.synergy)), creatures.map(as_text));
                let (predicted, stands_out) =
                    partners.map(|it| (it.predicted, it.stands_out)).unzip();
                writer.serialize((fields, kind, names, predicted, synergy, stands_out, score))?;
            } else {
                writer.serialize(fields)?;
            }
        }
    }
    Ok(())
}

fn rows<'a>(results: &'a Results, has_teams: bool) -> impl Iterator<Item = CsvRow<'a>> {
    let cells = results.cells.iter().map(|cell @ Cell { matchup, tally, .. }| CsvRow {
        kind: "matchup",
        matchup: [matchup.player, matchup.enemy, matchup.terrain],
        counts: [tally.battles, tally.wins, tally.losses, tally.draws, tally.turns].map(Some),
        win: ends(Some(cell.win(Side::Player))),
        score: cell.score(),
        change: cell.change(),
        ..CsvRow::default()
    });
    let ranking = results.ranking.iter().filter(move |_| has_teams);
    let creatures = ranking.map(|&Standing { creature, win, score, change, .. }| CsvRow {
        kind: "creature",
        win: ends(Some(win)),
        score: score.value,
        change,
        creatures: [creature, ""],
        ..CsvRow::default()
    });
    let pairs = results.partners.iter().flatten().map(|partners| CsvRow {
        kind: "pair",
        win: ends(Some(partners.win)),
        score: partners.score.value,
        change: partners.change,
        creatures: partners.creatures,
        partners: Some(partners),
        ..CsvRow::default()
    });
    cells.chain(creatures).chain(pairs)
}

fn ends(estimate: Option<Estimate>) -> [Option<f64>; 3] {
    estimate.map_or([None; 3], |it| [it.value, it.low, it.high].map(Some))
}
