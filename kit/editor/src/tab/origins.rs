//! What each tab was opened as, so that writing it changes only what the designer has changed.

use check::stored::Earlier;
use fyrox::core::reflect::{Reflect, ReflectInheritableVariable};
use fyrox::core::variable::VariableFlags;
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::engine::SerializationContext;
use fyrox::graph::SceneGraph;
use fyrox::scene::{Scene, camera::Camera, node::Node};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};
use rules::files::write_atomically;
use sim::assets::read_scene_file;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// It is a plugin only so that whoever writes a tab can find it.
#[derive(Default)]
pub struct Origins {
    /// Each tab's file before the tab first wrote it. So work that is saved, undone and saved again
    /// leaves no trace either.
    files: HashMap<Uuid, Rc<Earlier>>,
    /// The cameras that left it to their prefabs whether they are on, and whether they were. The
    /// editor switches them off and on around each frame, which counts as an override.
    cameras: HashMap<Handle<Scene>, Vec<(Handle<Node>, bool)>>,
}

impl EditorPlugin for Origins {}

fn with_switch(camera: &mut Camera, mut work: impl FnMut(&mut dyn ReflectInheritableVariable)) {
    camera.field_mut("enabled", &mut |field| {
        if let Some(field) = field {
            field.as_inheritable_variable_mut(&mut |it| it.into_iter().for_each(&mut work));
        }
    });
}

impl Origins {
    fn of(editor: &mut Editor) -> &mut Self {
        if editor.plugins.try_get::<Self>().is_none() {
            editor.add_editor_plugin(Self::default());
        }
        editor.plugins.get_mut()
    }

    /// Call it for each scene before it is first drawn.
    pub fn note_cameras(editor: &mut Editor, scene: Handle<Scene>) {
        let mut cameras = Vec::new();
        for (handle, node) in editor.engine.scenes[scene].graph.pair_iter_mut() {
            if let Some(camera) = node.cast_mut::<Camera>() {
                let noted = (handle, camera.is_enabled());
                with_switch(camera, |it| {
                    cameras.extend((!it.is_modified()).then_some(noted))
                });
            }
        }
        Self::of(editor).cameras.insert(scene, cameras);
    }

    /// Call it when a file is read again.
    pub fn forget(editor: &mut Editor, file: &Path) {
        let others = editor
            .scenes
            .iter()
            .filter(|it| it.path.as_deref() != Some(file));
        let others = Vec::from_iter(others.map(|it| it.id));
        Self::of(editor).files.retain(|tab, _| others.contains(tab));
    }

    /// Call it just before the editor writes a tab.
    pub fn before_writing(editor: &mut Editor, tab: Uuid) -> Option<Quieting> {
        let entry = editor.scenes.entry_by_scene_id(tab)?;
        let scene = entry
            .controller
            .downcast_ref::<GameScene>()
            .map(|it| it.scene);
        let (file, origins) = (entry.path.clone(), Self::of(editor));
        let earlier = origins.files.entry(tab).or_insert_with(|| {
            let bytes = file.and_then(|file| read_scene_file(&file).ok());
            Rc::new(bytes.map_or_else(Earlier::default, |it| Earlier::read(&it)))
        });
        let earlier = earlier.clone();
        if let Some(scene) = scene {
            for (node, was_on) in origins.cameras.get(&scene).cloned().unwrap_or_default() {
                let camera = editor.engine.scenes[scene]
                    .graph
                    .try_get_mut_of_type::<Camera>(node);
                if let Some(camera) = camera.ok().filter(|it| it.is_enabled() == was_on) {
                    with_switch(camera, |it| {
                        it.set_flags(it.flags() - VariableFlags::MODIFIED)
                    });
                }
            }
        }
        Some(Quieting::new(earlier, editor))
    }
}

/// What is left to do once the engine has written a file.
pub struct Quieting {
    earlier: Rc<Earlier>,
    types: Arc<SerializationContext>,
}

impl Quieting {
    pub fn new(earlier: Rc<Earlier>, editor: &Editor) -> Self {
        let types = editor.engine.serialization_context.clone();
        Self { earlier, types }
    }

    /// If that fails, the file is still whole, as the engine wrote it.
    pub fn finish(&self, file: &Path) {
        let quieten = || {
            let written = read_scene_file(file).map_err(|problem| problem.cause)?;
            let text = (self.earlier).quieten(&written, &self.types.script_constructors)?;
            match text.as_bytes() == written {
                true => Ok(()),
                false => write_atomically(file, text.as_bytes()).map_err(|it| it.to_string()),
            }
        };
        if let Err(cause) = quieten() {
            Log::warn(format!(
                "{} was not tidied for git: {cause}.",
                file.display()
            ));
        }
    }
}
