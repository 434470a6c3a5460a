use super::pasting::{Adding, Clipboards, Copied};
use super::{filter::Filter, overrides::Overrides};
use crate::tab;
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::{menu::MenuItemMessage, message::UiMessage, widget::WidgetMessage};
use fyroxed_base::{Editor, Message, command::Command, plugin::EditorPlugin};

/// Mends the editor's own commands: undo takes back overrides, pasted things keep their links,
/// and new instances get numbers.
#[derive(Default)]
pub struct Edits {
    /// Noted ahead of time, because the stock gizmos change a node before they send their command.
    overrides: Option<Overrides>,
    copied: Clipboards,
    may_have_copied: bool,
}

impl Edits {
    pub fn new(copied: Clipboards) -> Self {
        Self {
            copied,
            ..Self::default()
        }
    }

    fn notice_copy(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.may_have_copied)
            && let Some(copied) = Copied::take_from(editor)
        {
            self.copied
                .borrow_mut()
                .insert(editor.scenes.current_scene_entry_ref().id, copied);
        }
    }
}

fn selected_overrides(editor: &mut Editor) -> Option<Overrides> {
    let selected = tab::selected(editor).to_vec();
    Some(Overrides::of(tab::graph_mut(editor)?, &selected))
}

impl EditorPlugin for Edits {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.overrides = selected_overrides(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        self.may_have_copied |= matches!(message.data(), Some(WidgetMessage::KeyDown(_)))
            || message.data() == Some(&MenuItemMessage::Click);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.notice_copy(editor);
    }
}

impl Filter for Edits {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        self.notice_copy(editor);
        Some(match message {
            Message::DoCommand(command) if tab::scene(editor).is_some() => {
                let overrides = self.overrides.take().or_else(|| selected_overrides(editor));
                if !command.is_significant() {
                    return Some(Message::DoCommand(command));
                }
                let tab = editor.scenes.current_scene_entry_ref().id;
                let command = Command::new(Adding::new(command, self.copied.clone(), tab));
                Message::DoCommand(overrides.unwrap_or_default().kept_by(command))
            }
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => {
                self.overrides = None;
                message
            }
            message => message,
        })
    }
}
