//! Input methods, which compose Chinese, Japanese, Korean and accented letters from several keys.
//!
//! They are on only while a field has the focus, because they would swallow the hero's keys.

use fyrox::core::math::Rect;
use fyrox::dpi::{PhysicalPosition, PhysicalSize};
use fyrox::event::Ime;
use fyrox::window::Window;
use pixel::view::Letterbox;
use sim::space::Vec2;

#[derive(Debug, Default)]
pub struct InputMethod {
    /// The field that it writes in, in the window's pixels. `None` while it is off.
    field: Option<Rect<f32>>,
    /// What has been typed but not yet confirmed.
    pub composing: String,
}

impl InputMethod {
    /// Once in each frame, with the window's size and the field that has the focus, on the canvas.
    pub fn tend(&mut self, window: &Window, size: Vec2, field: Option<Rect<f32>>) {
        let Letterbox { corner, scale } = Letterbox::in_window(size);
        let field = field.map(|field| Rect {
            position: corner + field.position * scale,
            size: field.size * scale,
        });
        let before = self.field;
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
        *self = Self {
            field,
            composing: String::new(),
        };
    }

    /// Gives the text that has been confirmed.
    pub fn follow<'a>(&mut self, event: &'a Ime) -> Option<&'a str> {
        self.composing.clear();
        match event {
            Ime::Preedit(text, _) => self.composing.push_str(text),
            Ime::Commit(text) => return Some(text),
            Ime::Enabled | Ime::Disabled => {}
        }
        None
    }
}
