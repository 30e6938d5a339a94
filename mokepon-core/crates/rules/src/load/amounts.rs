//! Reads the number in a step: `20`, `1..10`, `max` or `50% of max`.

use super::field::Field;
use super::steps::{POWER, StepReader};
use crate::game::{Amount, EffectId, Fraction, Whole};
use crate::limits;

impl StepReader<'_> {
    pub fn amount(&self, text: Field) -> Option<Amount> {
        if let Some((share, whole)) = text.around("of") {
            let all = [Whole::Max, Whole::Current, Whole::Dealt, Whole::OfEffect];
            let all = all.map(|whole| (whole.name(), whole));
            let whole = whole.one_of("is not a number to take a share of", self.allowed(&all), "");
            return Some(Amount::Share(share.fraction(POWER)?, whole?));
        }
        if text.text.starts_with(char::is_alphabetic) {
            let all =
                [("max", Amount::Max), ("dealt", Amount::Dealt), ("amount", Amount::OfEffect)];
            return text.one_of(
                "is not an amount",
                self.allowed(&all),
                "; or write a number, a range such as `1..10`, or a share such as `50% of max`",
            );
        }
        if Fraction::parse(text.text).is_some() {
            let help = format!("say what it is a share of, as in `{} of max`", text.text);
            return text.fail("is not a whole number", help);
        }
        let Some((low, high)) = text.text.split_once("..") else {
            return text.number(0..=limits::AMOUNT).map(Amount::Fixed);
        };
        let low = text.piece(low).number(0..=limits::AMOUNT)?;
        match text.piece(high).number(0..=limits::AMOUNT)? {
            high if high < low => text.fail("runs backwards", "put the lower number first"),
            high if high == low => Some(Amount::Fixed(low)),
            high => Some(Amount::Between(low, high)),
        }
    }

    /// An effect, whose name may have several words, and perhaps an amount after it.
    pub fn effect_and_amount(&self, text: Field) -> Option<(EffectId, Option<Amount>)> {
        let names = &self.index.effects;
        let (rest, word) = text.last_word().0.last_word();
        let (name, share) = rest.last_word();
        let is_share = word.is("of") && Fraction::parse(share.text).is_some();
        let (effect, amount) = if is_share && names.get(text.text).is_none() {
            (name.id(names)?, Some(text.piece(&text.text[name.text.len()..])))
        } else {
            text.id_and_rest(names)?
        };
        match amount {
            Some(amount) => Some((effect, Some(self.amount(amount)?))),
            None => Some((effect, None)),
        }
    }
}
