//! Which of the edits that the search made can be stood by.

use super::knob::{Bearing, Edit};
use super::offers::Offer;
use super::{Aim, Fit, RuleSearch};

/// With fewer battles behind it, an edit is a guess.
const SURE: usize = 3;
/// With fewer, an edit may only have made up for some fault that was not found.
const MANY: usize = 15;

/// An edit, and the battles that show it.
pub(in crate::diagnose) struct Claim {
    pub offer: Offer,
    /// The indices of the battles that have fewer wrong lines with it.
    pub mended: Vec<usize>,
    /// Of those, the ones that have none.
    pub cleared: Vec<usize>,
    /// Those that it makes likelier or less likely.
    pub swayed: Vec<usize>,
    /// The logarithm of how much likelier it makes them.
    pub gain: f64,
    /// The battles that it makes worse, or changes and leaves wrong.
    unsettled: usize,
    /// Those that it mends in part, and leaves with a wrong figure.
    half_mended: usize,
}

impl Claim {
    pub fn is_guess(&self) -> bool {
        !self.offer.rivals.is_empty() || (1..SURE).contains(&self.mended.len()) || self.is_patchy()
    }

    fn is_patchy(&self) -> bool {
        self.offer.bearing != Bearing::Words && 2 * self.half_mended > self.mended.len()
    }

    pub fn leaves_out_message(&self) -> bool {
        self.offer.bearing == Bearing::Words
            && matches!(&self.offer.edit, Edit::Key(_, value) if value.is_empty())
    }

    /// An edit that moves lines and does not mend them stands in for something else.
    fn holds(&self, still_wrong: usize, battles: usize) -> bool {
        match self.mended.len() {
            _ if self.leaves_out_message() => !self.mended.is_empty(),
            0 if 2 * still_wrong > battles && self.swayed.len() < MANY => false,
            0 => self.unsettled == 0 && self.offer.rivals.is_empty(),
            some if some < MANY && self.is_patchy() => false,
            // Among many wrong battles, something will mend one or two by chance.
            few if few < SURE => {
                self.unsettled == 0 && self.offer.rivals.is_empty() && still_wrong < SURE
            }
            many => many >= 2 * self.unsettled,
        }
    }
}

impl RuleSearch<'_> {
    /// Takes back each edit that later ones have made worth less than its price.
    pub(super) fn drop_idle_edits(&mut self) {
        for made in self.made.clone() {
            if self.claim(&made).gain < made.price - 1.0 {
                self.take_back(&made.edit);
            }
        }
    }

    /// Takes back what the logs do not bear out.
    pub fn withdraw_doubts(&mut self) {
        while let Some(claim) = self.first_doubt() {
            self.take_back(&claim.offer.edit);
            self.as_good.retain(|(_, edit)| !edit.is_about_the_same(&claim.offer.edit));
            self.doubts.extend((claim.unsettled == 0).then_some(claim));
        }
    }

    pub fn claims(&self) -> Vec<Claim> {
        self.made.iter().map(|made| self.claim(made)).collect()
    }

    fn first_doubt(&self) -> Option<Claim> {
        let (wrong, all) = (self.fits.iter().filter(|it| it.is_wrong()).count(), self.cases.len());
        let mut claims = self.made.iter().rev().map(|made| self.claim(made));
        claims.find(|claim| !claim.holds(wrong, all) || self.stands_for_formula(claim))
    }

    /// Whether an edit only gains because hits were counted by a formula that the program lacks.
    fn stands_for_formula(&self, Claim { offer, gain, .. }: &Claim) -> bool {
        let without = (offer.bearing == Bearing::Aim).then(|| self.model.without(&offer.edit));
        without.and_then(|model| self.builder.sketch(&model)).is_some_and(|without| {
            let fits: Vec<_> = self.cases.iter().map(|it| Fit::new(it, &without)).collect();
            let [now, otherwise] = [Aim::new(&self.fits, &self.rules), Aim::new(&fits, &without)];
            gain + (now.profit - otherwise.profit) < offer.price - 1.0
        })
    }

    pub(super) fn take_back(&mut self, edit: &Edit) {
        self.made.retain(|made| made.edit != *edit);
        self.adopt(self.model.without(edit));
    }

    fn claim(&self, offer: &Offer) -> Claim {
        let (mended, cleared, swayed, gain, unsettled, half_mended) = Default::default();
        let mut claim =
            Claim { offer: offer.clone(), mended, cleared, swayed, gain, unsettled, half_mended };
        let Some(without) = self.builder.sketch(&self.model.without(&offer.edit)) else {
            return claim;
        };
        for index in self.pool(offer.subject) {
            let Some((with, without)) = self.compare(index, &without) else { continue };
            claim.gain += without.loss() - with.loss();
            claim.mended.extend((with.cost < without.cost).then_some(index));
            claim.cleared.extend((with.cost == 0 && without.cost > 0).then_some(index));
            let is_swayed = (with.likelihood - without.likelihood).abs() > 1e-9;
            claim.swayed.extend(is_swayed.then_some(index));
            let has_wrong_figure = self.fits[index].symptoms.iter().any(|it| it.clue.is_some());
            claim.half_mended += usize::from(with.cost < without.cost && has_wrong_figure);
            let is_moved =
                with.cost == without.cost && (with.distance - without.distance).abs() > 1e-9;
            claim.unsettled += usize::from(with.cost > without.cost || is_moved);
        }
        claim
    }
}
