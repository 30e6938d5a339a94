//! Groups the failed checks by the circumstance that sets them apart.

use std::mem::discriminant;

use mokepon_engine::first_best;
use mokepon_engine::log::Topic;
use mokepon_replay::Count;
use mokepon_rules::game::{AnyStat, Game, Step};
use mokepon_rules::sorted::{Map, Set, groups};

use super::context::Whose;
use super::counts::{STRAY, by_context, count_of, surprise};
use super::{Check, Context, Flaw, Kind, Outcome, checks_of};
use crate::findings::FEWEST;
use crate::rules::{RuleSearch, Subject};

/// Among the some dozens of contexts, luck gives one this much surprise once in a hundred times.
const TELLING: f64 = 7.0;
/// A context that only makes failures somewhat commoner is no place to look for their cause.
const TIMES_AS_OFTEN: f64 = 4.0;
/// One time in so many.
const NOW_AND_THEN: usize = 8;
/// A part of the game is blamed for a count only if it beats every plain context by this much.
const CLEARLY: f64 = 3.0;

/// Checks of one kind that fail, or that stray when taken together.
pub(crate) struct Group {
    pub kind: Kind,
    pub context: Context,
    /// The widest context of the part of the game that it points to, if to any.
    pub part: Option<Context>,
    pub checks: Vec<Check>,
    /// How many checks of its kind have its context, the right ones too.
    pub among: usize,
}

/// All that departs from some rules.
#[derive(Default)]
pub(crate) struct Seen {
    pub groups: Vec<Group>,
    /// Where these hold, a fault is known to be at work, so no check is evidence of another.
    blamed: Set<Context>,
}

impl RuleSearch<'_> {
    /// Those of each battle.
    pub fn checks(&self) -> Vec<Vec<Check>> {
        let battles = self.cases.iter().zip(&self.fits).enumerate();
        battles.map(|(index, (case, fit))| checks_of(index, case, fit, &self.rules)).collect()
    }
}

impl Group {
    pub fn battles(&self) -> Set<usize> {
        self.checks.iter().map(|check| check.battle).collect()
    }

    /// The skills, items and messages that it checks.
    pub fn topics(&self) -> Set<Topic> {
        self.checks.iter().filter_map(Check::topic).collect()
    }

    /// Whether it counts the very roll that some wrong figures show.
    pub fn is_of_the_roll_in(&self, figures: &Self) -> bool {
        (self.kind, figures.kind) == (Kind::Roll, Kind::Figure) && self.topics() == figures.topics()
    }
}

impl Seen {
    pub fn new(search: &RuleSearch, checks: &[Vec<Check>]) -> Self {
        let (game, mut seen) = (&search.rules.game, Self::default());
        for (kind, mut checks) in groups(checks.iter().flatten().map(|it| (it.kind, it.clone()))) {
            checks.retain(|check| !seen.covers(check));
            // With the same dice, an item comes on the same turn in each battle, and only marks the time.
            for check in checks.iter_mut().filter(|_| search.dice_repeat) {
                check.contexts.retain(|it| !matches!(it, Context::After(_, Topic::Item(_))));
            }
            match kind {
                Kind::Damage | Kind::Figure | Kind::Faint | Kind::Energy => {
                    seen.add_failures(game, kind, checks)
                }
                Kind::Course => seen.add_breaches(search.builder.is_reworded, checks),
                Kind::Roll | Kind::Hit | Kind::Pick if !search.trusts_counts => {}
                Kind::Roll | Kind::Hit | Kind::Pick => seen.add_strays(game, kind, checks),
            }
        }
        // Now and then a common fault passes for another: under a guessed terrain, or by moving a message.
        let lines = || seen.groups.iter().filter(|group| group.kind <= Kind::Course);
        let most = lines().map(|group| group.battles().len()).max().unwrap_or(0);
        let may_pass = |check: &Check| {
            matches!(check.flaw(), Some(Flaw::Course(it)) if it.may_follow())
                || check.flaw().is_some() && search.guesses_terrain(check.battle)
        };
        let is_rare = |battles| NOW_AND_THEN * battles <= most || battles == 1 && most >= FEWEST;
        seen.groups.retain(|it| !is_rare(it.battles().len()) || !it.checks.iter().all(may_pass));
        seen
    }

