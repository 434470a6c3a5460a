//! An asset's named numbers, as a script reads them.

use super::{Asset, AssetError, MOST_POINTS};
use crate::words::Letters;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A multiplier in thousandths, so that it rounds the same everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Factor(u32);

impl Factor {
    pub const ONE: Self = Self(1000);

    pub const fn of(factor: f64) -> Self {
        Self((factor * 1000.0 + 0.5) as u32)
    }

    /// Rounds down.
    pub fn apply(self, points: u64) -> u64 {
        (u128::from(points) * u128::from(self.0) / 1000).min(MOST_POINTS.into()) as u64
    }

    /// One, and this much more for each of `count`.
    #[must_use]
    pub fn for_each(self, count: u64) -> Self {
        Self(
            u32::try_from(count.saturating_mul(self.0.into()))
                .unwrap_or(u32::MAX)
                .saturating_add(1000),
        )
    }

    #[must_use]
    pub fn times(self, other: Self) -> Self {
        Self(u32::try_from(self.apply(other.0.into())).unwrap_or(u32::MAX))
    }
}

impl From<f64> for Factor {
    fn from(factor: f64) -> Self {
        Self::of(factor)
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> Self {
        Self::from(factor.0) / 1000.0
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// Hands out an asset's values, and notes which were asked for.
pub struct Numbers<'a> {
    pub(super) asset: &'a Asset,
    pub(super) used: Vec<&'static str>,
}

impl Numbers<'_> {
    /// No number is larger, so that a script can multiply one by any count of tiles or words.
    pub const LARGEST: f64 = 10_000.0;

    fn get(&mut self, name: &'static str) -> Result<f64, AssetError> {
        self.used.push(name);
        let number = *self
            .asset
            .numbers
            .get(name)
            .ok_or(AssetError::MissingNumber(name))?;
        if (0.0..=Self::LARGEST).contains(&number) {
            Ok(number)
        } else {
            Err(AssetError::OutOfRange(name))
        }
    }
}

/// What a script's field can be.
pub trait Value: Sized {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError>;
}

impl Value for Factor {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError> {
        numbers.get(name).map(Self::of)
    }
}

impl Value for u64 {
    fn read(numbers: &mut Numbers, name: &'static str) -> Result<Self, AssetError> {
        let number = numbers.get(name)?;
        (number.fract() == 0.0)
            .then_some(number as Self)
            .ok_or(AssetError::NotWhole(name))
    }
}

impl Value for Letters {
    fn read(numbers: &mut Numbers, _: &'static str) -> Result<Self, AssetError> {
        numbers.used.push(Asset::LETTERS);
        Self::parse(&numbers.asset.letters).ok_or(AssetError::BadLetters)
    }
}
