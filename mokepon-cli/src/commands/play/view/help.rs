//! What `help` says.

use anstyle::Style;
use mokepon_core::record::Recorder;

use super::Row;
use crate::output::BOLD;

const TERMS: usize = 12;

const ON_THE_MAP: &[(&str, &str)] = &[
    ("up, down", "take a step; so do left and right"),
    ("fight, run", "take on the enemy that you have met, or step back"),
];
const IN_BATTLE: &[(&str, &str)] = &[
    ("1, 2, …", "use that skill or item; its name does the same, and ↑ and ↓ pick one"),
    ("hint", "show each action's chance of winning"),
];
const RUNNING: &[(&str, &str)] = &[("run", "leave the battle; the enemy's marker stays")];
const QUITTING: &[(&str, &str)] = &[("quit", "stop; a game with --record can be resumed")];
const READING: &[(&str, &str)] = &[
    ("cost", "the energy that a skill takes; an item takes none, and no turn"),
    ("hit", "the chance that it does not miss"),
    ("damage", "the least that a hit deals now, before block; + means maybe more"),
    ("▲ ▼", "a stat that has changed, or beside a type, the terrain's effect"),
    ("!", "a change that the log does not mention, such as bleeding"),
];

/// What can be typed now, and how to read the menu.
pub fn rows(now: &Recorder, width: usize) -> Vec<Row> {
    let parts: &[_] = match (now.battle(), now.adventure()) {
        (None, _) => &[ON_THE_MAP, QUITTING],
        (Some(_), None) => &[IN_BATTLE, QUITTING, READING],
        (Some(_), Some(_)) => &[IN_BATTLE, RUNNING, QUITTING, READING],
    };
    let entry = |&(term, meaning): &(&str, &str)| {
        let meaning = Row::wrap(Style::new(), meaning, width.saturating_sub(TERMS));
        Row::beside(vec![Row::styled(BOLD, term)], TERMS - 2, meaning)
    };
    parts.iter().copied().flatten().flat_map(entry).collect()
}
