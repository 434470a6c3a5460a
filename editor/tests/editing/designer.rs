//! Works an editor from another thread, one step at a time.

use check::content::Content;
use desktop_tests::{Sandbox, built, wait_until};
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent};
use fyrox::gui::text::Text;
use fyrox::gui::{UiNode, UserInterface, button::ButtonMessage, widget::WidgetMessage};
use fyrox::scene::node::Node;
use fyroxed_base::scene::GameScene;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use sim::space::{Vec2, mirror, place_of};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};

const WINDOW: Vec2 = Vec2::new(1600.0, 900.0);
/// Enough for whatever a step sets off to have run its course.
const FRAMES_PER_STEP: u32 = 3;

type Step = Box<dyn FnOnce(&mut Editor) + Send>;

/// A copy of the project, which is the working directory for as long as this lives.
pub struct Project {
    _sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Project {
    pub fn new() -> Self {
        static WORKING_DIRECTORY: Mutex<()> = Mutex::new(());
        let turn = WORKING_DIRECTORY
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let sandbox = Sandbox::new().unwrap();
        std::env::set_current_dir(sandbox.project()).unwrap();
        // SAFETY: The other tests wait for their turn, and only Rust's own code reads it, under a lock.
        unsafe { std::env::set_var("KEEPSAKE_HOME", sandbox.home()) };
        host::log_to(None);
        Self {
            _sandbox: sandbox,
            _turn: turn,
        }
    }

    /// Opens the editor on a file, and closes it after `work`.
    pub fn edit(&self, file: &str, work: impl FnOnce(&Designer) + Send) {
        let mut editor = workshop::create(
            vec![file.into()],
            game::TOOLBOX,
            game::extensions!(),
            host::Scripts::BuiltIn,
        )
        .unwrap();
        let profile = &mut editor.settings.data_mut().build.profiles[0];
        profile.build_commands.clear();
        profile.run_command.command = built("executor", "keepsake").unwrap().display().to_string();
        (
            profile.run_command.args,
            profile.run_command.skip_passthrough_marker,
        ) = (Vec::new(), true);
        let (sender, steps) = channel();
        editor.add_editor_plugin(Hands { steps, rest: 0 });
        std::thread::scope(|scope| {
            let designer = scope.spawn(move || {
                let designer = Designer(sender);
                catch_unwind(AssertUnwindSafe(|| {
                    designer.wait_for_tab(file);
                    work(&designer)
                }))
            });
            editor.run_headless();
            designer
                .join()
                .unwrap()
                .unwrap_or_else(|panic| resume_unwind(panic));
        });
    }
}

struct Hands {
    steps: Receiver<Step>,
    rest: u32,
}

impl EditorPlugin for Hands {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        // With no window, nothing else lays the widgets out.
        let ui = editor.engine.user_interfaces.first_mut();
        ui[editor.root_grid]
            .set_width(WINDOW.x)
            .set_height(WINDOW.y);
        ui.update(WINDOW, 1.0 / 60.0, &Default::default());
        self.rest = self.rest.saturating_sub(1);
        match (self.rest == 0).then(|| self.steps.try_recv()) {
            Some(Ok(step)) => {
                step(editor);
                self.rest = FRAMES_PER_STEP;
            }
            Some(Err(TryRecvError::Disconnected)) => controller.exit(),
            _ => {}
        }
    }
}

pub struct Designer(Sender<Step>);

pub fn content(editor: &Editor) -> Content<'_> {
    let scene: &GameScene = editor
        .scenes
        .current_scene_controller_ref()
        .downcast_ref()
        .unwrap();
    Content {
        graph: &editor.engine.scenes[scene.scene].graph,
        root: scene.scene_content_root,
    }
}

pub fn named<'a>(editor: &'a Editor, name: &str) -> &'a Node {
    let found = content(editor).nodes().find(|node| node.name() == name);
    found.unwrap_or_else(|| panic!("there is no {name}"))
}

fn ui(editor: &Editor) -> &UserInterface {
    editor.engine.user_interfaces.first()
}

/// Names of widgets, each inside the one before.
pub fn widget(ui: &UserInterface, path: &[&str]) -> Option<Handle<UiNode>> {
    path.iter().try_fold(ui.root(), |parent, name| {
        let mut inside = ui.traverse_iter(parent).skip(1);
        inside
            .find(|(_, widget)| widget.name() == *name)
            .map(|(handle, _)| handle)
    })
}

