//! Amounts, shares and conditions. A plain number stays one, and anything else becomes a formula.

use std::ops::RangeInclusive;

use super::{Bounds, Owner, Reader, Term, Vocabulary};
use crate::game::{
    Amount, AnyStat, Condition, Expr, Fact, FighterFact, Fraction, Price, Ratio, Share,
};
use crate::limits;
use crate::load::field::Field;

/// The most that a power can be written as: 10000%.
pub(super) const POWER: u32 = 100;

/// An expression and its text.
type Written<'t> = (Term, Field<'t>);

/// Whether a text is one number, and not a sum.
fn is_literal(text: Field) -> bool {
    let digits = text.text.strip_prefix(['-', '+', '−', '–']).unwrap_or(text.text);
    digits.chars().all(|c| c.is_ascii_digit() || ". %/".contains(c))
}

impl<'t> Reader<'_, 't> {
    /// Reads an expression that stands on its own.
    pub(super) fn formula(&mut self, read: fn(&mut Self) -> Option<Term>) -> Option<Written<'t>> {
        (self.origin, self.after_sum) = (self.text.rest, None);
        let term = read(self)?;
        self.work += term.proof.work;
        if let Owner::Modifier { .. } = self.owner {
            let heaviest = &mut self.words.seen.formulas.borrow_mut().heaviest_modifier;
            *heaviest = term.proof.work.max(*heaviest);
        }
        Some((term, self.text.since(self.origin)))
    }

    /// Checks that nothing is left of the value.
    pub(super) fn finish(&self) -> Option<()> {
        let help = match self.text.peek().text {
            "" => return Some(()),
            ".." => "an expression rolls no dice; only a step does, as in `let roll = 1..6`",
            ")" => "it has no `(`",
            "&" | "|" | "!" => "conditions are joined with `and`, `or` and `not`",
            _ => "two numbers need a sign between them, such as `*`",
        };
        self.text.peek().fail("cannot stand here", help)
    }

    pub(super) fn condition(&mut self, wanted: bool) -> Option<Condition> {
        let (mut term, text) = self.formula(Self::question)?;
        term.proof.is_short = true;
        Some(Condition { test: self.words.store(term, text), wanted })
    }

    /// A share that is written as at most `written`, and is held to `most` if it is worked out.
    pub(super) fn share(&mut self, written: u32, most: u32) -> Option<Share> {
        let (term, text) = self.formula(Self::expression)?;
        if is_literal(text) {
            return text.fraction(written).map(Share::Fixed);
        }
        check_is_share(&term, text)?;
        if term.proof.bounds.below > Self::finest(most) {
            let help = "round it to whole percents, as in `floor(100 * x) / 100`";
            return text.fail("could be too fine a fraction for a share", help);
        }
        Some(Share::Worked(self.words.store(term, text)))
    }

    pub(super) fn chance(&mut self) -> Option<Share> {
        let (term, text) = self.formula(Self::expression)?;
        if is_literal(text) {
            return text.fraction(1).map(Share::Fixed);
        }
        check_is_share(&term, text)?;
        Some(Share::Worked(self.words.store(term, text)))
    }

    /// A number or a roll, whose plain numbers are in `range`.
    pub(super) fn amount(&mut self, range: RangeInclusive<i32>) -> Option<(Amount, Bounds)> {
        let start = self.text.rest;
        let low = self.number(range.clone(), true)?;
        let starts_with_sum = self.has_read_a_sum();
        if !self.text.eat("..") {
            let bounds = low.0.proof.bounds;
            return Some((self.single(low), bounds));
        }
        let high = self.number(range, false)?;
        if starts_with_sum || self.has_read_a_sum() {
            let help = "to add to a roll, keep it first: `let roll = 1..6 | hurt roll + 2`; \
                        to work out one of its ends, use brackets: `1..(self.level + 2)`";
            return self.text.since(start).fail("can be read in two ways", help);
        }
        let bounds = low.0.proof.bounds.or(high.0.proof.bounds).after(crate::game::Unary::Floor);
        if low.0.constant().zip(high.0.constant()).is_some_and(|(low, high)| high < low) {
            return self.text.since(start).fail("runs backwards", "put the lower number first");
        }
        let amount = match (fixed(&low), fixed(&high)) {
            (Some(low), Some(high)) if low == high => Amount::Fixed(low),
            (Some(low), Some(high)) => Amount::Between(low, high),
            _ => {
                let [low, high] = [low, high].map(|(term, text)| self.words.store(term, text));
                Amount::WorkedBetween(low, high)
            }
        };
        Some((amount, bounds))
    }

    /// Whether the latest expression has a sign outside all brackets.
    fn has_read_a_sum(&self) -> bool {
        self.after_sum.is_some_and(|rest| rest.len() == self.text.rest.len())
    }

    fn single(&self, number: Written) -> Amount {
        let worked = || Amount::Worked(self.words.store(number.0.clone(), number.1));
        fixed(&number).map_or_else(worked, Amount::Fixed)
    }

    fn number(&mut self, range: RangeInclusive<i32>, is_alone: bool) -> Option<Written<'t>> {
        let (term, text) = self.formula(Self::expression)?;
        if text.is("max") && is_alone && !self.text.is_at(&[".."]) {
            // On its own it is as much as there can be.
            let most = i128::from(*range.end()).max(limits::AMOUNT.into());
            return Some((Term::number(Ratio::whole(most)), text));
        }
        let is_share = text.text.contains('%') || !term.proof.bounds.is_whole();
        if is_literal(text) && is_share && Fraction::parse(text.text).is_some() {
            let help = format!("say what it is a share of, as in `{} of max`", text.text);
            return text.fail("is not a whole number", help);
        } else if is_literal(text) && !text.text.contains('/') {
            text.number(range)?;
        } else if let Some((share, _)) =
            text.around("of").filter(|it| Fraction::parse(it.0.text).is_some())
        {
            share.fraction(POWER)?;
        }
        Some((term, text))
    }
}

