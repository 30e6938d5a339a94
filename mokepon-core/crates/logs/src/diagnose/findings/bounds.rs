//! The values of a number that the logs leave open.

use crate::diagnose::rules::{Bearing, Edit, Offer, RULED_OUT, RuleSearch};

/// A number that fits when moved by so many of its finest steps is taken to have no bound there.
const FAR: i64 = 128;

/// The furthest value that fits in one direction.
pub(super) struct End {
    pub edit: Edit,
    /// Whether the logs rule out the next one.
    pub is_bound: bool,
    steps: i64,
}

impl RuleSearch<'_> {
    /// The lower end and the upper, unless the edit sets no number or only its value fits.
    pub(super) fn ends(&self, offer: &Offer) -> Option<[End; 2]> {
        let (unknown, value) = offer.number.as_ref()?;
        let ends = [-1, 1].map(|direction| {
            let at = |steps: i64| unknown.at(value + direction * steps * unknown.unit());
            let loss = |steps| {
                self.loss_on_all(&self.model_with(&at(steps)), offer.subject, 4.0 * RULED_OUT)
            };
            // The steps double until one fails, and then the gap is halved.
            let (mut fits, mut fails) = (0, None::<(i64, f64)>);
            while let Some(steps) = match fails {
                None => Some((2 * fits).max(1)).filter(|&steps| steps <= FAR),
                Some((fails, _)) => Some(fails.midpoint(fits)).filter(|&steps| steps > fits),
            } {
                match loss(steps) {
                    loss if loss < RULED_OUT => fits = steps,
                    loss => fails = Some((steps, loss)),
                }
            }
            // The end of what the data allows is a bound only for a value that lies on it.
            End {
                edit: at(fits),
                steps: fits,
                is_bound: fails.is_some_and(|(_, loss)| loss.is_finite() || fits == 0),
            }
        });
        // Whole figures seldom tell one percent from the next.
        let slack = i64::from(unknown.is_percent());
        ends.iter().any(|end| end.steps > slack).then_some(ends)
    }

    /// Energy that is only known to be enough could as well have come from anywhere.
    pub(super) fn is_bounded(&self, offer: &Offer) -> bool {
        let least = if offer.bearing == Bearing::Energy { 2 } else { 1 };
        self.ends(offer).is_none_or(|ends| ends.iter().filter(|end| end.is_bound).count() >= least)
    }
}
