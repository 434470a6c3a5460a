use super::{ALL_ENDINGS, SAWMILL, endings, menu, small_project};
use crate::designer::{Designer, widget};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::button::{Button, ButtonMessage};
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::messagebox::MessageBox;
use fyrox::gui::popup::{Placement, PopupMessage};
use fyrox::gui::{UiNode, UserInterface, text::Text, text_box::TextBox};
use fyroxed_base::{Message, asset::item::AssetItem};

fn text(ui: &UserInterface, within: Handle<UiNode>, start: &str) -> Option<Handle<UiNode>> {
    let says_so = &mut |it: &UiNode| {
        it.cast::<Text>()
            .is_some_and(|it| it.text().starts_with(start))
    };
    Some(ui.find(within, says_so)?.0)
}

/// What the Rename dialog holds, as long as it has its first words.
fn rename_form(ui: &UserInterface) -> Handle<UiNode> {
    ui[text(ui, ui.root(), "Enter a new name").unwrap()].parent()
}

impl Designer {
    /// From the menu that a right click on it opens.
    fn choose_for(&self, file: &'static str, choice: &'static str) {
        let item = move |ui: &UserInterface| {
            let is_it = &mut |it: &UiNode| {
                it.cast::<AssetItem>()
                    .is_some_and(|it| it.path.ends_with(file))
            };
            ui.find_from_root(is_it).map(|(item, _)| item)
        };
        self.send(move |_| Message::ShowInAssetBrowser(file.into()));
        self.wait(file, move |editor| {
            item(editor.engine.user_interfaces.first()).is_some()
        });
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let item = item(ui).unwrap();
            let menu = ui[item].context_menu().unwrap().handle();
            ui.send(menu, PopupMessage::Placement(Placement::Cursor(item)));
            let is_choice = &mut |it: &UiNode| it.cast::<MenuItem>().is_some();
            let (choice, _) = ui
                .find_up(text(ui, menu, choice).unwrap(), is_choice)
                .unwrap();
            ui.post(choice, MenuItemMessage::Click);
        });
    }
}

#[test]
fn the_browser_renames_an_open_level_to_a_name_with_a_zero_and_says_why_it_refuses_another() {
    const NEW: &str = "data/levels/re/mill 10.rgs";
    small_project().edit(SAWMILL, |designer| {
        designer.choose_for(SAWMILL, "Rename");
        let form = designer.with(|editor| rename_form(editor.engine.user_interfaces.first()));
        let is_field = |it: &UiNode| it.cast::<TextBox>().is_some();
        for (name, word) in [
            ("3_dead_weight", "There is a 3_dead_weight.rgs already"),
            ("why?", "Windows allows no such name"),
            ("mill 10", "Enter a new name"),
        ] {
            designer.type_into(
                move |ui| ui.find(form, &mut |it| is_field(it)).unwrap().0,
                name,
            );
            designer.wait(word, move |editor| {
                text(editor.engine.user_interfaces.first(), form, word).is_some()
            });
        }
        designer.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let is_button = &mut |it: &UiNode| it.cast::<Button>().is_some();
            let (rename, button) = ui
                .find_up(text(ui, form, "Rename").unwrap(), is_button)
                .unwrap();
            assert!(button.enabled());
            ui.post(rename, ButtonMessage::Click);
        });
        designer.wait_for_tab(NEW);
        designer.save();
        assert!(endings(SAWMILL).is_empty() && endings(NEW) == ALL_ENDINGS);
        assert_eq!(menu("re"), ["1_first_deaths", "mill 10", "3_dead_weight"]);
    });
}

#[test]
fn the_browser_deletes_a_level_whole_and_the_levels_window_brings_it_back() {
    small_project().edit(SAWMILL, |designer| {
        designer.choose_for(SAWMILL, "Delete");
        designer.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let question = ui[widget(ui, &["Delete this?"]).unwrap()].cast::<MessageBox>();
            ui.post(*question.unwrap().ok_yes, ButtonMessage::Click);
        });
        designer.settle();
        assert!(endings(SAWMILL).is_empty() && designer.tabs().is_empty());
        designer.open_levels();
        designer.press(&["Deleted levels"]);
        designer.press(&["Bring back"]);
        designer.settle();
        assert!(endings(SAWMILL) == ALL_ENDINGS && menu("re")[1] == "2_sawmill");
    });
}
