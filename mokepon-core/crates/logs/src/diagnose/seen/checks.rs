//! A battle as a list of checks.

use mokepon_engine::battle::{Action, BySide, Cause, Event, Refusal, Side};
use mokepon_engine::log::{Saying, Topic};
use mokepon_rules::game::{Amount, AnyStat, Hole, Message, SkillId, Stat, Verb, Who};

use super::breach::{Breach, goes_on_after_end};
use super::context::{Choice, Context, Past};
use crate::diagnose::rules::{Case, Fit};
use crate::replay::follow::{Departure, KnownBattle, Off, Passage, Ruleset};
use crate::replay::phrase::{ALIKE, figure};

/// A roll with more numbers than this shows each too seldom to count.
const MOST_FACES: u16 = 20;

/// What is checked. A failure of one kind can bring about failures of the later kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::diagnose) enum Kind {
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
pub(in crate::diagnose) struct Check {
    pub kind: Kind,
    pub battle: usize,
    pub side: Side,
    pub turn: u32,
    pub contexts: Vec<Context>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::diagnose) enum Outcome {
    Right,
    /// At this line of the file.
    Wrong(usize, Flaw),
    /// `rests_on_stats` is whether the chance would be another with other stats.
    Drawn {
        chance: f64,
        happened: bool,
        rests_on_stats: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::diagnose) enum Flaw {
    Figure {
        expected: f64,
        found: f64,
    },
    Faint {
        is_early: bool,
    },
    /// A skill without the energy for it, or else a pass with enough.
    Energy(Option<SkillId>),
    Course(Breach),
}

impl Check {
    pub fn flaw(&self) -> Option<&Flaw> {
        if let Outcome::Wrong(_, flaw) = &self.outcome { Some(flaw) } else { None }
    }
}

struct Checking<'c> {
    battle: usize,
    case: &'c Case,
    rules: &'c Ruleset,
    past: Past,
    /// Each side's contexts, as far as they have been needed since the last event.
    now: BySide<Option<Vec<Context>>>,
    checks: Vec<Check>,
    /// The latest that was used.
    skill: Option<SkillId>,
    /// The battle has left its course, so the count of any effect may be off.
    is_astray: bool,
}

/// The checks of a battle, up to where too little is known of it.
pub(in crate::diagnose) fn checks_of(
    battle: usize,
    case: &Case,
    fit: &Fit,
    rules: &Ruleset,
) -> Vec<Check> {
    let (past, now, checks, skill, is_astray) = Default::default();
    let mut checking = Checking { battle, case, rules, past, now, checks, skill, is_astray };
    let (history, mut stop) = (&fit.history, None);
    for (index, passage) in history.iter().enumerate() {
        let before = &history[index.saturating_sub(1)].moment.battle;
        // A log that stops early may have left out how its last action went.
        let is_whole = index + 1 < history.len() || passage.moment.battle.ending().is_some();
        if !checking.add(before, passage, is_whole) {
            stop = Some(index);
            break;
        }
    }
    if let Some(last) = history.last().filter(|_| stop.is_none()) {
        for side in Side::BOTH {
            checking.check(Kind::Faint, &last.moment.battle, side, &[], Outcome::Right);
        }
    }
    if let Some(departure) = goes_on_after_end(history).filter(|it| checking.is_understood(it)) {
        checking.fail(
            &departure.seen.battle,
            Side::Player,
            departure,
            Flaw::Course(Breach::after_end()),
        );
    }
    checking.checks
}

