use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::log::Log;
use fyrox::engine::ApplicationLoopController;
use fyrox::scene::tilemap::{ChangeFlag, brush::TileMapBrush, tileset::TileSet};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Saves what has no tab.
pub struct Saving;

impl EditorPlugin for Saving {
    /// Tile sets and brushes are saved as they change, because reloading files would wipe their
    /// edits. Then a saved prefab reaches its instances without waiting for a change of focus.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        save_changed::<TileSet>(editor, |tile_set| &mut tile_set.change_flag);
        save_changed::<TileMapBrush>(editor, |brush| &mut brush.change_flag);
        editor
            .engine
            .resource_manager
            .state()
            .process_filesystem_events();
    }
}

fn save_changed<T: TypedResourceData>(editor: &Editor, flag: impl Fn(&mut T) -> &mut ChangeFlag) {
    let resources = &editor.engine.resource_manager;
    let loaded = resources.state().resources();
    for resource in loaded.into_iter().filter(|resource| {
        resource.type_uuid_non_blocking() == Some(<T as fyrox::core::TypeUuidProvider>::type_uuid())
    }) {
        let Some(path) = resources.resource_path(&resource) else {
            continue;
        };
        if let Some(data) = Resource::<T>::from(resource).data_ref().as_loaded_mut()
            && flag(data).needs_save()
        {
            flag(data).reset();
            Log::verify(data.save(&path));
        }
    }
}
