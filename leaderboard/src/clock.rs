//! Which day it is, and which days have closed.

use rules::day::{self, Day};
use std::time::{Duration, Instant, SystemTime};

/// How long after its day's end a run still counts.
const GRACE: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Copy)]
pub enum Clock {
    Real,
    Pretend { from: Moment, since: Instant },
}

impl Clock {
    pub fn starting_at(unix_seconds: Option<u32>) -> Self {
        unix_seconds.map_or(Self::Real, |seconds| Self::Pretend {
            from: Moment(Duration::from_secs(seconds.into())),
            since: Instant::now(),
        })
    }

    pub fn now(self) -> Moment {
        match self {
            Self::Real => Moment(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()),
            Self::Pretend { from, since } => from.after(since.elapsed()),
        }
    }
}

/// The time since 1970.
#[derive(Clone, Copy)]
pub struct Moment(Duration);

impl Moment {
    pub fn of_seconds(seconds: i64) -> Self {
        Self(Duration::from_secs(seconds.try_into().unwrap_or(0)))
    }

    pub fn seconds(self) -> i64 {
        self.0.as_secs() as i64
    }

    pub fn milliseconds(self) -> i64 {
        self.0.as_millis() as i64
    }

    pub fn after(self, wait: Duration) -> Self {
        Self(self.0 + wait)
    }

    /// `None` before the first day that has a dungeon.
    pub fn day(self) -> Option<Day> {
        Day::of_seed(day::seed_of(day::at(SystemTime::UNIX_EPOCH + self.0)))
    }

    pub fn has_begun(self, day: Day) -> bool {
        Some(day) <= self.day()
    }

    pub fn has_closed(self, day: Day) -> bool {
        Some(day) < Self(self.0.saturating_sub(GRACE)).day()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::seed::Seed;

    const NEW_YEAR: u64 = 1_798_761_600;

    fn at(seconds: u64) -> Moment {
        Moment(Duration::from_secs(seconds))
    }

    #[test]
    fn a_day_begins_at_midnight() {
        let day = Day::of_seed(Seed(20270101)).unwrap();
        assert!(!at(NEW_YEAR - 1).has_begun(day));
        assert!(at(NEW_YEAR).has_begun(day));
    }

    #[test]
    fn a_day_closes_an_hour_after_its_end() {
        let day = Day::of_seed(Seed(20261231)).unwrap();
        assert!(!at(NEW_YEAR + 3599).has_closed(day));
        assert!(at(NEW_YEAR + 3600).has_closed(day));
    }
}
