//! Editor plugins, one job each.

mod auto_edges;
mod first_view;
mod own_tiles;
mod resave;
mod saving;
mod settings_file;

pub use auto_edges::AutoEdges;
pub use first_view::FirstView;
pub use own_tiles::OwnTiles;
pub use resave::Resave;
pub use saving::Saving;
pub use settings_file::SettingsFile;

use fyrox::scene::graph::Graph;
use fyroxed_base::{Editor, scene::GameScene};

/// The graph in the current tab, unless that is a menu.
fn current_graph(editor: &Editor) -> Option<&Graph> {
    let tab = editor
        .scenes
        .current_scene_entry_ref()
        .controller
        .downcast_ref::<GameScene>()?;
    Some(&editor.engine.scenes.try_get(tab.scene).ok()?.graph)
}
