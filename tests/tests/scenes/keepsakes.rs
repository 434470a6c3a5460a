//! The shelf of keepsakes, and what the title says of each mode.

use crate::windowless::{end_if, play};
use fyrox::graph::SceneGraph;
use fyrox::gui::text::Text;
use gauntlet::Gauntlet;
use pixel::ui::Panel;
use proving_ground::playground::{engine, enter, new_save, open_store};
use rules::day::Day;
use rules::launch::Launch;
use rules::save::{Change, Save};
use rules::seed::Seed;
use shell::Game;
use shell::keepsakes::shelf::{self, ShelfPage};
use shell::keepsakes::{Catalogue, Keepsake, Won};
use shell::notices::{self, Tone};

/// From before there were keepsakes.
const OLD_SAVE: &str = include_str!("../../fixtures/save_v4.json");
const ALL_WON: &str = include_str!("../../fixtures/save_v4_keepsakes.json");

fn parse(json: &str) -> Save {
    enter();
    Save::parse(json.as_bytes(), &game::LINEUP.save_formats()).unwrap()
}

fn shipped() -> Catalogue {
    Catalogue::read(&engine().assets(), game::LINEUP)
}

fn names<'a>(keepsakes: impl IntoIterator<Item = &'a Keepsake>) -> Vec<&'a str> {
    keepsakes.into_iter().map(|it| &*it.name).collect()
}

fn screen(file: &'static str) -> Panel {
    let panel = shell::widgets::load(&engine().assets(), game::LINEUP, file);
    panel.unwrap().strict()
}

#[test]
fn a_newcomer_has_earned_none_and_a_returning_player_what_the_save_shows() {
    let catalogue = shipped();
    assert_eq!(catalogue.problems, []);
    assert_eq!(names(catalogue.due(&new_save())), [""; 0]);
    assert_eq!(
        names(catalogue.due(&parse(OLD_SAVE))),
        [
            "First Penny",
            "Old Lantern",
            "Little Headstone",
            "Brass Key",
            "Horned Helm"
        ]
    );
    let elsewhere = parse(&OLD_SAVE.replace("data/levels/re/", "shared/re/"));
    assert!(!names(catalogue.due(&elsewhere)).contains(&"Old Lantern"));
}

#[test]
fn the_game_saves_what_has_been_earned_as_it_opens() {
    let (home, catalogue) = (tempfile::tempdir().unwrap(), shipped());
    let file = home.path().join("save.json");
    std::fs::write(&file, OLD_SAVE).unwrap();
    let launch = Launch {
        home: home.path().into(),
        ..Launch::default()
    };
    let game = Game::new(
        game::LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        <_>::default(),
    );
    play(game, move |_, _| {
        let saved = parse(&std::fs::read_to_string(&file).unwrap());
        end_if(!saved.part::<Won>().won.is_empty())
    });
    let store = open_store(home.path());
    let won = catalogue
        .keepsakes
        .iter()
        .filter(|it| it.is_won(store.save()));
    assert_eq!(names(won), names(catalogue.due(&parse(OLD_SAVE))));
    assert_eq!(names(catalogue.due(store.save())), [""; 0]);
}

/// The fixture has no other progress, so no goal is met.
#[test]
fn every_released_keepsake_stays_won() {
    let save = parse(ALL_WON);
    assert_eq!(save.part::<Won>().won.len(), 20);
    assert_eq!(shipped().count_won(&save), 20);
}

#[test]
fn a_faulty_keepsake_is_named_and_the_others_stay() {
    let assets = engine().assets();
    let whole = || assets.ui("data/ui/gauntlet/keepsakes.ui".as_ref()).unwrap();
    for (part, text, cause) in [
        (
            "Measure",
            "rnus",
            "its Measure is \"rnus\", and the mode has runs, ",
        ),
        ("Count", "0", "its Count is \"0\", and not a whole number"),
        ("Count", "many", "its Count is \"many\""),
    ] {
        let (ui, mut catalogue) = (whole(), Catalogue::default());
        let (_, widget) = ui.find_by_name_from_root(part).unwrap();
        let widget = widget.cast::<Text>().unwrap();
        widget.formatted_text.borrow_mut().set_text(text);
        catalogue.add(&Gauntlet, &ui);
        let start = "data/ui/gauntlet/keepsakes.ui: the keepsake \"First Penny\" is left out";
        let told = catalogue.problems[0].to_string();
        assert!(
            told.starts_with(&format!("{start}, because {cause}")),
            "{told}"
        );
        assert_eq!(catalogue.keepsakes[0].name, "Winged Boot");
    }
}

