//! Exact fractions as operations on whole numbers. Each gives `None` if a number could overflow, or
//! the registers have run out.

use super::{Op, Operand, Sum, TermOperands, Writer, ZERO};
use crate::game::Ratio;

/// The rest is room for a stat past its range, as a faulty program's log can have.
const WIDEST: i128 = 1 << 56;

/// A whole number, and its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Whole {
    pub operand: Operand,
    pub low: i64,
    pub high: i64,
}

/// A fraction, in any terms.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    pub above: Whole,
    /// At least 1.
    pub below: Whole,
}

impl Whole {
    pub const fn fixed(number: i32) -> Self {
        let operand = Operand { register: ZERO, plus: number };
        Self { operand, low: number as i64, high: number as i64 }
    }

    pub fn constant(self) -> Option<i32> {
        (self.operand.register == ZERO).then_some(self.operand.plus)
    }

    fn ends(self) -> [i128; 2] {
        [self.low.into(), self.high.into()]
    }
}

impl From<Whole> for Terms {
    fn from(above: Whole) -> Self {
        Self { above, below: Whole::fixed(1) }
    }
}

impl Terms {
    pub(super) fn fixed(number: Ratio) -> Option<Self> {
        let (above, below) = number.terms();
        let [above, below] = [above, below].map(|term| term.try_into().ok().map(Whole::fixed));
        Some(Self { above: above?, below: below? })
    }

    pub fn operands(self) -> TermOperands {
        [self.above.operand, self.below.operand]
    }
}

