//! Sections played alone, their pars and hints, and keepsakes.

use super::*;
use fyrox::scene::dim2::rectangle::Rectangle;
use props::Checkpoint;
use proving_ground::player::Player;
use re::{Keepsake, SECTIONS};
use re_rules::{Journey, ReProgress};
use rules::grid::Cell;
use rules::replay::Author;
use rules::run::{Aid, Outcome, Setup};
use rules::save::Save;
use shell::pages::Action;
use shell::showing::Lab;
use sim::Run;
use sim::mode::level_files;

const LEFT: Input = Input::toward(-1, 0);
const RESTART: Input = STILL.with(Button::Restart);
const FIRST: &str = "data/levels/re/1_first_deaths.rgs";

/// Leftwards, against the order of its file. The second section's lock needs the first one's key.
fn cellar() -> (Playground, tempfile::TempDir) {
    let drawing = "######################\n#G....C...L...C..k..@#\n######################";
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (mut draft, file) = (
        draft_with(&engine, &PALETTE, drawing),
        folder.path().join("cellar.rgs"),
    );
    let keepsake = (draft.place("re/keepsake", "Machines", Cell { x: 3, y: 1 })).unwrap();
    let level = inspect::<ReLevel>(&mut draft);
    (*level.first_section_par, *level.hint) = (Some(0), "Walk.".into());
    let graph = &mut draft.scene.graph;
    let lanterns = Vec::from_iter(scripts::all::<Checkpoint>(graph).map(|it| it.0));
    for (&node, par) in lanterns.iter().zip([2, 1]) {
        let lantern = scripts::of_mut::<Checkpoint>(graph, node).unwrap();
        (*lantern.par, *lantern.hint) = (Some(par), format!("Die {par}."));
    }
    *scripts::of_mut::<Keepsake>(graph, keepsake)
        .unwrap()
        .section = lanterns[0];
    draft.save_as(&file).unwrap();
    let level = engine.load(&file).unwrap();
    (Playground { engine, level }, folder)
}

/// Saves as the window does, until the hero is past a column or the run is over.
fn walk(player: &mut Player, run: &mut Simulation, column: f32) {
    for _ in 0..600 {
        run.step(LEFT).unwrap();
        let (showing, is_over) = (
            run.showing(&player.save, &player.level),
            run.run().is_over(),
        );
        let change = match is_over {
            true => keeper().keepsake(&showing),
            false => keeper().milestone(&showing),
        };
        change.inspect(|it| player.save.apply(it));
        if is_over || run.square().x < column {
            return;
        }
    }
    panic!("the hero is stuck at {}", run.square());
}

/// Its body is cleared away, which is a restart.
fn waste_a_life(run: &mut Simulation) {
    run.play([GIVE_UP, RESTART, STILL]).unwrap();
}

fn player_of(playground: &Playground) -> Player {
    let mut player = Player::at(playground, "");
    player.level = player.save.levels.key_of_file(&playground.level.file);
    player
}

/// Opens the level's page, and gives the words on each of its first three sections.
fn page(player: &Player, playground: &Playground) -> Option<[String; 3]> {
    (player.pages).open_level(&playground.level.file, &player.desk(None))?;
    let panel = player.see(SECTIONS, None);
    Some([1, 2, 3].map(|it| {
        let words = ["Par", "Best"].map(|part| panel.text(&format!("Section{it}/{part}")).unwrap());
        let marks = ["Star", "Keepsake", "Lock"].into_iter();
        let marks = marks.filter(|part| panel.is_visible(&format!("Section{it}/{part}")));
        let all = words.into_iter().chain(marks.map(String::from));
        Vec::from_iter(all.filter(|it| !it.is_empty())).join(", ")
    }))
}

fn choose(player: &Player, button: &str) -> Option<Setup> {
    match &player.pages.press(SECTIONS, button, &player.desk(None))?[..] {
        [Action::PlayLevel(_, setup)] => Some(setup.clone()),
        other => panic!("{other:?}"),
    }
}

fn shown(player: &Player, file: &'static str, run: &Simulation) -> pixel::ui::Panel {
    let mut panel = player.see(file, Some(run));
    Re.show(&mut panel, &run.showing(&player.save, &player.level))
        .unwrap();
    panel.lay_out();
    panel
}

