use fyrox::asset::untyped::UntypedResource;
use fyrox::core::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use game::assets::rename_tile_data;

/// Makes a scene open with the tiles in its file, and not those of an open scene that it was
/// copied from. See [`rename_tile_data`].
#[derive(Default)]
pub struct OwnTiles {
    renamed: Vec<(UntypedResource, Uuid)>,
}

impl EditorPlugin for OwnTiles {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::LoadScene(_) = message {
            self.renamed
                .extend(rename_tile_data(&editor.engine.resource_manager));
        }
    }

    /// The old ids come back, so that saving an unchanged scene changes nothing.
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if editor.loading_scenes.lock().is_empty() {
            for (tiles, id) in self.renamed.drain(..).rev() {
                tiles.lock().uuid = id;
            }
        }
    }
}
