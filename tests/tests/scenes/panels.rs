//! Screens are made of prefabs and rows, and have what the code needs of them.

use fyrox::core::math::Rect;
use fyrox::graph::SceneGraph;
use fyrox::gui::{UiNode, UserInterface, nine_patch::NinePatch};
use fyrox::walkdir::WalkDir;
use pixel::ui::{ModeWords, Needs, Paging, Panel};
use proving_ground::playground::engine;
use sim::space::CANVAS_PIXELS;
use std::collections::HashMap;

const LEVELS: &str = "data/ui/levels.ui";
const REPLAYS: &str = "data/ui/replays.ui";
const TITLE: &str = "data/ui/title.ui";

const ROWS: Needs = Needs::of(REPLAYS)
    .texts(&["Row#/{Label,Details}"])
    .buttons(&["Home"]);

fn read(file: &str) -> UserInterface {
    engine().assets().ui(file.as_ref()).unwrap()
}

fn edited(file: &str, widget: &str, edit: impl FnOnce(&mut UiNode)) -> UserInterface {
    let mut ui = read(file);
    let widget = ui.find_handle_by_name_from_root(widget);
    edit(ui.node_mut(widget));
    ui
}

fn mode(name: &'static str) -> ModeWords {
    let words = HashMap::from([("Title".into(), format!("The {name}"))]);
    ModeWords { name, words }
}

fn lacks(ui: UserInterface, needs: Needs) -> Vec<String> {
    let panel = Panel::new(needs.file, ui, &[]).unwrap();
    let lacks = panel.held_to(&[needs], &[]).take_lacks();
    lacks.iter().map(ToString::to_string).collect()
}

#[test]
fn every_screen_has_what_the_code_needs() {
    let problems = shell::widgets::problems(&engine().assets(), game::LINEUP);
    assert_eq!(problems, []);
}

#[test]
fn a_widget_that_is_missing_or_of_another_type_is_named_with_its_file() {
    assert_eq!(lacks(read(REPLAYS), ROWS), [""; 0]);
    let renamed = edited(REPLAYS, "Details", |it| _ = it.set_name("Detials"));
    assert_eq!(
        lacks(renamed, ROWS),
        ["data/ui/replays.ui: it lacks Text \"Row1/Details\", which the game needs"]
    );
    assert_eq!(
        lacks(read(REPLAYS), ROWS.pictures(&["Heading"])),
        ["data/ui/replays.ui: it lacks Image \"Heading\", which the game needs"]
    );
}

#[test]
#[should_panic = "add \"Heading\" to the Needs of data/ui/replays.ui"]
fn code_may_not_use_a_widget_that_it_has_not_stated() {
    let panel = Panel::new(REPLAYS, read(REPLAYS), &[]).unwrap();
    let mut panel = panel.held_to(&[ROWS], &[]).strict();
    panel.set_text("Row6/Label", "Stated");
    panel.set_text("Heading", "Not stated");
}

#[test]
fn a_list_has_as_many_rows_as_fit() {
    for (height, rows) in [(176.0, 6), (114.0, 4), (113.0, 3), (10.0, 1)] {
        let ui = edited(REPLAYS, "Rows", |it| _ = it.set_height(height));
        let panel = Panel::new(REPLAYS, ui, &[]).unwrap();
        assert_eq!(panel.child_count("Rows"), rows);
        let top = 46.0 + 29.0 * (rows - 1) as f32;
        assert_eq!(
            panel.bounds(&format!("Row{rows}")),
            Some(Rect::new(38.0, top, 412.0, 27.0))
        );
    }
}

#[test]
fn a_list_with_endless_room_is_refused() {
    let ui = edited(REPLAYS, "Rows", |it| _ = it.set_height(f32::INFINITY));
    assert_eq!(
        Panel::new(REPLAYS, ui, &[]).err().unwrap().to_string(),
        "data/ui/replays.ui: the copies of \"Row#\" would give it more than 10000 widgets"
    );
}

