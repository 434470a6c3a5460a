//! Plugins that change or hold back the editor's messages.
//!
//! An ordinary plugin only watches them go by. So the switchboard takes the editor's end of the
//! channel, and passes on what its filters leave.

pub mod backups;
pub mod bin;
mod conflicts;
mod edits;
mod filter;
mod history;
mod instances;
pub mod moves;
mod opening;
mod overrides;
mod own_material;
mod pasting;
mod recovery;
mod safe_save;

pub use conflicts::Conflicts;
pub use edits::Edits;
pub use filter::Filter;
pub use history::History;
pub use instances::Instances;
pub use opening::Opener;
pub use overrides::Overrides;
pub use own_material::OwnMaterial;
pub use pasting::Clipboards;
pub use recovery::Recovery;
pub use safe_save::{Losses, SafeSave};

use fyrox::core::pool::ErasedHandle;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::UiMessage;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Switchboard {
    incoming: Receiver<Message>,
    to_editor: Sender<Message>,
    filters: Vec<Box<dyn Filter>>,
    is_turn_queued: bool,
}

impl Switchboard {
    pub fn install(editor: &mut Editor, filters: Vec<Box<dyn Filter>>) {
        let (to_editor, outgoing) = channel();
        let incoming = std::mem::replace(&mut editor.message_receiver, outgoing);
        editor.add_editor_plugin(Self {
            incoming,
            to_editor,
            filters,
            is_turn_queued: false,
        });
    }

    /// Queues a message that does nothing but bring the editor back here in the same frame.
    fn queue_turn(&mut self) {
        if !std::mem::replace(&mut self.is_turn_queued, true) {
            let handle = ErasedHandle::none();
            _ = self.to_editor.send(Message::SelectObject { handle });
        }
    }

    fn pass_one(&mut self, editor: &mut Editor) {
        (self.filters.iter_mut()).for_each(|filter| filter.after_handling());
        while let Ok(message) = self.incoming.try_recv() {
            let mut filters = self.filters.iter_mut();
            if let Some(message) =
                filters.try_fold(message, |message, filter| filter.pass(message, editor))
            {
                _ = self.to_editor.send(message);
                return self.queue_turn();
            }
        }
    }
}

impl EditorPlugin for Switchboard {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if self.is_turn_queued
            && matches!(message, Message::SelectObject { handle } if handle.is_none())
        {
            self.is_turn_queued = false;
            self.pass_one(editor);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if !self.is_turn_queued {
            self.pass_one(editor);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.queue_turn();
        self.filters
            .iter_mut()
            .for_each(|filter| filter.on_ui_message(message, editor));
    }

    fn on_start(&mut self, editor: &mut Editor) {
        self.filters
            .iter_mut()
            .for_each(|filter| filter.on_start(editor));
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.filters
            .iter_mut()
            .for_each(|filter| filter.on_sync_to_model(editor));
    }

    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.filters
            .iter_mut()
            .for_each(|filter| filter.on_post_update(editor, controller));
    }

    fn on_exit(&mut self, editor: &mut Editor) {
        self.filters
            .iter_mut()
            .for_each(|filter| filter.on_exit(editor));
    }
}
