use super::*;
use rules::run::{Outcome, RunResult};
use rules::seed::Seed;
use serde_json::{Value, json};
use words::files::{COLLECTION, FRONT, PAUSE, REPLACE, RESULTS};

impl Window<'_> {
    /// As a kill would: only what is in the save's file is left.
    pub fn kill(self) -> Player {
        let file = self.player.save.to_json().unwrap();
        Player {
            save: Save::parse(&file, &game::LINEUP.save_formats()).unwrap(),
            notes: Notes::default(),
            ..self.player
        }
    }

    pub fn recording(&self) -> (Setup, Tape, RunResult) {
        let setup = serde_json::to_string(self.run.run().setup()).unwrap();
        let setup = serde_json::from_str(&setup).unwrap();
        (setup, self.tape.clone(), self.run.result().unwrap())
    }
}

pub fn json_of(save: &Save) -> Value {
    serde_json::from_slice(&save.to_json().unwrap()).unwrap()
}

pub fn replayed(study: &mut Playground, setup: Setup, tape: &Tape) -> RunResult {
    let mut run = study.begin(setup);
    run.play(tape.inputs()).unwrap();
    run.result().unwrap()
}

pub fn chosen(player: &Player, file: &str, button: &str) -> Setup {
    match &pages().press(file, button, &player.desk(None)).unwrap()[..] {
        [Action::PlayLevel(level, setup)] if level.to_str() == Some(LEVEL) => setup.clone(),
        other => panic!("{button} gave {other:?}"),
    }
}

#[test]
fn a_killed_run_resumes_in_the_middle_of_a_word_and_then_replays() {
    let mut study = study("6 12");
    let mut window = Window::open(&mut study);
    window.play("aha");
    window.go_on();
    window.spell("ah");
    let (left, player) = (window.game().clone(), window.kill());

    let opening = pages().open(&player.desk(None)).unwrap();
    assert!(opening.contains(&Action::Focus("Continue".into())));
    let described = player.see(FRONT, None).text("LeftRun").unwrap();
    assert_eq!(described, "Round 2 · 3 lives · 6 points");
    let setup = chosen(&player, FRONT, "Continue");
    let mut window = Window::of(&mut study, player, setup);
    assert_eq!((window.game(), &window.asked[..]), (&left, &[][..]));
    window.play("a");
    window.play("aha");
    let (setup, tape, result) = window.recording();
    assert_eq!((result.outcome, result.score), (Outcome::Cleared, 18));
    assert!(window.kill().save.part::<Progress>().left.is_empty());
    assert_eq!(replayed(&mut study, setup, &tape), result);
}

#[test]
fn a_run_follows_from_its_seed_and_its_moves() {
    let mut study = Playground::of_file(LEVEL);
    let seeded = |seed| Setup::of_seed(Seed(seed));
    let mut run = study.begin(seeded(7));
    let (mut bot, mut ticks) = (game::TOOLBOX.bot(&run).unwrap(), 0..20_000);
    let tape = run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
    let result = run.result().unwrap();
    drop(run);
    assert_ne!(result.outcome, Outcome::Timeout);
    assert_eq!(replayed(&mut study, seeded(7), &tape), result);
    assert_ne!(replayed(&mut study, seeded(8), &tape).score, result.score);
}

#[test]
fn a_players_own_word_counts_and_replays_without_the_list() {
    let mut study = study("100");
    let player = newcomer(&study);
    std::fs::write(player.home.path().join("words.txt"), "HhH\r\nhhhh\r\n").unwrap();
    let mut window = Window::of(&mut study, player, Setup::default());
    window.play("hhh");
    let (setup, tape, result) = window.recording();
    drop(window);
    assert_eq!(result.score, 12);
    assert_eq!(
        Vec::from_iter(&setup.loadout.get::<WordsLoadout>().own_words),
        ["hhh"]
    );
    assert_eq!(replayed(&mut study, setup, &tape), result);
    assert_eq!(replayed(&mut study, Setup::default(), &tape).score, 0);
}

#[test]
fn a_new_run_asks_before_it_takes_a_left_ones_place() {
    let mut study = study("100");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let player = window.kill();
    let window = Window::of(&mut study, player, Setup::default());
    assert_eq!(window.asked, [Action::Open(REPLACE)]);
    let player = { window }.player;
    let setup = chosen(&player, REPLACE, "Afresh");
    let mut window = Window::of(&mut study, player, setup);
    window.spell("a");
    assert_eq!(window.asked, []);
    assert_eq!(
        window.player.save.part::<Progress>().left[&window.player.level],
        *window.game()
    );
}

