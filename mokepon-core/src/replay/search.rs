//! Follows every battle that could have printed the lines so far.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::hidden;
use super::lines::{LogLine, tidy};
use super::reader::LoggedBattle;
use crate::battle::{Action, Battle, Event, Outcome, Side};
use crate::dice::ScriptedDice;
use crate::game::{Game, Hole, Message, TerrainId};
use crate::limits;
use crate::log::{Line, LineKind, Narrator};

/// Past this many outcomes of one action, a log is undecided.
const MOST_OUTCOMES: usize = 100_000;

pub(super) struct Search<'s> {
    pub game: &'s Game,
    lines: Cow<'s, [LogLine]>,
    may_draw: bool,
    max_states: usize,
    starts: Vec<Start>,
    /// How each candidate came about. The battles are played again from these when they are wanted.
    links: Vec<Link>,
    /// The candidates, by how many lines they have explained.
    waiting: BTreeMap<usize, Vec<Candidate>>,
}

/// A way for the battle to begin, on any of some terrains that give the same stats.
struct Start {
    terrains: Vec<TerrainId>,
    moment: Moment,
}

/// The start or an action, and the battle after it.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub events: Vec<Event>,
    pub battle: Battle,
}

#[derive(Clone, Copy)]
struct Link {
    earlier: Option<u32>,
    action: Action,
    guess: u16,
    outcome: u32,
}

/// A state that the battle could be in.
#[derive(Clone)]
pub(super) struct Candidate {
    start: usize,
    latest: Option<u32>,
    /// `None` before the opening lines are matched.
    pub battle: Option<Battle>,
}

