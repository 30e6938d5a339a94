//! What `help` says.

use anstyle::Style;
use mokepon_core::Game;
use mokepon_core::record::Recorder;
use mokepon_core::rules::Clock;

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
const TEAMS: &[(&str, &str)] =
    &[("switch 2", "bring in #2 from the bench, which takes the turn; so does `switch NAME`")];
const CHART: &[(&str, &str)] =
    &[("type", "a skill's type, and what the type chart multiplies it by on this foe")];
const USES: &[(&str, &str)] = &[("uses", "how often a skill can still be used in this battle")];
const SPEED: &[(&str, &str)] = &[(
    "Speed",
    "both sides choose in secret; then switches go first, then the higher priority, then the higher speed",
)];
const RUNNING: &[(&str, &str)] = &[("run", "leave the battle; the enemy's marker stays")];
const QUITTING: &[(&str, &str)] = &[("quit", "stop; a game with --record can be resumed")];
const READING: &[(&str, &str)] = &[
    ("cost", "the energy or other stat that a skill takes; an item takes none, and no turn"),
    ("hit", "the chance that it does not miss"),
    ("damage", "the least that a hit deals now, before block; + means maybe more"),
    ("▲ ▼", "a stat that has changed, or beside a type, the terrain's effect"),
    ("!", "a change that the log does not mention, such as bleeding"),
];

/// What can be typed now, and how to read the menu.
pub fn rows(game: &Game, now: &Recorder, width: usize) -> Vec<Row> {
    let only_if = |applies: bool, part: &'static [_]| if applies { part } else { &[] };
    let parts: &[_] = match now.battle() {
        None => &[ON_THE_MAP, QUITTING],
        Some(battle) => &[
            IN_BATTLE,
            only_if(battle.has_teams(), TEAMS),
            only_if(now.adventure().is_some(), RUNNING),
            QUITTING,
            only_if(game.has_chart(), CHART),
            only_if(game.skills().any(|skill| game[skill].uses.is_some()), USES),
            READING,
            only_if(game.settings().clock == Clock::Speed, SPEED),
        ],
    };
    let entry = |&(term, meaning): &(&str, &str)| {
        let meaning = Row::wrap(Style::new(), meaning, width.saturating_sub(TERMS));
        Row::beside(vec![Row::styled(BOLD, term)], TERMS - 2, meaning)
    };
    parts.iter().copied().flatten().flat_map(entry).collect()
}
