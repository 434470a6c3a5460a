//! The dates and numbers in an address, and plain words for a wrong one.

use rules::day::Day;
use rules::party::{Difficulty, PartySize};
use std::num::IntErrorKind;

/// The most entries, or days, in one answer.
const LONGEST_LIST: u32 = 100;

/// In characters.
const LONGEST_QUOTE: usize = 40;

#[derive(Debug, thiserror::Error)]
#[error("The {what} in this address is {given}. It must be {wanted}.")]
pub struct Mistake {
    what: &'static str,
    given: String,
    wanted: String,
}

fn mistake(what: &'static str, text: &str, wanted: impl Into<String>) -> Mistake {
    let given = match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None if text.is_empty() => "missing".into(),
        None => format!("\"{text}\""),
    };
    Mistake {
        what,
        given,
        wanted: wanted.into(),
    }
}

pub fn date(text: &str) -> Result<Day, Mistake> {
    const WANTED: &str = "a real day, written as year-month-day, such as 2026-12-25";
    (text.to_owned().try_into()).map_err(|_| mistake("date", text, WANTED))
}

pub fn difficulty(text: &str) -> Result<Difficulty, Mistake> {
    (Difficulty::ALL.into_iter().find(|it| it.name() == text))
        .ok_or_else(|| mistake("difficulty", text, "relaxed, normal or hard"))
}

pub fn party(text: &str) -> Result<PartySize, Mistake> {
    (text.parse::<u8>().ok().and_then(|it| it.try_into().ok()))
        .ok_or_else(|| mistake("number of heroes", text, "1, 2, 3 or 4"))
}

pub fn limit(text: &str) -> Result<u32, Mistake> {
    let wanted = format!("a whole number from 1 to {LONGEST_LIST}");
    (text.parse().ok())
        .filter(|length| (1..=LONGEST_LIST).contains(length))
        .ok_or_else(|| mistake("limit", text, wanted))
}

/// One that is too large to hold is past the end of any board.
pub fn offset(text: &str) -> Result<u32, Mistake> {
    match text.parse::<u32>() {
        Ok(offset) => Ok(offset),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u32::MAX),
        Err(_) => Err(mistake("offset", text, "a whole number, 0 or more")),
    }
}
