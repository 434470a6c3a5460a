//! Editing one of Turtle Run's patterns.

use crate::designer::Project;
use fyrox::gui::message::KeyCode;

#[test]
fn shutting_a_patterns_last_lane_is_warned_of_at_once() {
    Project::new().edit("data/patterns/avenue.rgs", |designer| {
        designer.wait_to_read(&["Warnings"], &["No warnings"]);
        let palette = designer.wait_to_read(&["Palette"], &["Little star", "Mine"]);
        assert!(!palette.contains("Spawner"), "{palette}");
        designer.press(&["Palette", "Mine"]);
        designer.click((2, -1));
        designer.wait_to_read(&["Warnings"], &["It cannot be passed at x1.70"]);
        designer.ctrl(KeyCode::KeyZ);
        designer.wait_to_read(&["Warnings"], &["No warnings"]);
    });
}