#[test]
fn a_reached_section_is_played_alone_with_its_keys_and_leaves_the_journey_and_record_as_they_are() {
    let (mut playground, _folder) = cellar();
    let mut player = player_of(&playground);
    assert_eq!(page(&player, &playground), None);
    let mut run = playground.start();
    waste_a_life(&mut run);
    walk(&mut player, &mut run, 13.0);
    drop(run);
    assert_eq!(
        page(&player, &playground).unwrap(),
        ["Par 0, Best 1", "Par 1, No best", "Not reached, Lock"]
    );
    assert_eq!(choose(&player, "Section3"), None);
    let journeys = player.save.part::<ReProgress>().journeys.clone();

    let mut run = playground.begin(choose(&player, "Section2").unwrap());
    assert_eq!((run.square().x.round(), run.deaths()), (14.0, 0));
    waste_a_life(&mut run);
    walk(&mut player, &mut run, 0.0);
    let results = shown(&player, Re.screens().results, &run);
    assert_eq!(
        results.text("Summary").unwrap(),
        "Section 2 of 3: 1 death, par 1"
    );
    assert!(results.is_visible("Gold") && results.is_visible("Next"));
    let next = (player.pages).press(Re.screens().results, "Next", &player.desk(Some(&run)));
    drop(run);
    assert_eq!(
        next,
        Some(vec![Action::Play({
            page(&player, &playground);
            choose(&player, "Section3").unwrap()
        })])
    );

    for button in ["Section1", "Section3"] {
        let mut run = playground.begin(choose(&player, button).unwrap());
        walk(&mut player, &mut run, 0.0);
        let has_next = shown(&player, Re.screens().results, &run).is_visible("Next");
        assert_eq!(has_next, button == "Section1");
    }
    assert_eq!(
        page(&player, &playground).unwrap(),
        [
            "Par 0, Best 0, Star",
            "Par 1, Best 1, Star",
            "Par 2, Best 0, Star, Keepsake"
        ]
    );
    let progress = player.save.part::<ReProgress>();
    assert_eq!((&progress.journeys, progress.bests.len()), (&journeys, 0));
}

#[test]
fn a_sections_replay_verifies_and_competes_with_no_whole_run() {
    let (mut playground, _folder) = cellar();
    let mut player = player_of(&playground);
    walk(&mut player, &mut playground.start(), 13.0);
    page(&player, &playground);
    let Playground { engine, level } = &mut playground;
    for button in ["Section1", "Section2"] {
        let mut run = engine
            .start(level, choose(&player, button).unwrap())
            .unwrap();
        let inputs = run.play([LEFT; 600]).unwrap();
        let replay = run.replay(level, inputs, Author::Player).unwrap();
        assert!(run.square().x > 5.0);
        drop(run);
        assert_eq!(replay.result.outcome, Outcome::Cleared);
        assert_eq!(replay.record.as_ref().unwrap().contest, None);
        assert!(
            check::verify::verify(engine, level, &replay, || ())
                .unwrap()
                .verified
        );
    }
}

#[test]
fn a_resumed_section_sets_no_best_since_its_earlier_deaths_are_unknown() {
    let (mut playground, _folder) = cellar();
    let mut player = player_of(&playground);
    walk(&mut player, &mut playground.start(), 13.0);
    let mut run = playground.begin(Setup {
        loadout: keeper().loadout(&player.save, &player.level),
        ..Setup::default()
    });
    walk(&mut player, &mut run, 0.0);
    drop(run);
    let [_, resumed, last] = page(&player, &playground).unwrap();
    assert_eq!(
        [resumed, last],
        ["Par 1, No best", "Par 2, Best 0, Star, Keepsake"]
    );
}

#[test]
fn a_keepsake_is_saved_at_once_counts_once_and_is_faded_from_then_on() {
    let (mut playground, _folder) = cellar();
    let mut player = player_of(&playground);
    let found = |save: &Save| {
        let levels = save.part::<ReProgress>().explored.values();
        levels.map(|it| it.keepsakes.len()).sum::<usize>()
    };
    for before in [0, 1] {
        let mut run = playground.start();
        let (save, level) = (&player.save, &player.level);
        Run::with(run.graph_mut(), |graph, it| {
            Re.decorate(graph, it, save, level, Lab::Closed)
        })
        .unwrap();
        let picture = *scripts::all::<Keepsake>(run.graph())
            .next()
            .unwrap()
            .1
            .picture;
        let alpha = run.graph()[picture].cast::<Rectangle>().unwrap().color().a;
        assert_eq!(alpha < u8::MAX, before == 1);
        walk(&mut player, &mut run, 4.5);
        assert_eq!(found(&player.save), before);
        walk(&mut player, &mut run, 3.0);
        assert_eq!((found(&player.save), run.level().is_cleared()), (1, false));
    }
}