#[test]
fn both_endings_are_shown_and_the_bests_are_kept() {
    let mut study = study("6 12");
    *script::<WordsRules>(&mut study.level).plays = 1;
    *script::<WordsLevel>(&mut study.level).lives = 1;
    let mut player = newcomer(&study);
    for (last_word, ending, is_best) in [("aha", "Lost", false), ("hahh", "Won", true)] {
        std::fs::write(player.home.path().join("words.txt"), "hahh").unwrap();
        let mut window = Window::of(&mut study, player, Setup::default());
        window.play("aha");
        window.go_on();
        window.play(last_word);
        let results = window.player.see(RESULTS, Some(&window.run));
        assert_eq!(
            ["Won", "Lost"].map(|it| results.is_visible(it)),
            ["Won", "Lost"].map(|it| it == ending)
        );
        assert_eq!(results.is_visible("NewPoints"), is_best);
        player = window.kill();
    }
    pages().open(&player.desk(None)).unwrap();
    let front = player.see(FRONT, None);
    let bests = ["Wins", "BestRound", "BestPoints", "BestWord"].map(|it| front.text(it).unwrap());
    assert_eq!(bests, ["1 of 2", "2", "21", "HAHH 15"]);
    assert_eq!(front.text("Continue/Label").unwrap(), "Keep going");
}

#[test]
fn a_tuned_run_leaves_nothing_in_the_save() {
    let mut study = study("6 6");
    let mut window = Window::open(&mut study);
    Run::of_mut(window.run.graph_mut()).unwrap().mark_tuned();
    window.play("aha");
    assert!(
        window
            .player
            .see(PAUSE, Some(&window.run))
            .is_visible("NotKept")
    );
    window.go_on();
    window.play("aha");
    assert_eq!(window.game().phase, Phase::Won);
    assert_eq!(window.player.save, new_save());
}

#[test]
fn the_collection_shows_what_has_been_on_offer_and_what_gauntlet_has_sold() {
    let mut study = study("6 100");
    let mut window = Window::open(&mut study);
    window.play("aha");
    let (offers, mut player) = (window.game().offers.clone(), window.kill());
    let mut file = json_of(&player.save);
    file["gauntlet"]["perks"] = json!({"owned": [], "found": ["lodestone"]});
    player.save = Save::parse(file.to_string().as_bytes(), &game::LINEUP.save_formats()).unwrap();
    let (catalogue, mut panel) = (
        player.assets.perks().catalogue(),
        player.see(COLLECTION, None),
    );
    let mut title = |cell| {
        let desk = Desk {
            focus: Some(cell),
            ..player.desk(None)
        };
        pages().show(&mut panel, &desk).unwrap();
        panel.lay_out();
        panel.text("TipTitle").unwrap()
    };
    let name = |id| catalogue.get(id).unwrap().asset.name.clone();
    let found = [title("Cell1"), title("Cell2")];
    assert!(offers[..2].iter().all(|id| found.contains(&name(id))));
    assert_eq!(title("Cell3"), "Not found yet");
    assert!(title("Home").starts_with("4 of "));
    pages().press(COLLECTION, "Later", &player.desk(None));
    assert_eq!(title("Cell1"), "Not found yet");
    pages().press(COLLECTION, "Gauntlet", &player.desk(None));
    assert_eq!(title("Cell1"), name(&"lodestone".into()));
}

#[test]
fn a_version_2_save_keeps_its_run_its_bests_and_its_perks() {
    let mut study = Playground::of_file("tests/fixtures/words_v1.rgs");
    let mut player = newcomer(&study);
    let home = player.home.path();
    std::fs::copy("tests/fixtures/save_v2_words.json", home.join("save.json")).unwrap();
    player.save = open_store(home).save().clone();
    assert_eq!(
        json_of(&player.save)["gauntlet"]["perks"]["owned"][0]["me"]["count"],
        3
    );
    pages().open(&player.desk(None)).unwrap();
    let front = player.see(FRONT, None);
    assert_eq!(
        ["LeftRun", "BestWord"].map(|it| front.text(it).unwrap()),
        ["Before round 2 · 3 lives · 59 points", "COZIEST 34"]
    );
    let setup = chosen(&player, FRONT, "Continue");
    let mut window = Window::of(&mut study, player, setup);
    window.go_on();
    window.play("fig");
    // An emerald F that is raised by 1, then 1 and 2.
    assert_eq!(window.read("Played"), "FIG 23");
}
