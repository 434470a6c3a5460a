//! Making a piece of the Descent.

use crate::designer::{Project, widget};
use fyrox::gui::message::KeyCode;

#[test]
fn new_level_makes_a_piece_and_a_hazard_in_its_doorway_is_warned_of_at_once() {
    Project::new().edit("data/pieces/first_steps.rgs", |designer| {
        designer.press(&["Level", "New level"]);
        designer.press(&["New level window", "Descent piece"]);
        designer.type_into(|ui| widget(ui, &["Level name"]).unwrap(), "My Cellar");
        designer.press(&["Create"]);
        designer.wait_for_tab("data/pieces/my_cellar.rgs");
        designer.wait_to_read(&["Warnings"], &["No warnings"]);
        designer.wait_to_read(&["Palette"], &["Spike", "Boulder", "Gem"]);
        designer.press(&["Palette", "Spike"]);
        designer.click((0, 8));
        designer.wait_to_read(&["Warnings"], &["which must be safe"]);
        designer.ctrl(KeyCode::KeyZ);
        designer.wait_to_read(&["Warnings"], &["No warnings"]);
    });
}
