//! Two readings of one list of features: their names, and their values in a battle.

use std::fmt::Display;

/// One number of an observation.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Such as `own.hp` or `foe.effect.bleeding.amount`.
    pub name: String,
    /// What the game's own number is divided by.
    pub unit: f32,
    /// The least that the feature can be, which is 0 but for a stat that can be negative.
    pub low: f32,
    /// The most that it can be.
    pub high: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub unit: f32,
    /// This and `most` are before the division.
    pub least: f32,
    pub most: f32,
}

impl Scale {
    pub const SHARE: Self = Self::new(1.0, 1.0);

    pub const fn new(unit: f32, most: f32) -> Self {
        Self { unit, least: 0.0, most }
    }

    #[inline(always)]
    fn of(self, value: f32) -> f32 {
        value / self.unit
    }
}

/// Goes through the features in order.
pub(super) trait Writer {
    /// Begins the names that follow.
    fn section(&mut self, name: impl Display);

    fn number(&mut self, name: impl Display, scale: Scale, value: f32);

    /// A feature for each of `all`, which is the sum of the `values` that have its index.
    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        values: impl IntoIterator<Item = (usize, Scale, f32)>,
    );

    /// The features that `write` goes through, which are all 0 unless they are shown.
    fn part(&mut self, is_shown: bool, write: impl FnOnce(&mut Self));

    #[inline(always)]
    fn flag(&mut self, name: &str, is_set: bool) {
        self.number(name, Scale::SHARE, u8::from(is_set).into());
    }

    /// A feature for each of `all`, which is 1 if its index is among `set`.
    #[inline(always)]
    fn flags<'a>(
        &mut self,
        kind: &str,
        all: impl ExactSizeIterator<Item = &'a str>,
        set: impl IntoIterator<Item = usize>,
    ) {
        let all = all.map(|key| (Dotted(kind, key), Scale::SHARE));
        self.each(all, set.into_iter().map(|index| (index, Scale::SHARE, 1.0)));
    }
}

/// Takes their values.
pub(super) struct FeatureValues<'a> {
    /// They begin as zeros.
    pub values: &'a mut [f32],
    /// How many have been written.
    pub at: usize,
}

impl Writer for FeatureValues<'_> {
    #[inline(always)]
    fn section(&mut self, _: impl Display) {}

    #[inline(always)]
    fn number(&mut self, _: impl Display, scale: Scale, value: f32) {
        self.values[self.at] = scale.of(value);
        self.at += 1;
    }

    #[inline(always)]
    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        values: impl IntoIterator<Item = (usize, Scale, f32)>,
    ) {
        for (index, scale, value) in values {
            let feature = &mut self.values[self.at + index];
            let (sum, most) = (*feature + scale.of(value), scale.of(scale.most));
            *feature = if sum < most { sum } else { most };
        }
        self.at += all.len();
    }

    #[inline(always)]
    fn part(&mut self, is_shown: bool, write: impl FnOnce(&mut Self)) {
        let from = self.at;
        write(self);
        if !is_shown {
            self.values[from..self.at].fill(0.0);
        }
    }
}

/// Takes their names.
#[derive(Default)]
pub(super) struct Names {
    pub features: Vec<Feature>,
    /// What the next ones begin with.
    prefix: String,
}

impl Names {
    #[inline(never)]
    fn add(&mut self, name: &dyn Display, scale: Scale) {
        let name = format!("{}{name}", self.prefix);
        let [low, high] = [scale.least, scale.most].map(|end| scale.of(end));
        self.features.push(Feature { name, unit: scale.unit, low, high });
    }
}

impl Writer for Names {
    fn section(&mut self, name: impl Display) {
        self.prefix = format!("{name}.");
    }

    fn number(&mut self, name: impl Display, scale: Scale, _: f32) {
        self.add(&name, scale);
    }

    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        _: impl IntoIterator<Item = (usize, Scale, f32)>,
    ) {
        all.for_each(|(name, scale)| self.add(&name, scale));
    }

    fn part(&mut self, _: bool, write: impl FnOnce(&mut Self)) {
        write(self);
    }
}

/// Two parts of a name, which are joined only if the name is wanted.
pub(super) struct Dotted<A, B>(pub A, pub B);

impl<A: Display, B: Display> Display for Dotted<A, B> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}
