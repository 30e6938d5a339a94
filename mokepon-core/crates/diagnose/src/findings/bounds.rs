//! The values of a number that the logs leave open.

use crate::rules::{Bearing, Edit, Offer, Proof, RULED_OUT, RuleSearch, Subject};

/// A number that fits when moved by so many of its finest steps is taken to have no bound there.
const FAR: i64 = 128;

impl RuleSearch<'_> {
    /// The least value that fits and the most, each with whether the logs rule out the next one.
    /// `None` if the edit sets no number, or only its value fits.
    pub(super) fn ends(&self, offer: &Offer) -> Option<[(Edit, bool); 2]> {
        let ((unknown, value), mut furthest) = (offer.number.as_ref()?, 0);
        let ends = [-1, 1].map(|direction| {
            let at = |steps: i64| unknown.at(value + direction * steps * unknown.unit());
            // The steps double until one fails, and then the gap is halved.
            let (mut fits, mut fails) = (0, None::<(i64, f64)>);
            while let Some(steps) = match fails {
                None => Some((2 * fits).max(1)).filter(|&steps| steps <= FAR),
                Some((fails, _)) => Some(fails.midpoint(fits)).filter(|&steps| steps > fits),
            } {
                let model = self.model_with(&at(steps));
                match self.loss_on_all(&model, offer.subject, 4.0 * RULED_OUT) {
                    loss if loss < RULED_OUT => fits = steps,
                    loss => fails = Some((steps, loss)),
                }
            }
            furthest = fits.max(furthest);
            // The end of what the data allows is a bound only for a value that lies on it.
            (at(fits), fails.is_some_and(|(_, loss)| loss.is_finite() || fits == 0))
        });
        // Whole figures seldom tell one percent from the next.
        (furthest > i64::from(unknown.is_percent())).then_some(ends)
    }

    /// Energy that is only known to be enough could as well have come from anywhere. Passes show
    /// that it was too little.
    pub(super) fn is_bounded(&self, offer: &Offer) -> bool {
        let (old, new) = (&self.builder.plain.game, &self.rules.game);
        let is_dearer = matches!(offer.subject, Subject::Skill(id) if new[id].cost > old[id].cost);
        let needs_both =
            offer.bearing == Bearing::Energy && !(is_dearer && offer.proof == Proof::Lines);
        self.ends(offer).is_none_or(|[a, b]| if needs_both { a.1 && b.1 } else { a.1 || b.1 })
    }
}
