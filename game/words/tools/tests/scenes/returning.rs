//! The ladder, endless rounds, the daily run and typed seeds.

use super::keeping::{chosen, json_of, replayed};
use super::*;
use check::content::Content;
use rules::day::Day;
use rules::seed::Seed;
use words::files::{DAILY, FRONT, LADDER, LADDER_SCENE, REPLACE, RESULTS, SEED};
use words::{WordsLadder, WordsVariant};
use words_rules::{Footing, Terms};

/// Gives what the button asks for, other than saving.
fn press(player: &mut Player, file: &str, button: &str) -> Option<Vec<Action>> {
    let mut actions = pages().press(file, button, &player.desk(None))?;
    actions.retain(|action| match action {
        Action::Save(change) => {
            player.save.apply(change);
            false
        }
        _ => true,
    });
    Some(actions)
}

fn at_the_front(player: Player) -> Player {
    pages().open(&player.desk(None)).unwrap();
    player
}

fn terms_of(setup: &Setup) -> Terms {
    setup.loadout.get::<WordsLoadout>().terms
}

fn day(text: &str) -> Day {
    Day::try_from(text.to_owned()).unwrap()
}

impl Window<'_> {
    fn results(&self) -> Panel {
        self.player.see(RESULTS, Some(&self.run))
    }

    fn after(&self, button: &str) -> Action {
        let actions = pages().press(RESULTS, button, &self.player.desk(Some(&self.run)));
        actions.unwrap().pop().unwrap()
    }

    fn setup_after(&self, button: &str) -> Setup {
        match self.after(button) {
            Action::PlayLevel(_, setup) => setup,
            other => panic!("{button} gave {other:?}"),
        }
    }

    fn lose(&mut self) {
        while !self.game().is_over() {
            self.make(Gesture::Swap);
            self.settle();
            self.go_on();
        }
    }
}

#[test]
fn a_win_opens_the_next_rung_and_a_bag_and_the_choice_is_kept() {
    let mut study = study("5");
    let mut player = at_the_front(newcomer(&study));
    assert!(terms_of(&chosen(&player, FRONT, "Retry")).is_plain());
    let open = |player: &Player| {
        let page = player.see(LADDER, None);
        ["Rung2", "Rung3", "Bag2", "Bag3"].map(|it| page.is_enabled(it))
    };
    assert_eq!(open(&player), [false; 4]);
    assert_eq!(press(&mut player, LADDER, "Rung2"), None);

    let mut window = Window::of(&mut study, player, Setup::default());
    window.play("aha");
    let news = window.results().text("News").unwrap();
    assert_eq!(news, "Now open: Clerk and Well-Worn Bag.");
    assert_eq!(
        terms_of(&window.setup_after("Climb")).rung.unwrap().name,
        "Clerk"
    );
    let mut player = at_the_front(window.kill());
    assert_eq!(open(&player), [true, false, true, false]);
    press(&mut player, LADDER, "Rung2").unwrap();
    press(&mut player, LADDER, "Bag2").unwrap();

    let setup = chosen(&player, LADDER, "Retry");
    let mut window = Window::of(&mut study, player, setup);
    assert_eq!(window.read("Target/Points"), "0 / 6");
    window.play("aha");
    let (setup, tape, result) = window.recording();
    let player = at_the_front(window.kill());
    assert_eq!(open(&player), [true; 4]);
    let front = player.see(FRONT, None);
    assert_eq!(
        front.text("Terms").unwrap(),
        "New runs: Clerk · Well-Worn Bag"
    );
    assert_eq!(replayed(&mut study, setup, &tape), result);
}

