//! Reading maps from Tiled and LDtk into one plain form, with no engine.

mod files;
mod ldtk;
mod map;
mod sheet;
mod tiled;

pub use files::{MAX_MAP_BYTES, MAX_PIXELS, Problem};
pub use map::*;
pub use sheet::{Cut, Overfull, Sheet};

use files::Files;
use std::path::{Path, PathBuf};

pub const EXTENSIONS: [&str; 4] = ["tmx", "tmj", "json", "ldtk"];

/// A Tiled map, or an LDtk project.
#[derive(Debug)]
pub struct Source {
    pub maps: Vec<Map>,
    /// It and each file that it refers to, whether or not that could be read.
    pub files: Vec<PathBuf>,
    /// Those that its maps have had to do without.
    pub unread: Vec<Problem>,
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    (file.extension()).is_some_and(|it| it.eq_ignore_ascii_case(wanted))
}

/// Goes by its name.
pub fn is_source(file: &Path) -> bool {
    EXTENSIONS.iter().any(|it| has_extension(file, it))
}

pub fn read(file: &Path) -> Result<Source, Problem> {
    if !is_source(file) {
        let cause = "only a Tiled map (.tmx, .tmj or .json) or an LDtk project (.ldtk) is imported";
        return Err(Problem::new(file, cause));
    }
    let mut files = Files::default();
    let maps = match has_extension(file, "ldtk") {
        true => ldtk::read(file, &mut files)?,
        false => vec![tiled::read(file, &mut files)?],
    };
    Ok(Source {
        maps,
        unread: files.unread(),
        files: files.into_paths(),
    })
}
