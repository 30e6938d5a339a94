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