/// One way for a candidate to go on, and how it compares with the log.
pub(super) struct Attempt {
    link: Option<Link>,
    pub moment: Moment,
    /// What it prints, without blank lines.
    pub lines: Vec<Line>,
    /// How many of those the log agrees with.
    pub agreed: usize,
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

impl Attempt {
    /// The first of its lines that the log does not have.
    pub fn expected(&self) -> &Line {
        &self.lines[self.agreed]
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
        let mut starts = Vec::new();
        while let Some(&first) = terrains.first() {
            let alike: Vec<_> = terrains
                .extract_if(.., |&mut id| id == first || !named && stats(id) == stats(first))
                .collect();
            for inventory in hidden::starting_inventories(game) {
                let (mut events, mut no_dice) = (Vec::new(), ScriptedDice::default());
                let battle = Battle::begin(
                    game,
                    logged.creatures,
                    first,
                    inventory,
                    limits::TURNS,
                    &mut no_dice,
                    &mut events,
                );
                starts.push(Start { terrains: alike.clone(), moment: Moment { events, battle } });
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
            links: Vec::new(),
            waiting: BTreeMap::from([(0, unstarted)]),
        }
    }

    pub fn run(&mut self) -> Finding {
        let (mut furthest, mut stuck, mut cut_short) = (0, Vec::new(), Vec::new());
        let (mut previous, mut seen) = (0, BTreeSet::new());
        while let Some((at, mut candidates)) = self.waiting.pop_first() {
            // An action that prints nothing brings the search back to the same line.
            if std::mem::replace(&mut previous, at) != at {
                seen.clear();
            }
            candidates.retain(|c| {
                seen.insert((c.start, c.battle.as_ref().map(|b| (b.position(), b.turn()))))
            });
            if at == self.lines.len() {
                return Finding::Explained { whole: candidates, cut_short };
            }
            if seen.len() > self.max_states.max(self.starts.len()) {
                return Finding::Undecided { explained: at, survivors: candidates };
            }
            for candidate in candidates {
                let Some(attempts) = self.attempts(&candidate, at, false) else {
                    return Finding::Undecided { explained: at, survivors: vec![candidate] };
                };
                let mut reach = at;
                for attempt in attempts {
                    let end = at + attempt.agreed;
                    if attempt.agreed == attempt.lines.len() {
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
        let mut attempts = Vec::new();
        for (which, (at, candidate)) in candidates.iter().enumerate() {
            let all = self.attempts(candidate, *at, true).into_iter().flatten();
            let failing_here = all.filter(|attempt| {
                at + attempt.agreed == index && attempt.agreed < attempt.lines.len()
            });
            attempts.extend(
                failing_here.map(|attempt| (which, attempt)).take(MOST_OUTCOMES - attempts.len()),
            );
        }
        DeadEnd { index, line: self.lines[index].clone(), candidates, attempts }
    }

    /// The ways for a candidate to go on from line `at`, or `None` if there are too many. Unless
    /// `thorough`, this leaves out those that disagree with that very line.
    fn attempts(&self, candidate: &Candidate, at: usize, thorough: bool) -> Option<Vec<Attempt>> {
        let game = self.game;
        let narrator = Narrator::new(game, &self.starts[candidate.start].moment.battle);
        let attempt = |link, moment: Moment| {
            let mut lines = narrator.lines(&moment.events);
            lines.retain(|line| line.kind != LineKind::Blank && !tidy(&line.text).is_empty());
            let agrees = |(line, logged): &(&Line, &LogLine)| {
                line.text == logged.text || tidy(&line.text) == logged.text
            };
            let agreed = lines.iter().zip(&self.lines[at..]).take_while(agrees).count();
            Attempt { link, moment, lines, agreed }
        };
        let Some(battle) = &candidate.battle else {
            return Some(vec![attempt(None, self.starts[candidate.start].moment.clone())]);
        };
        let Some(side) = battle.to_act() else { return Some(Vec::new()) };
        let mut actions: Vec<Action> = battle
            .legal_actions(game)
            .filter(|action| !matches!(action, Action::Item(_)))
            .collect();
        if !thorough {
            actions.retain(|&action| match action {
                Action::Skill(skill) => narrator
                    .announcement(side, skill, battle.time())
                    .is_none_or(|text| self.lines[at].text.starts_with(&*tidy(&text))),
                _ => true,
            });
        }
        if side == Side::Player && (thorough || !matches!(actions[..], [Action::Skill(_)])) {
            actions.extend(game.items_in_battle_order().iter().copied().map(Action::Item));
        }

        let mut attempts = Vec::new();
        for action in actions {
            for (guess, before) in (0..).zip(hidden::guesses(game, battle, action, self.may_draw)) {
                for (outcome, Outcome { battle, events, .. }) in
                    (0..).zip(before.outcomes(game, action).into_iter().flatten())
                {
                    if outcome as usize == MOST_OUTCOMES {
                        return None;
                    }
                    let link = Link { earlier: candidate.latest, action, guess, outcome };
                    let attempt = attempt(Some(link), Moment { events, battle });
                    // An item that prints nothing could have been used anywhere, any number of times.
                    let unspoken = attempt.lines.is_empty() && !matches!(action, Action::Item(_));
                    if attempt.agreed > 0 || unspoken || thorough && !attempt.lines.is_empty() {
                        attempts.push(attempt);
                    }
                }
            }
        }
        Some(attempts)
    }

    fn follow(&mut self, from: &Candidate, attempt: Attempt) -> Candidate {
        let latest = attempt.link.map(|link| {
            self.links.push(link);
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
        let back =
            std::iter::successors(candidate.latest, |&link| self.links[link as usize].earlier);
        let links: Vec<Link> = back.map(|link| self.links[link as usize]).collect();
        let mut history = Vec::from_iter(
            candidate.battle.as_ref().map(|_| self.starts[candidate.start].moment.clone()),
        );
        for Link { action, guess, outcome, .. } in links.into_iter().rev() {
            let Some(mut battle) = history.last().map(|moment| moment.battle.clone()) else {
                break;
            };
            hidden::settle(&mut battle);
            let before = hidden::guesses(self.game, &battle, action, self.may_draw)
                .swap_remove(guess.into());
            let taken =
                before.outcomes(self.game, action).into_iter().flatten().nth(outcome as usize);
            history.extend(taken.map(|Outcome { battle, events, .. }| Moment { events, battle }));
        }
        history
    }

    /// The file's number for the line at an index.
    pub fn line_number(&self, index: usize) -> Option<usize> {
        self.lines.get(index).map(|line| line.number)
    }
}
