//! A battle as a list of checks.

use mokepon_engine::battle::{Action, BySide, Cause, Event, Refusal, Side};
use mokepon_engine::log::{Saying, Topic};
use mokepon_replay::follow::{Departure, KnownBattle, Off, Passage, Ruleset};
use mokepon_replay::phrase::{ALIKE, figure};
use mokepon_replay::read::{LogLine, mentions};
use mokepon_rules::game::{Amount, AnyStat, Game, Hole, Message, SkillId, Stat, Step, Verb, Who};

use super::breach::{Breach, goes_on_after_end};
use super::context::{Choice, Context, Past};
use crate::rules::{Case, Fit};

/// A roll with more numbers than this shows each too seldom to count.
const MOST_FACES: u16 = 20;

/// What is checked. A failure of one kind can bring about failures of the later kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Damage,
    /// Any other number in a message.
    Figure,
    Faint,
    Energy,
    /// Which actions and messages come, and in what order.
    Course,
    Roll,
    Hit,
    Pick,
}

#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub kind: Kind,
    pub battle: usize,
    pub side: Side,
    pub turn: u32,
    pub contexts: Vec<Context>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Right,
    /// At this line of the file.
    Wrong(usize, Flaw),
    /// Something that had this chance, and whether it happened.
    Drawn(f64, bool),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// What the rules give, and what the log has.
    Figure(f64, f64),
    /// Whether it is too soon.
    Faint(bool),
    /// A skill without the energy for it, or else a pass with enough.
    Energy(Option<SkillId>),
    Course(Breach),
}

impl Check {
    pub fn flaw(&self) -> Option<&Flaw> {
        if let Outcome::Wrong(_, flaw) = &self.outcome { Some(flaw) } else { None }
    }

    pub fn odds(&self) -> Option<(f64, bool)> {
        if let Outcome::Drawn(chance, did) = self.outcome { Some((chance, did)) } else { None }
    }

    pub fn has(&self, context: Context) -> bool {
        self.contexts.contains(&context)
    }

    /// The skill, item or message that it checks.
    pub fn topic(&self) -> Option<Topic> {
        self.contexts
            .iter()
            .find_map(|&it| if let Context::Topic(it) = it { Some(it) } else { None })
    }

    /// Whether it is too low, and that fighter's figure is never right again in the battle, as when
    /// its stat has reached the top early.
    pub fn stays_low(&self, battle: &[Self]) -> bool {
        let figure = |it: &Self| (it.side, it.topic());
        let mut later =
            battle.iter().filter(|it| it.turn > self.turn && figure(it) == figure(self));
        matches!(self.flaw(), Some(Flaw::Figure(due, found)) if found < due)
            && !later.any(|it| (it.kind, &it.outcome) == (self.kind, &Outcome::Right))
    }
}

struct Checking<'c> {
    battle: usize,
    case: &'c Case,
    rules: &'c Ruleset,
    /// The battle before the action at hand.
    before: &'c KnownBattle,
    past: Past,
    /// Each side's contexts, as far as they have been needed since the last event.
    now: BySide<Option<Vec<Context>>>,
    checks: Vec<Check>,
    /// The battle has left its course, so the count of any effect may be off.
    is_astray: bool,
}

/// The checks of a battle, up to where too little is known of it.
pub(crate) fn checks_of(battle: usize, case: &Case, fit: &Fit, rules: &Ruleset) -> Vec<Check> {
    let Some(before) = fit.history.first().map(|it| &it.moment.battle) else { return Vec::new() };
    let (past, now, checks, is_astray) = Default::default();
    let mut checking = Checking { battle, case, rules, before, past, now, checks, is_astray };
    // What such a line does to hp or energy would pass for a fault.
    let mut item_lines =
        (0..).zip(&case.logged.lines).filter(|it| may_tell_of_item(&rules.game, it.1));
    // One that comes in most turns only shows what is in the bag.
    let is_status = 3 * item_lines.clone().count() >= fit.history.len().max(4);
    let item_line = item_lines.next().map(|it| it.0).filter(|_| !is_status);
    let is_known = |(at, passage): (usize, _)| {
        let end = fit.history.get(at + 1).map(|next| next.from.line);
        // A log that stops early may have left out how its last action went.
        item_line.is_none_or(|line| end.is_some_and(|end| end <= line))
            && checking.add(passage, end.is_some() || !fit.is_cut())
    };
    if fit.history.iter().enumerate().all(is_known) {
        Side::BOTH.into_iter().for_each(|it| checking.check(Kind::Faint, it, &[], Outcome::Right));
    }
    if let Some(late) = goes_on_after_end(&fit.history).filter(|it| checking.is_understood(it)) {
        checking.fail(Kind::Course, Side::Player, late, Flaw::Course(Breach::after_end()));
    }
    checking.checks
}

