use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::id::Id;
use crate::text::{UnknownName, fold, spelling};

/// Finds definitions of one kind by key or by display name, in any spelling.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Names<I> {
    kind: &'static str,
    shown: Vec<String>,
    /// These hold indices and not ids, so that one compiled map serves every kind.
    by_spelling: BTreeMap<String, usize>,
    /// Only those with accents, which may be composed in another way.
    by_fold: BTreeMap<String, usize>,
    id: PhantomData<I>,
}

impl<I: Id> Names<I> {
    /// Takes each definition's key and display name, in the order of their ids.
    pub fn new<'a>(kind: &'static str, all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let (shown, by_spelling, by_fold, id) = Default::default();
        let mut names = Self { kind, shown, by_spelling, by_fold, id };
        all.into_iter().for_each(|(key, name)| names.add(key, name));
        names
    }

    fn add(&mut self, key: &str, name: &str) {
        let index = self.shown.len();
        self.by_spelling.insert(spelling(key), index);
        self.by_spelling.entry(spelling(name)).or_insert(index);
        self.shown.push(name.to_owned());
        for word in [key, name].into_iter().filter(|word| !word.is_ascii()) {
            self.by_fold.entry(fold(word)).or_insert(index);
        }
    }

    pub fn get(&self, name: &str) -> Option<I> {
        let composed = || self.by_fold.get(&fold(name));
        self.by_spelling.get(&spelling(name)).or_else(composed).copied().map(I::at)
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
