//! Save, undo and redo, wherever the focus is.
//!
//! The editor ignores its keys while a field has the focus. It also looks at Ctrl only when it gets
//! round to a key, so after a slow frame Ctrl+Z types a "z". This listens to the window itself.

use fyrox::core::{
    pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::key::HotKey;
use fyrox::gui::message::{ButtonState, MessageData, OsEvent, UiMessage};
use fyrox::gui::widget::{Widget, WidgetBuilder, WidgetMessage};
use fyrox::gui::{Control, UiNode, UserInterface, define_widget_deref};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shortcut {
    Save,
    Undo,
    Redo,
}

impl MessageData for Shortcut {}

#[derive(Clone, Debug, PartialEq)]
struct Swallowed;

impl MessageData for Swallowed {}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f0f0c-5d0a-4a57-9f3e-6c1f4e2b7a11")]
#[reflect(derived_type = "UiNode")]
struct Listener {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    keys: Vec<(HotKey, Shortcut)>,
    /// What the pressed shortcuts have sent to the focused widget.
    #[reflect(hidden)]
    #[visit(skip)]
    on_the_way: RefCell<Vec<WidgetMessage>>,
}

define_widget_deref!(Listener);

impl Control for Listener {
    fn handle_routed_message(&mut self, _: &mut UserInterface, message: &mut UiMessage) {
        if message.data::<Shortcut>().is_some() {
            self.on_the_way.get_mut().clear();
        }
    }

    fn handle_os_event(&mut self, this: Handle<UiNode>, ui: &mut UserInterface, event: &OsEvent) {
        let OsEvent::KeyboardInput {
            button,
            state: ButtonState::Pressed,
            text,
        } = event
        else {
            return;
        };
        let pressed = HotKey::Some {
            code: *button,
            modifiers: ui.keyboard_modifiers(),
        };
        if let Some(&(_, shortcut)) = self.keys.iter().find(|(key, _)| *key == pressed) {
            let sent = [
                WidgetMessage::KeyDown(*button),
                WidgetMessage::Text(text.clone()),
            ];
            self.on_the_way.get_mut().extend(sent);
            ui.post(this, shortcut);
        }
    }

    fn preview_message(&self, _: &UserInterface, message: &mut UiMessage) {
        if message
            .data()
            .is_some_and(|sent| self.on_the_way.borrow().contains(sent))
        {
            message.data = Box::new(Swallowed);
        }
    }
}

#[derive(Default)]
pub struct Shortcuts {
    listener: Handle<UiNode>,
    pressed: Vec<Shortcut>,
}

impl EditorPlugin for Shortcuts {
    fn on_start(&mut self, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let widget = WidgetBuilder::new()
            .with_handle_os_events(true)
            .with_preview_messages(true);
        let widget = widget.with_hit_test_visibility(false).build(ctx);
        self.listener = ctx.add_node(UiNode::new(Listener {
            widget,
            ..Listener::default()
        }));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&shortcut) = message.data() {
            // A field hands over what was typed into it when it loses the focus.
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            self.pressed.push(shortcut);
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
                    (Shortcut::Save, None) => Message::OpenSaveSceneDialog {
                        default_file_info: tab.default_file_info(),
                    },
                });
        }
        let (ui, keys) = (
            editor.engine.user_interfaces.first_mut(),
            &editor.settings.key_bindings,
        );
        if let Ok(listener) = ui.try_get_mut_of_type::<Listener>(self.listener) {
            listener.keys = vec![
                (keys.save_scene.clone(), Shortcut::Save),
                (keys.undo.clone(), Shortcut::Undo),
                (keys.redo.clone(), Shortcut::Redo),
            ];
        }
    }
}
