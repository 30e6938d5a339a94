//! What a position is worth, and how that comes of the values of its options.

/// What a position is worth to the solver's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub win: f64,
    /// The same sum, with each win multiplied by the [`Growth`] for every turn that it takes.
    delayed: f64,
}

impl Value {
    pub(super) const WON: Self = Self { win: 1.0, delayed: 1.0 };

    /// A weight that takes no time.
    pub(super) fn share(share: f64) -> Self {
        Self { win: share, delayed: share }
    }

    pub(super) fn mean(values: &[Self], shares: &[f64]) -> Self {
        let mut mean = Self::default();
        let taken = values.iter().zip(shares).filter(|&(_, &share)| share > 0.0);
        taken.for_each(|(&value, &share)| mean.add(Self::share(share), value));
        mean
    }

    pub(super) fn with_win(self, win: f64) -> Self {
        Self { win, ..self }
    }

    #[inline]
    pub(super) fn add(&mut self, weight: Self, value: Self) {
        self.win += weight.win * value.win;
        self.delayed += weight.delayed * value.delayed;
    }
}

/// A factor a little over 1, by which a value shows how late its wins come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growth(f64);

impl Growth {
    pub fn new(turn_limit: u32) -> Self {
        // About e^(25 ÷ limit), without `exp`, whose last bit varies between platforms.
        Self(power(1.0 + 25.0 / 64.0 / f64::from(turn_limit), 64))
    }

    #[inline]
    pub fn weight(self, probability: f64, ends_turn: bool) -> Value {
        // A hair off for every action, so that best play never puts off a win that it is sure of.
        const HASTE: f64 = 1.0 - 1e-12;
        let growth = if ends_turn { self.0 } else { 1.0 };
        Value { win: probability * HASTE, delayed: probability * growth }
    }

    /// Markov's bound on the chance of a win that takes this many turns or more.
    pub fn late_wins(self, value: Value, turns: u32) -> f64 {
        value.delayed / power(self.0, turns)
    }
}

/// `powi` may round differently on different platforms.
fn power(base: f64, exponent: u32) -> f64 {
    let bits = (0..u32::BITS).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(1.0, |power, set| power * power * if set { base } else { 1.0 })
}
use super::play::{Goal, Shape};
use crate::matrix::Equilibrium;

impl Goal {
    /// What any option is at least as good as.
    #[inline(always)]
    pub fn worst(self) -> Value {
        if self == Self::Lowest { Value::default().with_win(f64::MAX) } else { Value::default() }
    }

    /// The better of two options, or else the first.
    #[inline(always)]
    pub fn better(self, first: Value, second: Value) -> Value {
        let is_better =
            if self == Self::Lowest { second.win < first.win } else { second.win > first.win };
        if is_better { second } else { first }
    }
}

/// It is reused, to save allocating for each position.
#[derive(Default)]
pub(super) struct OptionValues {
    /// The options' values, row by row.
    pub values: Vec<Value>,
    equilibrium: Equilibrium,
}

impl OptionValues {
    /// The position's value. [`shares`](Self::shares) then tells how it is reached.
    #[inline(never)]
    pub fn weigh(&mut self, Shape { goal, columns }: Shape) -> Value {
        let (values, columns) = (&self.values, usize::from(columns));
        let rows = values.len() / columns;
        let win = match goal {
            Goal::Mean | Goal::Highest => self
                .equilibrium
                .solve(rows, columns, |row, column| values[row * columns + column].win),
            Goal::Lowest => self
                .equilibrium
                .solve(columns, rows, |column, row| values[row * columns + column].win),
        };
        let (rows, replies) = self.shares(goal);
        let mut value = Value::default();
        for (&share, row) in rows.iter().zip(values.chunks(columns)).filter(|it| *it.0 > 0.0) {
            value.add(Value::share(share), Value::mean(row, replies));
        }
        value.with_win(win)
    }

    /// How often each row is taken, and how often each column.
    pub fn shares(&self, goal: Goal) -> (&[f64], &[f64]) {
        let Equilibrium { high, low, .. } = &self.equilibrium;
        if goal == Goal::Lowest { (low, high) } else { (high, low) }
    }
}
