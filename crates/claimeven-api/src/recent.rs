//! The results that were asked for last. They are a cache: dropping one only costs time.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

/// Up to `MOST` values by their keys. The latest comes last.
pub struct Recent<K, V, const MOST: usize>(Mutex<VecDeque<(K, V)>>);

impl<K, V, const MOST: usize> Default for Recent<K, V, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone, const MOST: usize> Recent<K, V, MOST> {
    pub fn get(&self, key: &K) -> Option<V> {
        let entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.iter().find(|(own, _)| own == key).map(|(_, value)| value.clone())
    }

    pub fn put(&self, key: K, value: V) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|(own, _)| *own != key);
        if entries.len() == MOST {
            entries.pop_front();
        }
        entries.push_back((key, value));
    }
}
