//! The keys that concern the whole editor, such as save, undo and play, wherever the focus is.
//!
//! The editor ignores its keys while a field has the focus. It also looks at Ctrl only when it gets
//! round to a key, so after a slow frame Ctrl+Z types a "z". So this listens to the window itself,
//! and makes changes of Ctrl, Shift and Alt wait their turn among the keys and clicks.

use fyrox::core::{
    pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::key::HotKey;
use fyrox::gui::message::{ButtonState, KeyboardModifiers, MessageData, OsEvent, UiMessage};
use fyrox::gui::widget::{Widget, WidgetBuilder, WidgetMessage};
use fyrox::gui::window::WindowMessage;
use fyrox::gui::{Control, UiNode, UserInterface, define_widget_deref};
use fyroxed_base::{
    Editor, Message, SaveSceneConfirmationDialogAction, plugin::EditorPlugin,
    settings::keys::KeyBindings,
};

#[derive(Clone, Debug, PartialEq)]
enum Heard {
    Modifiers(KeyboardModifiers),
    Key(fyrox::gui::message::KeyCode),
}

impl MessageData for Heard {}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f0f0c-5d0a-4a57-9f3e-6c1f4e2b7a11")]
#[reflect(derived_type = "UiNode")]
struct Listener {
    widget: Widget,
    /// As of the message that is being handled.
    #[reflect(hidden)]
    #[visit(skip)]
    modifiers: KeyboardModifiers,
    /// Whether the next change of modifiers is one whose turn has come.
    is_due: bool,
}

define_widget_deref!(Listener);

impl Control for Listener {
    fn handle_routed_message(&mut self, _: &mut UserInterface, _: &mut UiMessage) {}

    fn handle_os_event(&mut self, this: Handle<UiNode>, ui: &mut UserInterface, event: &OsEvent) {
        match *event {
            OsEvent::KeyboardInput {
                button,
                state: ButtonState::Pressed,
                ..
            } => ui.post(this, Heard::Key(button)),
            OsEvent::KeyboardModifiers(now) if std::mem::take(&mut self.is_due) => {
                self.modifiers = now
            }
            OsEvent::KeyboardModifiers(later) => {
                ui.process_os_event(&OsEvent::KeyboardModifiers(self.modifiers));
                ui.post(this, Heard::Modifiers(later));
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
enum Shortcut {
    Save,
    SaveAs,
    SaveAll,
    Undo,
    Redo,
    Play,
    Open,
    New,
    Close,
}

fn shortcut(keys: &KeyBindings, pressed: HotKey) -> Option<Shortcut> {
    let bound = [
        (&keys.save_scene, Shortcut::Save),
        (&keys.save_scene_as, Shortcut::SaveAs),
        (&keys.save_all_scenes, Shortcut::SaveAll),
        (&keys.run_game, Shortcut::Play),
        (&keys.load_scene, Shortcut::Open),
        (&keys.new_scene, Shortcut::New),
        (&keys.close_scene, Shortcut::Close),
        (&keys.undo, Shortcut::Undo),
        (&keys.redo, Shortcut::Redo),
    ];
    bound
        .into_iter()
        .find(|(key, _)| **key == pressed)
        .map(|(_, shortcut)| shortcut)
}

#[derive(Default)]
pub struct Shortcuts {
    pressed: Vec<Shortcut>,
    focused: Handle<UiNode>,
}

impl EditorPlugin for Shortcuts {
    fn on_start(&mut self, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let widget = WidgetBuilder::new()
            .with_handle_os_events(true)
            .with_hit_test_visibility(false)
            .build(ctx);
        ctx.add_node(UiNode::new(Listener {
            widget,
            ..Listener::default()
        }));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        if message.data() == Some(&WidgetMessage::Focus) {
            self.focused = message.destination();
        }
        // A closed window's field would go on taking the keys.
        if message.data() == Some(&WindowMessage::Close)
            && (ui.try_get_node(self.focused).is_err()
                || self.focused == message.destination()
                || ui.is_node_child_of(self.focused, message.destination()))
        {
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        let modifiers = ui.keyboard_modifiers();
        let shortcut = |code| {
            shortcut(
                &editor.settings.key_bindings,
                HotKey::Some { code, modifiers },
            )
        };
        match (message.data(), message.data()) {
            (Some(&Heard::Modifiers(now)), _) => {
                if let Ok(listener) = ui.try_get_mut_of_type::<Listener>(message.destination()) {
                    listener.is_due = true;
                    ui.process_os_event(&OsEvent::KeyboardModifiers(now));
                }
            }
            (Some(&Heard::Key(key)), _) => {
                if let Some(shortcut) = shortcut(key) {
                    // A field hands over what was typed into it when it loses the focus.
                    ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
                    self.pressed.push(shortcut);
                }
            }
            // Otherwise the editor would do it a second time.
            (_, Some(&WidgetMessage::KeyDown(key))) if shortcut(key).is_some() => {
                message.set_handled(true)
            }
            _ => {}
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tab = editor.scenes.current_scene_entry_ref();
        for shortcut in self.pressed.drain(..) {
            editor
                .message_sender
                .send(match (shortcut, tab.path.clone()) {
                    (Shortcut::Undo, _) => Message::UndoCurrentSceneCommand,
                    (Shortcut::Redo, _) => Message::RedoCurrentSceneCommand,
                    (Shortcut::Save, Some(path)) => Message::SaveScene { id: tab.id, path },
                    (Shortcut::Save | Shortcut::SaveAs, _) => Message::OpenSaveSceneDialog {
                        default_file_info: tab.default_file_info(),
                    },
                    (Shortcut::SaveAll, _) => Message::SaveAllScenes,
                    (Shortcut::Play, _) => Message::SwitchToBuildMode {
                        play_after_build: true,
                    },
                    (Shortcut::Open, _) => Message::OpenLoadSceneDialog,
                    (Shortcut::New, _) => Message::NewScene,
                    // The stock key asks nothing, unlike the menu.
                    (Shortcut::Close, _) if tab.has_unsaved_changes => {
                        Message::OpenSaveSceneConfirmationDialog {
                            id: tab.id,
                            action: SaveSceneConfirmationDialogAction::CloseScene(tab.id),
                        }
                    }
                    (Shortcut::Close, _) => Message::CloseScene(tab.id),
                });
        }
    }
}
