//! Two readings of one list of features: their names, and their values in a battle.

use std::fmt::Display;

/// One number of an observation.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// Such as `own.hp` or `foe.effect.bleeding.amount`.
    pub name: String,
    /// What the game's own number is divided by. It is the same in every game.
    pub unit: f32,
    /// The most that the feature can be. The least is 0.
    pub high: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub unit: f32,
    /// Before it is divided.
    pub most: f32,
}

impl Scale {
    pub const SHARE: Self = Self { unit: 1.0, most: 1.0 };

    #[inline(always)]
    fn of(self, value: f32) -> f32 {
        value / self.unit
    }
}

pub(super) trait FeatureSink {
    /// How many features have been written.
    fn position(&self) -> usize;

    /// Begins the names that follow.
    fn section(&mut self, _: impl Display) {}

    fn number(&mut self, name: &str, scale: Scale, value: f32);

    /// A feature for each of `all`, which is the sum of the `values` that have its index.
    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        values: impl IntoIterator<Item = (usize, Scale, f32)>,
    );

    /// Sets what has been written since a position to 0.
    fn erase(&mut self, _from: usize) {}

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

/// Two parts of a name, which are joined only if the name is wanted.
pub(super) struct Dotted<A, B>(pub A, pub B);

impl<A: Display, B: Display> Display for Dotted<A, B> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[derive(Default)]
pub(super) struct Namer {
    pub features: Vec<Feature>,
    section: String,
}

impl Namer {
    fn add(&mut self, name: impl Display, scale: Scale) {
        let name = match self.section.as_str() {
            "" => name.to_string(),
            section => Dotted(section, name).to_string(),
        };
        self.features.push(Feature { name, unit: scale.unit, high: scale.of(scale.most) });
    }
}

impl FeatureSink for Namer {
    fn position(&self) -> usize {
        self.features.len()
    }

    fn section(&mut self, name: impl Display) {
        self.section = name.to_string();
    }

    fn number(&mut self, name: &str, scale: Scale, _: f32) {
        self.add(name, scale);
    }

    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        _: impl IntoIterator<Item = (usize, Scale, f32)>,
    ) {
        all.for_each(|(name, scale)| self.add(name, scale));
    }
}

/// Writes into a row of zeros.
pub(super) struct Writer<'a> {
    pub row: &'a mut [f32],
    pub at: usize,
}

impl FeatureSink for Writer<'_> {
    #[inline(always)]
    fn position(&self) -> usize {
        self.at
    }

    #[inline(always)]
    fn number(&mut self, _: &str, scale: Scale, value: f32) {
        self.row[self.at] = scale.of(value);
        self.at += 1;
    }

    #[inline(always)]
    fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        values: impl IntoIterator<Item = (usize, Scale, f32)>,
    ) {
        for (index, scale, value) in values {
            let feature = &mut self.row[self.at + index];
            *feature = (*feature + scale.of(value)).min(scale.of(scale.most));
        }
        self.at += all.len();
    }

    fn erase(&mut self, from: usize) {
        self.row[from..self.at].fill(0.0);
    }
}
