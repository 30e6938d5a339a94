use std::collections::BTreeMap;

use super::id::Id;
use crate::text::{UnknownName, fold, spelling};

/// Finds definitions of one kind by key or by display name, in any spelling.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Names<I> {
    kind: &'static str,
    shown: Vec<String>,
    by_spelling: BTreeMap<String, I>,
    /// Only those with accents, which may be composed in another way.
    by_fold: BTreeMap<String, I>,
}

impl<I: Id> Names<I> {
    /// Takes each definition's key and display name, in the order of their ids.
    pub fn new<'a>(kind: &'static str, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut names = Self {
            kind,
            shown: Vec::new(),
            by_spelling: BTreeMap::new(),
            by_fold: BTreeMap::new(),
        };
        for (index, (key, name)) in all.into_iter().enumerate() {
            names.by_spelling.insert(spelling(key), I::at(index));
            names.by_spelling.entry(spelling(name)).or_insert(I::at(index));
            names.shown.push(name.to_owned());
            for word in [key, name].into_iter().filter(|word| !word.is_ascii()) {
                names.by_fold.entry(fold(word)).or_insert(I::at(index));
            }
        }
        names
    }

    pub fn get(&self, name: &str) -> Option<I> {
        let composed = || self.by_fold.get(&fold(name));
        self.by_spelling.get(&spelling(name)).or_else(composed).copied()
    }

    /// Whether this is one's key or name with every accent composed as it is there.
    pub fn has_spelling(&self, name: &str) -> bool {
        self.by_spelling.contains_key(&spelling(name))
    }

    /// Every key and name, in lower case and with `-` between words.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.by_spelling.keys().map(String::as_str)
    }

    pub fn find(&self, name: &str) -> Result<I, UnknownName> {
        self.get(name).ok_or_else(|| self.unknown(name))
    }

    pub fn unknown(&self, name: &str) -> UnknownName {
        UnknownName::new(self.kind, name, self.shown.iter().map(String::as_str))
    }
}
