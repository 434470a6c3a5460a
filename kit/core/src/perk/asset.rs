//! A `.perk` file: what a designer sets about a perk.

mod rewording;

use super::Factor;
use crate::files::{read_limited, without_bom, write_atomically};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const PERK_VERSION: u32 = 1;
pub const MAX_ASSET_BYTES: u64 = 1 << 20;
/// No number is larger, so that a script can multiply one by any count of tiles or words.
pub(super) const LARGEST_NUMBER: f64 = 10_000.0;

/// In characters.
pub(super) const LONGEST_NAME: usize = 20;
/// Once it is filled in.
pub(super) const LONGEST_DESCRIPTION: usize = 140;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    Rare,
}

impl Rarity {
    pub const ALL: [Self; 3] = [Self::Common, Self::Uncommon, Self::Rare];
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asset {
    pub version: u32,
    /// The name of a file in a mode's `perks/src`, without its folder or `.rs`.
    pub script: String,
    pub name: String,
    /// A picture's path within the project.
    pub icon: String,
    pub rarity: Rarity,
    /// With each number's name, and `letters` if the script has those, in braces.
    pub description: String,
    #[serde(default)]
    pub numbers: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub letters: String,
}

#[derive(Debug, thiserror::Error)]
pub enum AssetError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is damaged or not a perk ({0})")]
    Damaged(#[from] Box<ron::error::SpannedError>),
    #[error("it is not UTF-8 text; save it as that")]
    NotUnicode,
    #[error("the file cannot take that change with its comments kept; make it in a text editor")]
    NotEditable,
    #[error("it has format version {0}, and this Keepsake reads version {PERK_VERSION}")]
    UnknownVersion(u32),
    #[error("there is no script called {0:?} in any mode's perks folder")]
    UnknownScript(String),
    #[error("two modes have a script called {0:?}; rename one")]
    TwoScripts(String),
    #[error("its name must have 1 to {LONGEST_NAME} characters")]
    BadName,
    #[error("its description must have 1 to {LONGEST_DESCRIPTION} characters")]
    BadLength,
    #[error("its script needs a number called {0}")]
    MissingNumber(&'static str),
    #[error("its script has no use for {0}; remove it")]
    Unused(String),
    #[error("{0} must be from 0 to {most}", most = LARGEST_NUMBER)]
    OutOfRange(&'static str),
    #[error("{0} must be a whole number")]
    NotWhole(&'static str),
    #[error("its letters must be 1 to 26 of A to Z")]
    BadLetters,
    #[error("its description must show {{{0}}}")]
    Unshown(&'static str),
    #[error("its description has braces around something other than one of its numbers")]
    UnknownPlaceholder,
    #[error(
        "its description has a digit, which would not follow the numbers; put a number's name in braces"
    )]
    Digit,
}

impl Asset {
    pub(super) const LETTERS: &str = "letters";

    /// What the editor makes a new one from.
    pub fn blank() -> Self {
        Self {
            version: PERK_VERSION,
            ..Self::default()
        }
    }

    pub fn read(file: &Path) -> Result<Self, AssetError> {
        Self::parse(&read_limited(file, MAX_ASSET_BYTES)?)
    }

    /// In a file that holds a perk already, it changes only the values that differ.
    pub fn write(&self, file: &Path) -> Result<(), AssetError> {
        let bytes = read_limited(file, MAX_ASSET_BYTES).unwrap_or_default();
        let text = match Self::parse(&bytes) {
            Ok(old) if old == *self => return Ok(()),
            Ok(old) => {
                let (mark, text) = bytes.split_at(bytes.len() - without_bom(&bytes).len());
                let reworded = (str::from_utf8(text).ok())
                    .and_then(|text| rewording::reworded(text, &old, self))
                    .filter(|text| Self::parse(text.as_bytes()).is_ok_and(|new| new == *self));
                match reworded {
                    Some(text) => String::from_utf8_lossy(mark).into_owned() + &text,
                    None => return Err(AssetError::NotEditable),
                }
            }
            Err(_) => self.to_text().map_err(std::io::Error::other)?,
        };
        if text.len() as u64 > MAX_ASSET_BYTES {
            return Err(AssetError::BadLength);
        }
        Ok(write_atomically(file, text.as_bytes())?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, AssetError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
        if has_errors {
            return Err(AssetError::NotUnicode);
        }
        let bytes = text.as_bytes();
        match ron::de::from_bytes::<Header>(bytes)
            .map_err(Box::new)?
            .version
        {
            PERK_VERSION => Ok(ron::de::from_bytes(bytes).map_err(Box::new)?),
            other => Err(AssetError::UnknownVersion(other)),
        }
    }

    pub fn to_text(&self) -> Result<String, ron::Error> {
        Ok(ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n"))? + "\n")
    }

    pub(super) fn plays_like(&self, other: &Self) -> bool {
        (&self.script, self.rarity, &self.numbers, &self.letters)
            == (&other.script, other.rarity, &other.numbers, &other.letters)
    }

    /// The names of the numbers that the description shows.
    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        let opened = self.description.split('{').skip(1);
        let names = opened.filter_map(|rest| Some(rest.split_once('}')?.0));
        names.filter(|&name| !name.is_empty() && name != Self::LETTERS)
    }

    /// The description with its numbers filled in.
    pub fn described(&self) -> String {
        let letters = self.letters.chars().take(LONGEST_DESCRIPTION);
        let letters = letters.collect::<String>().to_uppercase();
        let mut parts = self.description.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |text, part| {
            let filled = part.split_once('}').and_then(|(name, rest)| {
                let value = match name {
                    Self::LETTERS => letters.clone(),
                    _ => Factor::of(*self.numbers.get(name)?).to_string(),
                };
                Some(value + rest)
            });
            text + &filled.unwrap_or_else(|| format!("{{{part}"))
        })
    }
}