/// Whether a line that is passed over names one item. A list of several is a menu.
fn may_tell_of_item(game: &Game, line: &LogLine) -> bool {
    line.is_foreign && game.items().filter(|&id| mentions(&line.text, &game[id].name)).count() == 1
}

impl<'c> Checking<'c> {
    /// Returns whether what follows can be checked too.
    fn add(&mut self, passage: &'c Passage, is_whole: bool) -> bool {
        let (Passage { moment, departures, .. }, game) = (passage, &self.rules.game);
        let is_unread = |it| !self.is_understood(it) || self.skips_own_line(passage, it);
        if departures.iter().any(is_unread) || self.before.ending().is_some() || self.is_lost() {
            return false;
        }
        let breaches = departures.iter().filter(|it| !it.off.is_of_wording());
        let first = breaches.clone().find(|it| !matches!(it.off, Off::Figure { .. }));
        // The figures of an action that is out of place are those of a guess at it.
        let is_in_place = first.is_none_or(|it| {
            matches!(it.off, Off::Refused { .. } | Off::OutOfTurn { .. } | Off::OutOfOrder { .. })
        });
        let is_earlier =
            |it: &&Departure| is_in_place || first.is_some_and(|first| it.at < first.at);
        let figures: Vec<_> = breaches.filter(is_earlier).collect();
        Saying::each(game, &moment.events, |_, it| self.add_figure(&it, &figures, is_in_place));
        // Leaving out the draws of actions that go wrong would skew the counts.
        self.add_draws(if is_whole { &moment.events } else { &[] });
        let side = moment.action().map_or(Side::Player, |(side, _)| side);
        match first {
            None => self.check(Kind::Energy, side, &[], Outcome::Right),
            Some(
                it @ Departure { off: Off::EarlyFaint { side } | Off::LateFaint { side }, .. },
            ) => {
                self.remember(&it.seen.events);
                let flaw = Flaw::Faint(matches!(it.off, Off::EarlyFaint { .. }));
                if !self.is_lost() {
                    self.fail(Kind::Faint, *side, it, flaw);
                }
                return false;
            }
            Some(departure) => self.add_breach(side, departure),
        }
        self.remember(&moment.events);
        self.before = &moment.battle;
        // Past a message that is out of place, even hp is a guess.
        is_in_place
    }

    fn add_breach(&mut self, side: Side, departure: &Departure) {
        let Ruleset { game, book, .. } = self.rules;
        if let Off::Refused { side, action } = departure.off {
            let flaw = match (action, self.before.refusal(game, side, action)) {
                (Action::Skill(id), Some(Refusal::Unaffordable { .. })) => {
                    Some(Flaw::Energy(Some(id)))
                }
                (Action::Pass, _) if !self.before.is_replacing() => Some(Flaw::Energy(None)),
                _ => None,
            };
            if let Some(flaw) = flaw {
                return self.fail(Kind::Energy, side, departure, flaw);
            }
        }
        if std::mem::replace(&mut self.is_astray, true) {
            return;
        }
        // A miss that prints nothing may only be a guess at why a line was not due.
        if let Some(at) = self.checks.iter().rposition(|it| it.kind == Kind::Hit)
            && matches!(self.checks[at].odds(), Some((_, false)))
            && book.is_silent(Message::Miss)
        {
            self.checks.remove(at);
        }
        let breach = Breach::new(self.rules, &self.case.logged, departure);
        self.fail(Kind::Course, side, departure, Flaw::Course(breach));
    }

    fn is_lost(&self) -> bool {
        self.is_astray && self.past.has_effects()
    }

