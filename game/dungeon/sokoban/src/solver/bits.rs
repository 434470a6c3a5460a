//! A set of cells, one bit each, so that a whole board is worked on at once.

use std::ops::{BitAnd, BitOr, Sub};

/// Sets of up to this many words belong to mazes whose rows are shorter than a word.
pub const MOST_NARROW_WORDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// A cell off either end is in no set, so a maze needs no margin.
    pub fn has(&self, cell: usize) -> bool {
        self.0
            .get(cell / 64)
            .is_some_and(|word| word >> (cell % 64) & 1 != 0)
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn moved(mut self, from: usize, to: usize) -> Self {
        self.remove(from);
        self.insert(to);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    pub fn cells(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(cell)
        })
    }

    /// Adds `by`, which is not 0, to every cell.
    #[inline(always)]
    pub fn shifted(&self, by: isize) -> Self {
        if N <= MOST_NARROW_WORDS {
            self.shifted_by(0, by)
        } else {
            out_of_line(|| self.shifted_by(by.unsigned_abs() / 64, by))
        }
    }

    #[inline(always)]
    fn shifted_by(&self, words: usize, by: isize) -> Self {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let bits = by.unsigned_abs() % 64;
        Self(std::array::from_fn(|index| {
            if by > 0 {
                let from = index.wrapping_sub(words);
                word(from) << bits | word(from.wrapping_sub(1)) >> 1 >> (63 - bits)
            } else {
                word(index + words) >> bits | word(index + words + 1) << 1 << (63 - bits)
            }
        }))
    }

    /// Adds the cells of `free` that run on to the right of each of these, by letting a carry
    /// ripple through them.
    #[inline(always)]
    pub fn run_right(&self, free: &Self) -> Self {
        self.zip(free, |seeds, free| {
            (free.wrapping_add(seeds) ^ free) & free | seeds
        })
    }

    pub fn hash(&self, salt: u64) -> u32 {
        let mix = |hash: u64, word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        };
        (mix(self.0.iter().fold(0x2545_F491_4F6C_DD1D, mix), &salt) >> 32) as u32
    }

    #[inline(always)]
    fn zip(&self, other: &Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let joined = || {
            Self(std::array::from_fn(|index| {
                join(self.0[index], other.0[index])
            }))
        };
        if N <= MOST_NARROW_WORDS {
            joined()
        } else {
            out_of_line(joined)
        }
    }
}

/// Inlining the loops over a large set only slows the compiler.
#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut bits = Self::EMPTY;
        cells.into_iter().for_each(|cell| bits.insert(cell));
        bits
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        self.zip(&other, |a, b| a & b)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.zip(&other, |a, b| a | b)
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(&other, |a, b| a & !b)
    }
}
