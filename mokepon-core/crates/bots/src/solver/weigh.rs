//! A position's value, from the values of its options.

use super::play::{Goal, Shape};
use super::value::Value;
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
pub(super) struct Scales {
    /// The options' values, row by row.
    pub values: Vec<Value>,
    equilibrium: Equilibrium,
}

impl Scales {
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
