//! The three versions of anything.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Theirs => "theirs",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Three<T> {
    /// What both sides began with.
    pub base: T,
    pub ours: T,
    pub theirs: T,
}

impl<T> Index<Side> for Three<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }
}

impl<T> IndexMut<Side> for Three<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Ours => &mut self.ours,
            Side::Theirs => &mut self.theirs,
        }
    }
}

impl<T> Three<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Three<U> {
        Three {
            base: change(self.base),
            ours: change(self.ours),
            theirs: change(self.theirs),
        }
    }

    pub fn try_map<U, E>(self, mut change: impl FnMut(T) -> Result<U, E>) -> Result<Three<U>, E> {
        Ok(Three {
            ours: change(self.ours)?,
            theirs: change(self.theirs)?,
            base: change(self.base)?,
        })
    }

    pub fn zip<U>(self, other: Three<U>) -> Three<(T, U)> {
        Three {
            base: (self.base, other.base),
            ours: (self.ours, other.ours),
            theirs: (self.theirs, other.theirs),
        }
    }

    pub fn as_ref(&self) -> Three<&T> {
        Three {
            base: &self.base,
            ours: &self.ours,
            theirs: &self.theirs,
        }
    }

    pub fn as_mut(&mut self) -> Three<&mut T> {
        Three {
            base: &mut self.base,
            ours: &mut self.ours,
            theirs: &mut self.theirs,
        }
    }

    /// Ours comes first, and the base last.
    pub fn all(self) -> [T; 3] {
        [self.ours, self.theirs, self.base]
    }

    /// The side to take, or `None` if each has changed it in its own way.
    pub fn plain_winner(&self) -> Option<Side>
    where
        T: PartialEq,
    {
        if self.theirs == self.base || self.theirs == self.ours {
            return Some(Side::Ours);
        }
        (self.ours == self.base).then_some(Side::Theirs)
    }
}

impl<T: Copy + Eq + Hash> Three<Vec<T>> {
    /// All that either side has, in ours's order unless only theirs has changed that.
    pub fn in_order(&self) -> Vec<T> {
        let set = |list: &[T]| HashSet::<T>::from_iter(list.iter().copied());
        let keeps_order = |side: Side| {
            let (own, base) = (set(&self[side]), set(&self.base));
            let kept = self.base.iter().filter(|it| own.contains(it));
            kept.eq(self[side].iter().filter(|it| base.contains(it)))
        };
        let lead = match keeps_order(Side::Ours) && !keeps_order(Side::Theirs) {
            true => Side::Theirs,
            false => Side::Ours,
        };
        // What only the other side has goes before whatever follows it there.
        let (led, mut before, mut waiting) = (set(&self[lead]), HashMap::new(), Vec::new());
        for &item in &self[lead.other()] {
            match led.contains(&item) {
                true => before
                    .entry(item)
                    .or_insert_with(Vec::new)
                    .append(&mut waiting),
                false => waiting.push(item),
            }
        }
        let with_others = |&item: &T| before.remove(&item).into_iter().flatten().chain([item]);
        self[lead]
            .iter()
            .flat_map(with_others)
            .chain(waiting)
            .collect()
    }
}
