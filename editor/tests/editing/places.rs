//! Finding one's way about a level: cells in warnings, and the wheel.

use crate::designer::{Designer, Project};
use fyrox::gui::widget::WidgetMessage;
use sim::space::Vec2;
use workshop::level::view::View;

const LEVEL: &str = "data/levels/re/2_sawmill.rgs";

impl Designer {
    fn current_view(&self) -> View {
        self.with(|editor| View::of(editor).unwrap())
    }

    /// All of the turns come within one frame.
    fn turn_wheel(&self, pixel: Vec2, amount: f32, turns: u32) {
        self.with(move |editor| {
            let (viewer, ui) = (&editor.scene_viewer, editor.engine.user_interfaces.first());
            let pos = viewer.frame_bounds(ui).position + pixel;
            for _ in 0..turns {
                ui.post(viewer.frame(), WidgetMessage::MouseWheel { pos, amount });
            }
        });
    }
}

#[test]
fn the_wheel_zooms_towards_the_cursor() {
    Project::new().edit(LEVEL, |designer| {
        let first = designer.current_view();
        for (pixel, amount, turns, factor) in [
            ([40.0, 30.0], 1.0, 1, 1.2),
            ([500.0, 90.0], 1.0, 4, 1.2f32.powi(4)),
            ([200.0, 300.0], -1.0, 2, 1.2f32.powi(-2)),
            // A touchpad's flick.
            ([200.0, 300.0], -400.0, 1, 1.2f32.powi(-3)),
        ] {
            let (before, pixel) = (designer.current_view(), Vec2::from(pixel));
            designer.turn_wheel(pixel, amount, turns);
            let after = designer.current_view();
            let drift = (after.to_pixel(before.to_world(pixel)) - pixel).norm();
            assert!(drift < 1.0, "{drift} pixels at {pixel:?}");
            assert!((before.pixel_size() / after.pixel_size() - factor).abs() < 0.01);
        }

        // However far it is turned, a whole tile stays in view.
        designer.turn_wheel(Vec2::repeat(100.0), 1.0, 200);
        let closest = first.pixel_size() / designer.current_view().pixel_size();
        assert!((10.0..30.0).contains(&closest), "{closest}");
        assert!(!designer.with(|it| it.scenes.current_scene_entry_ref().has_unsaved_changes));
    });
}

#[test]
fn a_wall_painted_across_a_path_is_warned_of_with_its_cell() {
    Project::new().edit("data/templates/new/gauntlet.rgs", |designer| {
        let warnings = || designer.read(&["Warnings"]).unwrap();
        designer.press(&["Palette", "Saw"]);
        designer.click((5, 6));
        assert!(warnings().contains("No warnings"), "{}", warnings());
        designer.press(&["Palette", "Wall"]);
        designer.click((5, 8));
        let expected = "Saw 2 at 5, 8: Its path runs into a wall there.";
        assert!(warnings().contains(expected), "{}", warnings());
    });
}
