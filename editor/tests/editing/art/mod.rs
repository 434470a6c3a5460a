//! The Art menu, and what it makes.

mod aseprite;
mod themes;
mod things;

use crate::designer::{Designer, widget};
use fyrox::gui::{dropdown_list::DropdownListMessage, menu::MenuItemMessage};
use image::{Rgba, RgbaImage};
use rules::files;
use std::path::PathBuf;
use std::process::Command;

const CLEAR: [u8; 4] = [0; 4];

/// Saves a picture outside the project.
fn draw(name: &str, (width, height): (u32, u32), pixel: impl Fn(u32, u32) -> [u8; 4]) -> PathBuf {
    let file = PathBuf::from(format!("../{name}"));
    RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)))
        .save(&file)
        .unwrap();
    file
}

/// A row of balls, each 12 pixels across.
fn balls(name: &str, frames: u32, colour: [u8; 4]) -> PathBuf {
    draw(name, (16 * frames, 16), |x, y| {
        match ((x % 16) as f32 - 7.5).hypot(y as f32 - 7.5) < 6.0 {
            true => colour,
            false => CLEAR,
        }
    })
}

fn assets() -> Vec<PathBuf> {
    let mut all = Vec::from_iter(files::walk("data".as_ref(), 8).filter(|it| it.is_file()));
    all.retain(|it| it.parent() != Some("data".as_ref()));
    all.sort();
    all
}

/// They pass `keepsake check`, and the editor saves them with no change.
fn assert_are_sound(new: &[PathBuf]) {
    let has_extension =
        |file: &PathBuf, any: &[&str]| any.iter().any(|it| file.extension().unwrap() == *it);
    let keepsake = desktop_tests::built("executor", "keepsake").unwrap();
    let checked = new
        .iter()
        .filter(|it| !has_extension(it, &["meta", "options"]));
    let report = Command::new(keepsake)
        .args(["check", "--quick"])
        .args(checked)
        .output()
        .unwrap();
    assert!(report.status.success(), "{report:?}");
    let saved = Vec::from_iter(
        new.iter()
            .filter(|it| has_extension(it, &["rgs", "tileset", "tile_map_brush"])),
    );
    let texts = || Vec::from_iter(saved.iter().map(|it| std::fs::read_to_string(it).unwrap()));
    let before = texts();
    let editor = Command::new(env!("CARGO_BIN_EXE_editor"))
        .arg("--resave")
        .args(&saved)
        .output()
        .unwrap();
    assert!(editor.status.success(), "{editor:?}");
    for (file, (before, after)) in saved.iter().zip(before.iter().zip(texts())) {
        let changed = before.lines().zip(after.lines()).find(|it| it.0 != it.1);
        assert!(*before == after, "{}: {changed:?}", file.display());
    }
}

impl Designer {
    fn art(&self, item: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.post(widget(ui, &[item]).unwrap(), MenuItemMessage::Click);
        });
    }

    fn fill_in(&self, window: &'static str, fields: &[(&'static str, &str)]) {
        for &(field, text) in fields {
            self.type_into(move |ui| widget(ui, &[window, field]).unwrap(), text);
        }
    }

    fn pick_from(&self, list: [&'static str; 2], place: usize) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.send(
                widget(ui, &list).unwrap(),
                DropdownListMessage::Selection(Some(place)),
            );
        });
    }
}