#[test]
fn a_win_goes_on_without_end_even_after_a_kill_and_counts_once() {
    let mut study = study("6");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let at_once = window.setup_after("Endless");
    let player = at_the_front(window.kill());
    assert_eq!(chosen(&player, FRONT, "Continue"), at_once);
    let mut window = Window::of(&mut study, player, at_once);
    window.go_on();
    assert_eq!(window.read("Round/Title"), "Endless round 2");
    window.play("aha");
    window.play("aha");
    window.lose();
    let news = window.results().text("News").unwrap();
    assert_eq!(news, "You won, and then won 1 endless round.");
    let (setup, tape, result) = window.recording();
    let front = at_the_front(window.kill()).see(FRONT, None);
    let bests = ["Wins", "BestRound"].map(|it| front.text(it).unwrap());
    assert_eq!(bests, ["1 of 1", "1 · endless 3"]);
    assert!(!front.is_enabled("Continue"));
    assert_eq!(replayed(&mut study, setup, &tape), result);
}

#[test]
fn a_days_run_is_the_same_for_everyone_and_only_the_first_counts() {
    let mut study = study("6");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let (mut player, mut other) = (at_the_front(window.kill()), at_the_front(newcomer(&study)));
    press(&mut player, LADDER, "Rung2").unwrap();
    (player.today, other.today) = (day("2026-12-30"), day("2026-12-30"));
    let setup = chosen(&player, DAILY, "Today");
    assert_eq!(setup, chosen(&other, DAILY, "Today"));
    assert_eq!(press(&mut player, DAILY, "Copy"), None);

    std::fs::write(player.home.path().join("words.txt"), "hhh").unwrap();
    let mut window = Window::of(&mut study, player, setup);
    window.play("hhh");
    assert_eq!(window.read("AdviceText"), "HHH is not in the dictionary.");
    window.make(Gesture::Discard);
    window.play("aha");
    let line =
        "Keepsake Wordsmith 2026-12-30 · won with 3 lives · 6 points · best word 6 · streak 1";
    assert_eq!(window.after("Copy"), Action::Copy(line.into()));
    let (again, player) = (window.setup_after("Again"), window.kill());
    let mut window = Window::of(&mut study, player, again);
    window.lose();
    assert!(window.results().text("News").unwrap().contains("practice"));
    assert_eq!(window.after("Copy"), Action::Copy(line.into()));
    let progress = window.player.save.part::<Progress>();
    assert_eq!(progress.bests[&window.player.level].runs, 1);
}

#[test]
fn a_days_run_leaves_another_alone_and_keeps_the_streak_across_midnight() {
    let mut study = study("999");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let (left, mut player) = (window.game().clone(), at_the_front(window.kill()));
    player.today = day("2026-12-31");
    let setup = chosen(&player, DAILY, "Today");
    let mut window = Window::of(&mut study, player, setup);
    window.make(Gesture::Swap);
    assert!(!window.asked.contains(&Action::Open(REPLACE)));
    player = window.kill();
    for button in ["Finish", "Today"] {
        player.today = day("2027-01-01");
        player = at_the_front(player);
        let setup = chosen(&player, DAILY, button);
        let mut window = Window::of(&mut study, player, setup);
        window.lose();
        player = window.kill();
    }
    assert_eq!(player.save.part::<Progress>().left[&player.level], left);
    for (today, streak) in [
        ("2027-01-01", "2 days"),
        ("2027-01-02", "2 days"),
        ("2027-01-03", "0 days"),
    ] {
        player.today = day(today);
        let page = player.see(DAILY, None);
        assert_eq!(
            ["Streak", "Longest"].map(|it| page.text(it).unwrap()),
            [streak, "2 days"]
        );
    }
}

#[test]
fn any_seed_can_be_typed_and_no_greater_number() {
    let mut player = at_the_front(newcomer(&study("6")));
    assert_eq!(press(&mut player, SEED, "Done"), None);
    for digit in format!("{}9", u64::MAX).chars() {
        press(&mut player, SEED, &format!("Digit{digit}")).unwrap();
    }
    assert_eq!(chosen(&player, SEED, "Done").seed, Seed(u64::MAX));
    assert!(player.see(SEED, None).has_room_for_text("Typed"));
    (0..17).for_each(|_| _ = press(&mut player, SEED, "Erase"));
    assert_eq!(chosen(&player, SEED, "Done").seed, Seed(184));
}