    fn remember(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.past.add(self.rules, self.before, event));
        self.now = BySide::default();
    }

    /// A line that the wording does not cover might tell of anything.
    fn is_understood(&self, departure: &Departure) -> bool {
        matches!(departure.off, Off::Misworded { likeness, .. } if likeness >= ALIKE)
            || self.case.logged.lines.get(departure.at.line).is_none_or(|it| it.oddity.is_none())
    }

    /// Whether a side seems to lose its turn where a line that is passed over may be its action.
    fn skips_own_line(&self, passage: &Passage, departure: &Departure) -> bool {
        let Off::OutOfTurn { side } = departure.off else { return false };
        let skipped = self.case.logged.lines.get(passage.from.line..departure.at.line);
        let mut skipped = skipped.into_iter().flatten().flat_map(|line| &line.oddity);
        skipped.any(|line| line.names[side.other()] && line.numbers.is_empty())
    }

    fn add_figure(&mut self, saying: &Saying, breaches: &[&Departure], is_in_place: bool) {
        let wrong = breaches.iter().find_map(|departure| {
            let Off::Figure { saying: own, hole, found, .. } = departure.off else { return None };
            let outcome = self.wrong(departure, Flaw::Figure(figure(hole, &own), found));
            ((own.topic, own.subject) == (saying.topic, saying.subject)).then_some(outcome)
        });
        let mut holes = self.rules.book.phrases(saying).iter().flat_map(|it| it.numbers());
        if holes.clone().next().is_some() && (is_in_place || wrong.is_some()) {
            let deed = saying.topic.deed(&self.rules.game);
            let harms = deed.is_some_and(|it| it.steps.iter().any(|step| step.verb.is_harm()));
            let kind = if harms && holes.any(|it| it != Hole::Turns) {
                Kind::Damage
            } else {
                Kind::Figure
            };
            let topic = [Context::Topic(saying.topic)];
            self.check(kind, saying.subject, &topic, wrong.unwrap_or(Outcome::Right));
        }
    }

    fn add_draws(&mut self, events: &[Event]) {
        let mut latest = None;
        for event in events {
            match *event {
                Event::SkillUsed { side, skill, .. } | Event::Stopped { side, skill, .. } => {
                    latest = Some(Context::Topic(Topic::Skill(skill)));
                    // The player may be a person, whose taste is no rule.
                    if side == Side::Enemy {
                        self.add_pick(side, skill);
                    }
                }
                Event::Aimed { side, chance: odds, hit } => {
                    let accuracy = |side| self.before.fighter(side).stats()[Stat::Accuracy];
                    let (chance, is_surer) =
                        (odds.probability(), accuracy(side) > accuracy(side.other()));
                    let mut more = vec![Context::Surer(is_surer), Context::Likely(chance >= 0.5)];
                    let by_stats =
                        (odds.dodge > 0 || odds.formula.is_some()).then_some(Context::ByStats);
                    more.extend(latest.into_iter().chain(by_stats));
                    self.check(Kind::Hit, side, &more, Outcome::Drawn(chance, hit));
                }
                Event::Resolved { side, cause: Cause::Skill { skill }, figures, .. } => {
                    self.add_roll(side, skill, figures.roll)
                }
                _ => {}
            }
        }
    }

    fn add_pick(&mut self, side: Side, used: SkillId) {
        let (game, is_fresh) = (&self.rules.game, !self.past.has_paid[side]);
        let (open, energy) =
            (self.before.peers(game, side, used), self.before.fighter(side).energy());
        for (place, &skill) in open.iter().enumerate().filter(|_| open.len() > 1) {
            let mut choices = vec![Choice::Skill(skill), Choice::Place(place)];
            choices.extend((place + 1 == open.len()).then_some(Choice::Last));
            let takes_all = energy > 0 && i32::from(game[skill].cost) == i32::from(energy);
            choices.extend(takes_all.then_some(Choice::AllItHas));
            let more: Vec<_> =
                choices.into_iter().map(|it| Context::Choice(it, is_fresh)).collect();
            let outcome = Outcome::Drawn(1.0 / open.len() as f64, skill == used);
            self.check(Kind::Pick, side, &more, outcome);
        }
    }

    fn add_roll(&mut self, side: Side, skill: SkillId, roll: u32) {
        let (Ruleset { game, book, .. }, topic) = (self.rules, Topic::Skill(skill));
        let [Step { verb, on: Who::Own, chance: None, condition: None, .. }] =
            game[skill].deed.steps[..]
        else {
            return;
        };
        let Verb::Raise(AnyStat::Classic(stat), Amount::Between(low, high)) = verb else { return };
        // Near its top, a stat hides the higher rolls.
        let fighter = self.before.fighter(side);
        let has_room = fighter.max(game, stat).saturating_sub(fighter.stats()[stat]) >= high;
        let is_shown = book.lines(topic).any(|it| it.has(Hole::Amount) || it.has(Hole::Roll));
        for face in (low..=high).filter(|_| has_room && is_shown && high - low < MOST_FACES) {
            let outcome = Outcome::Drawn(1.0 / f64::from(high - low + 1), roll == u32::from(face));
            self.check(Kind::Roll, side, &[Context::Face(face), Context::Topic(topic)], outcome);
        }
    }

    fn fail(&mut self, kind: Kind, side: Side, departure: &Departure, flaw: Flaw) {
        self.check(kind, side, &[], self.wrong(departure, flaw));
    }

    fn wrong(&self, departure: &Departure, flaw: Flaw) -> Outcome {
        let lines = &self.case.logged.lines;
        let line = lines.get(departure.at.line).or(lines.last());
        Outcome::Wrong(line.map_or(0, |line| line.number), flaw)
    }

    fn check(&mut self, kind: Kind, side: Side, more: &[Context], outcome: Outcome) {
        let Self { battle, before, rules, .. } = *self;
        let now =
            self.now[side].get_or_insert_with(|| self.past.contexts(&rules.game, before, side));
        let contexts = [now, more].concat();
        self.checks.push(Check { kind, battle, side, turn: before.turn(), contexts, outcome });
    }
}
