//! Holds the search's edits to proof. One false finding does more harm than three that are missed.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::Side;

use super::changes::likeness;
use crate::diagnose::rules::{
    Bearing, Edit, Fit, Offer, Proof, RULED_OUT, RuleSearch, Subject, Unknown,
};
use crate::diagnose::seen::{Check, Context, Group, Kind, Seen, best_shift, checks_of, likelihood};
use crate::diagnose::untested::play_alike;

/// One battle to fit a cause to, and two to confirm it.
pub(in crate::diagnose) const FEWEST: usize = 3;
/// Once so many battles have shown what an edit mends, the others are only counted.
const PLENTY: usize = 30;
/// A figure is seldom mended by chance, but a faint or a message often is. So those need more
/// battles, mended or left right: the product of the mended ones and all that were checked.
const WITHOUT_FIGURES: usize = 60;
/// Beside failures that nothing explains, a cause needs so many battles for each of theirs.
const OUTWEIGHS: usize = 10;
/// Two edits of one skill or effect that so many battles cannot tell apart say the same.
const SAME_AFTER: usize = 10;
/// So many battles in which only one side overspends point to that side, and not to a cost.
const ONE_SIDED: usize = 6;

/// Like edits of several things, which are one cause, and what the logs have for it.
pub(in crate::diagnose) struct Claim {
    pub offers: Vec<Offer>,
    /// The battles in which it mends a line.
    pub mended: BTreeSet<usize>,
    /// Those that it makes likelier or less likely.
    pub swayed: BTreeSet<usize>,
    /// The kinds of check that it mends, each with the side.
    mends: BTreeSet<(Kind, Side)>,
    /// The parts of the game that had a hand in every check that it mends.
    shared: Option<BTreeSet<Context>>,
    /// Whether it makes a line wrong, or wrong in another way, in a battle that it does not mend.
    has_counter_example: bool,
    /// The logarithm of how much likelier it makes all the battles, and those that it was not fitted to.
    luck: [f64; 2],
    /// The checks of its battles without it, if it rests on luck.
    without: Vec<Check>,
}

