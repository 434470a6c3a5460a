use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

/// Of a plugin's hooks, a filter gets those that the switchboard has.
pub trait Filter: EditorPlugin {
    /// Runs once all earlier messages have been handled.
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message>;

    /// Runs once the editor has handled a message, before any filter sees the next.
    fn after_handling(&mut self) {}
}
