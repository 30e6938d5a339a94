//! The cheapest way to read a log's text as one outcome of an action, departures and all.

use std::borrow::Cow;

use mokepon_engine::battle::{Battle, BySide, Event, Side};
use mokepon_engine::log::Saying;
use mokepon_rules::game::{CreatureId, Hole, Verb};
use smallvec::SmallVec;

use super::{Cost, Cursor, Fact, Forcing, LOOSE_HP, Off, Scenario, start_of_deed};
use crate::phrase::{ALIKE, Phrase, Sketch, is_figure};
use crate::read::Oddity;

/// The most that the departures within one action may cost.
const DEAREST: Cost = 4 * Off::RULE;
/// The readings that are tried for one outcome.
const PATIENCE: u32 = 400;

pub(super) type Offs = SmallVec<[(Cursor, Off); 2]>;

/// One line that an outcome says.
#[derive(Clone, Copy)]
struct Due<'a> {
    saying: Saying,
    line: usize,
    phrase: &'a Phrase,
}

#[derive(Default)]
pub(super) struct Alignment {
    /// The cheapest reading: its cost, where it ends, and its departures.
    pub best: Option<(Cost, Cursor, Offs)>,
    /// What the outcome could be played again with, each with the departure that it stands for.
    pub corrections: Vec<(Forcing, Cursor, Off)>,
}

struct Aligner<'a> {
    text: &'a Scenario<'a>,
    events: &'a [Event],
    forcing: &'a Forcing,
    /// No departure may come before this.
    agreed: Cursor,
    ceiling: Option<Cost>,
    offs: Offs,
    patience: u32,
    found: Alignment,
}

impl<'g> Scenario<'g> {
    /// `forcing` is what the events came about with. Anything may be off while it costs less than
    /// `ceiling`, and without one only numbers and whether a fighter has fainted.
    pub(super) fn align(
        &self,
        (events, after, forcing): (&[Event], &Battle, &Forcing),
        (from, agreed): (Cursor, Cursor),
        ceiling: Option<Cost>,
    ) -> Alignment {
        let mut due = SmallVec::<[Due; 8]>::new();
        Saying::each_before(self.game, events, after, |saying| {
            for (line, phrase) in self.book.phrases(&saying).iter().enumerate() {
                due.push(Due { saying, line, phrase });
            }
        });
        let (offs, found, patience) = (Offs::new(), Alignment::default(), PATIENCE);
        let mut aligner =
            Aligner { text: self, events, forcing, agreed, ceiling, offs, patience, found };
        aligner.read(&due, from, 0);
        aligner.found
    }

    /// What can be made of the text here, unless its line is the game's messages and no more.
    pub fn oddity(&self, at: Cursor, fighters: BySide<CreatureId>) -> Option<Cow<'g, Oddity>> {
        match self.lines.get(at.line)?.oddity.as_deref()? {
            oddity if at.at == 0 && fighters == self.names.leads => Some(Cow::Borrowed(oddity)),
            _ => Some(Cow::Owned(self.oddity_of(self.rest(at)?, fighters))),
        }
    }

    fn oddity_of(&self, text: &str, fighters: BySide<CreatureId>) -> Oddity {
        let names = BySide::from_fn(|side| self.names.fighter(fighters, side));
        Oddity::of(text, BySide::from_fn(|side| &*names[side]))
    }

    /// Whether an odd text names what a saying is about, give or take a typo.
    pub(super) fn mentions_thing(&self, saying: &Saying, oddity: &Oddity, cursor: Cursor) -> bool {
        let name = self.names.name(Hole::Thing, saying);
        self.rest(cursor).is_some_and(|rest| rest.contains(&*name))
            || Sketch::of([&*name]).share_within(&oddity.sketch) >= 0.6
    }
}

