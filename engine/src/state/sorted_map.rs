//! A map for what the rules read far more often than they change it.

use std::hash::Hash;
use std::ops::Deref;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// In the order of its keys, as a `BTreeMap` is, but found by hash and laid out in one run.
#[derive(Clone, Debug)]
pub(crate) struct SortedMap<K, V>(IndexMap<K, V, FxBuildHasher>);

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<K: Eq, V: PartialEq> PartialEq for SortedMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}

impl<K, V> Deref for SortedMap<K, V> {
    type Target = IndexMap<K, V, FxBuildHasher>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Ord + Hash, V> Extend<(K, V)> for SortedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        pairs.into_iter().for_each(|(key, value)| self.insert(key, value));
    }
}

impl<K: Ord + Hash, V> SortedMap<K, V> {
    pub(crate) fn insert(&mut self, key: K, value: V) {
        self.0.insert_sorted(key, value);
    }

    pub(crate) fn get_or_insert_with(&mut self, key: K, value: impl FnOnce() -> V) -> &mut V {
        let index = self.0.get_index_of(&key).unwrap_or_else(|| self.0.insert_sorted(key, value()).0);
        &mut self.0[index]
    }

    pub(crate) fn remove(&mut self, key: &K) -> Option<V> {
        self.0.shift_remove(key)
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&K, &mut V) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.0.get_mut(key)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.values_mut()
    }
}
