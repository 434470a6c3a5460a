use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::{Uuid, log::Log};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::scene::tilemap::{ChangeFlag, brush::TileMapBrush, tileset::TileSet};
use fyroxed_base::{Editor, Message, Mode, plugin::EditorPlugin, scene::GameScene};

/// Makes Play save everything that is open and run a level, whichever tab is in front.
#[derive(Default)]
pub struct Saving {
    /// The tab of the level that was last in front.
    level: Option<Uuid>,
}

impl EditorPlugin for Saving {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if is_level_in_front(editor) {
            self.level = Some(editor.scenes.current_scene_entry_ref().id);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        match message {
            Message::SwitchToBuildMode {
                play_after_build: true,
            } => {}
            Message::SwitchMode if matches!(editor.mode, Mode::Edit) => {}
            _ => return,
        }
        // The game starts only after the build, by which time these have been handled.
        for tab in editor
            .scenes
            .entries
            .iter()
            .filter(|tab| tab.has_unsaved_changes)
        {
            if let Some(path) = tab.path.clone() {
                editor
                    .message_sender
                    .send(Message::SaveScene { id: tab.id, path });
            }
        }
        let is_open = |&level: &Uuid| editor.scenes.entries.iter().any(|tab| tab.id == level);
        if let Some(level) = self
            .level
            .filter(is_open)
            .filter(|&level| level != editor.scenes.current_scene_entry_ref().id)
        {
            editor.message_sender.send(Message::SetCurrentScene(level));
        }
    }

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

/// Every level holds a camera below its root, and no prefab or backdrop does.
fn is_level_in_front(editor: &Editor) -> bool {
    let tab = editor
        .scenes
        .current_scene_entry_ref()
        .controller
        .downcast_ref::<GameScene>();
    tab.is_some_and(|tab| {
        editor.engine.scenes[tab.scene]
            .graph
            .traverse_iter(tab.scene_content_root)
            .skip(1)
            .any(|(_, node)| node.is_camera())
    })
}
