//! Which dungeon the designer has asked for.

use chrono::{NaiveDate, TimeDelta};
use rules::seed::Seed;
use std::fmt;
use std::str::FromStr;
use std::time::SystemTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Date(NaiveDate),
    Seed(Seed),
}

impl Choice {
    pub fn today() -> Self {
        Self::Date(rules::day::at(SystemTime::now()))
    }

    pub fn seed(self) -> Seed {
        match self {
            Self::Date(date) => rules::day::seed_of(date),
            Self::Seed(seed) => seed,
        }
    }

    /// So many days or seeds on. It stops at the ends of what can be typed.
    #[must_use]
    pub fn step(self, by: i64) -> Self {
        match self {
            Self::Date(date) => (date.checked_add_signed(TimeDelta::days(by)))
                .and_then(|date| date.to_string().parse().ok())
                .unwrap_or(self),
            Self::Seed(Seed(seed)) => Self::Seed(Seed(seed.saturating_add_signed(by))),
        }
    }
}

impl FromStr for Choice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
        let parts: Vec<_> = text.split('-').collect();
        match parts[..] {
            [seed] if is_number(&seed) => (seed.parse().map(|seed| Self::Seed(Seed(seed))))
                .map_err(|_| format!("A seed is at most {}.", u64::MAX)),
            [year, month, day] if year.len() == 4 && parts.iter().all(is_number) => {
                let number = |part: &str| part.parse().unwrap_or(0u32);
                let on = |day| NaiveDate::from_ymd_opt(number(year) as i32, number(month), day);
                on(number(day)).map(Self::Date).ok_or_else(|| {
                    match (28..=31).rfind(|&day| on(day).is_some()) {
                        Some(last) => format!("There is no {text}: that month has {last} days."),
                        None => format!("There is no {text}: the month, 1 to 12, comes second."),
                    }
                })
            }
            _ => Err("Type a date such as 2027-01-31, or a seed such as 42.".into()),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Date(date) => date.fmt(f),
            Self::Seed(seed) => seed.0.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_steps_by_days_and_a_seed_by_ones() {
        let after = |text: &str, by| text.parse::<Choice>().unwrap().step(by).to_string();
        assert_eq!(after(" 2028-2-28 ", 1), "2028-02-29");
        assert_eq!(after("2027-01-01", -1), "2026-12-31");
        assert_eq!(after("9999-12-31", 1), "9999-12-31");
        assert_eq!(after("20270131", 1), "20270132");
        assert_eq!(after("0", -1), "0");
    }

    #[test]
    fn what_is_neither_says_why() {
        for (text, why) in [
            ("2027-02-29", "has 28 days"),
            ("2027-31-01", "comes second"),
            ("99999999999999999999", "at most"),
            ("31-01-2027", "such as"),
            ("-1", "such as"),
            ("", "such as"),
        ] {
            assert!(text.parse::<Choice>().unwrap_err().contains(why), "{text}");
        }
    }
}
