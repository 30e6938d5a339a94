use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::fault::Fault;
use super::follow::Moment;
use crate::battle::{Battle, BySide, Event, Side};
use crate::game::{CreatureId, Game, ItemId, TerrainId};
use crate::log::{Line, LineKind, Narrator};

/// Whether a log keeps the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It is a whole, lawful battle.
    Ok,
    /// It is lawful, and stops before the battle's end.
    Unfinished,
    /// It has a line that no terrain explains.
    Mismatch,
    /// It hides so many rolls that the check gave up.
    Undecided,
}

/// What a [`Checker`](crate::replay::Checker) made of one logged battle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The file's line at which the battle opens, from 1.
    pub first_line: usize,
    /// Who fought, or with teams, who began.
    pub creatures: BySide<CreatureId>,
    /// Each side's members in order. Where the game announces no bench, those that came in.
    pub teams: BySide<Vec<CreatureId>>,
    /// The verdict.
    pub verdict: Verdict,
    /// The terrains that explain the most of it, in the game's order.
    pub terrains: Vec<TerrainId>,
    /// Whether the log was not told its terrain, and another would have had another verdict or
    /// another first wrong line.
    pub terrain_guessed: bool,
    /// The wrong lines, in order.
    pub faults: Vec<Fault>,
    /// For a mismatch, the smallest set of house rules under which the whole log is lawful, if any.
    pub fits: Vec<&'static str>,
    /// Whether some wording is off even under those house rules.
    pub misworded: bool,
    /// The file's line at which the check gave up, if it did.
    pub gave_up_at: Option<usize>,
    /// One battle that prints the lines before the first broken rule.
    pub(super) history: Vec<Moment>,
    /// How many of the lines of its last action the log has, if not all.
    pub(super) last_told: Option<usize>,
}

impl Report {
    /// The battle after the last action that the log has begun, on one of the terrains that fit.
    pub fn battle(&self) -> Option<&Battle> {
        self.history.last().map(|moment| &*moment.battle)
    }

    /// The events of that battle.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.history.iter().flat_map(|moment| &moment.events)
    }

    /// The items that the player used up or equipped, and how often.
    pub fn items_used(&self) -> BTreeMap<ItemId, u32> {
        self.items_used_by(Side::Player)
    }

    /// The items that a side used up or equipped, and how often.
    pub fn items_used_by(&self, user: Side) -> BTreeMap<ItemId, u32> {
        let mut used = BTreeMap::new();
        for event in self.events() {
            if let Event::ItemUsed { side, item, .. } | Event::Equipped { side, item } = *event
                && side == user
            {
                *used.entry(item).or_default() += 1;
            }
        }
        used
    }

    /// The log as the rules give it, up to the first line that breaks one.
    pub fn lines(&self, game: &Game) -> Vec<Line> {
        self.tell(game, false)
    }

    /// The same, with what the log hides.
    pub fn explain(&self, game: &Game) -> Vec<Line> {
        self.tell(game, true)
    }

    fn tell(&self, game: &Game, explain: bool) -> Vec<Line> {
        let is_of_log = |line: &Line| matches!(line.kind, LineKind::Headline | LineKind::Detail);
        let mut all = Vec::new();
        for (index, Moment { events, battle }) in self.history.iter().enumerate() {
            let narrator = Narrator::new(game, battle);
            let mut lines =
                if explain { narrator.explain(events, battle) } else { narrator.lines(events) };
            let told = self.last_told.filter(|_| index + 1 == self.history.len());
            let of_log = lines.iter().enumerate().filter(|(_, line)| is_of_log(line));
            if let Some((first_untold, _)) = told.and_then(|told| of_log.clone().nth(told)) {
                // The log stops within this action, so what came after its last line is not known.
                lines.truncate(first_untold);
                let is_spacing =
                    |line: &mut Line| matches!(line.kind, LineKind::Blank | LineKind::Status);
                while lines.pop_if(is_spacing).is_some() {}
            }
            all.extend(lines);
        }
        all
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Unfinished => "unfinished",
            Self::Mismatch => "mismatch",
            Self::Undecided => "undecided",
        })
    }
}
