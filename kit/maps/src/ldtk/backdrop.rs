//! A level's background image.

use super::json::{self, plain};
use super::{Reader, pictures::Cut};
use crate::Sprite;
use std::array::from_fn;

impl Reader<'_> {
    pub(super) fn backdrop(&mut self, level: &json::Level) -> Result<Option<Sprite>, String> {
        let Some(path) = &level.bg_rel_path else {
            return Ok(None);
        };
        let sheet = match self.picture(path) {
            Ok(sheet) => sheet,
            Err(cause) => {
                self.remarks.say(format!(
                    "the background is not drawn, since its picture {cause}"
                ));
                return Ok(None);
            }
        };
        let whole = [sheet.width(), sheet.height()].map(|it| it as f32);
        let mut cut = Cut::new([0.0, 0.0, whole[0], whole[1]]);
        // LDtk gives no place to a picture that it could not find. Such a one fills the level.
        let mut size = [level.px_wid, level.px_hei].map(|it| it as f32);
        let (mut corner, mut repeats) = ([0.0; 2], [1.0; 2]);
        if level.bg_pos.as_deref() == Some("Repeat") {
            // One copy is at the pivot, so the level's corner may be in the middle of another.
            let pivot = [level.bg_pivot_x, level.bg_pivot_y].map(|it| it.map_or(0.5, |it| it.0));
            cut.roll = from_fn(|axis| {
                let start = (pivot[axis] * (whole[axis] - size[axis])).round();
                start.rem_euclid(whole[axis]) as u32
            });
            repeats = from_fn(|axis| size[axis] / whole[axis]);
        } else if let Some(placing) = level.placing {
            let crop = plain(placing.crop_rect);
            cut = Cut::new(crop);
            corner = plain(placing.top_left_px);
            size = from_fn(|axis| crop[2 + axis] * placing.scale[axis].0);
        }
        let picture = (self.cut(&sheet, cut))
            .map_err(|cause| format!("the background cannot be cut out: {cause}"))?;
        Ok(Some(Sprite {
            picture,
            corner,
            across: [size[0], 0.0],
            down: [0.0, size[1]],
            repeats,
        }))
    }
}
