use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::attempt::Moment;
use super::fault::Fault;
use super::reader::LoggedBattle;
use super::search::{Candidate, Finding, Search};
use crate::battle::{Battle, BySide, Event};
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

/// What a [`Checker`](super::Checker) made of one logged battle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The file's line at which the battle opens, from 1.
    pub first_line: usize,
    /// Who fought.
    pub creatures: BySide<CreatureId>,
    /// The verdict.
    pub verdict: Verdict,
    /// The terrains that explain the most of it, in the game's order.
    pub terrains: Vec<TerrainId>,
    /// The wrong lines, in order. All but the last are of wording.
    pub faults: Vec<Fault>,
    /// For a mismatch, the smallest set of house rules under which the whole log is lawful, if any.
    pub fits: Vec<&'static str>,
    /// Whether some wording is off even under those house rules.
    pub misworded: bool,
    /// The file's line at which the check gave up, if it did.
    pub gave_up_at: Option<usize>,
    /// One battle that prints the explained lines. Its last action may print more than those.
    pub(super) history: Vec<Moment>,
    explained_lines: usize,
}

impl Report {
    pub(super) fn new(
        search: &Search,
        logged: &LoggedBattle,
        finding: &Finding,
        faults: Vec<Fault>,
    ) -> Self {
        let game = search.game;
        let (mut verdict, explained_lines, mut survivors): (_, _, Vec<&Candidate>) = match finding {
            Finding::Explained { whole, cut_short } => {
                let ended: Vec<_> = whole
                    .iter()
                    .filter(|c| c.battle.as_ref().is_some_and(|b| b.ending().is_some()))
                    .collect();
                match ended.is_empty() {
                    true => (
                        Verdict::Unfinished,
                        logged.lines.len(),
                        whole.iter().chain(cut_short).collect(),
                    ),
                    false => (Verdict::Ok, logged.lines.len(), ended),
                }
            }
            Finding::Stuck(end) => {
                (Verdict::Mismatch, end.index, end.candidates.iter().map(|(_, c)| c).collect())
            }
            Finding::Undecided { explained, survivors } => {
                (Verdict::Undecided, *explained, survivors.iter().collect())
            }
        };
        let gave_up_at =
            search.line_number(explained_lines).filter(|_| verdict == Verdict::Undecided);
        if !faults.is_empty() {
            verdict = Verdict::Mismatch;
        }
        let fits = |terrain: &TerrainId| {
            survivors.iter().any(|candidate| search.terrains(candidate).contains(terrain))
        };
        let terrains = game.terrains().filter(fits).collect();
        let mut under_way = None;
        if let Finding::Stuck(end) = finding
            && let Some((which, attempt)) = end.attempts.first()
        {
            survivors = vec![&end.candidates[*which].1];
            under_way = (attempt.agreed > 0).then(|| attempt.moment.clone());
        }
        let mut history =
            survivors.first().map_or_else(Vec::new, |candidate| search.history(candidate));
        history.extend(under_way);
        let (first_line, creatures) = (logged.lines[0].number, logged.creatures);
        Self {
            first_line,
            creatures,
            verdict,
            terrains,
            faults,
            fits: Vec::new(),
            misworded: false,
            gave_up_at,
            history,
            explained_lines,
        }
    }

    /// The battle after the last action that the log has begun, on one of the terrains that fit.
    pub fn battle(&self) -> Option<&Battle> {
        self.history.last().map(|moment| &moment.battle)
    }

    /// The events of that battle.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.history.iter().flat_map(|moment| &moment.events)
    }

    /// The items that the player used up or equipped, and how often.
    pub fn items_used(&self) -> BTreeMap<ItemId, u32> {
        let mut used = BTreeMap::new();
        for event in self.events() {
            if let Event::ItemUsed { item, .. } | Event::Equipped { item } = *event {
                *used.entry(item).or_default() += 1;
            }
        }
        used
    }

    /// The log as the rules give it, as far as it is explained.
    pub fn lines(&self, game: &Game) -> Vec<Line> {
        self.tell(game, false)
    }

    /// The same, with what the log hides.
    pub fn explain(&self, game: &Game) -> Vec<Line> {
        self.tell(game, true)
    }

    fn tell(&self, game: &Game, explain: bool) -> Vec<Line> {
        let is_of_log = |line: &Line| matches!(line.kind, LineKind::Headline | LineKind::Detail);
        let (mut all, mut left) = (Vec::new(), self.explained_lines);
        for Moment { events, battle } in &self.history {
            let narrator = Narrator::new(game, battle);
            let mut lines =
                if explain { narrator.explain(events, battle) } else { narrator.lines(events) };
            let told = lines.iter().filter(|line| is_of_log(line)).count();
            if told > left {
                // The log stops within this action, so what came after its last line is not known.
                let first_untold =
                    lines.iter().enumerate().filter(|(_, line)| is_of_log(line)).nth(left);
                lines.truncate(first_untold.map_or(0, |(at, _)| at));
                while lines
                    .last()
                    .is_some_and(|line| matches!(line.kind, LineKind::Blank | LineKind::Status))
                {
                    lines.pop();
                }
            }
            left = left.saturating_sub(told);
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
