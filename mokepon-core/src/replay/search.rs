//! Follows every battle that could have printed the lines so far.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::attempt::{Attempt, Effort, Link, Matcher, Moment};
use super::hidden;
use super::lines::LogLine;
use super::reader::LoggedBattle;
use crate::battle::{Battle, Outcome, Side};
use crate::game::{Game, Hole, Message, TerrainId};
use crate::limits;

pub(super) struct Search<'s> {
    pub game: &'s Game,
    lines: Cow<'s, [LogLine]>,
    may_draw: bool,
    max_states: usize,
    starts: Vec<Start>,
    has_every_start: bool,
    /// How each candidate came about. The battles are played again from these when they are wanted.
    links: Vec<(Option<u32>, Link)>,
    /// The candidates, by how many lines they have explained.
    waiting: BTreeMap<usize, Vec<Candidate>>,
}

/// A way for the battle to begin, on any of some terrains that give the same stats.
struct Start {
    terrains: Vec<TerrainId>,
    moment: Moment,
}

/// A state that the battle could be in.
#[derive(Clone)]
pub(super) struct Candidate {
    start: usize,
    latest: Option<u32>,
    /// `None` before the opening lines are matched.
    pub battle: Option<Battle>,
}

pub(super) enum Finding {
    /// These explain every line. The log stops after an action of theirs, or in the middle of one.
    Explained {
        whole: Vec<Candidate>,
        cut_short: Vec<Candidate>,
    },
    Stuck(DeadEnd),
    /// There were too many candidates after these lines, and these are some of them.
    Undecided {
        explained: usize,
        survivors: Vec<Candidate>,
    },
}

/// The first line that nothing explains.
pub(super) struct DeadEnd {
    pub index: usize,
    pub line: LogLine,
    /// The candidates that got as far as that line, each with the number of lines that it had explained.
    pub candidates: Vec<(usize, Candidate)>,
    /// What they could have printed there, by index into `candidates`.
    pub attempts: Vec<(usize, Attempt)>,
}

impl Finding {
    pub fn is_lawful(&self) -> bool {
        matches!(self, Self::Explained { .. })
    }
}

impl<'s> Search<'s> {
    pub fn new(
        game: &'s Game,
        logged: &'s LoggedBattle,
        only: Option<TerrainId>,
        max_states: usize,
    ) -> Self {
        let mut terrains: Vec<TerrainId> =
            game.terrains().filter(|&id| only.is_none_or(|only| only == id)).collect();
        // Plain ground goes first, so that it stands for the terrains that make no difference.
        terrains.sort_by_key(|&id| game[id].favours.len() + game[id].hinders.len());
        let named = game.message(Message::Begin).is_some_and(|begin| begin.has(Hole::Terrain));
        let stats = |terrain| Side::BOTH.map(|side| game[logged.creatures[side]].stats_on(terrain));
        let (mut starts, mut effort) = (Vec::new(), Effort::new(max_states));
        while let Some(&first) = terrains.first() {
            let alike: Vec<_> = terrains
                .extract_if(.., |&mut id| id == first || !named && stats(id) == stats(first))
                .collect();
            for inventory in hidden::starting_inventories(game) {
                // Timed traits can roll before anyone acts.
                let ways = Outcome::all(|dice, events| {
                    let inventory = inventory.clone();
                    Battle::begin(
                        game,
                        logged.creatures,
                        first,
                        inventory,
                        limits::TURNS,
                        dice,
                        events,
                    )
                });
                let start = |way: Outcome| Start { terrains: alike.clone(), moment: way.into() };
                starts.extend(ways.take_while(|way| effort.spend(way)).map(start));
            }
        }
        let unstarted = (0..starts.len())
            .map(|start| Candidate { start, latest: None, battle: None })
            .collect();
        let (lines, may_draw) = (Cow::from(&logged.lines), logged.has_draw);
        Self {
            game,
            lines,
            may_draw,
            max_states,
            starts,
            has_every_start: !effort.is_spent(),
            links: Vec::new(),
            waiting: BTreeMap::from([(0, unstarted)]),
        }
    }

