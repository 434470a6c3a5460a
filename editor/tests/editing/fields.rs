//! The script fields at the top of the Inspector.

use crate::designer::{Designer, Project, named, widget};
use crate::palette::GAUNTLET;
use fyrox::graph::SceneGraph;
use fyrox::gui::{message::KeyCode, text_box::TextBox};
use props::Coin;
use sim::declared::copy_of;

impl Designer {
    pub fn type_first_field(&self, text: &str) {
        self.type_into(
            |ui| {
                let panel = widget(ui, &["Script fields"]).unwrap();
                let fields = ui
                    .traverse_iter(panel)
                    .filter(|(_, widget)| widget.cast::<TextBox>().is_some());
                fields
                    .min_by_key(|(_, field)| field.screen_position().y as i32)
                    .unwrap()
                    .0
            },
            text,
        );
    }

    fn value_of(&self, coin: &'static str) -> u32 {
        self.with(|editor| *copy_of::<Coin>(named(editor, coin)).unwrap().value)
    }
}

#[test]
fn save_and_undo_work_from_inside_a_field_and_undo_takes_back_the_override() {
    Project::new().edit(GAUNTLET, |designer| {
        let before = designer.save();
        designer.click(designer.tile_of("Coin"));
        assert!(
            designer
                .read(&["Script fields"])
                .unwrap()
                .contains("How many coins it is worth.")
        );

        designer.type_first_field("7");
        assert!(
            designer
                .save()
                .contains(&"Value[Value<u32:7>Flags<u8:1>]{}".into())
        );
        designer.type_first_field("8");
        designer.ctrl(KeyCode::KeyZ);
        assert_eq!(designer.value_of("Coin"), 7);
        designer.ctrl(KeyCode::KeyZ);
        assert!(designer.save() == before);
    });
}

#[test]
fn a_field_changes_in_everything_that_is_selected() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.drag((7, 9), (11, 7));
        assert_eq!(designer.selected(), ["Coin", "Coin 2"]);
        designer.type_first_field("5");
        designer.save();
        assert_eq!(
            ["Coin", "Coin 2", "Coin 3"].map(|coin| designer.value_of(coin)),
            [5, 5, 1]
        );
    });
}

#[test]
fn f5_and_f6_play_what_has_just_been_typed_into_a_field() {
    Project::new().edit(GAUNTLET, |designer| {
        designer.play_with("true", "cp \"$2\" played.part; mv played.part played.rgs");
        for (key, value) in [(KeyCode::F5, "71"), (KeyCode::F6, "72")] {
            designer.click(designer.tile_of("Coin"));
            designer.type_first_field(value);
            designer.key(key, false);
            let read = || Ok(std::fs::read_to_string("played.rgs").ok());
            let played = desktop_tests::wait_until("the game", read).unwrap();
            assert!(played.contains(&format!("Value[Value<u32:{value}>Flags")));
            std::fs::remove_file("played.rgs").unwrap();
        }
    });
}
