//! Input methods, which compose Chinese, Japanese, Korean and accented letters from several keys.
//!
//! They are on only while a field has the focus, because they would swallow the hero's keys.

use crate::app::App;
use crate::space::Vec2;
use crate::view::Letterbox;
use fyrox::core::math::Rect;
use fyrox::dpi::{PhysicalPosition, PhysicalSize};
use fyrox::event::{Ime, WindowEvent};

#[derive(Debug, Default)]
pub struct InputMethod {
    /// The field that it writes in, in the window's pixels. `None` while it is off.
    field: Option<Rect<f32>>,
    /// What has been typed but not yet confirmed.
    pub composing: String,
}

impl App<'_, '_, '_> {
    /// Once in each frame.
    pub fn tend_input_method(&mut self) {
        let (Some(window), Some(size)) = (self.window(), self.window_size()) else {
            return;
        };
        let Letterbox { corner, scale } = Letterbox::in_window(size);
        let field = self.focused_field().map(|field| Rect {
            position: corner + field.position * scale,
            size: field.size * scale,
        });
        let before = self.services.window.input_method.field;
        if field == before {
            return;
        }
        // Switching it off drops what was being composed for the field before.
        if before.is_some() {
            window.set_ime_allowed(false);
        }
        if let Some(Rect { position, size }) = field {
            window.set_ime_allowed(true);
            // X11 has no area, and opens the list of candidates at this point.
            let below = position + Vec2::new(0.0, size.y);
            let (below, size) = (
                PhysicalPosition::new(below.x, below.y),
                PhysicalSize::new(size.x, 1.0),
            );
            window.set_ime_cursor_area(below, size);
        }
        self.services.window.input_method = InputMethod {
            field,
            composing: String::new(),
        };
    }

    pub fn watch_input_method(&mut self, event: &WindowEvent) {
        let WindowEvent::Ime(event) = event else {
            return;
        };
        let composing = &mut self.services.window.input_method.composing;
        composing.clear();
        match event {
            Ime::Preedit(text, _) => composing.push_str(text),
            Ime::Commit(text) => self.write_in_form(text),
            Ime::Enabled | Ime::Disabled => {}
        }
    }
}
