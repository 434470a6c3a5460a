//! Showing the later frames of an Aseprite file in a menu.

use fyrox::resource::texture::TextureResource;
use fyrox_ui::draw::{CommandTexture, DrawingContext};
use rules::clock::Instant;
use sim::animation::Shelf;
use std::collections::HashSet;

pub(super) struct Pages {
    opened: Instant,
    /// The pictures whose frames the game picks, as it does a sheet's columns. The others play.
    picked: HashSet<u64>,
}

impl Default for Pages {
    fn default() -> Self {
        Self {
            opened: Instant::now(),
            picked: HashSet::new(),
        }
    }
}

impl Pages {
    pub fn pick_by_hand(&mut self, picture: Option<TextureResource>) {
        self.picked.extend(picture.map(|it| it.key()));
    }

    pub fn turn(&self, mut drawing: DrawingContext) -> DrawingContext {
        let data = &mut drawing.render_data;
        for command in &mut data.command_buffer {
            let CommandTexture::Texture(picture) = &mut command.texture else {
                continue;
            };
            let Some(sheet) = Shelf::sheet_of(picture) else {
                continue;
            };
            let number = if self.picked.contains(&picture.key()) {
                // A column past the picture's right edge is on a later page.
                let corners = data.triangle_buffer[command.triangles.clone()].iter();
                let corners = corners.flat_map(|it| it.0);
                let across = corners.map(|it| data.vertex_buffer[it as usize].tex_coord.x);
                (across.reduce(f32::min).unwrap_or(0.0) + 1e-4) as u32
            } else {
                sheet.resting_page(self.opened.elapsed().as_secs_f64())
            };
            if let Some(page) = sheet.page(number) {
                *picture = page.clone();
            }
        }
        drawing
    }
}
