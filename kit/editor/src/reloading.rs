//! Reloading the scripts. The editor's own way clears every tab's history first.

use crate::switchboard::{Clipboards, History, Opener};
use crate::widgets::cancel;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::{inspector::InspectorMessage, message::UiMessage};
use fyrox::plugin::{DynamicPlugin, Plugin, PluginContainer};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::cell::Cell;
use std::rc::Rc;

/// Adds scripts that can be reloaded to an editor from [`crate::create`]. Their earlier builds must
/// stay loaded, because undo runs their code.
pub fn add_reloadable(
    editor: &mut Editor,
    plugin: impl DynamicPlugin + 'static,
) -> anyhow::Result<()> {
    let is_asking = editor.plugins.get::<Reloader>().is_asking.clone();
    (editor.add_dynamic_plugin_custom(Discreet { plugin, is_asking })).map_err(anyhow::Error::msg)
}

/// Admits to a new build only when the [`Reloader`] asks.
struct Discreet<P> {
    plugin: P,
    is_asking: Rc<Cell<bool>>,
}

impl<P: DynamicPlugin> DynamicPlugin for Discreet<P> {
    fn display_name(&self) -> String {
        self.plugin.display_name()
    }

    fn is_reload_needed_now(&self) -> bool {
        self.is_asking.get() && self.plugin.is_reload_needed_now()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.plugin.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.plugin.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        self.plugin.is_loaded()
    }

    fn prepare_to_reload(&mut self) {
        self.plugin.prepare_to_reload();
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        self.plugin.reload(fill_and_register)
    }
}

/// It must come before the Inspector, and so before any plugin that sends a command after an update.
pub struct Reloader {
    pub history: History,
    pub clipboards: Clipboards,
    opener: Opener,
    is_asking: Rc<Cell<bool>>,
    /// The Inspector's Copy Value may hold a script of an earlier build.
    is_copied_value_stale: bool,
}

impl Reloader {
    pub fn new(opener: Opener) -> Self {
        Self {
            history: History::default(),
            clipboards: Clipboards::default(),
            opener,
            is_asking: Rc::default(),
            is_copied_value_stale: false,
        }
    }

    /// No reload happens while it is reading.
    pub fn opener(&self) -> &Opener {
        &self.opener
    }

    fn reload(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.history.leave_build(editor);
        self.clipboards.take();
        self.is_copied_value_stale = true;
        let register =
            |plugin: &dyn Plugin| plugin.register_property_editors(editor.property_editors.clone());
        (editor.engine).handle_plugins_hot_reloading(0.0, controller, &mut 0.0, register);
        // The selection stays, so the Inspector has to be told that its fields may be others now.
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        (editor.engine.user_interfaces.first())
            .send(inspector, InspectorMessage::Context(Default::default()));
        editor.message_sender.send(Message::ForceSync);
        self.opener.waker.wake();
    }
}

impl EditorPlugin for Reloader {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        match message.data() {
            Some(InspectorMessage::CopyValue { .. }) => self.is_copied_value_stale = false,
            Some(InspectorMessage::PasteValue { .. }) if self.is_copied_value_stale => {
                cancel(message)
            }
            _ => {}
        }
    }

    /// By now every command has run. A scene that is on its way has the scripts of this build.
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.is_asking.set(!self.opener.is_reading());
        let is_due =
            |it: &_| matches!(it, PluginContainer::Dynamic(it) if it.is_reload_needed_now());
        if editor.engine.plugins().iter().any(is_due) {
            self.reload(editor, controller);
        }
        self.is_asking.set(false);
    }
}