impl Writer<'_> {
    /// What a register holds, which is within this range.
    pub(super) fn within(&mut self, register: u8, [low, high]: [i128; 2]) -> Option<Whole> {
        let size = Some(high.max(low.checked_neg()?)).filter(|&size| size < WIDEST)?;
        self.widest = self.widest.max(size as i64);
        Some(match i32::try_from(low) {
            Ok(only) if low == high => Whole::fixed(only),
            _ => {
                Whole { operand: Operand { register, plus: 0 }, low: low as i64, high: high as i64 }
            }
        })
    }

    /// The result of `op`. `of` must do the same, and be greatest and least at the ends of the ranges.
    fn sum(
        &mut self,
        op: fn(Sum) -> Op,
        of: fn(i128, i128) -> i128,
        [left, right]: [Whole; 2],
    ) -> Option<Whole> {
        let ends = left.ends().map(|a| right.ends().map(|b| of(a, b)));
        let ends = ends.as_flattened().iter().copied();
        for end in [left.low, left.high, right.low, right.high] {
            self.widest = self.widest.max(end.abs());
        }
        let register = self.register()?;
        let result = self.within(register, [ends.clone().min()?, ends.max()?])?;
        if result.constant().is_none() {
            self.push(op(Sum(register, left.operand, right.operand)));
        }
        Some(result)
    }

    pub(super) fn copy(&mut self, register: u8, number: Whole) {
        self.push(Op::Plus(Sum(register, number.operand, Whole::fixed(0).operand)));
    }

    /// The same for a number that nothing reads afterwards, which may be worked out in its place.
    pub(super) fn put(&mut self, register: u8, number: Whole) {
        let Operand { register: source, plus } = number.operand;
        let is_spare = plus == 0 && Self::RESERVED >> source & 1 == 0;
        match self.latest_sum() {
            Some(Sum(result, ..)) if is_spare && *result == source => *result = register,
            _ => self.copy(register, number),
        }
    }

    pub(super) fn plus(&mut self, left: Whole, right: Whole) -> Option<Whole> {
        for (number, other) in [(left, right), (right, left)] {
            if let Some(by) = other.constant()
                && let Some(plus) = number.operand.plus.checked_add(by)
            {
                let range = self.within(ZERO, number.ends().map(|end| end + i128::from(by)))?;
                return Some(Whole { operand: Operand { plus, ..number.operand }, ..range });
            }
        }
        self.sum(Op::Plus, |a, b| a + b, [left, right])
    }

    pub(super) fn minus(&mut self, left: Whole, right: Whole) -> Option<Whole> {
        match right.constant().and_then(i32::checked_neg) {
            Some(opposite) => self.plus(left, Whole::fixed(opposite)),
            None => self.sum(Op::Minus, |a, b| a - b, [left, right]),
        }
    }

    pub(super) fn times(&mut self, left: Whole, right: Whole) -> Option<Whole> {
        match (left.constant(), right.constant()) {
            (Some(1), _) => Some(right),
            (_, Some(1)) => Some(left),
            _ => self.sum(Op::Times, |a, b| a * b, [left, right]),
        }
    }

    pub(super) fn min(&mut self, left: Whole, right: Whole) -> Option<Whole> {
        self.sum(Op::Min, Ord::min, [left, right])
    }

    pub(super) fn max(&mut self, left: Whole, right: Whole) -> Option<Whole> {
        self.sum(Op::Max, Ord::max, [left, right])
    }

    /// Held between `-most` and `most`.
    pub(super) fn held(&mut self, mut number: Whole, most: i32) -> Option<Whole> {
        if number.high > most.into() {
            number = self.min(number, Whole::fixed(most))?;
        }
        if number.low < (-most).into() {
            number = self.max(number, Whole::fixed(-most))?;
        }
        Some(number)
    }

    pub(super) fn floor(&mut self, Terms { above, below }: Terms) -> Option<Whole> {
        match below.constant() {
            Some(1) => Some(above),
            _ => self.sum(Op::Over, i128::div_euclid, [above, below]),
        }
    }

    pub(super) fn opposite(&mut self, number: Terms) -> Option<Terms> {
        Some(Terms { above: self.minus(Whole::fixed(0), number.above)?, ..number })
    }

    /// Both numerators over one denominator.
    pub(super) fn beside(&mut self, left: Terms, right: Terms) -> Option<[Whole; 2]> {
        if left.below == right.below {
            return Some([left.above, right.above]);
        }
        Some([self.times(left.above, right.below)?, self.times(right.above, left.below)?])
    }

    /// `combine` makes one numerator of the two.
    pub(super) fn over_one_line(
        &mut self,
        [left, right]: [Terms; 2],
        combine: fn(&mut Self, Whole, Whole) -> Option<Whole>,
    ) -> Option<Terms> {
        let [a, b] = self.beside(left, right)?;
        let is_shared = left.below == right.below;
        let below = if is_shared { left.below } else { self.times(left.below, right.below)? };
        Some(Terms { above: combine(self, a, b)?, below })
    }

    pub(super) fn product(&mut self, left: Terms, right: Terms) -> Option<Terms> {
        let above = self.times(left.above, right.above)?;
        Some(Terms { above, below: self.times(left.below, right.below)? })
    }

    /// That of 0 is 0.
    pub(super) fn inverse(&mut self, Terms { above, below }: Terms) -> Option<Terms> {
        if above.low > 0 {
            return Some(Terms { above: below, below: above });
        }
        let sign = self.held(above, 1)?;
        Some(Terms { above: self.times(below, sign)?, below: self.divisor(above)? })
    }

    /// A number's size, or 1 for 0.
    fn divisor(&mut self, number: Whole) -> Option<Whole> {
        let size = self.size(number)?;
        if size.low > 0 { Some(size) } else { self.max(size, Whole::fixed(1)) }
    }

    pub(super) fn size(&mut self, number: Whole) -> Option<Whole> {
        if number.low >= 0 {
            return Some(number);
        }
        let opposite = self.minus(Whole::fixed(0), number)?;
        let size = self.max(number, opposite)?;
        Some(Whole { low: size.low.max(0), ..size })
    }

    pub(super) fn remainder(&mut self, above: Whole, by: Whole) -> Option<Whole> {
        let below = self.divisor(by)?;
        let times = self.floor(Terms { above, below })?;
        let taken = self.times(times, below)?;
        let left = self.minus(above, taken)?;
        Some(Whole { low: left.low.max(0), high: left.high.min(below.high - 1), ..left })
    }
}
