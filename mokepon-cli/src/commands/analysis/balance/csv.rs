use std::io::{self, Write};

use mokepon_core::analysis::{Cell, Report};

use crate::spreadsheet::{as_text, unwrapped};

const HEADINGS: &str = "policy,enemy_policy,version,player,enemy,terrain,\
    battles,wins,losses,draws,turns,win,low,high,change,change_low,change_high,within_noise";

/// One row a cell. It has no seeds, which a spreadsheet would round.
pub fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(HEADINGS.split(',')).map_err(unwrapped)?;
    for pairing in &report.pairings {
        let policies = [&pairing.names.player, &pairing.names.enemy];
        for matrix in &pairing.matrices {
            for cell @ Cell { matchup, tally, .. } in &matrix.cells {
                let version = matrix.change.unwrap_or_default();
                let names = [version, matchup.player, matchup.enemy, matchup.terrain].map(as_text);
                let counts = [tally.battles, tally.wins, tally.losses, tally.draws, tally.turns];
                let (low, high) = tally.interval();
                let change = cell.change();
                let figures = (
                    [tally.win_rate(), low, high],
                    [change.map(|it| it.value), change.map(|it| it.low), change.map(|it| it.high)],
                    change.map(|change| change.is_within_noise()),
                );
                writer.serialize((policies, names, counts, figures)).map_err(unwrapped)?;
            }
        }
    }
    writer.flush()
}
