//! Lists as a designer types them into one field of the Inspector.

use super::{Letter, Table};

/// Of rounds, or of lengths of words.
const MOST_NUMBERS: usize = 99;

fn items(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|sign: char| sign.is_whitespace() || sign == ',')).filter(|item| !item.is_empty())
}

fn number(item: &str) -> Result<u64, String> {
    (item.parse::<u32>().map(u64::from))
        .map_err(|_| format!("{item:?} is not a whole number from 0 to {}", u32::MAX))
}

/// Such as `3 5 7`.
pub fn numbers(text: &str) -> Result<Vec<u64>, String> {
    match items(text).nth(MOST_NUMBERS) {
        Some(_) => Err(format!("it has more than {MOST_NUMBERS} numbers")),
        None => items(text).map(number).collect(),
    }
}

/// The same, with at least one.
pub fn targets(text: &str) -> Result<Vec<u64>, String> {
    Some(numbers(text)?)
        .filter(|targets| !targets.is_empty())
        .ok_or_else(|| "it needs a number for at least one round".into())
}

/// Such as `aeiou=1 qz=10`, with every letter once.
pub fn letter_points(text: &str) -> Result<[u64; 26], String> {
    let mut points = [None; 26];
    for item in items(text) {
        let unreadable = || format!("{item:?} is not letters and their points, such as qz=10");
        let (letters, worth) = item.split_once('=').ok_or_else(unreadable)?;
        for sign in letters.chars() {
            let letter = Letter::of(sign).ok_or_else(unreadable)?;
            if points[letter.index()].replace(number(worth)?).is_some() {
                return Err(format!("it has {letter} twice"));
            }
        }
    }
    match Letter::all().find(|letter| points[letter.index()].is_none()) {
        Some(letter) => Err(format!("it lacks {letter}")),
        None => Ok(points.map(Option::unwrap_or_default)),
    }
}

/// Such as `zs kc`.
pub fn pairs(text: &str) -> Result<Vec<(Letter, Letter)>, String> {
    let pair = |item: &str| match item.chars().map(Letter::of).collect::<Vec<_>>()[..] {
        [Some(first), Some(second)] => Ok((first, second)),
        _ => Err(format!("{item:?} is not a pair of letters, such as zs")),
    };
    items(text).map(pair).collect()
}

/// Letters, and a question mark for each wild tile.
pub fn tiles(text: &str) -> Result<String, String> {
    let tiles: String = items(text).collect();
    if let Some(sign) = (tiles.chars()).find(|&sign| sign != '?' && Letter::of(sign).is_none()) {
        return Err(format!("{sign:?} is neither a letter nor a question mark"));
    }
    match tiles.len() {
        ..=Table::MOST_TILES => Ok(tiles),
        count => Err(format!(
            "it has {count} tiles, and can have {}",
            Table::MOST_TILES
        )),
    }
}

/// The same, with enough to play with.
pub fn bag(text: &str) -> Result<String, String> {
    let tiles = tiles(text)?;
    let (fewest, most) = (Table::FEWEST_TILES, Table::MOST_TILES);
    match tiles.len() {
        count if (fewest..=most).contains(&count) => Ok(tiles),
        count => Err(format!(
            "it has {count} tiles, and needs {fewest} to {most}"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const POINTS: &str = "aeilnorstu=1 dg=2 bcmp=3 fhvwy=4 k=5 jx=8 QZ=10";

    #[test]
    fn lists_may_have_spaces_or_commas() {
        assert_eq!(targets(" 40, 60  80,").unwrap(), [40, 60, 80]);
        assert!(numbers("").unwrap().is_empty());
        let points = letter_points(POINTS).unwrap();
        assert_eq!([points[0], points[1], points[25]], [1, 3, 10]);
        assert_eq!(pairs("zs, KC").unwrap()[1].0.char(), 'k');
        assert_eq!(bag(&"ab? ".repeat(11)).unwrap().len(), 33);
    }

    #[test]
    fn a_slip_is_named() {
        for (problem, named) in [
            (targets("40 6o").err(), "\"6o\""),
            (targets("40 -1").err(), "\"-1\""),
            (targets(" ").err(), "at least one"),
            (numbers(&"1 ".repeat(100)).err(), "more than 99"),
            (letter_points(&POINTS.replace('k', "")).err(), "lacks K"),
            (letter_points(&POINTS.replace('k', "ka")).err(), "A twice"),
            (letter_points("a:1").err(), "\"a:1\""),
            (pairs("zs é").err(), "\"é\""),
            (bag("abc").err(), "3 tiles"),
            (bag("ab3").err(), "'3'"),
        ] {
            assert!(problem.is_some_and(|it| it.contains(named)), "{named}");
        }
    }
}
