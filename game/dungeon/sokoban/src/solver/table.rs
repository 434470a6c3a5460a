//! The positions seen so far, numbered in the order they came, each with a note.

use super::bits::Bits;
use super::maze::Position;
use std::ops::{Index, IndexMut};

pub type Id = u32;

#[derive(Clone, Copy)]
struct Entry<const N: usize, T> {
    blocks: Bits<N>,
    player: u16,
    note: T,
}

pub struct Table<const N: usize, T> {
    /// Open addressing. A slot holds a hash above an id plus one, so that growing and most misses
    /// never touch an entry.
    slots: Vec<u64>,
    /// In pages, so that growing never needs twice the memory.
    pages: Vec<Vec<Entry<N, T>>>,
    len: usize,
}

impl<const N: usize, T> Table<N, T> {
    const PAGE: usize = (1 << 16) / N.next_power_of_two();

    pub fn new() -> Self {
        Self {
            slots: vec![0; 256],
            pages: Vec::new(),
            len: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The most that it holds now or while it next grows.
    pub fn bytes(&self) -> usize {
        if self.len >= 1 << 30 {
            return usize::MAX / 2;
        }
        let copies = if self.len * 2 + 2 >= self.slots.len() {
            3
        } else {
            1
        };
        (self.len + Self::PAGE) * size_of::<Entry<N, T>>() + copies * size_of_val(&self.slots[..])
    }

    fn hash(position: &Position<N>) -> u64 {
        u64::from(position.blocks.hash(position.player.into())) << 32
    }

    fn home(&self, hash: u64) -> usize {
        (hash >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// Reads where a position would be. Doing so for several at once overlaps the waits for memory.
    pub fn warm(&self, position: &Position<N>) -> u64 {
        self.slots[self.home(Self::hash(position))]
    }

    pub fn find(&self, position: &Position<N>) -> Option<Id> {
        let hash = Self::hash(position);
        let mut index = self.home(hash);
        loop {
            let slot = self.slots[index];
            let id = (slot as Id).checked_sub(1)?;
            if (slot ^ hash) >> 32 == 0 && self.position(id) == *position {
                return Some(id);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// The position must be new.
    pub fn add(&mut self, position: &Position<N>, note: T) -> Id {
        if self.len * 2 >= self.slots.len() {
            let doubled = vec![0; self.slots.len() * 2];
            let old = std::mem::replace(&mut self.slots, doubled);
            old.into_iter()
                .filter(|&slot| slot != 0)
                .for_each(|slot| self.place(slot));
        }
        if self.len.is_multiple_of(Self::PAGE) {
            // The first page grows as it fills, since most searches are small.
            self.pages
                .push(Vec::with_capacity(self.len.min(Self::PAGE)));
        }
        let Position { blocks, player } = *position;
        self.pages[self.len / Self::PAGE].push(Entry {
            blocks,
            player,
            note,
        });
        self.len += 1;
        self.place(Self::hash(position) | self.len as u64);
        self.len as Id - 1
    }

    fn place(&mut self, slot: u64) {
        let mut index = self.home(slot);
        while self.slots[index] != 0 {
            index = (index + 1) & (self.slots.len() - 1);
        }
        self.slots[index] = slot;
    }

    fn entry(&self, id: Id) -> &Entry<N, T> {
        &self.pages[id as usize / Self::PAGE][id as usize % Self::PAGE]
    }

    pub fn position(&self, id: Id) -> Position<N> {
        let &Entry { blocks, player, .. } = self.entry(id);
        Position { blocks, player }
    }
}

impl<const N: usize, T> Index<Id> for Table<N, T> {
    type Output = T;
    fn index(&self, id: Id) -> &T {
        &self.entry(id).note
    }
}

impl<const N: usize, T> IndexMut<Id> for Table<N, T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.pages[id as usize / Self::PAGE][id as usize % Self::PAGE].note
    }
}
