//! Reading a file into a new tab, or again into the tab that it has.

use super::filter::Filter;
use crate::versions::{Version, Versions};
use crate::wake::Waker;
use crate::widgets::tell;
use fyrox::asset::io::FsResourceIo;
use fyrox::core::{futures::executor::block_on, log::Log, parking_lot::Mutex};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::UserInterface;
use fyrox::scene::SceneLoader;
use fyroxed_base::scene::{GameScene, container::EditorSceneEntry};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use sim::assets::{as_text, read_scene_file};
use sim::embedded::Apart;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// The file has changed. It replaces its tab only if that has nothing unsaved.
    Follow,
    /// The designer has chosen the file over what is in its tab.
    Replace,
}

#[derive(Default)]
struct Outcomes {
    /// One for each scene that is on its way to the editor, in the same order.
    read: VecDeque<(PathBuf, Version, Purpose)>,
    failures: Vec<String>,
    /// How many files are still being read.
    pending: usize,
}

/// Does the editor's own loading, but reads each file [`Apart`] and notes its version.
#[derive(Clone)]
pub struct Opener {
    pub versions: Versions,
    pub waker: Waker,
    outcomes: Arc<Mutex<Outcomes>>,
}

fn tab_of(editor: &Editor, file: &Path) -> Option<usize> {
    (editor.scenes.iter()).position(|tab| tab.path.as_deref() == Some(file))
}

impl Opener {
    pub fn new(waker: Waker) -> Self {
        Self {
            versions: Versions::default(),
            waker,
            outcomes: Arc::default(),
        }
    }

    /// Whether a scene is on its way to its tab.
    pub fn is_reading(&self) -> bool {
        let outcomes = self.outcomes.lock();
        outcomes.pending > 0 || !outcomes.read.is_empty()
    }

    /// Runs other work that reads scenes on a thread, and then wakes the editor. It must not panic.
    pub fn in_background(&self, work: impl FnOnce() + Send + 'static) {
        self.outcomes.lock().pending += 1;
        let opener = self.clone();
        std::thread::spawn(move || {
            work();
            opener.outcomes.lock().pending -= 1;
            opener.waker.wake();
        });
    }

    pub fn read(&self, editor: &Editor, file: PathBuf, purpose: Purpose) {
        self.outcomes.lock().pending += 1;
        let engine = &editor.engine;
        let (resources, types) = (
            engine.resource_manager.clone(),
            engine.dyn_type_constructors.clone(),
        );
        let (scripts, widgets) = (
            engine.serialization_context.clone(),
            engine.widget_constructors.clone(),
        );
        let (opener, sender) = (self.clone(), editor.message_sender.clone());
        std::thread::spawn(move || {
            let read = async {
                let bytes = read_scene_file(&file).map_err(|problem| problem.cause)?;
                as_text(&bytes)?;
                let (source, path) = (Apart::new(&resources, Arc::new(FsResourceIo)), file.clone());
                let scene = match file.extension().and_then(|kind| kind.to_str()) {
                    Some("rgs") => {
                        match SceneLoader::from_file(&file, &source, scripts, types, resources)
                            .await
                        {
                            Ok((scene, _)) => Ok(Message::AddScene {
                                scene: scene.finish().await,
                                path,
                            }),
                            Err(error) => Err(error),
                        }
                    }
                    Some("ui") => {
                        UserInterface::load_from_file_ex(&file, widgets, types, resources, &source)
                            .await
                            .map(|(ui, _)| Message::AddUiScene { ui, path })
                    }
                    _ => return Err("only scenes and menus open in a tab".to_owned()),
                };
                let scene = scene.map_err(|error| format!("it is damaged ({error})"))?;
                Ok((scene, Version::of(&bytes)))
            };
            let outcome = catch_unwind(AssertUnwindSafe(|| block_on(read)))
                .unwrap_or_else(|_| Err("it is damaged".into()));
            let mut outcomes = opener.outcomes.lock();
            outcomes.pending -= 1;
            match outcome.map_err(|cause| format!("{}: {cause}.", file.display())) {
                Ok((scene, version)) => {
                    outcomes.read.push_back((file, version, purpose));
                    sender.send(scene);
                }
                // It may be in the middle of being written.
                Err(failure) if purpose == Purpose::Follow => Log::warn(failure),
                Err(failure) => outcomes.failures.push(failure),
            }
            opener.waker.wake();
        });
    }

    fn arrive(&self, scene: Message, path: &Path, editor: &mut Editor) -> Option<Message> {
        let (file, version, purpose) = self.outcomes.lock().read.pop_front()?;
        // Work that comes back after a crash was read from another file than its own.
        if file != path {
            return Some(scene);
        }
        let Some(index) = tab_of(editor, path) else {
            return (purpose == Purpose::Open).then(|| {
                self.versions.hold(path, Some(version));
                scene
            });
        };
        let tab = &editor.scenes.entries[index];
        match purpose {
            Purpose::Open => return Some(Message::SetCurrentScene(tab.id)),
            Purpose::Follow if tab.has_unsaved_changes => return None,
            _ if Version::on_disk(path) != Some(version) => return None,
            _ => {}
        }
        self.versions.hold(path, Some(version));
        Log::info(format!("{} has been read again.", path.display()));
        replace_tab(editor, index, scene)
    }
}

/// The tab keeps its place and its id.
fn replace_tab(editor: &mut Editor, index: usize, scene: Message) -> Option<Message> {
    let is_in_front = editor.scenes.current_scene_index() == Some(index);
    let (engine, sender) = (&mut editor.engine, editor.message_sender.clone());
    let (settings, viewer) = (&mut editor.settings, &editor.scene_viewer);
    let mut tab = match scene {
        Message::AddScene { scene, path } => {
            let (path, highlighter) = (Some(path), editor.highlighter.clone());
            EditorSceneEntry::new_game_scene(
                scene,
                path,
                engine,
                settings,
                sender,
                viewer,
                highlighter,
            )
        }
        Message::AddUiScene { ui, path } => {
            EditorSceneEntry::new_ui_scene(ui, Some(path), sender, viewer, engine, settings)
        }
        _ => return None,
    };
    let id = editor.scenes.entries[index].id;
    tab.id = id;
    let mut old = std::mem::replace(&mut editor.scenes.entries[index], tab);
    if let Some(scene) = (old.controller.downcast_mut::<GameScene>()).filter(|_| is_in_front) {
        (editor.particle_system_control_panel).leave_preview_mode(scene, engine);
        (editor.camera_control_panel).leave_preview_mode(scene, engine);
        (editor.audio_preview_panel).leave_preview_mode(scene, engine);
    }
    (old.controller).on_destroy(&mut old.command_stack, engine, &mut old.selection);
    old.before_drop(engine);
    Some(match is_in_front {
        true => Message::SetCurrentScene(id),
        false => Message::ForceSync,
    })
}

/// It must come after the filters that look at a scene as it arrives.
impl Filter for Opener {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        match &message {
            Message::LoadScene(file) => match fyrox::core::make_relative_path(file) {
                Ok(file) if tab_of(editor, &file).is_none() => {
                    self.read(editor, file, Purpose::Open);
                    None
                }
                _ => Some(message),
            },
            Message::AddScene { path, .. } | Message::AddUiScene { path, .. } => {
                let path = path.clone();
                self.arrive(message, &path, editor)
            }
            _ => Some(message),
        }
    }
}

impl EditorPlugin for Opener {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let failures = std::mem::take(&mut self.outcomes.lock().failures);
        for failure in failures {
            tell(editor, "It cannot be opened", failure);
        }
    }
}
