//! Which of the edits that the search made can be stood by.

use super::knob::{Bearing, Edit, Subject};
use super::search::{Inquiry, Made};
use super::suspects::Survey;

/// With fewer battles behind it, an edit is a guess.
const SURE: usize = 3;
/// With fewer, an edit may only have made up for some fault that was not found.
const MANY: usize = 15;

/// An edit, and the battles that show it.
pub(in crate::diagnose) struct Claim {
    pub edit: Edit,
    pub subject: Subject,
    bearing: Bearing,
    /// The indices of the battles that have fewer wrong lines with it.
    pub mended: Vec<usize>,
    /// Of those, the ones that have none.
    pub cleared: Vec<usize>,
    /// Those that it makes likelier or less likely.
    pub swayed: Vec<usize>,
    /// The logarithm of how much likelier it makes them.
    pub gain: f64,
    /// Edits of other rules that would do as well.
    pub rivals: Vec<(Subject, Edit)>,
    /// The battles that it makes worse, or changes and leaves wrong.
    unsettled: usize,
    /// Those that it mends in part, and leaves with a wrong figure.
    half_mended: usize,
}

impl Claim {
    pub fn is_guess(&self) -> bool {
        !self.rivals.is_empty() || (1..SURE).contains(&self.mended.len()) || self.is_patchy()
    }

    fn is_patchy(&self) -> bool {
        self.bearing != Bearing::Words && 2 * self.half_mended > self.mended.len()
    }

    pub fn leaves_out_message(&self) -> bool {
        self.bearing == Bearing::Words
            && matches!(&self.edit, Edit::Key(_, value) if value.is_empty())
    }

    /// An edit that moves lines and does not mend them stands in for something else.
    fn holds(&self, still_wrong: usize, battles: usize) -> bool {
        match self.mended.len() {
            _ if self.leaves_out_message() => !self.mended.is_empty(),
            0 if 2 * still_wrong > battles && self.swayed.len() < MANY => false,
            0 => self.unsettled == 0 && self.rivals.is_empty(),
            some if some < MANY && self.is_patchy() => false,
            // Among many wrong battles, something will mend one or two by chance.
            few if few < SURE => {
                self.unsettled == 0 && self.rivals.is_empty() && still_wrong < SURE
            }
            many => many >= 2 * self.unsettled,
        }
    }
}

impl Inquiry<'_> {
    /// Takes back each edit that later ones have made worth less than its price.
    pub(super) fn drop_idle_edits(&mut self) {
        for made in self.made.clone() {
            if self.claim(&made).gain < made.offer.price - 1.0 {
                self.take_back(&made.offer.edit);
            }
        }
    }

    /// Takes back what the logs do not bear out. Returns those edits that might yet be right.
    pub fn withdraw_doubts(&mut self) -> Vec<Claim> {
        let mut doubts = Vec::new();
        while let Some(claim) = self.first_doubt() {
            self.take_back(&claim.edit);
            self.as_good.retain(|(_, edit)| !edit.is_about_the_same(&claim.edit));
            doubts.extend((claim.unsettled == 0).then_some(claim));
        }
        doubts
    }

    pub fn claims(&self) -> Vec<Claim> {
        self.made.iter().map(|made| self.claim(made)).collect()
    }

    fn first_doubt(&self) -> Option<Claim> {
        let still_wrong = self.surveys.iter().filter(|survey| !survey.symptoms.is_empty()).count();
        let is_doubtful = |(made, claim): &(&Made, Claim)| {
            !claim.holds(still_wrong, self.cases.len()) || self.stands_for_formula(made, claim)
        };
        self.made
            .iter()
            .rev()
            .map(|made| (made, self.claim(made)))
            .find(is_doubtful)
            .map(|(_, claim)| claim)
    }

    /// Whether an edit only gains because hits were counted by a formula that the program lacks.
    fn stands_for_formula(&self, made: &Made, claim: &Claim) -> bool {
        let without = (claim.bearing == Bearing::Aim)
            .then(|| self.builder.sketch(&self.model.without(&claim.edit)));
        without.flatten().is_some_and(|without| {
            let surveys: Vec<_> =
                self.cases.iter().map(|case| Survey::new(case, &without)).collect();
            let by_formula = (self.aim_is_off_by)(&self.surveys, &self.rules)
                - (self.aim_is_off_by)(&surveys, &without);
            claim.gain + by_formula < made.offer.price - 1.0
        })
    }

    pub(super) fn take_back(&mut self, edit: &Edit) {
        self.made.retain(|made| made.offer.edit != *edit);
        self.adopt(self.model.without(edit));
    }

    fn claim(&self, Made { offer, rivals }: &Made) -> Claim {
        let (edit, subject, bearing) = (offer.edit.clone(), offer.subject, offer.bearing);
        let (mended, cleared, swayed, gain, unsettled, half_mended) = Default::default();
        let mut claim = Claim {
            edit,
            subject,
            bearing,
            mended,
            cleared,
            swayed,
            gain,
            rivals: rivals.clone(),
            unsettled,
            half_mended,
        };
        let Some(without) = self.builder.sketch(&self.model.without(&offer.edit)) else {
            return claim;
        };
        for index in self.pool(subject) {
            let Some((with, without)) = self.compare(index, &without) else { continue };
            claim.gain += without.loss() - with.loss();
            claim.mended.extend((with.cost < without.cost).then_some(index));
            claim.cleared.extend((with.cost == 0 && without.cost > 0).then_some(index));
            claim
                .swayed
                .extend(((with.likelihood - without.likelihood).abs() > 1e-9).then_some(index));
            let has_wrong_figure = self.surveys[index].symptoms.iter().any(|it| it.clue.is_some());
            claim.half_mended += usize::from(with.cost < without.cost && has_wrong_figure);
            let is_moved =
                with.cost == without.cost && (with.distance - without.distance).abs() > 1e-9;
            claim.unsettled += usize::from(with.cost > without.cost || is_moved);
        }
        claim
    }
}