#[test]
fn a_words_points_are_shown_as_it_is_spelled() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    assert!(!window.panel().is_visible("Preview"));
    window.give(&["vowel_first"]);
    window.spell("haha");
    let shown = ["Parts", "Total", "Aside"].map(|it| window.read(&format!("Preview{it}")));
    assert_eq!(shown, ["Letters 10\nLength +2", "12", "before modifiers"]);
    window.make(Gesture::Erase);
    assert_eq!(window.read("PreviewTotal"), "9");
    window.make(CONFIRM);
    assert!(window.is_busy() && !window.panel().is_visible("Preview"));
}

#[test]
fn every_shipped_rung_and_bag_has_room_for_what_is_said_of_it() {
    let mut player = at_the_front(newcomer(&study("6")));
    let ladder = WordsLadder::load(&player.assets).unwrap();
    assert!(ladder.terms(Footing::default()).is_plain());
    let mut page = player.see(LADDER, None);
    for (row, count) in [("Rung", ladder.rungs.len()), ("Bag", ladder.bags.len())] {
        for button in (1..=count).map(|number| format!("{row}{number}")) {
            let desk = Desk {
                focus: Some(&button),
                ..player.desk(None)
            };
            pages().show(&mut page, &desk).unwrap();
            page.lay_out();
            assert!(page.has_room_for_text("TipText"), "{button}");
        }
    }
    assert!(page.has("Rung8") && page.has("Bag8"));
    player.today = day("2026-12-01");
    for _ in &ladder.bags {
        assert!(player.see(DAILY, None).has_room_for_text("BagText"));
        player.today = player.today.next().unwrap();
    }
}

#[test]
fn a_slip_in_the_ladder_is_a_warning_that_names_its_node() {
    let study = study("6");
    let mut graph = study
        .engine
        .assets()
        .scene(LADDER_SCENE.as_ref())
        .unwrap()
        .graph;
    let warnings = |graph: &_| {
        let found =
            game::TOOLBOX.warnings(Content::of(graph), &study.engine.engine.resource_manager);
        Vec::from_iter(found.into_iter().map(|it| it.message))
    };
    assert_eq!(warnings(&graph), [""; 0]);
    let (node, _) = scripts::all::<WordsVariant>(&graph).next().unwrap();
    *scripts::of_mut::<WordsVariant>(&mut graph, node)
        .unwrap()
        .added_tiles = "a1".into();
    let slip = "Mend the ladder: in \"Clerk\", its Added Tiles cannot be used: '1' is neither a letter nor a question mark.";
    assert_eq!(warnings(&graph), [slip]);
}

#[test]
fn wins_from_before_the_ladder_count_and_both_versions_of_the_save_open_whole() {
    for (file, streak) in [
        ("save_words_v3.json", "0 days"),
        ("save_words_v4.json", "1 day"),
    ] {
        let (mut player, file) = (newcomer(&study("6")), format!("tests/fixtures/{file}"));
        let bytes = std::fs::read(file).unwrap();
        player.save = Save::parse(&bytes, &game::LINEUP.save_formats()).unwrap();
        player.today = day("2027-01-01");
        let (stored, read) = (
            serde_json::from_slice::<serde_json::Value>(&bytes).unwrap(),
            json_of(&player.save),
        );
        for (key, value) in stored["words"].as_object().unwrap() {
            assert_eq!(read["words"][key], *value, "{key}");
        }
        let player = at_the_front(player);
        let page = player.see(LADDER, None);
        assert!(page.is_enabled("Rung2") && page.is_enabled("Bag2") && !page.is_enabled("Rung6"));
        assert_eq!(player.see(DAILY, None).text("Streak").unwrap(), streak);
    }
}
