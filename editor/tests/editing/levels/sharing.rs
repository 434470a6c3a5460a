//! The Share button.

use super::HALL;
use crate::designer::{Project, widget};
use rules::pack::Manifest;

const STATUS: &[&str] = &["Share window", "Status"];

#[test]
fn share_packs_the_selected_level_once_it_is_saved() {
    Project::new().edit(HALL, |designer| {
        let share = || {
            designer.open_levels();
            designer.press(&["Levels window", "Share"]);
            designer.type_into(|ui| widget(ui, &["Share window", "Author"]).unwrap(), "Ann");
            designer.press(&["Share window", "Make pack"]);
            designer.wait_to_read(STATUS, &["The pack is", "Nothing was", "unsaved"])
        };
        designer.press(&["Palette", "Coin"]);
        designer.click((6, 8));
        assert!(share().contains("has unsaved changes"));
        designer.press(&["Share window", "Close"]);
        designer.save();
        let status = share();
        assert!(status.contains("Levels cleared: 1 of 1"), "{status}");
        let manifest = Manifest::of_file("dist/1_long_hall.keepsake".as_ref()).unwrap();
        assert_eq!(manifest.signature.title, manifest.levels[0].title);
        assert_eq!(manifest.signature.author, "Ann");
    });
}
