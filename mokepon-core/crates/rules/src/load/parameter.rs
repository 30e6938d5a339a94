//! The numbers of a game, as the loader read them. `tune`, `--sweep` and `diagnose` change these.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use foldhash::HashSet;

use super::diagnostic::Diagnostics;
use super::loader::{Loader, read};
use super::table::Table;
use crate::game::{CreatureId, Fraction, Game};

/// One number of a game: a key's value, or a part of it such as the power in `damage 50% | heal 5`.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Parameter {
    /// As [`Game::data`] spells it.
    pub key: String,
    /// The creature whose key that is.
    pub creature: Option<CreatureId>,
    pub number: Number,
    /// What it may be, in the unit of [`Number::rounded`].
    pub range: RangeInclusive<i64>,
    /// The rest of the key's value, on each side of it.
    pub before: String,
    pub after: String,
}

/// A number as data writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Number {
    Whole(i64),
    Share(Fraction),
}

impl Number {
    /// Reads `12`, `50%` or `1/3`.
    pub fn parse(text: &str) -> Option<Self> {
        let whole = text.parse::<i32>().ok().map(|number| Self::Whole(number.into()));
        whole.or_else(|| Fraction::parse(text).map(Self::Share))
    }

    pub fn is_share(self) -> bool {
        matches!(self, Self::Share(_))
    }

    /// A share is in whole percents.
    pub fn rounded(self) -> i64 {
        match self {
            Self::Whole(number) => number,
            Self::Share(share) => (100.0 * share.to_f64()).round() as i64,
        }
    }
}

impl Parameter {
    /// A number that is all of its key's value.
    pub fn new(key: &str, number: Number, range: RangeInclusive<i64>) -> Self {
        let (before, after) = Default::default();
        Self { key: key.to_ascii_lowercase(), creature: None, number, range, before, after }
    }

    /// The last part of its key, such as `hp`.
    pub fn field(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    /// Whether it is an end of a roll, such as `1..10`.
    pub fn is_of_roll(&self) -> bool {
        self.before.ends_with("..") || self.after.starts_with("..")
    }

    /// Its key's value, with another number in its place.
    pub fn with(&self, number: impl Display) -> String {
        format!("{}{number}{}", self.before, self.after)
    }
}

impl Game {
    /// Every number that it was built from, those that were left to their defaults included, in the
    /// order in which they are read. Few games are asked, so the data is read again at the first call.
    #[doc(hidden)]
    pub fn parameters(&self) -> &[Parameter] {
        self.parameters.get_or_init(|| {
            let (loader, unheeded) = (Loader::from_data("", &self.data), Diagnostics::default());
            let mut table = Table::new(&loader.layers, &unheeded).expect("this data has loaded");
            table.parameters = Some(RefCell::default());
            read(&table, false);
            let mut all = table.parameters.unwrap_or_default().into_inner();
            // Named steps are read once for each use.
            let mut seen = HashSet::default();
            all.retain(|it| seen.insert((it.key.clone(), it.before.len())));
            all.iter_mut().for_each(|it| it.creature = self.creature_of_key(&it.key));
            all
        })
    }

    /// Those of one key, from the left.
    #[doc(hidden)]
    pub fn parameters_of(&self, key: &str) -> impl Iterator<Item = &Parameter> {
        self.parameters().iter().filter(move |it| it.key == key)
    }

    fn creature_of_key(&self, key: &str) -> Option<CreatureId> {
        let (number, _) = key.strip_prefix("mokepon.")?.split_once('.')?;
        self.creatures.names.get(self.data.get(&format!("mokepon.{number}.name"))?)
    }
}

impl Table<'_> {
    /// Notes a number that has been read, if they are being listed.
    pub fn list(&self, parameter: impl FnOnce() -> Parameter) {
        if let Some(all) = &self.parameters {
            all.borrow_mut().push(parameter());
        }
    }

    /// Notes that a key cannot go below what other keys have, as a stat's cap cannot.
    pub fn raise_floor(&self, key: &str, floor: u16) {
        let Some(all) = &self.parameters else { return };
        for it in all.borrow_mut().iter_mut().filter(|it| it.key == key) {
            it.range = i64::from(floor).max(*it.range.start())..=*it.range.end();
        }
    }
}
