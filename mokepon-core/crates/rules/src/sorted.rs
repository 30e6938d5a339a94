//! Sets and maps for what is small, as lists that are kept in order.
//!
//! The standard ones are compiled anew for each key, and would be half of the code that
//! checks logs. These cost the compiler next to nothing, but an insertion moves what comes after it.

use crate::order::Order;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set<T>(Vec<T>);

/// It is filled through `entry`, so that each key is there once.
pub type Map<K, V> = Set<(K, V)>;

impl<T: Ord> Set<T> {
    /// Returns whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        self.0.binary_search(&item).map_err(|at| self.0.insert(at, item)).is_err()
    }
}

impl<T> Set<T> {
    pub fn retain(&mut self, keeps: impl FnMut(&T) -> bool) {
        self.0.retain(keeps);
    }

    pub fn pop_first(&mut self) -> Option<T> {
        (!self.0.is_empty()).then(|| self.0.remove(0))
    }
}

impl<K: Ord, V: Default> Map<K, V> {
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.binary_search_by(|it| it.0.cmp(key)).ok().map(|at| &self.0[at].1)
    }

    pub fn entry(&mut self, key: K) -> &mut V {
        let place = self.0.binary_search_by(|it| it.0.cmp(&key));
        let (Ok(at) | Err(at)) = place.inspect_err(|&at| self.0.insert(at, (key, V::default())));
        &mut self.0[at].1
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Set<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> IntoIterator for Set<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T: Ord> Extend<T> for Set<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.insert(item);
        }
    }
}

impl<T: Ord> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut set = Self::default();
        set.extend(items);
        set
    }
}

/// The values of each key, in the order in which they come.
pub fn groups<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Map<K, Vec<V>> {
    let mut groups = Map::<K, Vec<V>>::default();
    for (key, value) in pairs {
        groups.entry(key).push(value);
    }
    groups
}

/// Items with equal keys keep their order, and a key that is no number comes last.
pub fn sorted<T, K: PartialOrd>(all: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut sorted: Vec<T> = all.into_iter().collect();
    let is_nan = |key: &K| key.partial_cmp(key).is_none();
    sorted.order_by(|a, b| {
        let (a, b) = (key(a), key(b));
        a.partial_cmp(&b).unwrap_or_else(|| is_nan(&a).cmp(&is_nan(&b)))
    });
    sorted
}