    /// The groups of one kind that point to no part of the game.
    fn plain(&self, kind: Kind) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(move |it| it.kind == kind && it.part.is_none())
    }

    /// Whether a fault that has been seen could be behind this check, however it went.
    pub fn covers(&self, check: &Check) -> bool {
        let is_plain = |kind| self.plain(kind).next().is_some();
        let is_spent = |it: &Context| matches!(it, Context::Choice(_, false));
        // A slip in a raised stat has no bearing on what a fighter can afford.
        let is_of_energy = matches!(check.kind, Kind::Energy | Kind::Pick);
        let is_behind =
            |it: &Context| self.blamed.contains(it) && !(is_of_energy && *it == Context::Boosted);
        match check.outcome {
            Outcome::Wrong(_, Flaw::Course(ref breach)) if !breach.may_follow() => false,
            _ if check.contexts.iter().any(is_behind) => true,
            Outcome::Drawn(..) if check.has(Context::ByStats) => self.doubts_stats(),
            Outcome::Drawn(..) => is_plain(Kind::Energy) && check.contexts.iter().any(is_spent),
            // Hp is only known from the damage, where that is not shown.
            Outcome::Wrong(_, Flaw::Faint(_) | Flaw::Course(_)) => {
                is_plain(Kind::Damage) && check.has(Context::Unseen)
            }
            Outcome::Right | Outcome::Wrong(..) => false,
        }
    }

    /// Whether damage is so often wrong that the fighters may have other stats than the rules give.
    pub fn doubts_stats(&self) -> bool {
        self.plain(Kind::Damage).any(|it| it.context.is_wide() && 2 * it.checks.len() > it.among)
    }

    /// Whether so many kinds of figure are off, with nothing to set them apart, that they have one cause.
    pub fn are_all_figures_off(&self) -> bool {
        let has = |kind| self.plain(kind).next().is_some();
        self.plain(Kind::Damage).any(|it| it.battles().len() >= FEWEST)
            && has(Kind::Figure)
            && (has(Kind::Faint) || has(Kind::Energy))
    }

    /// Whether some fault has to do with the stats of some of the fighters.
    pub fn blames_stats(&self) -> bool {
        let is_of_stats =
            |it| matches!(it, Context::Ground(_) | Context::Boosted | Context::Creature(_));
        self.blamed.iter().copied().any(is_of_stats)
    }

    /// Makes a group of the checks in a context, and leaves in `left` those that it has no hand in.
    fn add(&mut self, game: &Game, kind: Kind, context: Context, left: &mut Vec<Check>) {
        // What goes wrong after one skill that raises a stat is likely to after the others too.
        let is_boost = |step: &Step| matches!(step.verb.stat(), Some(AnyStat::Classic(stat)) if !stat.is_pool());
        let is_of_stats = matches!(context, Context::After(_, Topic::Skill(id))
            if game[id].deed.steps.iter().any(is_boost));
        let part = if is_of_stats { Some(Context::Boosted) } else { context.blamed() };
        let is_elsewhere =
            |it: &&Check| it.flaw().is_some() && it.has(Context::Boosted) && !it.has(context);
        let is_wider = is_of_stats && left.iter().filter(is_elsewhere).count() >= FEWEST;
        let context = if is_wider { Context::Boosted } else { context };
        let mut checks: Vec<Check>;
        (checks, *left) = std::mem::take(left).into_iter().partition(|check| check.has(context));
        let among = checks.len();
        checks.retain(|check| check.outcome != Outcome::Right);
        self.blamed.extend(part);
        self.groups.push(Group { kind, context, part, checks, among });
        left.retain(|check| !self.covers(check));
    }

    fn add_failures(&mut self, game: &Game, kind: Kind, mut checks: Vec<Check>) {
        while checks.iter().any(|check| check.flaw().is_some()) {
            let context = most_telling(kind, &checks);
            let is_all = checks.iter().all(|check| check.has(context) || check.flaw().is_none());
            // One fault is not to be told once for each side or skill.
            let context = if context.blamed().is_some() || is_all { context } else { Context::Any };
            self.add(game, kind, context, &mut checks);
        }
    }

    fn add_breaches(&mut self, is_reworded: bool, checks: Vec<Check>) {
        let breach =
            |it: &Check| if let Flaw::Course(it) = it.flaw()? { Some(it.clone()) } else { None };
        let alike = groups(checks.into_iter().filter_map(|check| Some((breach(&check)?, check))));
        let is_unsure = is_reworded || alike.iter().any(|(breach, _)| !breach.may_follow());
        for (breach, checks) in alike {
            let part = breach.effect.map(|id| Context::Since(Whose::Either, id));
            // Once or twice, a message may only have been learnt wrongly, or follow a lost turn.
            if !is_unsure || !breach.may_follow() || checks.len() > 2 {
                let (kind, context) = (Kind::Course, part.unwrap_or(Context::Any));
                self.blamed.extend(part);
                self.groups.push(Group { kind, context, part, checks, among: 0 });
            }
        }
        // An effect whose messages are out of place may as well be behind a faint.
        let is_blamed = |check: &Check| check.contexts.iter().any(|it| self.blamed.contains(it));
        self.groups.retain_mut(|Group { kind, context, checks, .. }| {
            checks.retain(|it| (*kind, *context) != (Kind::Faint, Context::Any) || !is_blamed(it));
            !checks.is_empty()
        });
    }

    fn add_strays(&mut self, game: &Game, kind: Kind, mut checks: Vec<Check>) {
        loop {
            let counts = by_context(checks.iter());
            let merit = |&(context, own): &(Context, f64)| {
                let outside = || count_of(checks.iter().filter(|it| !it.has(context)));
                let merit = match context {
                    _ if own < STRAY || !context.can_tell_of(kind) => return None,
                    // Before the enemy has paid for anything, no fault of energy can be behind it.
                    Context::Choice(_, true) => f64::from(u32::MAX) + own,
                    _ if context.blamed().is_none() => own + CLEARLY,
                    _ if surprise(outside()) < CLEARLY => own,
                    _ => return None,
                };
                Some(((context, own), merit))
            };
            let Some((best, most)) = first_best(counts.iter().filter_map(merit)) else { return };
            // A sentence on hits that are off everywhere, or for one side, is the plainer.
            let mut wide = counts.iter().filter(|(it, _)| kind == Kind::Hit && it.is_wide());
            let wide = wide.find(|(_, own)| *own > STRAY.max(most - CLEARLY));
            let context = wide.map_or(best, |&(wide, _)| wide);
            // The skills roll as one, unless a single skill is all that strays.
            let topics = counts.iter().filter(|it| matches!(it.0, Context::Topic(_)));
            let strays_alone = |&topic: &Context| {
                let (own, others): (Vec<_>, Vec<_>) =
                    checks.iter().filter(|it| it.has(context)).partition(|it| it.has(topic));
                surprise(count_of(own)) > STRAY && surprise(count_of(others)) < CLEARLY
            };
            if let Some(topic) =
                topics.map(|it| it.0).filter(|_| kind == Kind::Roll).find(strays_alone)
            {
                checks.retain(|it| it.has(topic));
            }
            self.add(game, kind, context, &mut checks);
            if context.blamed().is_none() {
                return;
            }
        }
    }
}

