//! Portable random streams, one for each purpose.

use crate::clock::{SystemTime, UNIX_EPOCH};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A generator that gives the same numbers on every machine.
pub type Stream = rand_pcg::Pcg32;

/// The number from which all chance in a run follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// One from the clock. It has six digits at most, so it is easy to pass on and is no day's.
    pub fn fresh() -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        Self((now.unwrap_or_default().as_millis() % 1_000_000) as u64)
    }

    /// The seed so many further on. After the greatest comes zero.
    #[must_use]
    pub fn plus(self, steps: u64) -> Self {
        Self(self.0.wrapping_add(steps))
    }

    /// The stream for one purpose. Drawing from it never disturbs another label's.
    pub fn stream(self, label: &str) -> Stream {
        Stream::seed_from_u64(xxh3_64_with_seed(label.as_bytes(), self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngCore;

    #[test]
    fn a_stream_depends_on_its_seed_and_its_label() {
        let first = |seed, label| Seed(seed).stream(label).next_u64();
        assert_eq!(first(1, "a"), first(1, "a"));
        assert_ne!(first(1, "a"), first(2, "a"));
        assert_ne!(first(1, "a"), first(1, "b"));
    }
}
