//! The Dungeon window.

use crate::designer::{Designer, Project, widget};
use crate::palette::RE;
use check::headless::Headless;
use desktop_tests::wait_until;
use dungeon::catalogue;
use dungeon_rules::layout::Picks;
use dungeon_tools::rooms::title_of;
use fyrox::gui::{message::KeyCode, widget::WidgetMessage};
use rules::seed::Seed;
use std::fs;

const DAY: &[&str] = &["Dungeon preview", "Day"];
const REMARK: &[&str] = &["Dungeon preview", "Remark"];

impl Designer {
    fn ask_for(&self, day: &str) {
        self.type_into(|ui| widget(ui, &["Date or seed"]).unwrap(), day);
        self.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let field = widget(ui, &["Date or seed"]).unwrap();
            ui.post(field, WidgetMessage::KeyDown(KeyCode::Enter));
        });
    }

    /// Presses a button, and gives the arguments that it would start the game with.
    pub fn launch(&self, button: &'static [&'static str]) -> String {
        self.with(|editor| {
            let command = &mut editor.settings.data_mut().build.profiles[0].run_command;
            let script = "echo \"$@\" > part && mv part launched";
            command.command = "sh".into();
            command.args = ["-c", script, "keepsake"].map(Into::into).into();
        });
        self.press(button);
        let launched = wait_until("the game", || Ok(fs::read_to_string("launched").ok()));
        fs::remove_file("launched").unwrap();
        launched.unwrap().trim().into()
    }
}

#[test]
fn the_window_shows_the_rooms_that_the_game_picks_and_opens_them() {
    let project = Project::new();
    let entries = catalogue::entries(&Headless::new(game::TOOLBOX).unwrap().assets()).unwrap();
    let schedule = dungeon_tools::rooms::scheduling::read_schedule().unwrap();
    let rooms_of = |seed| {
        let picks = Picks::of(&schedule.plan_of(Seed(seed)), &entries);
        let picks = picks.rooms.into_iter();
        Vec::from_iter(picks.flatten().map(|index| entries[index].file.as_str()))
    };
    project.edit(RE, |designer| {
        let shows = |seed| {
            let day = designer.read(DAY).unwrap();
            assert!(day.contains(&format!("Seed {seed}\n")), "{day}");
            let mut lines = day.lines();
            for room in rooms_of(seed) {
                let title = title_of(room.as_ref());
                assert!(lines.any(|line| line == title), "{room} is not in {day}");
            }
        };
        designer.press(&["Level", "Dungeon"]);
        shows(rules::day::todays_seed().0);
        designer.ask_for("2027-01-31");
        shows(20270131);
        designer.press(&["Dungeon preview", ">"]);
        shows(20270201);
        designer.ask_for("43");
        designer.press(&["Dungeon preview", "<"]);
        shows(42);

        designer.ask_for("2027-02-30");
        assert!(designer.read(REMARK).unwrap().contains("has 28 days"));
        shows(42);

        designer.press(&["Map", "0 Start"]);
        designer.wait_for_tab(rooms_of(42)[0]);
        assert!(designer.read(&["Palette"]).unwrap().contains("Door Socket"));
    });
}

#[test]
fn the_window_plays_the_day_or_one_room_with_the_chosen_party() {
    Project::new().edit(RE, |designer| {
        designer.press(&["Level", "Dungeon"]);
        designer.ask_for("2027-01-01");
        designer.press(&["Dungeon preview", "3"]);
        designer.press(&["Dungeon preview", "Hard"]);
        let day = "--override-scene data/levels/dungeon/1_daily.rgs --seed=20270101 --players=3 --difficulty=hard";
        assert_eq!(designer.launch(&["Play the day"]), day);
        assert_eq!(designer.launch(&["Play room 2"]), format!("{day} --room=2"));
        designer.wait_to_read(REMARK, &["closed"]);
    });
}

#[test]
fn the_window_names_a_room_that_keeps_the_dungeon_from_starting() {
    let project = Project::new();
    fs::copy("data/templates/new/re.rgs", "data/rooms/cave/stray.rgs").unwrap();
    project.edit(RE, |designer| {
        designer.press(&["Level", "Dungeon"]);
        assert_eq!(designer.read(&["Broken room"]).unwrap(), "Stray");
    });
}

#[test]
fn the_window_schedules_a_new_room_for_a_day_that_has_not_begun() {
    let project = Project::new();
    fs::copy("data/rooms/cave/brink.rgs", "data/rooms/cave/verge.rgs").unwrap();
    project.edit(RE, |designer| {
        designer.press(&["Level", "Dungeon"]);
        designer.ask_for("2026-01-01");
        let tomorrow = rules::day::Day::today().next().unwrap();
        let offer = format!("Schedule from {tomorrow}");
        designer.wait_to_read(DAY, &["1 change is in no day yet", &offer]);
        designer.ask_for("2099-01-01");
        designer.press(&["Dungeon preview", "Schedule"]);
        assert!(!designer.read(DAY).unwrap().contains("in no day yet"));
    });
    let schedule = dungeon_tools::rooms::scheduling::read_schedule().unwrap();
    let rooms = |seed| schedule.stock_of(Seed(seed)).unwrap().rooms.len();
    assert_eq!(rooms(20990101), rooms(20981231) + 1);
}