impl RuleSearch<'_> {
    /// Takes back every edit that the logs do not confirm. Returns the others, and what they leave.
    pub fn confirm(&mut self) -> (Vec<Claim>, Seen) {
        loop {
            let checks = self.checks();
            let seen = Seen::new(self, &checks);
            let mut alike = BTreeMap::<_, Vec<Offer>>::new();
            let (overridden, mut made): (Vec<_>, Vec<_>) =
                self.made.iter().cloned().partition(|it| self.is_overridden(it));
            made.sort_by_key(|offer| offer.subject);
            for offer in &made {
                alike.entry(likeness(self, offer)).or_default().push(offer.clone());
            }
            let claims: Vec<Claim> =
                alike.into_values().map(|it| self.claim(it, &checks, &seen)).collect();
            // A false edit can put a true one in doubt, so those that fail by themselves go first.
            let tests: [&dyn Fn(&Claim) -> bool; 4] = [
                &|claim| self.has_evidence(claim),
                &|claim| claim.is_of_wording() || self.beats_rivals(claim, &claims),
                &|claim| {
                    claim.is_of_wording()
                        || !seen.groups.iter().any(|it| claim.is_doubted_by(it, &seen))
                },
                &|claim| claim.offers.iter().all(|it| self.is_bounded(it)),
            ];
            let failures = |test: &&dyn Fn(&Claim) -> bool| -> Vec<Edit> {
                let failed = claims.iter().filter(|claim| !test(claim));
                failed.flat_map(|claim| &claim.offers).map(|offer| offer.edit.clone()).collect()
            };
            match tests.iter().map(failures).find(|edits| !edits.is_empty()) {
                Some(edits) => self.take_back(&edits),
                None if overridden.is_empty() => return (claims, seen),
                // Now that each step is confirmed, the whole is to be judged and told.
                None => self.made = made,
            }
        }
    }

    fn claim(&self, offers: Vec<Offer>, checks: &[Vec<Check>], seen: &Seen) -> Claim {
        let (mended, swayed, mends, shared, has_counter_example, luck, without) =
            Default::default();
        let mut claim =
            Claim { offers, mended, swayed, mends, shared, has_counter_example, luck, without };
        let Some(rules) = self.builder.sketch(&self.model_without(|it| claim.has(it))) else {
            return claim;
        };
        let is_of_luck = claim.offers[0].proof == Proof::Luck;
        for index in claim.pool(self) {
            let Some((with, without)) = self.compare(index, &rules) else { continue };
            let case = self.cases[index];
            let is_changed =
                with.cost != without.cost || (with.distance - without.distance).abs() > 1e-9;
            let mut luck = if is_changed { 0.0 } else { with.likelihood - without.likelihood };
            if with.cost < without.cost && claim.mended.len() >= PLENTY {
                claim.mended.insert(index);
                continue;
            }
            let (now, before) = match is_changed || is_of_luck {
                true => {
                    (&checks[index][..], checks_of(index, case, &Fit::new(case, &rules), &rules))
                }
                false => Default::default(),
            };
            // Only the shots that no other fault has a hand in are evidence.
            if !is_changed
                && is_of_luck
                && self.trusts_counts
                && claim.offers[0].bearing == Bearing::Aim
            {
                let of_hits = |checks: &[Check]| {
                    likelihood(checks.iter().filter(|it| !seen.covers(it)), Kind::Hit)
                };
                luck = of_hits(now) - of_hits(&before);
            }
            claim.luck[0] += luck;
            claim.luck[1] += if claim.was_fitted_to(case.place()) { 0.0 } else { luck };
            claim.swayed.extend((luck.abs() > 1e-9).then_some(index));
            let [left, mendable] = [now, &before].map(|checks| {
                Vec::from_iter(checks.iter().filter(|it| it.flaw().is_some() && !seen.covers(it)))
            });
            let is_gone = |check: &&&Check| {
                left.iter().all(|it| (it.kind, it.side) != (check.kind, check.side))
            };
            let mends: Vec<_> =
                mendable.iter().filter(is_gone).map(|it| (it.kind, it.side)).collect();
            if with.cost >= without.cost {
                let is_new = |check: &&Check| before.iter().all(|it| it.outcome != check.outcome);
                let tells = |check: &&Check| !claim.is_of_wording() || check.kind == Kind::Course;
                if left.iter().any(|check| is_new(check) && tells(check)) {
                    return Claim { has_counter_example: true, ..claim };
                }
            } else if !mends.is_empty() || claim.is_of_wording() {
                claim.mended.insert(index);
                claim.mends.extend(mends);
                mendable.iter().filter(is_gone).for_each(|check| narrow(&mut claim.shared, check));
            }
            claim.without.extend(before.into_iter().filter(|it| is_of_luck && !seen.covers(it)));
        }
        claim
    }

    /// Whether battles that it was not fitted to bear it out, and none speaks against it.
    fn has_evidence(&self, claim: &Claim) -> bool {
        let (first, mended) = (&claim.offers[0], claim.mended.len());
        let is_of_figures =
            claim.mends.iter().any(|it| matches!(it.0, Kind::Damage | Kind::Figure));
        let is_held_out = |&index: &usize| !claim.was_fitted_to(self.cases[index].place());
        let by_lines = mended >= FEWEST
            && claim.mended.iter().any(is_held_out)
            && (is_of_figures || mended * claim.pool(self).len() >= WITHOUT_FIGURES);
        let by_luck = claim.luck[0] > first.price && claim.luck[1] > 0.0;
        // Where the other side would not show that it is free of a fault, it must show the fault too.
        let is_one_sided = claim.mends.len() == 1
            && (claim.is_of_roll() || first.bearing == Bearing::Energy && mended >= ONE_SIDED);
        match () {
            _ if claim.has_counter_example || is_one_sided => false,
            _ if claim.is_of_wording() => mended > 0,
            _ => by_lines || by_luck,
        }
    }

    /// Whether it beats "this works in some other way", and every other edit.
    fn beats_rivals(&self, claim: &Claim, all: &[Claim]) -> bool {
        let (first, mended) = (&claim.offers[0], claim.mended.len());
        // Each further edit in one mechanism makes it likelier that none of them is right.
        let is_alike =
            |other: &&Claim| other.mechanism().is_some_and(|it| Some(it) == claim.mechanism());
        let edits = all.iter().filter(is_alike).count().max(1);
        let of_luck = all.iter().filter(is_alike).filter(|it| it.mended.len() < FEWEST).count();
        let beats_other_way = match claim.counted().filter(|_| mended < FEWEST) {
            None => mended >= FEWEST * edits * edits,
            Some(_) if of_luck > 1 && first.bearing != Bearing::Energy => false,
            Some(kind) => {
                let other_way =
                    best_shift(&claim.without, kind, |context| !claim.is_about(context));
                claim.luck[0] > other_way.max(first.price * edits as f64)
            }
        };
        // A battle tells far less by its luck than by a line.
        let battles = mended.max(claim.swayed.len() / OUTWEIGHS);
        beats_other_way && !claim.offers.iter().all(|offer| self.has_rival(offer, battles))
    }

    fn has_rival(&self, offer: &Offer, battles: usize) -> bool {
        let is_of_one_thing =
            matches!(offer.subject, Subject::Skill(_) | Subject::Effect(_) | Subject::Item(_));
        offer.rivals.iter().any(|(subject, rival)| {
            let mut model = self.model_without(|it| it.edit == offer.edit);
            model.extend(rival.keys.clone());
            let says_the_same =
                *subject == offer.subject && is_of_one_thing && battles >= SAME_AFTER;
            let pool = if *subject == offer.subject { *subject } else { Subject::Game };
            // In a game with one attack, its power and the constant in the sum are the same rule.
            let plays_alike = |other| play_alike([&self.rules, &other], offer.subject, self.budget);
            !says_the_same
                && self.loss_on_all(&model, pool, 2.0 * RULED_OUT) < RULED_OUT
                && !self.builder.build(&model).is_some_and(plays_alike)
        })
    }
}