impl Aligner<'_> {
    fn read(&mut self, mut due: &[Due], mut cursor: Cursor, cost: Cost) {
        let dearest = self.ceiling.map_or(DEAREST, |ceiling| ceiling.min(DEAREST));
        let ceiling = self.found.best.as_ref().map_or(dearest, |best| best.0);
        if cost >= ceiling || self.patience == 0 {
            return;
        }
        self.patience -= 1;
        while let Some((next, later)) = due.split_first() {
            match self.text.find(next.phrase, &next.saying, cursor) {
                Some((at, heard)) if heard.wrong.is_empty() && !heard.has_decimals => {
                    (due, cursor) = (later, self.text.after(at, heard.len));
                }
                Some((at, heard)) => {
                    let likeness = heard.has_decimals.then_some(1.0);
                    return self.take(due, (at, heard.len), likeness, &heard.wrong, cost);
                }
                None if self.text.stops_before(&self.events[next.saying.event], cursor) => {
                    (due, cursor) = (&[], self.text.end());
                }
                None => return self.depart(due, cursor, cost),
            }
        }
        self.found.best = Some((cost, cursor, self.offs.clone()));
    }

    /// Tries each way on from a line that is due and is not there.
    fn depart(&mut self, due: &[Due], cursor: Cursor, cost: Cost) {
        let Due { saying, line, phrase } = due[0];
        let at = self.text.past_foreign(cursor);
        let is_message = self.text.is_message(at);
        let is_open = self.ceiling.is_some();
        let fainted = match self.events[saying.event] {
            Event::Ended { ending, .. } => ending.winner().map(Side::other),
            Event::Fainted { side } => Some(side),
            _ => None,
        };
        if let Some(side) = fainted.filter(|_| line == 0 && !self.text.is_over(at))
            && (is_open || is_message)
        {
            self.propose(at, Off::LateFaint { side }, |it| it.hp[side] = Some(LOOSE_HP));
        }
        self.propose_faint(&saying, at);
        if !is_open {
            return;
        }
        // Of the foreign lines, the first few may be the due one in other words, or one like it may.
        let (text, foreign) = (self.text, cursor.line..at.line);
        let is_alike = |&line: &usize| {
            text.lines[line].oddity.iter().any(|it| phrase.sketch.likeness(&it.sketch) >= ALIKE)
        };
        let tried = foreign.clone().take(3).chain(foreign.skip(3).filter(is_alike).take(3));
        for place in tried.map(|line| Cursor { line, at: 0 }).chain([at]) {
            self.reword(due, place, cost);
        }
        if at.line < text.lines.len() {
            self.with(&[(at, Off::Missing { saying, line })], &due[1..], cursor, cost);
            let extra = if is_message { Off::Uncalled } else { Off::Added };
            self.with(&[(at, extra)], due, self.text.next_message(at), cost);
        }
    }

    /// Where the log has a faint in the middle of an action, the last blow brought it about.
    fn propose_faint(&mut self, due: &Saying, at: Cursor) {
        let Some(side) = self.text.faint_at(at, due.fighters) else { return };
        let mut blows = self.events[..due.event].iter().filter_map(|event| match *event {
            Event::Damaged { side: target, from, to, .. } if target == side => Some((from, to)),
            _ => None,
        });
        let Some(first) = blows.next() else { return };
        let (_, left) = blows.next_back().unwrap_or(first);
        if left > 0 && first.0 > left {
            self.propose(at, Off::EarlyFaint { side }, |it| it.hp[side] = Some(first.0 - left));
        }
    }

    /// Takes the text at `at` for the line that is due, in other words or as something else.
    fn reword(&mut self, due: &[Due], at: Cursor, cost: Cost) {
        let Due { saying, line, phrase } = due[0];
        let Some(rest) = self.text.rest(at) else { return };
        let replaced = [(at, Off::Replaced { saying, line })];
        if self.text.is_message(at) {
            return self.with(&replaced, &due[1..], self.text.next_message(at), cost);
        }
        let len = self.length_of_message(rest, due.get(1), at);
        let part = (len < rest.len())
            .then(|| Cow::Owned(self.text.oddity_of(&rest[..len], saying.fighters)));
        let Some(oddity) = part.or_else(|| self.text.oddity(at, saying.fighters)) else { return };
        let likeness = phrase.sketch.likeness(&oddity.sketch);
        let holes = phrase.numbers();
        let is_same = |oddity: &&Oddity| {
            let has_numbers = holes.clone().next().is_some() || oddity.numbers.is_empty();
            (has_numbers || likeness >= ALIKE)
                && self.names_agree(&due[0], oddity)
                && (!phrase.has(Hole::Thing)
                    || line > 0
                    || self.text.mentions_thing(&saying, oddity, at))
        };
        match Some(&*oddity).filter(is_same) {
            Some(oddity) => {
                let counts_agree = holes.clone().count() == oddity.numbers.len();
                let pairs = holes.zip(oddity.numbers.iter().copied()).filter(|_| counts_agree);
                let wrong = pairs.filter(|&(hole, found)| !is_figure(hole, &saying, found));
                let wrong: SmallVec<[_; 2]> = wrong.collect();
                let likeness = if counts_agree { likeness } else { likeness / 2.0 - 0.1 };
                self.take(due, (at, len), Some(likeness), &wrong, cost);
            }
            None if self.text.is_foreign(at) => {}
            None => self.with(&replaced, &due[1..], self.text.after(at, len), cost),
        }
    }

    /// Where messages share a line, one runs up to where the next can be read.
    fn length_of_message(&self, rest: &str, next: Option<&Due>, at: Cursor) -> usize {
        let mut spaces = rest.match_indices(' ').map(|(len, _)| len).take(100);
        let next = next.filter(|_| self.text.book.shares_lines);
        let starts = |next: &Due| {
            spaces.find(|&len| {
                self.text.find(next.phrase, &next.saying, self.text.after(at, len)).is_some()
            })
        };
        next.and_then(starts).unwrap_or(rest.len())
    }

    /// A text may name more fighters than its message does, or none, but not another one instead.
    fn names_agree(&self, due: &Due, oddity: &Oddity) -> bool {
        let is_due = |side: Side| {
            let by_role = if side == due.saying.subject { Hole::Subject } else { Hole::Other };
            due.phrase.has(by_role)
                || due.phrase.has(BySide { player: Hole::Player, enemy: Hole::Enemy }[side])
        };
        let is_replaced = |side: Side| !oddity.names[side] && oddity.names[side.other()];
        !Side::BOTH.into_iter().any(|side| is_due(side) && is_replaced(side))
    }

    /// Goes on past the line that is due, which the text has with other words or other numbers.
    fn take(
        &mut self,
        due: &[Due],
        (at, len): (Cursor, usize),
        likeness: Option<f64>,
        wrong: &[(Hole, f64)],
        cost: Cost,
    ) {
        let Due { saying, line, .. } = due[0];
        let misworded = likeness.map(|likeness| (at, Off::Misworded { saying, line, likeness }));
        let mut offs = Offs::from_iter(misworded);
        for &(hole, found) in wrong {
            let off = Off::Figure { saying, line, hole, found };
            let mut set = self.forcing.facts.iter().map(|it| (it.step, it.occurrence));
            match self.fact(&saying, hole, found) {
                Some(fact) if set.any(|it| it == (fact.step, fact.occurrence)) => {}
                Some(fact) => return self.propose(at, off, |it| it.facts.push(fact)),
                None => offs.push((at, off)),
            }
        }
        self.with(&offs, &due[1..], self.text.after(at, len), cost);
    }

    /// The step whose number a hole shows, with the number that would make it show `found`.
    fn fact(&self, saying: &Saying, hole: Hole, found: f64) -> Option<Fact> {
        let (steps, earlier) =
            (&saying.topic.deed(self.text.game)?.steps, &self.events[..saying.event]);
        let (cause, steps) = match self.events[saying.event] {
            Event::Resolved { cause, .. } => (cause, &steps[..]),
            Event::Stepped { cause, step, .. } => (cause, steps.get(step.into()..=step.into())?),
            _ => return None,
        };
        let is_blow = |event: &&Event| matches!(event, Event::Damaged { .. });
        let (before, own) = earlier.split_at(start_of_deed(earlier, cause)?);
        let own = own.iter().filter(is_blow).zip(before.iter().filter(is_blow).count()..);
        let counts =
            |side| hole != if side == saying.subject { Hole::Inflicted } else { Hole::Recoil };
        let mut blows = own.filter_map(|(event, occurrence)| match *event {
            Event::Damaged { side, cause: of, amount, .. } if of == cause && counts(side) => {
                Some((occurrence, u64::from(amount)))
            }
            _ => None,
        });
        let shown = saying.number(hole);
        let of_blow = |(occurrence, amount)| {
            let others = shown.saturating_sub(amount);
            Fact { step: None, occurrence, number: (found - others as f64) as u32 }
        };
        let step = match hole {
            Hole::Turns => steps.iter().rfind(|it| matches!(it.verb, Verb::Apply(..)))?,
            // The last blow makes up the difference.
            Hole::Damage | Hole::Inflicted | Hole::Recoil => return blows.last().map(of_blow),
            // The figure of a script, or of its `say`, is that of whichever step was done.
            _ if steps.first()?.verb.control().is_some() => {
                let blow = if steps.len() == 1 { blows.last() } else { blows.next() };
                return blow.filter(|&(_, amount)| amount == shown).map(of_blow);
            }
            _ => steps.first()?,
        };
        let is_earlier =
            |event: &&Event| matches!(**event, Event::Resolved { cause: of, .. } if of == cause);
        let occurrence = earlier.iter().filter(is_earlier).count();
        Some(Fact { step: Some(step), occurrence, number: found as u32 })
    }

    fn propose(&mut self, at: Cursor, off: Off, correct: impl Fn(&mut Forcing)) {
        let breaches = self.offs.iter().filter(|(_, off)| !off.is_of_wording()).count();
        if at >= self.agreed && breaches < 2 {
            let mut forcing = self.forcing.clone();
            correct(&mut forcing);
            self.found.corrections.push((forcing, at, off));
        }
    }

    /// Reads on with some more departures.
    fn with(&mut self, offs: &[(Cursor, Off)], due: &[Due], cursor: Cursor, cost: Cost) {
        if offs.iter().all(|&(at, _)| at >= self.agreed) {
            // They are too few to be worth a call of `memmove`.
            offs.iter().for_each(|&off| self.offs.push(off));
            self.read(due, cursor, cost + offs.iter().map(|(_, off)| off.cost()).sum::<Cost>());
            self.offs.truncate(self.offs.len() - offs.len());
        }
    }
}
