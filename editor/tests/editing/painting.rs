//! Fill, line and pick.

use crate::designer::{Designer, Project, widget};
use crate::palette::{GAUNTLET, RE};
use fyrox::gui::button::ButtonMessage;
use fyrox::gui::message::KeyCode;
use fyrox::gui::messagebox::MessageBox;

const LEAK: &[&str] = &["The fill would leak"];

impl Designer {
    pub fn answer_leak(&self, is_wanted: bool) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let dialog = ui[widget(ui, LEAK).unwrap()].cast::<MessageBox>().unwrap();
            let button = if is_wanted {
                *dialog.ok_yes
            } else {
                *dialog.no
            };
            ui.post(button, ButtonMessage::Click);
        });
    }
}

#[test]
fn lines_make_a_pen_that_a_fill_stays_in() {
    Project::new().edit(RE, |designer| {
        designer.key(KeyCode::KeyV, false);
        designer.press(&["Tools", "Line"]);
        designer.start_drag((12, 4), (20, 12));
        designer.drag((12, 4), (12, 6));
        designer.in_one_step(|| designer.drag((12, 6), (16, 6)));
        designer.drag((16, 6), (16, 4));
        let pen = [(11, 4), (17, 7)];
        let open = [".......", ".#####.", ".#...#.", ".#...#."];
        assert_eq!(designer.drawn("Walls", pen), open);

        designer.key(KeyCode::KeyG, false);
        designer.press(&["Palette", "Decoration"]);
        designer.in_one_step(|| designer.click((14, 5)));
        let inside = [".......", ".......", "..###..", "..###.."];
        assert_eq!(designer.drawn("Decor", pen), inside);
        designer.key(KeyCode::KeyW, false);
        designer.in_one_step(|| designer.click((14, 5)));
        assert_eq!(designer.drawn("Walls", pen)[1..], [".#####."; 3]);
        assert_eq!(designer.read(LEAK), None);
    });
}

#[test]
fn a_fill_that_would_leak_says_so_first() {
    Project::new().edit(RE, |designer| {
        let before = designer.level();
        designer.press(&["Tools", "Fill"]);
        designer.click((14, 14));
        let question = designer.read(LEAK).unwrap();
        assert!(
            question.contains("No wall holds it in at 14, "),
            "{question}"
        );
        designer.answer_leak(false);
        assert!(designer.level() == before);
        designer.click((14, 14));
        designer.in_one_step(|| designer.answer_leak(true));
        assert!(designer.is_wall(20, 10));
    });
}

#[test]
fn pick_takes_up_what_is_under_the_cursor() {
    Project::new().edit(GAUNTLET, |designer| {
        let pick_and_use = |at| {
            designer.key(KeyCode::KeyV, false);
            designer.press(&["Tools", "Pick"]);
            designer.click(at);
            designer.in_one_step(|| designer.click((20, 4)));
        };
        pick_and_use((0, 8));
        assert!(designer.is_wall(20, 4));
        pick_and_use((21, 4));
        assert!(!designer.is_wall(20, 4));
        pick_and_use(designer.tile_of("Coin"));
        assert!(designer.selected()[0].starts_with("Coin "));
    });
}
