//! What each of a game's characters stands for.

use anyhow::Context;
use serde_json::Value;
use std::collections::HashMap;
use std::path::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Empty,
    Solid,
    Hazard,
    /// It is solid only from above. The track of one that moves is such a platform all along.
    Platform,
    Ladder,
    Coin,
    Door,
    Start,
    /// It is off every screen.
    Outside,
}

impl Tile {
    fn of(tags: &[&str]) -> Self {
        let has = |words: &[&str]| words.iter().any(|word| tags.contains(word));
        let is_solid = has(&["solid"]);
        match () {
            () if has(&["null"]) => Self::Outside,
            () if has(&["enemy"]) => Self::Empty,
            () if has(&["spawn", "player"]) => Self::Start,
            () if has(&["door"]) => Self::Door,
            () if has(&["climbable", "ladder"]) => Self::Ladder,
            () if has(&["platform"]) || is_solid && has(&["moving", "passable"]) => Self::Platform,
            // Only a cannon's shots hurt.
            () if has(&["hazard", "damaging"]) && !has(&["cannon"]) => Self::Hazard,
            () if is_solid => Self::Solid,
            () if has(&["coin", "collectable", "pickupable"]) => Self::Coin,
            () => Self::Empty,
        }
    }
}

/// A character that it lacks is empty, as the corpus's marks for enemies and paths are.
#[derive(Clone, Debug, Default)]
pub struct Legend(HashMap<char, Tile>);

impl Legend {
    /// `None` if the file is JSON, but no legend.
    pub fn read(file: &Path) -> anyhow::Result<Option<Self>> {
        let parse = || anyhow::Ok(serde_json::from_slice::<Value>(&std::fs::read(file)?)?);
        let json = parse().with_context(|| file.display().to_string())?;
        Ok(json["tiles"].as_object().map(|tiles| {
            let entries = tiles.iter().filter_map(|(key, tags)| {
                let tags: Vec<_> = tags.as_array()?.iter().filter_map(Value::as_str).collect();
                Some((key.chars().next()?, Tile::of(&tags)))
            });
            Self(entries.collect())
        }))
    }

    pub fn add(&mut self, entries: &[(&str, Tile)]) {
        for &(characters, tile) in entries {
            self.0.extend(characters.chars().map(|it| (it, tile)));
        }
    }

    pub fn tile(&self, character: char) -> Tile {
        self.0.get(&character).copied().unwrap_or_default()
    }

    /// Whether a text is a level in it, and not a note beside the levels.
    pub fn fits(&self, text: &str) -> bool {
        let characters = || text.chars().filter(|it| !it.is_control());
        let known = characters().filter(|it| self.0.contains_key(it)).count();
        known * 4 > characters().count() * 3
    }
}