    pub fn run(&mut self) -> Finding {
        let (mut furthest, mut stuck, mut cut_short) = (0, Vec::new(), Vec::new());
        let (mut previous, mut seen, mut effort) =
            (0, BTreeSet::new(), Effort::new(self.max_states));
        while let Some((at, mut candidates)) = self.waiting.pop_first() {
            // An action that prints nothing brings the search back to the same line.
            if std::mem::replace(&mut previous, at) != at {
                (seen, effort) = (BTreeSet::new(), Effort::new(self.max_states));
            }
            if candidates.len() > 1 {
                candidates.retain(|c| {
                    seen.insert((c.start, c.battle.as_ref().map(|b| (b.position(), b.turn()))))
                });
            }
            if at == self.lines.len() {
                return Finding::Explained { whole: candidates, cut_short };
            }
            if at > 0 && seen.len() > self.max_states || !self.has_every_start {
                return Finding::Undecided { explained: at, survivors: candidates };
            }
            for candidate in candidates {
                let attempts = self.attempts(&candidate, at, false, &mut effort);
                if effort.is_spent() {
                    return Finding::Undecided { explained: at, survivors: vec![candidate] };
                }
                let mut reach = at;
                for attempt in attempts {
                    let end = at + attempt.agreed;
                    if attempt.is_whole() {
                        let next = self.follow(&candidate, attempt);
                        self.waiting.entry(end).or_default().push(next);
                    } else if end == self.lines.len() {
                        cut_short.push(self.follow(&candidate, attempt));
                    }
                    reach = reach.max(end);
                }
                if reach > furthest {
                    (furthest, stuck) = (reach, Vec::new());
                }
                if reach == furthest {
                    stuck.push((at, candidate));
                }
            }
        }
        if cut_short.is_empty() {
            Finding::Stuck(self.dead_end(furthest, stuck))
        } else {
            Finding::Explained { whole: Vec::new(), cut_short }
        }
    }

    /// Goes on from a dead end as if the log had said `meant` there.
    pub fn resume(&mut self, dead_end: &DeadEnd, meant: String) {
        self.lines.to_mut()[dead_end.index].text = meant;
        for (at, candidate) in &dead_end.candidates {
            self.waiting.entry(*at).or_default().push(candidate.clone());
        }
    }

    fn dead_end(&self, index: usize, candidates: Vec<(usize, Candidate)>) -> DeadEnd {
        let (mut attempts, mut effort) = (Vec::new(), Effort::new(self.max_states));
        for (which, (at, candidate)) in candidates.iter().enumerate() {
            let fails_here =
                |attempt: &Attempt| at + attempt.agreed == index && !attempt.is_whole();
            let all = self.attempts(candidate, *at, true, &mut effort);
            attempts.extend(all.into_iter().filter(fails_here).map(|attempt| (which, attempt)));
        }
        DeadEnd { index, line: self.lines[index].clone(), candidates, attempts }
    }

    fn attempts(
        &self,
        candidate: &Candidate,
        at: usize,
        thorough: bool,
        effort: &mut Effort,
    ) -> Vec<Attempt> {
        let matcher =
            Matcher { game: self.game, lines: &self.lines[at..], may_draw: self.may_draw };
        match &candidate.battle {
            Some(battle) => matcher.attempts(battle, thorough, effort),
            None => vec![matcher.compare(None, self.starts[candidate.start].moment.clone())],
        }
    }

    fn follow(&mut self, from: &Candidate, attempt: Attempt) -> Candidate {
        let latest = attempt.link.map(|link| {
            self.links.push((from.latest, link));
            self.links.len() as u32 - 1
        });
        let mut battle = attempt.moment.battle;
        hidden::settle(&mut battle);
        Candidate { start: from.start, latest, battle: Some(battle) }
    }

    pub fn terrains(&self, candidate: &Candidate) -> &[TerrainId] {
        &self.starts[candidate.start].terrains
    }

    /// The start and every action that led to a candidate.
    pub fn history(&self, candidate: &Candidate) -> Vec<Moment> {
        let back = std::iter::successors(candidate.latest, |&link| self.links[link as usize].0);
        let links: Vec<Link> = back.map(|link| self.links[link as usize].1).collect();
        let mut history = Vec::from_iter(
            candidate.battle.as_ref().map(|_| self.starts[candidate.start].moment.clone()),
        );
        for link in links.into_iter().rev() {
            let next =
                history.last().and_then(|last| link.take(self.game, &last.battle, self.may_draw));
            history.extend(next);
        }
        history
    }

    /// The file's number for the line at an index.
    pub fn line_number(&self, index: usize) -> Option<usize> {
        self.lines.get(index).map(|line| line.number)
    }
}