#[test]
fn a_row_may_bring_its_copies_names_and_words() {
    let assets = engine().assets();
    let form = Panel::load(&assets, "data/ui/connect.ui").unwrap();
    let signs = [1, 13, 43, 44].map(|key| form.text(&format!("Key{key}/Label")));
    assert_eq!(
        signs.each_ref().map(Option::as_deref),
        [Some("1"), Some("q"), Some("m"), None]
    );
    let controls = Panel::load(&assets, "data/ui/options/controls.ui").unwrap();
    let first: Vec<_> = controls.buttons().take(4).map(|it| it.0).collect();
    assert_eq!(
        first,
        ["LeftKeysUp", "RightKeysUp", "PadUp", "LeftKeysLeft"]
    );
    assert_eq!(controls.text("GiveUpTitle").unwrap(), "Give up");
}

#[test]
fn the_title_has_a_place_of_its_own_for_each_of_up_to_fifteen_modes() {
    let names: Vec<_> = "maze b c d e f g h i j k l m n o".split(' ').collect();
    for count in [1, 5, 6, 9, 15] {
        let modes: Vec<_> = names[..count].iter().copied().map(mode).collect();
        let title = Panel::new(TITLE, read(TITLE), &modes).unwrap();
        assert_eq!(title.text("Maze/Label").unwrap(), "The maze");
        let buttons: Vec<_> = title.buttons().collect();
        assert_eq!((buttons[0].0, buttons.len()), ("Maze", count + 5));
        for (index, &(name, bounds)) in buttons.iter().enumerate() {
            assert!(bounds.x() >= 0.0 && bounds.x() + bounds.w() <= CANVAS_PIXELS.x);
            let under = buttons[..index].iter().find(|it| it.1.intersects(bounds));
            assert_eq!(under, None, "{name}, with {count} modes");
        }
    }
}

#[test]
fn shared_screens_take_a_modes_words_from_its_folder() {
    let load = |file| shell::widgets::load(&engine().assets(), game::LINEUP, file).unwrap();
    let (levels, shared) = (load(LEVELS), load("data/ui/shared.ui"));
    for (panel, widget, words) in [
        (&levels, "turtle heading", "Turtle Run"),
        (&shared, "Row6/dungeon", "Dungeon"),
        (&shared, "Row2/re", "/re/"),
        (&levels, "words pitch", ""),
    ] {
        assert_eq!(panel.text(widget).unwrap(), words);
    }
    assert!(levels.text("turtle pitch").unwrap().starts_with("Swim"));
}

#[test]
fn one_prefab_has_the_look_of_every_button() {
    let assets = engine().assets();
    let files = WalkDir::new("data/ui").into_iter();
    let files = files.map(|entry| entry.unwrap().into_path());
    let mut own_looks = Vec::new();
    for file in files.filter(|file| file.extension() == Some("ui".as_ref())) {
        let ui = assets.ui(&file).unwrap();
        let faces = ui.linear_iter().filter(|it| it.name() == "Focused");
        let mut faces = faces.filter_map(|it| it.cast::<NinePatch>());
        if faces.any(|it| it.resource.is_none() || it.texture.is_modified()) {
            own_looks.push(file.display().to_string());
        }
    }
    assert_eq!(own_looks, ["data/ui/prefabs/button.ui"]);
}

#[test]
fn a_menu_saved_with_the_release_still_works() {
    let cards = Needs::of(LEVELS)
        .texts(&["Card#/Label", "Page"])
        .buttons(&["Earlier", "Later"])
        .others(&["Cards", "Paging"]);
    let (ui, modes) = (read("tests/fixtures/levels_v1.ui"), [mode("re")]);
    let panel = Panel::new(LEVELS, ui, &modes).unwrap();
    let mut panel = panel.held_to(&[cards], &modes).strict();
    assert_eq!(panel.take_lacks(), []);
    assert_eq!(panel.text("re heading").unwrap(), "/re/");

    let mut paging = Paging::default();
    assert_eq!(paging.show(&mut panel, "Cards", 5), 0..3);
    paging.press("Later");
    assert_eq!(paging.show(&mut panel, "Cards", 5), 3..5);
    panel.lay_out();
    let buttons: Vec<_> = panel.buttons().map(|it| it.0).collect();
    assert_eq!(buttons, ["Card1", "Card2", "Home", "Earlier", "Later"]);
    assert_eq!(panel.text("Page").unwrap(), "2 / 2");
    assert_eq!(paging.item("Card2", "Card"), Some(4));
}
