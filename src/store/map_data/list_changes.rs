//! What has changed in a list, in a form that still applies once the list's file has been edited.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct ListChanges<T> {
    /// The key of each item that is gone, or has changed.
    removed: Vec<u64>,
    /// Each item that is new or has changed, with its index, in order.
    pub added: Vec<(usize, T)>,
}

impl<T> Default for ListChanges<T> {
    fn default() -> Self {
        Self {
            removed: Vec::new(),
            added: Vec::new(),
        }
    }
}

/// A key for an item that has no id.
pub(super) fn key_of_value(item: &impl Serialize) -> u64 {
    xxh3_64(&serde_json::to_vec(item).unwrap_or_default())
}

impl<T: Clone + Serialize> ListChanges<T> {
    /// `key_of` names an item from one version of its file to the next.
    pub fn between(before: &[T], now: &[T], key_of: impl Fn(&T) -> u64) -> Self {
        let mut places: FxHashMap<u64, VecDeque<usize>> = FxHashMap::default();
        for (index, item) in before.iter().enumerate() {
            places
                .entry(key_of_value(item))
                .or_default()
                .push_back(index);
        }
        let mut changes = Self::default();
        // All before this has been kept or removed.
        let mut next = 0;
        for (index, item) in now.iter().enumerate() {
            let equals = places.entry(key_of_value(item)).or_default();
            let found = std::iter::from_fn(|| equals.pop_front()).find(|&place| place >= next);
            if let Some(place) = found {
                changes
                    .removed
                    .extend(before[next..place].iter().map(&key_of));
                next = place + 1;
            } else {
                changes.added.push((index, item.clone()));
            }
        }
        changes.removed.extend(before[next..].iter().map(&key_of));
        changes
    }

    pub fn applied_to(&self, items: Vec<T>, key_of: impl Fn(&T) -> u64) -> Vec<T> {
        let mut to_remove: FxHashMap<u64, usize> = FxHashMap::default();
        for &key in &self.removed {
            *to_remove.entry(key).or_default() += 1;
        }
        let mut kept = items.into_iter().filter(|item| {
            let count = to_remove.entry(key_of(item)).or_default();
            let is_removed = *count > 0;
            *count = count.saturating_sub(1);
            !is_removed
        });
        let mut changed = Vec::new();
        for (index, item) in &self.added {
            changed.extend(kept.by_ref().take(index.saturating_sub(changed.len())));
            changed.push(item.clone());
        }
        changed.extend(kept);
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn any_edit_of_a_list_comes_back() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let before: Vec<i32> = (0..random.int(0..8)).collect();
            let now: Vec<i32> = (0..random.int(0..8)).map(|_| random.int(0..10)).collect();
            let changes = ListChanges::between(&before, &now, key_of_value);
            assert_eq!(changes.applied_to(before, key_of_value), now);
        }
    }
}
