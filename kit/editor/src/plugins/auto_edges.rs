use crate::level::fields::wants_edges;
use check::tiling::fit_edges;
use fyrox::scene::tilemap::TileMap;
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Gives each painted wall the picture that fits its neighbours. The pictures follow from where
/// the walls are, so undo needs no help.
pub struct AutoEdges;

impl EditorPlugin for AutoEdges {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let nodes = crate::tab::content(editor)
            .into_iter()
            .flat_map(|content| content.nodes());
        for tiles in nodes
            .filter(|node| wants_edges(node))
            .filter_map(|node| node.cast::<TileMap>()?.tiles())
        {
            if let Some(tiles) = tiles.data_ref().as_loaded_mut() {
                fit_edges(tiles);
            }
        }
    }
}
