//! Multiplying scores.

use serde::{Deserialize, Serialize};
use std::fmt;

/// No score goes higher. JSON's numbers hold it exactly.
pub const MOST_POINTS: u64 = 999_999_999_999_999;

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