#[test]
fn a_hint_waits_for_failures_beyond_par_or_for_a_long_time_unless_it_is_a_lesson() {
    let (mut playground, _folder) = cellar();
    let mut player = player_of(&playground);
    let hint = |player: &Player, run: &Simulation| {
        let hud = shown(player, Re.screens().hud, run);
        hud.is_visible("Banner")
            .then(|| hud.text("Advice").unwrap())
    };
    let mut run = playground.start();
    run.hold(RESTART, 20);
    run.play([STILL, RESTART, STILL]).unwrap();
    assert_eq!(hint(&player, &run), None);
    run.step(RESTART).unwrap();
    assert_eq!(hint(&player, &run).unwrap(), "Walk.");

    walk(&mut player, &mut run, 13.0);
    waste_a_life(&mut run);
    run.step(RESTART).unwrap();
    assert_eq!(hint(&player, &run), None);
    run.step(GIVE_UP).unwrap();
    assert_eq!(hint(&player, &run).unwrap(), "Die 1.");
    let hud = shown(&player, Re.screens().hud, &run);
    assert_eq!(
        ["SectionDeaths", "SectionPar"].map(|it| hud.text(it).unwrap()),
        ["2", "Par 1"]
    );
    drop(run);

    let mut run = playground.start();
    run.hold(STILL, 3_590);
    assert_eq!(hint(&player, &run), None);
    run.hold(STILL, 20);
    assert!(hint(&player, &run).is_some());
    drop(run);
    drop(playground);
    let lesson = hint(&player, &Playground::of_file(FIRST).start()).unwrap();
    assert!(
        lesson.contains("jumps") && lesson.contains("body"),
        "{lesson}"
    );
}

#[test]
fn a_save_from_before_there_were_sections_opens_those_that_it_had_reached() {
    let playground = Playground::of_file(FIRST);
    let mut player = player_of(&playground);
    let old = include_bytes!("../../../../../tests/fixtures/save_v1.json");
    player.save = Save::parse(old, &game::LINEUP.save_formats()).unwrap();
    assert_eq!(
        page(&player, &playground).unwrap(),
        ["Par 1, No best", "Par 1, No best", "Not reached, Lock"]
    );
    let sawmill = "data/levels/re/2_sawmill.rgs".as_ref();
    player
        .pages
        .open_level(sawmill, &player.desk(None))
        .unwrap();
    let last = choose(&player, "Section4")
        .unwrap()
        .loadout
        .get::<Journey>();
    assert_eq!(
        Vec::from_iter(last.checkpoints.iter().map(|it| it.x)),
        [22, 47, 75]
    );
}

#[test]
fn version_4_of_the_save_part_opens_whole_and_its_keepsake_counts_for_the_shelf() {
    enter();
    let text = include_bytes!("../../../../../tests/fixtures/save_v4_re_sections.json");
    let save = Save::parse(text, &game::LINEUP.save_formats()).unwrap();
    let explored = save.part::<ReProgress>().explored.values().next().unwrap();
    let lantern = Cell { x: 20, y: 5 }.into();
    let bests = [None, Some(&lantern)].map(|it| Aid::ALL.map(|aid| explored.best(it, aid)));
    assert_eq!(bests, [[Some(1), None], [Some(3), Some(2)]]);
    let measures = Re.tracker().unwrap().measures();
    let measure = measures
        .iter()
        .find(|it| it.name == "keepsakes_found")
        .unwrap();
    assert_eq!([&save, &new_save()].map(measure.of), [1, 0]);
}

#[test]
fn each_shipped_levels_par_is_the_sum_of_its_sections_and_each_keepsake_names_its_section() {
    let engine = engine();
    for file in level_files(&Re) {
        let graph = &engine.load(&file).unwrap().scene.graph;
        let level = ReLevel::of(graph).unwrap();
        let pars = scripts::all::<Checkpoint>(graph).map(|it| *it.1.par);
        let sum: Option<u32> = pars.chain([*level.first_section_par]).sum();
        assert_eq!(sum, Some(*level.par), "{file:?}");
        assert!(
            scripts::all::<Keepsake>(graph).all(|it| it.1.section.is_some()),
            "{file:?}"
        );
    }
}
