//! A theme is a folder of tile sets, with a prefab for its backdrop and music. What it lacks comes
//! from the mode's template.

mod change;
mod joining;
mod layout;
mod make;
mod plan;
mod telling;
mod template;
#[cfg(test)]
mod tests;
mod tiles;

pub use change::{Change, Look, Theme};
pub use joining::Joiner;
pub use layout::{Grid, Layout};
pub use make::{MUSIC_EXTENSIONS, NewTheme};
pub use plan::Plan;
pub use template::write_template;

use crate::palette::{Ground, Palette};
use rules::files;
use std::path::{Path, PathBuf};

const FOLDER: &str = "data/themes";
/// Within a theme's folder.
const SCENERY: &str = "scenery.rgs";

/// One of a theme's tile sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layer {
    Walls,
    Floor,
    Decoration,
}

impl Layer {
    const ALL: [Self; 3] = [Self::Walls, Self::Floor, Self::Decoration];

    fn stem(self) -> &'static str {
        match self {
            Self::Walls => "walls",
            Self::Floor => "floor",
            Self::Decoration => "decoration",
        }
    }

    fn tile_set(self, folder: &Path) -> PathBuf {
        folder.join(self.stem()).with_extension("tileset")
    }

    fn brush(self, folder: &Path) -> PathBuf {
        folder.join(self.stem()).with_extension("tile_map_brush")
    }
}

/// Whether its levels can have a theme.
pub fn suits(palette: &Palette) -> bool {
    matches!(palette.ground, Ground::Floor | Ground::Platforms)
}

/// The folder of each theme that the project has.
pub fn folders() -> Vec<PathBuf> {
    let mut folders = files::listing(FOLDER.as_ref());
    folders.retain(|it| files::is_file(&Layer::Walls.tile_set(it)));
    folders
}

/// `data/themes/ice_cave` gives "Ice cave".
pub fn title_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut letters = name.chars().map(|it| if it == '_' { ' ' } else { it });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The folder for a theme that is not there yet.
fn new_folder(name: &str) -> anyhow::Result<PathBuf> {
    let folder = Path::new(FOLDER).join(super::stem_of(name)?);
    anyhow::ensure!(
        !folders().contains(&folder),
        "{} already has that name. Pick another.",
        folder.display()
    );
    Ok(folder)
}
