use sim::space::{CANVAS_PIXELS, Vec2};

/// Where the canvas sits in a window: as large as a whole-number scale allows, and centred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letterbox {
    /// Its top left corner, in window pixels.
    pub corner: Vec2,
    pub scale: f32,
}

impl Letterbox {
    pub fn in_window(size: Vec2) -> Self {
        let scale = size.component_div(&CANVAS_PIXELS).min().floor().max(1.0);
        Self {
            corner: ((size - CANVAS_PIXELS * scale) / 2.0).map(f32::floor),
            scale,
        }
    }

    pub fn to_canvas(self, window_position: Vec2) -> Vec2 {
        (window_position - self.corner) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_whole_and_the_mouse_follows_it() {
        let letterbox = Letterbox::in_window(Vec2::new(1366.0, 768.0));
        assert_eq!(
            letterbox,
            Letterbox {
                corner: Vec2::new(203.0, 114.0),
                scale: 2.0
            }
        );
        assert_eq!(
            letterbox.to_canvas(Vec2::new(683.0, 384.0)),
            CANVAS_PIXELS / 2.0
        );
        assert_eq!(Letterbox::in_window(Vec2::new(100.0, 0.0)).scale, 1.0);
    }
}
