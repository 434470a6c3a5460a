//! Finding the games in a folder, and what their legends do not say.

use super::legend::{Legend, Tile};
use anyhow::Context;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// In tiles.
    pub jump_height: f32,
    /// In tiles per second.
    pub speed: f32,
    /// Whether a hero that leaves by one side comes in by the other.
    pub wraps: bool,
}

/// A jump 4 tiles high and 8 across. A game that is not known gets it too.
const MARIO: Habits = Habits {
    jump_height: 4.4,
    speed: 10.0,
    wraps: false,
};

/// A jump 3 tiles high and 5 across.
const WALKER: Habits = Habits {
    jump_height: 3.4,
    speed: 6.5,
    wraps: false,
};

struct Known {
    /// The letters of its folder's name.
    name: &'static str,
    habits: Habits,
    /// These go before its legend file, and do without one.
    tiles: &'static [(&'static str, Tile)],
}

const KNOWN: [Known; 3] = [
    Known {
        name: "supermariobros",
        habits: MARIO,
        tiles: &[
            ("-E", Tile::Empty),
            ("XS?Q<>[]Bb", Tile::Solid),
            ("o", Tile::Coin),
        ],
    },
    Known {
        name: "kidicarus",
        habits: Habits {
            wraps: true,
            ..WALKER
        },
        tiles: &[
            ("-", Tile::Empty),
            ("#", Tile::Solid),
            ("TM", Tile::Platform),
            ("H", Tile::Hazard),
            ("D", Tile::Door),
        ],
    },
    Known {
        name: "megaman",
        habits: WALKER,
        tiles: &[("-", Tile::Empty), ("P", Tile::Start), ("D", Tile::Door)],
    },
];

pub struct Game {
    pub name: String,
    pub habits: Habits,
    pub legend: Legend,
    pub levels: Vec<PathBuf>,
}

fn entries(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect();
    let listed: std::io::Result<Vec<_>> = list();
    let mut entries = listed.with_context(|| folder.display().to_string())?;
    entries.sort();
    Ok(entries)
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|it| it == extension) && file.is_file()
}

/// The game in a folder, or else those in the folders inside it.
pub fn find(folder: &Path) -> anyhow::Result<Vec<Game>> {
    let folder = (folder.canonicalize()).with_context(|| folder.display().to_string())?;
    let own = match folder.parent() {
        Some(parent) if folder.ends_with(LEVELS) => parent,
        _ => &folder,
    };
    if let Some(game) = game_in(own)? {
        return Ok(vec![game]);
    }
    let mut games = Vec::new();
    for inner in entries(&folder)?.iter().filter(|it| it.is_dir()) {
        match game_in(inner) {
            Ok(Some(game)) => games.push(game),
            Ok(None) => eprintln!("{} has no legend, and is left out", inner.display()),
            Err(error) => eprintln!("{error:#}; that game is left out"),
        }
    }
    Ok(games)
}

/// In the whole corpus, a game's levels are in this folder, beside its legend.
const LEVELS: &str = "Processed";

fn game_in(folder: &Path) -> anyhow::Result<Option<Game>> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let letters = name
        .to_lowercase()
        .replace(|it: char| !it.is_alphabetic(), "");
    let known = KNOWN.iter().find(|it| letters.starts_with(it.name));
    let mut files = entries(folder)?;
    if folder.join(LEVELS).is_dir() {
        files.extend(entries(&folder.join(LEVELS))?);
    }
    let legends = files.iter().filter(|it| has_extension(it, "json"));
    let legend = legends.filter_map(|it| Legend::read(it).transpose()).next();
    let Some(mut legend) = legend.transpose()?.or(known.map(|_| Legend::default())) else {
        return Ok(None);
    };
    legend.add(known.map_or(&[], |it| it.tiles));
    // One that cannot be read stays, and is reported in its turn.
    files.retain(|file| {
        has_extension(file, "txt") && fs::read_to_string(file).map_or(true, |it| legend.fits(&it))
    });
    Ok(Some(Game {
        name: name.into(),
        habits: known.map_or(MARIO, |it| it.habits),
        legend,
        levels: files,
    }))
}