#[test]
fn the_shelf_shows_a_silhouette_and_its_goal_until_it_is_won() {
    let (catalogue, mut panel) = (shipped(), screen(shelf::PANEL));
    let (mut page, mut save) = (ShelfPage::default(), parse(OLD_SAVE));
    for is_won in [false, true] {
        page.show(&mut panel, &catalogue, &save, Some("Place2"));
        panel.lay_out();
        let parts = ["Place2/Picture", "Name", "Place2/Silhouette", "Progress"];
        assert_eq!(
            parts.map(|it| panel.is_visible(it)),
            [is_won, is_won, !is_won, !is_won]
        );
        assert_eq!(panel.text("Goal").unwrap(), "Buy 10 pairs of winged boots.");
        assert_eq!(panel.text("Progress").unwrap(), "3 of 10");
        save.apply(&Change::of::<Won>(&vec![catalogue.keepsakes[1].id.clone()]));
    }
}

#[test]
fn each_keepsakes_words_have_room_on_whichever_page_it_is() {
    let (mut catalogue, mut panel) = (shipped(), screen(shelf::PANEL));
    catalogue.keepsakes.extend_from_within(..8);
    let (mut page, save) = (ShelfPage::default(), parse(ALL_WON));
    let places = panel.child_count("Places");
    for (index, keepsake) in catalogue.keepsakes.iter().enumerate() {
        if index > 0 && index % places == 0 {
            page.press("Later");
        }
        let focus = format!("Place{}", index % places + 1);
        page.show(&mut panel, &catalogue, &save, Some(&focus));
        panel.set_visible("IfWon", true);
        panel.lay_out();
        assert_eq!(panel.text("Name").unwrap(), keepsake.name);
        for part in ["Name", "Goal", "Story"] {
            assert!(panel.has_room_for_text(part), "{:?}", panel.text(part));
        }
    }
}

#[test]
fn the_title_has_a_line_on_each_mode_and_the_players_progress() {
    let (mut title, save) = (screen("data/ui/title.ui"), parse(OLD_SAVE));
    let summary = |name: &str, save: &Save, day| {
        let tracker = game::LINEUP.named(&name.to_lowercase())?.tracker()?;
        tracker.summary(save, Day::of_seed(Seed(day))?)
    };
    for (mode, start, end) in [
        ("Gauntlet", "2 of ", " cleared"),
        ("Re", "2 of ", " cleared · 1 gold"),
        ("Turtle", "High score", " 940"),
        ("Dungeon", "New today", " · streak 3"),
        ("Words", "", ""),
    ] {
        assert_eq!(summary(mode, &new_save(), 20261226), None);
        let line = summary(mode, &save, 20261226).unwrap_or_default();
        assert!(line.starts_with(start) && line.ends_with(end), "{line}");
        let (tagline, progress) = (format!("{mode}/Tagline"), format!("{mode}/Progress"));
        title.set_text(&progress, line);
        title.lay_out();
        assert_ne!(title.text(&tagline).unwrap(), "");
        assert!(
            title.has_room_for_text(&tagline) && title.has_room_for_text(&progress),
            "{mode}"
        );
    }
    assert_eq!(
        [20261225, 20261227].map(|day| summary("Dungeon", &save, day).unwrap()),
        ["Done today · streak 3", "New today · 4 clears"]
    );
    let save = parse(include_str!("../../fixtures/save_words_v4.json"));
    assert_eq!(
        [20270102, 20270103].map(|day| summary("Words", &save, day).unwrap()),
        ["2 wins · streak 1", "2 wins"]
    );
}

#[test]
fn only_a_warning_comes_in_the_red_box_however_long_other_news_is() {
    let mut panel = screen(notices::PANEL);
    let prize = Tone::Prize(shipped().keepsakes[0].picture.clone());
    for (tone, words, expected) in [
        (Tone::Aside, 1, "Aside"),
        (Tone::Aside, 8, "WideAside"),
        (Tone::Aside, 30, "LongAside"),
        (Tone::Aside, 300, "LongAside"),
        (prize, 1, "Prize"),
        (Tone::Warning, 1, "Warning"),
    ] {
        notices::show(&mut panel, &tone, &"Good news. ".repeat(words));
        let mut boxes = vec!["Aside", "WideAside", "LongAside", "Prize", "Warning"];
        boxes.retain(|it| panel.is_visible(it));
        assert_eq!(boxes, [expected]);
    }
}
