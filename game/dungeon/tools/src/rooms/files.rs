//! Where the dungeon's prefabs are, and what a room's scene says of itself.

use check::content::Content;
use dungeon::{Drawing, RoomCard, middle_of};
use fyrox::resource::model::ModelResource;
use rules::grid::Cell;
use sim::declared::copy_of;
use sim::parts::scenes_in;
use sim::space::Vec2;
use std::path::{Path, PathBuf};

/// Holds `styles`, `enemies`, `room_parts`, and a folder of props named after each style's file.
pub const PREFABS_FOLDER: &str = "data/prefabs/dungeon";

/// The prefabs in one of the folders of [`PREFABS_FOLDER`], sorted.
pub fn prefabs_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    scenes_in(Path::new(PREFABS_FOLDER).join(folder))
}

pub fn style_files() -> Vec<PathBuf> {
    prefabs_in("styles")
}

/// `None` unless the scene is a room, with its Style set.
pub fn style_of(content: Content) -> Option<ModelResource> {
    copy_of::<RoomCard>(&content.graph[content.root])?
        .style
        .take()
}

/// What to add to a place in a run to get the same place in the scene. A run has a room's lower
/// left corner at the origin, wherever the designer drew it.
pub fn origin_of(content: Content) -> Vec2 {
    Drawing::read(content.graph, content.root).map_or(Vec2::zeros(), |drawing| {
        drawing.place_of(Cell::default()) - middle_of(Cell::default())
    })
}

/// `data/rooms/cave/deep_lake.rgs` gives `Deep lake`.
pub fn title_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut letters = stem.chars().map(|one| if one == '_' { ' ' } else { one });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