impl Designer {
    pub fn with<T: Send + 'static>(
        &self,
        step: impl FnOnce(&mut Editor) -> T + Send + 'static,
    ) -> T {
        let (sender, answer) = channel();
        self.0
            .send(Box::new(move |editor| _ = sender.send(step(editor))))
            .unwrap();
        answer.recv().unwrap()
    }

    pub fn send(&self, message: impl FnOnce(&Editor) -> Message + Send + 'static) {
        self.with(|editor| editor.message_sender.send(message(editor)));
    }

    pub fn wait_for_tab(&self, file: &str) {
        let front = || self.with(|editor| editor.scenes.current_scene_entry_ref().path.clone());
        wait_until(
            file,
            || Ok(front().filter(|front| front == Path::new(file))),
        )
        .unwrap();
        self.with(|_| ());
    }

    pub fn open(&self, file: &'static str) {
        self.send(|_| Message::LoadScene(file.into()));
        self.wait_for_tab(file);
    }

    /// Until `is_so` holds of the editor.
    pub fn wait(&self, what: &str, is_so: impl Fn(&mut Editor) -> bool + Clone + Send + 'static) {
        wait_until(what, || Ok(self.with(is_so.clone()).then_some(()))).unwrap();
    }

    /// Stands a shell script in for the game, and for the build before it.
    pub fn play_with(&self, build: &'static str, run: &'static str) {
        self.with(move |editor| {
            let profile = &mut editor.settings.data_mut().build.profiles[0];
            let mut command = profile.run_command.clone();
            (command.command, command.args) = ("sh".into(), vec!["-c".into(), build.into()]);
            profile.build_commands = vec![command.clone()];
            command.args = vec!["-c".into(), run.into(), "keepsake".into()];
            profile.run_command = command;
        });
    }

    pub fn press(&self, path: &'static [&'static str]) {
        self.with(|editor| {
            ui(editor).post(widget(ui(editor), path).unwrap(), ButtonMessage::Click)
        });
    }

    /// All the text inside a widget, or `None` if there is no such widget.
    pub fn read(&self, path: &'static [&'static str]) -> Option<String> {
        self.with(|editor| {
            let inside = ui(editor).traverse_iter(widget(ui(editor), path)?);
            let mut texts: Vec<_> = inside
                .filter_map(|(_, widget)| Some(widget.cast::<Text>()?.text()))
                .collect();
            // The engine visits the last child first.
            texts.reverse();
            Some(texts.join("\n"))
        })
    }

    pub fn wait_to_read(&self, path: &'static [&'static str], words: &[&str]) -> String {
        let has_words = |text: &String| words.iter().any(|words| text.contains(words));
        wait_until(words[0], || Ok(self.read(path).filter(has_words))).unwrap()
    }

    pub fn hold(&self, modifiers: KeyboardModifiers) {
        self.with(move |editor| {
            editor
                .engine
                .user_interfaces
                .first_mut()
                .process_os_event(&OsEvent::KeyboardModifiers(modifiers))
        });
    }

    /// All within one frame, as happens when frames are slow.
    pub fn ctrl(&self, button: KeyCode) {
        self.key(button, true);
    }

    pub fn key(&self, button: KeyCode, control: bool) {
        self.with(move |editor| {
            let held = KeyboardModifiers {
                control,
                ..Default::default()
            };
            let letter = format!("{button:?}")
                .strip_prefix("Key")
                .map(str::to_lowercase);
            let text = letter.unwrap_or_default();
            let key = |state| OsEvent::KeyboardInput {
                button,
                state,
                text: text.clone(),
            };
            let (down, up) = (key(ButtonState::Pressed), key(ButtonState::Released));
            for event in [
                OsEvent::KeyboardModifiers(held),
                down,
                up,
                OsEvent::KeyboardModifiers(Default::default()),
            ] {
                editor
                    .engine
                    .user_interfaces
                    .first_mut()
                    .process_os_event(&event);
            }
        });
    }

    pub fn type_into(
        &self,
        field: impl FnOnce(&UserInterface) -> Handle<UiNode> + Send + 'static,
        text: &str,
    ) {
        let field = self.with(|editor| {
            let field = field(ui(editor));
            ui(editor).send(field, WidgetMessage::Focus);
            field
        });
        self.ctrl(KeyCode::KeyA);
        let text = text.to_owned();
        self.with(move |editor| ui(editor).post(field, WidgetMessage::Text(text)));
    }

    pub fn mouse(&self, (x, y): (i32, i32), message: fn(Vec2) -> WidgetMessage) {
        self.with(move |editor| {
            let pixel = workshop::level::view::View::of(editor)
                .unwrap()
                .to_pixel(mirror(Vec2::new(x as f32, y as f32)));
            let (frame, corner) = (
                editor.scene_viewer.frame(),
                editor.scene_viewer.frame_bounds(ui(editor)).position,
            );
            ui(editor).send(frame, WidgetMessage::Focus);
            ui(editor).post(frame, message(corner + pixel));
        });
    }

    /// Tiles count rightwards and upwards from the level's lower left one.
    pub fn start_drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.mouse(from, |pos| WidgetMessage::MouseDown {
            pos,
            button: MouseButton::Left,
        });
        self.mouse(to, |pos| WidgetMessage::MouseMove {
            pos,
            state: Default::default(),
        });
    }

    pub fn drag(&self, from: (i32, i32), to: (i32, i32)) {
        self.start_drag(from, to);
        self.mouse(to, |pos| WidgetMessage::MouseUp {
            pos,
            button: MouseButton::Left,
        });
    }

    pub fn click(&self, at: (i32, i32)) {
        self.drag(at, at);
    }

    pub fn tile_of(&self, name: &'static str) -> (i32, i32) {
        let place = self.with(|editor| mirror(place_of(named(editor, name))));
        (place.x.round() as i32, place.y.round() as i32)
    }

    pub fn selected(&self) -> Vec<String> {
        self.with(|editor| {
            let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
            let nodes = selection
                .into_iter()
                .flat_map(|selection| selection.nodes());
            nodes
                .map(|&node| content(editor).graph[node].name_owned())
                .collect()
        })
    }
}
