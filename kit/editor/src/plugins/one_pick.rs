use fyrox::gui::message::UiMessage;
use fyroxed_base::plugins::inspector::editors::texture::TextureEditorMessage;
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Makes picking a material's picture one step to undo. The Material Editor acts on the request for
/// a picture as well as on the answer, so this must come before it.
pub struct OnePick;

impl EditorPlugin for OnePick {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        if (message.data_for::<TextureEditorMessage>(message.destination())).is_some() {
            crate::widgets::cancel(message);
        }
    }
}