impl Claim {
    pub fn is_of_wording(&self) -> bool {
        self.offers[0].bearing == Bearing::Words
    }

    pub fn has(&self, offer: &Offer) -> bool {
        self.offers.iter().any(|own| own.edit == offer.edit)
    }

    fn is_about(&self, context: Context) -> bool {
        self.offers.iter().any(|offer| context.subject() == Some(offer.subject))
    }

    /// Whether it moves an end of what a skill rolls.
    fn is_of_roll(&self) -> bool {
        let Offer { subject, number, .. } = &self.offers[0];
        *subject != Subject::Game && number.as_ref().is_some_and(|it| it.0.parameter.is_of_roll())
    }

    /// Whether it gives a skill a share that no program would have, but that can make up for a rounding.
    fn is_of_odd_power(&self) -> bool {
        let Offer { subject, number, bearing, .. } = &self.offers[0];
        let is_odd = |(it, value): &(Unknown, i64)| {
            it.is_percent() && value % 2_500 != 0 && value % 1_000 != 0
        };
        matches!((subject, bearing), (Subject::Skill(_), Bearing::Play))
            && number.as_ref().is_some_and(is_odd)
    }

    /// The counts that it rests on, if on any.
    fn counted(&self) -> Option<Kind> {
        match self.offers[0].bearing {
            Bearing::Energy => Some(Kind::Pick),
            _ if self.mended.len() >= FEWEST => None,
            _ if self.is_of_roll() => Some(Kind::Roll),
            _ => Some(Kind::Hit),
        }
    }

    /// Whether something that is left unexplained could as well be behind what it explains.
    fn is_doubted_by(&self, group: &Group, seen: &Seen) -> bool {
        let (bearing, counted) = (self.offers[0].bearing, self.counted());
        // Messages that are alike are likely to show their figures alike.
        let is_of_one_thing = group.context.subject().is_some() && bearing != Bearing::Shown;
        let is_elsewhere = group.part.is_some() || is_of_one_thing;
        let mends = |kind| self.mends.iter().any(|it| it.0 == kind);
        // Damage that comes out right is proof enough, whatever other figures do.
        let is_mended = mends(group.kind) && !(group.kind == Kind::Figure && mends(Kind::Damage));
        let shares_part = self.shared.iter().flatten().any(|&part| Some(part) == group.part);
        let is_of_its_skill = || {
            let mut contexts = group.checks.iter().flat_map(|check| &check.contexts);
            contexts.any(|&it| matches!(it, Context::Topic(_)) && self.is_about(it))
        };
        match group.kind {
            _ if counted == Some(Kind::Hit) && (seen.doubts_stats() || seen.blames_stats()) => true,
            _ if bearing == Bearing::Shown && group.part == Some(Context::Boosted) => true,
            Kind::Damage if self.is_of_odd_power() => true,
            // A stat that is nearer its top than the rules say also hides a roll.
            Kind::Damage if self.is_of_roll() && !is_elsewhere => true,
            // A wider roll makes any figure lawful, and then its faces come up unevenly.
            Kind::Roll if bearing == Bearing::Play && is_of_its_skill() => true,
            Kind::Pick | Kind::Roll => counted == Some(group.kind),
            Kind::Hit => {
                counted == Some(Kind::Hit) && (self.is_about(group.context) || !is_elsewhere)
            }
            _ if self.is_about(group.context) => bearing != Bearing::Shown,
            _ if is_elsewhere => is_mended && shares_part,
            Kind::Energy => bearing == Bearing::Energy,
            _ => is_mended && self.mended.len() < OUTWEIGHS * group.battles().len(),
        }
    }

    fn was_fitted_to(&self, place: (usize, usize)) -> bool {
        self.offers.iter().all(|offer| offer.fitted_to.contains(&place))
    }

    fn pool(&self, search: &RuleSearch) -> BTreeSet<usize> {
        self.offers.iter().flat_map(|offer| search.pool(offer.subject)).collect()
    }

    /// What its edits share with others that could make up for them. Figures are seen one by one.
    fn mechanism(&self) -> Option<(Bearing, Option<Subject>)> {
        let Offer { bearing, subject, .. } = self.offers[0];
        match (bearing, subject) {
            (Bearing::Shown | Bearing::Words, _) => None,
            (_, Subject::Effect(_)) => Some((Bearing::Play, Some(subject))),
            (Bearing::Aim, Subject::Game) => None,
            (Bearing::Energy | Bearing::Aim | Bearing::Order, _) => Some((bearing, None)),
            (_, Subject::Creature(_)) => Some((bearing, None)),
            _ => None,
        }
    }
}

fn narrow(shared: &mut Option<BTreeSet<Context>>, check: &Check) {
    let own = || check.contexts.iter().copied().collect();
    shared.get_or_insert_with(own).retain(|context| check.contexts.contains(context));
}
