//! Days, which change at 00:00 UTC everywhere, and their seeds.

use crate::clock::{SystemTime, UNIX_EPOCH};
use crate::seed::Seed;
use chrono::{DateTime, Datelike, Months, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use std::fmt;

pub fn at(moment: SystemTime) -> NaiveDate {
    let since = moment.duration_since(UNIX_EPOCH).unwrap_or_default();
    (DateTime::<Utc>::UNIX_EPOCH + since).date_naive()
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

/// A smaller seed is only a number, even if its digits could be read as a date.
const FIRST_YEAR: i32 = 2020;

/// A day that has a daily game. It is written as 2026-12-25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Day(NaiveDate);

impl Day {
    pub fn today() -> Self {
        Self(at(SystemTime::now()))
    }

    fn new(date: NaiveDate) -> Option<Self> {
        (date.year() >= FIRST_YEAR).then_some(Self(date))
    }

    pub fn of_seed(Seed(digits): Seed) -> Option<Self> {
        let digits = u32::try_from(digits).ok()?;
        let (year, month, day) = (digits / 10_000, digits / 100 % 100, digits % 100);
        Self::new(NaiveDate::from_ymd_opt(year as i32, month, day)?)
    }

    pub fn seed(self) -> Seed {
        seed_of(self.0)
    }

    pub fn previous(self) -> Option<Self> {
        Self::new(self.0.pred_opt()?)
    }

    pub fn next(self) -> Option<Self> {
        Self::new(self.0.succ_opt()?)
    }

    /// Its number in its month, from 1.
    pub fn number(self) -> u32 {
        self.0.day()
    }

    /// The day of its month that has this number.
    pub fn numbered(self, number: u32) -> Option<Self> {
        self.0.with_day(number).map(Self)
    }

    pub fn month_before(self) -> Option<Self> {
        Self::new(self.0.checked_sub_months(Months::new(1))?)
    }

    pub fn month_after(self) -> Option<Self> {
        Self::new(self.0.checked_add_months(Months::new(1))?)
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> u32 {
        self.0.weekday().num_days_from_monday()
    }

    /// Such as "Friday 25 December 2026".
    pub fn in_full(self) -> String {
        self.0.format("%A %-d %B %Y").to_string()
    }

    /// Such as "25 Dec".
    pub fn in_short(self) -> String {
        self.0.format("%-d %b").to_string()
    }

    /// Such as "December 2026".
    pub fn month(self) -> String {
        self.0.format("%B %Y").to_string()
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = chrono::ParseError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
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
