//! Every change to one side's hp, with the line that tells of it.

use mokepon_engine::battle::{Event, Side};
use mokepon_engine::log::{LineKind, Narrator};
use mokepon_rules::game::{Stat, TeamPlace};

use super::FaultContext;

/// A longer ledger shows its last rows.
const MOST_ROWS: usize = 30;

impl FaultContext<'_> {
    pub(super) fn ledger(&self, side: Side) -> String {
        let (game, narrator, seen) = (self.scenario.game, self.narrator(), &self.departure.seen);
        let most = seen.battle.fighter(side).max(game, Stat::Hp);
        let mut rows = vec![format!("{most:>6} at the start")];
        let (own, mut out) = (seen.battle.place(side), TeamPlace::FIRST);
        let moments = self.before.iter().map(|passage| (&passage.moment.events, passage.from));
        let moments = moments.chain([(&seen.events, self.passage.from)]);
        let all = moments
            .flat_map(|(events, start)| (0..events.len()).map(move |at| (events, start, at)));
        for (events, start, index) in all {
            let (cause, change, to) = match events[index] {
                Event::Switched { side: of, place, .. } if of == side => {
                    out = place;
                    continue;
                }
                _ if out != own => continue,
                Event::Damaged { side: of, cause, amount, blocked, to, .. } if of == side => {
                    (cause, -i64::from(amount - u32::from(blocked)), to)
                }
                Event::StatChanged { side: of, cause, stat: Stat::Hp, from, to } if of == side => {
                    (cause, i64::from(to) - i64::from(from.min(most)), to)
                }
                _ => continue,
            };
            let resolves = |event: &Event| matches!(*event, Event::Resolved { cause: done, .. } if done == cause);
            let told = events[index..].iter().position(resolves).and_then(|ahead| {
                let lines = narrator.lines(events);
                let mut lines = lines.iter().filter(|line| line.kind != LineKind::Blank);
                lines.position(|line| line.event == index + ahead)
            });
            let line = self.scenario.line_numbers(start).nth(told.unwrap_or(0)).unwrap_or_default();
            let place = match narrator.is_silent(cause) {
                true => format!("silent, after the action at line {line}"),
                false => format!("line {line}"),
            };
            // Above its maximum, a fighter has outlived a faint, and its hp is not known.
            let to = if to > most { "?".to_owned() } else { to.to_string() };
            rows.push(format!("{to:>6} after {change:+} from {} ({place})", cause.name(game)));
        }
        if rows.len() > MOST_ROWS {
            rows =
                [&rows[..1], &["     …".to_owned()], &rows[rows.len() + 2 - MOST_ROWS..]].concat();
        }
        let verdict = match seen.battle.fighter(side).hp() {
            0 => "has fainted by now".to_owned(),
            hp => format!("still has {hp} hp"),
        };
        format!("{} {verdict}:\n{}", Narrator::new(game, &seen.battle).label(side), rows.join("\n"))
    }
}
