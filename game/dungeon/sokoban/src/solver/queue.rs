//! Positions that wait their turn.

use super::table::Id;
use std::collections::BTreeMap;

/// Gives the lowest bound first; among equals, the one nearest its end; and then the newest.
#[derive(Default)]
pub struct Queue {
    buckets: BTreeMap<u64, Vec<Id>>,
    capacity: usize,
}

impl Queue {
    pub fn push(&mut self, bound: u32, remaining: u16, id: Id) {
        let bucket = self
            .buckets
            .entry(u64::from(bound) << 16 | u64::from(remaining))
            .or_default();
        self.capacity -= bucket.capacity();
        bucket.push(id);
        self.capacity += bucket.capacity();
    }

    pub fn pop(&mut self) -> Option<Id> {
        let mut bucket = self.buckets.first_entry()?;
        let id = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            self.capacity -= bucket.remove().capacity();
        }
        id
    }

    pub fn lowest_bound(&self) -> Option<u32> {
        self.buckets
            .first_key_value()
            .map(|(key, _)| (key >> 16) as u32)
    }

    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<Id>() + self.buckets.len() * 64
    }
}