impl Checking<'_> {
    /// Returns whether what follows can be checked too.
    fn add(&mut self, before: &KnownBattle, passage: &Passage, is_whole: bool) -> bool {
        let Passage { moment, departures, .. } = passage;
        let is_unread =
            departures.iter().any(|it| !self.is_understood(it) || self.skips_own_line(passage, it));
        if is_unread || before.ending().is_some() || self.is_astray && self.past.has_effects() {
            return false;
        }
        let breaches = departures.iter().filter(|it| !it.off.is_of_wording());
        let first = breaches.clone().find(|it| !matches!(it.off, Off::Figure { .. }));
        // The figures of an action that is out of place are those of a guess at it.
        let is_in_place = first.is_none_or(|it| {
            matches!(it.off, Off::Refused { .. } | Off::OutOfTurn { .. } | Off::OutOfOrder { .. })
        });
        Saying::each(&self.rules.game, &moment.events, |_, saying| {
            let is_earlier =
                |it: &&Departure| is_in_place || first.is_some_and(|first| it.at < first.at);
            self.add_figure(before, &saying, breaches.clone().filter(is_earlier), is_in_place);
        });
        // Leaving out the draws of actions that go wrong would skew the counts.
        for event in moment.events.iter().filter(|_| is_whole) {
            self.add_draw(before, event);
        }
        let side = moment.action().map_or(Side::Player, |(side, _)| side);
        let refused = |side, action| before.refusal(&self.rules.game, side, action);
        match first.map(|it| (it, it.off)) {
            None => self.check(Kind::Energy, before, side, &[], Outcome::Right),
            Some((it, Off::Refused { side, action: Action::Skill(id) }))
                if matches!(
                    refused(side, Action::Skill(id)),
                    Some(Refusal::Unaffordable { .. })
                ) =>
            {
                self.fail(before, side, it, Flaw::Energy(Some(id)))
            }
            Some((it, Off::Refused { side, action: Action::Pass })) if !before.is_replacing() => {
                self.fail(before, side, it, Flaw::Energy(None))
            }
            Some((it, Off::EarlyFaint { side } | Off::LateFaint { side })) => {
                self.remember(before, &it.seen.events);
                let is_early = matches!(it.off, Off::EarlyFaint { .. });
                if !(self.is_astray && self.past.has_effects()) {
                    self.fail(before, side, it, Flaw::Faint { is_early });
                }
                return false;
            }
            Some((it, _)) if !std::mem::replace(&mut self.is_astray, true) => {
                // A miss that prints nothing may only be a guess at why a line was not due.
                let is_miss = |it: &Check| {
                    matches!(
                        (it.kind, &it.outcome),
                        (Kind::Hit, Outcome::Drawn { happened: false, .. })
                    )
                };
                let latest = self.checks.iter().rposition(|it| it.kind == Kind::Hit);
                if let Some(at) = latest.filter(|&at| {
                    is_miss(&self.checks[at]) && self.rules.book.wordings(Message::Miss).is_empty()
                }) {
                    self.checks.remove(at);
                }
                let breach = Breach::new(self.rules, &self.case.logged, it);
                self.fail(before, side, it, Flaw::Course(breach));
            }
            Some(_) => {}
        }
        self.remember(before, &moment.events);
        // Past a message that is out of place, even hp is a guess.
        is_in_place
    }

    fn remember(&mut self, before: &KnownBattle, events: &[Event]) {
        events.iter().for_each(|event| self.past.add(self.rules, before, event));
        self.now = BySide::default();
    }

    /// A line that the wording does not cover might tell of anything.
    fn is_understood(&self, departure: &Departure) -> bool {
        let line = self.case.logged.lines.get(departure.at.line);
        matches!(departure.off, Off::Misworded { likeness, .. } if likeness >= ALIKE)
            || line.is_none_or(|line| line.oddity().is_none())
    }

    /// Whether a side seems to lose its turn where a line that is passed over may be its action.
    fn skips_own_line(&self, passage: &Passage, departure: &Departure) -> bool {
        let Off::OutOfTurn { side } = departure.off else { return false };
        let skipped = self.case.logged.lines.get(passage.from.line..departure.at.line);
        let mut skipped = skipped.into_iter().flatten().filter_map(|line| line.oddity());
        skipped.any(|line| line.names[side.other()] && line.numbers.is_empty())
    }

    fn add_figure<'d>(
        &mut self,
        before: &KnownBattle,
        saying: &Saying,
        mut breaches: impl Iterator<Item = &'d Departure>,
        is_in_place: bool,
    ) {
        let wrong = breaches.find_map(|departure| match departure.off {
            Off::Figure { saying: own, hole, found, .. }
                if (own.topic, own.subject) == (saying.topic, saying.subject) =>
            {
                let flaw = Flaw::Figure { expected: figure(hole, &own), found };
                Some(Outcome::Wrong(self.line_of(departure), flaw))
            }
            _ => None,
        });
        let mut holes =
            self.rules.book.phrases(saying).iter().flat_map(|it| it.numbers()).peekable();
        if holes.peek().is_some() && (is_in_place || wrong.is_some()) {
            let deed = saying.topic.deed(&self.rules.game);
            let harms = deed.is_some_and(|it| it.steps.iter().any(|step| step.verb.is_harm()));
            let is_damage = harms && holes.any(|hole| hole != Hole::Turns);
            let kind = if is_damage { Kind::Damage } else { Kind::Figure };
            let topic = [Context::Topic(saying.topic)];
            self.check(kind, before, saying.subject, &topic, wrong.unwrap_or(Outcome::Right));
        }
    }

    fn add_draw(&mut self, before: &KnownBattle, event: &Event) {
        let game = &self.rules.game;
        let drawn = |chance, happened| Outcome::Drawn { chance, happened, rests_on_stats: false };
        match *event {
            Event::Aimed { side, chance: odds, hit } => {
                let (chance, rests_on_stats) =
                    (odds.probability(), odds.dodge > 0 || odds.formula.is_some());
                let [own, other] =
                    [side, side.other()].map(|it| before.fighter(it).stats()[Stat::Accuracy]);
                let mut more = vec![Context::Surer(own > other), Context::Likely(chance >= 0.5)];
                more.extend(self.skill.map(|id| Context::Topic(Topic::Skill(id))));
                self.check(
                    Kind::Hit,
                    before,
                    side,
                    &more,
                    Outcome::Drawn { chance, happened: hit, rests_on_stats },
                );
            }
            Event::SkillUsed { side, skill: used, .. }
            | Event::Stopped { side, skill: used, .. } => {
                self.skill = Some(used);
                // The player may be a person, whose taste is no rule.
                let open = if side == Side::Enemy {
                    before.peers(game, side, used)
                } else {
                    Default::default()
                };
                let energy = i32::from(before.fighter(side).energy());
                for (place, &skill) in open.iter().enumerate().filter(|_| open.len() > 1) {
                    let mut choices = vec![Choice::Skill(skill), Choice::Place(place)];
                    choices.extend((place + 1 == open.len()).then_some(Choice::Last));
                    choices.extend(
                        (energy > 0 && i32::from(game[skill].cost) == energy)
                            .then_some(Choice::AllItHas),
                    );
                    let more: Vec<_> = choices
                        .into_iter()
                        .map(|it| Context::Choice(it, !self.past.has_paid[side]))
                        .collect();
                    self.check(
                        Kind::Pick,
                        before,
                        side,
                        &more,
                        drawn(1.0 / open.len() as f64, skill == used),
                    );
                }
            }
            Event::Resolved { side, cause: Cause::Skill { skill }, figures, .. } => {
                let [step] = &game[skill].deed.steps[..] else { return };
                let (Verb::Raise(AnyStat::Classic(stat), Amount::Between(low, high)), Who::Own) =
                    (step.verb, step.on)
                else {
                    return;
                };
                // Near its top, a stat hides the higher rolls.
                let fighter = before.fighter(side);
                let has_room =
                    fighter.max(game, stat).saturating_sub(fighter.stats()[stat]) >= high;
                let mut lines = self.rules.book.wordings(Topic::Skill(skill)).iter().flatten();
                let is_shown = lines.any(|it| it.has(Hole::Amount) || it.has(Hole::Roll));
                let is_plain =
                    step.chance.is_none() && step.condition.is_none() && high - low < MOST_FACES;
                for face in (low..=high).filter(|_| has_room && is_shown && is_plain) {
                    let outcome =
                        drawn(1.0 / f64::from(high - low + 1), figures.roll == u32::from(face));
                    self.check(
                        Kind::Roll,
                        before,
                        side,
                        &[Context::Face(face), Context::Topic(Topic::Skill(skill))],
                        outcome,
                    );
                }
            }
            _ => {}
        }
    }

    fn fail(&mut self, before: &KnownBattle, side: Side, departure: &Departure, flaw: Flaw) {
        let kind = match flaw {
            Flaw::Figure { .. } => Kind::Figure,
            Flaw::Faint { .. } => Kind::Faint,
            Flaw::Energy(_) => Kind::Energy,
            Flaw::Course(_) => Kind::Course,
        };
        self.check(kind, before, side, &[], Outcome::Wrong(self.line_of(departure), flaw));
    }

    fn line_of(&self, departure: &Departure) -> usize {
        let lines = &self.case.logged.lines;
        lines.get(departure.at.line).or(lines.last()).map_or(0, |line| line.number)
    }

    fn check(
        &mut self,
        kind: Kind,
        before: &KnownBattle,
        side: Side,
        more: &[Context],
        outcome: Outcome,
    ) {
        let now = self.now[side]
            .get_or_insert_with(|| self.past.contexts(&self.rules.game, before, side));
        let contexts = [now, more].concat();
        self.checks.push(Check {
            kind,
            battle: self.battle,
            side,
            turn: before.turn(),
            contexts,
            outcome,
        });
    }
}
