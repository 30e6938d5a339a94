//! Holds the search's edits to proof. One false finding does more harm than three that are missed.

use std::collections::{BTreeMap, BTreeSet};

use mokepon_engine::battle::Side;

use super::changes::likeness;
use crate::diagnose::rules::{Bearing, Edit, Fit, Offer, Proof, RuleSearch, Subject};
use crate::diagnose::seen::{Check, Context, Group, Kind, Seen, best_shift, checks_of};

/// One battle to fit a cause to, and two to confirm it.
pub(super) const FEWEST: usize = 3;
/// A figure is seldom mended by chance, but a faint or a message often is. So those need more
/// battles, mended or left right: the product of the mended ones and all that were checked.
const WITHOUT_FIGURES: usize = 60;
/// Beside failures that nothing explains, a cause needs so many battles for each of theirs.
const OUTWEIGHS: usize = 10;
/// Two edits of one skill or effect that so many battles cannot tell apart say the same.
const SAME_AFTER: usize = 10;
/// So many battles in which only one side overspends point to that side, and not to a cost.
const ONE_SIDED: usize = 6;
/// What makes the logs less likely by more than this logarithm is ruled out: luck does that to the
/// truth once in 600 times.
pub(super) const RULED_OUT: f64 = 5.0;

/// Like edits of several things, which are one cause, and what the logs have for it.
pub(in crate::diagnose) struct Claim {
    pub offers: Vec<Offer>,
    /// The battles in which it mends a line.
    pub mended: BTreeSet<usize>,
    /// Those that it makes likelier or less likely.
    pub swayed: BTreeSet<usize>,
    /// The kinds of check that it mends, each with the side.
    mends: BTreeSet<(Kind, Side)>,
    /// Whether it changes a battle, and leaves that as wrong as before or more so.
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
            let seen = Seen::new(self);
            let mut alike = BTreeMap::<_, Vec<Offer>>::new();
            for offer in &self.made {
                alike.entry(likeness(self, offer)).or_default().push(offer.clone());
            }
            let claims: Vec<Claim> = alike.into_values().map(|it| self.claim(it, &seen)).collect();
            // A false edit can put a true one in doubt, so those that fail by themselves go first.
            let tests: [&dyn Fn(&Claim) -> bool; 3] = [
                &|claim| self.has_evidence(claim),
                &|claim| self.is_only_account(claim, &claims, &seen),
                &|claim| claim.offers.iter().all(|it| self.is_bounded(it)),
            ];
            let failures = |test: &&dyn Fn(&Claim) -> bool| -> Vec<Edit> {
                let failed = claims.iter().filter(|claim| !test(claim));
                failed.flat_map(|claim| &claim.offers).map(|offer| offer.edit.clone()).collect()
            };
            match tests.iter().map(failures).find(|edits| !edits.is_empty()) {
                Some(edits) => self.take_back(&edits),
                None => return (claims, seen),
            }
        }
    }

    fn claim(&self, offers: Vec<Offer>, seen: &Seen) -> Claim {
        let (mended, swayed, mends, has_counter_example, luck, without) = Default::default();
        let mut claim = Claim { offers, mended, swayed, mends, has_counter_example, luck, without };
        let Some(rules) = self.builder.sketch(&self.model_without(|it| claim.has(it))) else { return claim };
        let is_of_luck = claim.offers[0].proof == Proof::Luck;
        for index in claim.pool(self) {
            let Some((with, without)) = self.compare(index, &rules) else { continue };
            let (case, luck) = (self.cases[index], with.likelihood - without.likelihood);
            claim.luck[0] += luck;
            claim.luck[1] += if claim.was_fitted_to(case.place()) { 0.0 } else { luck };
            claim.swayed.extend((luck.abs() > 1e-9).then_some(index));
            let is_changed = with.cost != without.cost || (with.distance - without.distance).abs() > 1e-9;
            if !is_changed && !is_of_luck {
                continue;
            }
            let now = checks_of(index, case, &self.fits[index], &self.rules);
            let before = checks_of(index, case, &Fit::new(case, &rules), &rules);
            let failed = |checks: &[Check]| -> BTreeSet<(Kind, Side)> {
                let failed = checks.iter().filter(|it| it.flaw().is_some() && !seen.covers(it));
                failed.map(|check| (check.kind, check.side)).collect()
            };
            let mends: Vec<_> = failed(&before).difference(&failed(&now)).copied().collect();
            if with.cost >= without.cost {
                claim.has_counter_example |= is_changed && !failed(&now).is_empty();
            } else if !mends.is_empty() || claim.is_of_wording() {
                claim.mended.insert(index);
                claim.mends.extend(mends);
            }
            claim.without.extend(before.into_iter().filter(|it| is_of_luck && !seen.covers(it)));
        }
        claim
    }

    /// Whether battles that it was not fitted to bear it out, and none speaks against it.
    fn has_evidence(&self, claim: &Claim) -> bool {
        let (first, mended) = (&claim.offers[0], claim.mended.len());
        let is_of_figures = claim.mends.iter().any(|it| matches!(it.0, Kind::Damage | Kind::Figure));
        let is_held_out = |&index: &usize| !claim.was_fitted_to(self.cases[index].place());
        let by_lines = mended >= FEWEST
            && claim.mended.iter().any(is_held_out)
            && (is_of_figures || mended * claim.pool(self).len() >= WITHOUT_FIGURES);
        let by_luck = claim.luck[0] > first.price && claim.luck[1] > 0.0;
        let is_one_sided = first.bearing == Bearing::Energy && claim.mends.len() == 1 && mended >= ONE_SIDED;
        match () {
            _ if claim.is_of_wording() => mended > 0,
            _ if claim.has_counter_example || is_one_sided => false,
            _ => by_luck || by_lines && (first.bearing == Bearing::Shown || claim.luck[0] > -RULED_OUT || is_of_figures),
        }
    }

    /// Whether it beats "this works in some other way", and every other edit.
    fn is_only_account(&self, claim: &Claim, all: &[Claim], seen: &Seen) -> bool {
        if claim.is_of_wording() {
            return true;
        }
        let (first, mended) = (&claim.offers[0], claim.mended.len());
        let counted = match first.bearing {
            Bearing::Energy => Some(Kind::Pick),
            _ if mended >= FEWEST => None,
            Bearing::Luck => Some(Kind::Roll),
            _ => Some(Kind::Hit),
        };
        let is_own = |context: Context| claim.offers.iter().any(|it| context.subject() == Some(it.subject));
        let leaves_open = |group: &Group| {
            let is_elsewhere = group.context.blamed().is_some() || group.context.subject().is_some();
            let is_mended = |kind| claim.mends.iter().any(|it| it.0 == kind);
            match group.kind {
                _ if is_own(group.context) => true,
                Kind::Pick => counted == Some(Kind::Pick),
                _ if is_elsewhere => false,
                Kind::Energy => first.bearing == Bearing::Energy,
                Kind::Hit | Kind::Roll => counted == Some(group.kind),
                kind => is_mended(kind) && mended < OUTWEIGHS * group.battles().len(),
            }
        };
        // Each further edit in one mechanism makes it likelier that none of them is right.
        let edits = all.iter().filter(|it| it.mechanism().is_some_and(|its| Some(its) == claim.mechanism())).count().max(1);
        let outweighs_rival = match counted.filter(|_| mended < FEWEST) {
            None => mended >= FEWEST * edits * edits,
            Some(Kind::Hit) if seen.doubts_stats() => false,
            Some(kind) => {
                let rival = best_shift(&claim.without, kind, |context| !is_own(context));
                claim.luck[0] > rival.max(first.price * edits as f64)
            }
        };
        outweighs_rival
            && !seen.groups.iter().any(leaves_open)
            && !claim.offers.iter().all(|offer| self.has_rival(offer, mended.max(claim.swayed.len() / OUTWEIGHS)))
    }

    fn has_rival(&self, offer: &Offer, battles: usize) -> bool {
        let is_of_one_thing = matches!(offer.subject, Subject::Skill(_) | Subject::Effect(_) | Subject::Item(_));
        offer.rivals.iter().any(|(subject, rival)| {
            let mut model = self.model_without(|it| it.edit == offer.edit);
            model.extend(rival.keys.clone());
            let says_the_same = *subject == offer.subject && is_of_one_thing && battles >= SAME_AFTER;
            !says_the_same && self.loss_on_all(&model, Subject::Game, 4.0 * RULED_OUT) < RULED_OUT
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
            (Bearing::Energy | Bearing::Aim | Bearing::Order, _) => Some((bearing, None)),
            (_, Subject::Effect(_)) => Some((Bearing::Play, Some(subject))),
            (_, Subject::Creature(_)) => Some((bearing, None)),
            _ => None,
        }
    }
}
