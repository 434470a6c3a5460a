//! Days, which change at 00:00 UTC everywhere, and their seeds.

use crate::seed::Seed;
use chrono::{DateTime, Datelike, NaiveDate, Utc};
use std::time::SystemTime;

pub fn at(moment: SystemTime) -> NaiveDate {
    DateTime::<Utc>::from(moment).date_naive()
}

/// A date's seed is its digits: 2026-12-25 gives 20261225.
pub fn seed_of(date: NaiveDate) -> Seed {
    Seed(
        u64::from(date.year().unsigned_abs()) * 10_000 + u64::from(date.month() * 100 + date.day()),
    )
}

pub fn todays_seed() -> Seed {
    seed_of(at(SystemTime::now()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_day_changes_at_midnight_utc() {
        let seed = |seconds| seed_of(at(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))).0;
        assert_eq!(
            [1_798_761_599, 1_798_761_600].map(seed),
            [20261231, 20270101]
        );
    }
}