/// Refuses a stat such as `self.strength` where 1 means 100%, unless a `%` shows that this is known.
pub(super) fn check_is_share(term: &Term, text: Field) -> Option<()> {
    let is_count = term.proof.bounds.is_whole() && term.proof.bounds.high > 1.0;
    let mut is_stat = |fact| matches!(fact, Fact::Fighter(_, FighterFact::Stat(_)));
    if is_count && !text.text.contains('%') && term.expr.asks(&mut is_stat) {
        let help = "here 1 is 100%, so divide it by 100, or write `100% * …` if that is meant; \
                    `strike X` deals a number's worth, and `effect.ID.strength = +5` adds to a stat";
        return text.fail("is a whole number, and no share", help);
    }
    Some(())
}

fn fixed((term, _): &Written) -> Option<u16> {
    let number = term.constant().filter(|_| term.proof.bounds.is_whole())?;
    number.floor().try_into().ok()
}

impl<'t> Vocabulary<'t> {
    fn whole_value<T>(
        &self,
        field: Field<'t>,
        owner: Owner,
        read: impl FnOnce(&mut Reader<'_, 't>) -> Option<T>,
    ) -> Option<T> {
        let mut reader = self.reader(field, owner);
        let value = read(&mut reader)?;
        reader.finish().map(|()| value)
    }

    /// A value from 0 to `most` × 100%.
    pub fn share(&self, field: Field<'t>, owner: Owner, most: u32) -> Option<Share> {
        self.whole_value(field, owner, |reader| reader.share(most, most))
    }

    pub fn chance(&self, field: Field<'t>, owner: Owner) -> Option<Share> {
        self.whole_value(field, owner, |reader| reader.chance())
    }

    pub fn condition(&self, field: Field<'t>, owner: Owner) -> Option<Condition> {
        self.whole_value(field, owner, |reader| reader.condition(true))
    }

    /// A number that is no roll.
    pub fn number(
        &self,
        field: Field<'t>,
        owner: Owner,
        range: RangeInclusive<i32>,
    ) -> Option<Amount> {
        self.whole_value(field, owner, |reader| {
            reader.number(range, false).map(|it| reader.single(it))
        })
    }

    /// What follows the sign of `+2` or `-amount`.
    pub fn change(&self, field: Field<'t>, owner: Owner) -> Option<Amount> {
        self.whole_value(field, owner, |reader| {
            let number = reader.number(0..=limits::AMOUNT.into(), false)?;
            if reader.has_read_a_sum() && field.text.contains(['+', '-']) {
                return field.fail(
                    "can be read in two ways",
                    "put brackets around all that follows the sign",
                );
            }
            Some(reader.single(number))
        })
    }

    /// A creature's stat that is worked out from its others.
    pub fn of_other_stats(&self, field: Field<'t>) -> Option<Expr> {
        Some(self.whole_value(field, Owner::Creature, |reader| reader.expression())?.expr)
    }

    /// The two parts of `6 mana`. A cost that ends in no stat is in energy.
    pub fn split_cost(&self, cost: Field<'t>) -> (Field<'t>, AnyStat) {
        let (amount, unit) = cost.last_word();
        let stat =
            self.stat(unit.text).filter(|&it| !amount.text.is_empty() && it != AnyStat::Uses);
        stat.map_or((cost, AnyStat::ENERGY), |stat| (amount, stat))
    }

    /// A plain cost in energy, or else any other.
    pub fn cost(&self, field: Field<'t>) -> Option<(i16, Option<Price>)> {
        let (amount, stat) = self.split_cost(field);
        if stat == AnyStat::ENERGY && is_literal(amount) {
            return Some((amount.number(-limits::COST..=limits::COST)?, None));
        }
        if amount.text.contains('|') {
            let help = "pay the other in a step, and ask for it in `requires`";
            return field.fail("is two costs, and a skill has one", help);
        }
        let (number, unit) = amount.last_word();
        if !number.text.is_empty()
            && is_literal(number)
            && unit.text.chars().all(char::is_alphabetic)
        {
            return self.reader(unit, Owner::Skill).unknown_stat();
        }
        self.note_reading(stat);
        let amount = self.whole_value(amount, Owner::Skill, |reader| {
            reader.stat = Some(stat);
            reader.number(-limits::OWN_STAT..=limits::OWN_STAT, false).map(|it| reader.single(it))
        });
        Some((0, Some(Price { stat, amount: amount? })))
    }
}