impl Context {
    fn is_wide(self) -> bool {
        matches!(self, Self::Any | Self::Side(_))
    }

    /// The others would only say that a failure comes late in a battle, or nothing at all.
    fn can_tell_of(self, kind: Kind) -> bool {
        match (self, kind) {
            (Self::Choice(..) | Self::Face(_), _) => true,
            (_, Kind::Pick | Kind::Roll) | (Self::Unseen | Self::ByStats, _) => false,
            (Self::Overfilled | Self::Missed, _) => kind == Kind::Energy,
            (Self::After(_, Topic::Item(_)), _) => true,
            // Terrain takes stats to their top, which brings out any fault in a gain's figure.
            (Self::Ground(_), Kind::Figure) => false,
            (Self::Since(..) | Self::Under(..), _) => kind != Kind::Energy,
            // A raised stat also counts for more under another formula.
            (Self::Boosted | Self::After(..), _) => !matches!(kind, Kind::Energy | Kind::Hit),
            _ => true,
        }
    }
}

/// The context that best parts the failures from the rest, if any does so beyond chance.
fn most_telling(kind: Kind, checks: &[Check]) -> Context {
    // For each context: the right and the wrong checks, by weight and by number.
    let mut tables = Map::<Context, [[f64; 2]; 2]>::default();
    // One slip can spoil many checks of a battle, so each side's weigh one in all.
    let cells = groups(checks.iter().map(|it| ((it.battle, it.side, it.flaw().is_some()), it)));
    for ((.., is_wrong), cell) in cells {
        for &context in cell.iter().flat_map(|it| &it.contexts).filter(|it| it.can_tell_of(kind)) {
            let [weights, numbers] = tables.entry(context);
            weights[usize::from(is_wrong)] += 1.0 / cell.len() as f64;
            numbers[usize::from(is_wrong)] += 1.0;
        }
    }
    let all = *tables.entry(Context::Any);
    let rate = |[right, wrong]: [f64; 2]| wrong / (right + wrong).max(f64::EPSILON);
    let surprise = |[right, observed]: [f64; 2]| {
        let trials = right + observed;
        surprise(Count { trials, observed, expected: trials * rate(all[0]), variance: 0.0 })
    };
    let merits = tables.iter().filter_map(|&(context, inside)| {
        let outside = [0, 1].map(|how| [0, 1].map(|it| (all[how][it] - inside[how][it]).max(0.0)));
        let merit = surprise(inside[0]) + surprise(outside[0]);
        // One that holds for a few of the failures only brings their cause out more often.
        let is_telling = merit > TELLING
            && inside[0][1] >= outside[0][1]
            && rate(inside[1]) > TIMES_AS_OFTEN * rate(outside[1]);
        // Any two battles may well have a creature in common.
        let is_chance =
            matches!(context, Context::Creature(_)) && inside[0][1].round() < FEWEST as f64;
        (is_telling && !is_chance).then_some((context, merit))
    });
    let best = first_best(merits.clone().map(|it| (it, it.1)));
    let Some((best, merit)) = best else { return Context::Any };
    // A long battle may have had every item, so another one can fit the same failures as well.
    let is_rival = |(other, its): (Context, f64)| {
        let is_of_a_kind = |(a, b)| a != b && discriminant(&a) == discriminant(&b);
        best.subject().zip(other.subject()).is_some_and(is_of_a_kind)
            && its > merit - CLEARLY
            && checks.iter().all(|it| it.flaw().is_none() || !it.has(best) || it.has(other))
    };
    let is_of_skill = matches!(best.subject(), Some(Subject::Skill(_)));
    if !is_of_skill && { merits }.any(is_rival) { Context::Any } else { best }
}
