//! Reads `if CONDITION then` and `unless CONDITION then`.

use super::field::Field;
use super::steps::{StepReader, starts_a_step};
use crate::game::{Condition, Stat, Test, Who};

const FORMS: &str = "write `self` or `foe`, and then `has EFFECT`, `is TYPE` or `STAT below P`, as in `foe hp below 50%`";

#[derive(Clone, Copy)]
enum Word {
    Has,
    Is,
    Stat(Stat),
}

impl StepReader<'_> {
    /// The condition that `text` starts with, and the step after it.
    pub fn condition<'t>(&self, text: Field<'t>) -> Option<(Condition, Field<'t>)> {
        let (opening, rest) = text.first_word();
        // The name of an effect or a type may have `then` in it too.
        let split = rest.around_each("then").find(|(_, step)| starts_a_step(*step));
        let split = split.or_else(|| rest.around("then"));
        let Some((condition, step)) = split.filter(|it| !it.1.text.is_empty()) else {
            let help = "write `then` and the step, as in `if foe has bleeding then damage 50%`";
            return text.fail("is not a whole step", help);
        };
        let (who, question) = condition.first_word();
        let (word, rest) = question.first_word();
        if rest.text.is_empty() {
            return if who.text.is_empty() { text } else { condition }
                .fail("is not a whole condition", FORMS);
        }
        let of = who.keyword("fighter", &[("self", Who::Own), ("foe", Who::Foe)])?;
        let stats = Stat::ALL.map(|stat| (stat.name(), Word::Stat(stat)));
        let words = [[("has", Word::Has), ("is", Word::Is)].as_slice(), &stats].concat();
        let is_name = || {
            self.index.effects.get(rest.text).is_some() || self.index.types.get(rest.text).is_some()
        };
        let joins = ["and", "or"].into_iter().any(|word| rest.around(word).is_some());
        if (joins || rest.first_word().0.is("not")) && !is_name() {
            let help = "a step has one condition, and `unless` in place of `if` gives its opposite";
            return condition.fail("is not one plain condition", help);
        }
        let test = match word.keyword("condition", &words)? {
            Word::Has => Test::Has(rest.id(&self.index.effects)?),
            Word::Is => Test::Is(rest.id(&self.index.types)?),
            Word::Stat(stat) => match rest.first_word() {
                (word, share) if word.is("below") && !share.text.is_empty() => {
                    Test::Below(stat, share.fraction(1)?)
                }
                _ => {
                    let help = format!(
                        "write `{stat} below P`, as in `{stat} below 50%`; `unless` gives the opposite"
                    );
                    return question.fail("is not a condition", help);
                }
            },
        };
        Some((Condition { of, test, wanted: opening.is("if") }, step))
    }
}
