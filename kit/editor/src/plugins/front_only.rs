use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::scene::Scene;
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

/// Draws only the tab in front. The engine batches the sprites and tiles of all scenes together, so
/// one level would show through another.
///
/// A scene's file says whether it is enabled, so the others are off only between two updates. This
/// must be the last plugin.
#[derive(Default)]
pub struct FrontOnly {
    hidden: Vec<Handle<Scene>>,
}

impl EditorPlugin for FrontOnly {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for scene in self.hidden.drain(..) {
            // A tab that has followed its file since then has a new scene.
            if let Ok(scene) = editor.engine.scenes.try_get_mut(scene) {
                scene.enabled.set_value_silent(true);
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let front = editor.scenes.current_scene_entry_ref().id;
        let behind = editor.scenes.iter().filter(|tab| tab.id != front);
        for tab in behind.filter_map(|tab| tab.controller.downcast_ref::<GameScene>()) {
            if editor.engine.scenes[tab.scene]
                .enabled
                .set_value_silent(false)
            {
                self.hidden.push(tab.scene);
            }
        }
    }
}
