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

/// Writes the features' values into a row of zeros, or else lists their names.
pub(super) struct Writer<'a> {
    pub row: &'a mut [f32],
    /// How many features have been written.
    pub at: usize,
    pub names: Option<&'a mut Names>,
}

#[derive(Default)]
pub(super) struct Names {
    pub features: Vec<Feature>,
    /// What the next ones begin with.
    prefix: String,
}

impl Names {
    #[cold]
    fn add(&mut self, name: &dyn Display, scale: Scale) {
        let name = format!("{}{name}", self.prefix);
        self.features.push(Feature { name, unit: scale.unit, high: scale.of(scale.most) });
    }
}

impl Writer<'_> {
    /// Begins the names that follow.
    #[inline(always)]
    pub fn section(&mut self, name: impl Display) {
        self.names.iter_mut().for_each(|names| names.prefix = format!("{name}."));
    }

    #[inline(always)]
    pub fn number(&mut self, name: &str, scale: Scale, value: f32) {
        if let Some(names) = &mut self.names {
            return names.add(&name, scale);
        }
        self.row[self.at] = scale.of(value);
        self.at += 1;
    }

    /// A feature for each of `all`, which is the sum of the `values` that have its index.
    #[inline(always)]
    pub fn each(
        &mut self,
        all: impl ExactSizeIterator<Item = (impl Display, Scale)>,
        values: impl IntoIterator<Item = (usize, Scale, f32)>,
    ) {
        if let Some(names) = &mut self.names {
            return all.for_each(|(name, scale)| names.add(&name, scale));
        }
        for (index, scale, value) in values {
            let feature = &mut self.row[self.at + index];
            *feature = (*feature + scale.of(value)).min(scale.of(scale.most));
        }
        self.at += all.len();
    }

    #[inline(always)]
    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.number(name, Scale::SHARE, u8::from(is_set).into());
    }

    /// A feature for each of `all`, which is 1 if its index is among `set`.
    #[inline(always)]
    pub fn flags<'a>(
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
