//! A room, an enemy and a style are files. Nothing here touches a list, or any Rust.

use crate::designer::Project;
use check::audit::{Checker, Report};
use check::content::Content;
use check::headless::Headless;
use dungeon::catalogue::Catalogue;
use dungeon::fight::Enemy;
use dungeon::{DungeonStyle, Progress, RoomMarker};
use dungeon_rules::layout::Purpose;
use dungeon_tools::rooms::{Census, PREFABS_FOLDER, Preview, starter};
use fyrox::core::visitor::Visitor;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use fyrox::scene::Scene;
use rules::proof::Answer;
use rules::run::Setup;
use rules::seed::Seed;
use sim::declared::{copy_of, set_on};
use sim::field;
use std::path::{Path, PathBuf};
use std::time::Duration;

const STYLE: &str = "data/prefabs/dungeon/styles/crypt.rgs";
const GHOUL: &str = "data/prefabs/dungeon/enemies/ghoul.rgs";
const FIGHT: &str = "data/rooms/crypt/fight.rgs";
/// Half an hour of play.
const MOST_TICKS: usize = 108_000;

/// As Open, an edit and Save As would do.
fn save_as(engine: &Headless, from: &Path, to: &str, edit: impl FnOnce(&mut Scene)) {
    let (mut scene, mut visitor) = (engine.assets().scene(from).unwrap(), Visitor::new());
    edit(&mut scene);
    scene.save("Scene", &mut visitor).unwrap();
    std::fs::write(to, visitor.save_ascii_to_string()).unwrap();
    engine.engine.resource_manager.update_or_load_registry();
    engine.assets().resource(to.as_ref()).unwrap();
}

fn prefab(name: &str) -> PathBuf {
    Path::new(PREFABS_FOLDER).join(format!("{name}.rgs"))
}

fn check(paths: &[&str]) -> Report {
    let mut checker = Checker::new(game::TOOLBOX, Duration::from_secs(600)).unwrap();
    let paths: Vec<_> = paths.iter().map(PathBuf::from).collect();
    for file in checker.files(&paths).unwrap() {
        checker.check(&file, &mut |_| {});
    }
    checker.report
}

#[test]
fn a_new_room_enemy_and_style_turn_up_in_a_played_dungeon() {
    let _project = Project::new();
    let engine = Headless::new(game::TOOLBOX).unwrap();
    save_as(&engine, &prefab("enemies/skeleton"), GHOUL, |scene| {
        let root = scene.graph.get_root();
        scene.graph[root].set_name("Ghoul");
        set_on(
            &mut scene.graph[root],
            |it: &Enemy| field!(it.health),
            2.0f32,
        )
        .unwrap();
    });
    save_as(&engine, &prefab("styles/stone"), STYLE, |scene| {
        let root = scene.graph.get_root();
        set_on(
            &mut scene.graph[root],
            |it: &DungeonStyle| field!(it.name),
            "crypt".to_owned(),
        )
        .unwrap();
    });
    let add_room = |(purpose, name)| {
        starter::create(&engine.assets(), STYLE.as_ref(), purpose, name).unwrap();
    };
    let [all_but_one @ .., last] = Purpose::ALL;
    all_but_one.into_iter().for_each(add_room);
    let unfinished = check(&[STYLE]).to_string();
    assert!(unfinished.contains("has no blocks room"), "{unfinished}");
    add_room(last);
    save_as(&engine, FIGHT.as_ref(), FIGHT, |scene| {
        let ghoul = engine.assets().prefab(GHOUL.as_ref()).ok();
        for node in scene.graph.linear_iter_mut() {
            if copy_of::<RoomMarker>(node).is_some_and(|marker| *marker.kind == "enemy") {
                set_on(node, |it: &RoomMarker| field!(it.enemy), ghoul.clone()).unwrap();
            }
        }
    });
    drop(engine);

    // Starting the game gives the new files their ids.
    let (mut engine, mut census) = (Headless::new(game::TOOLBOX).unwrap(), Census::default());
    let level = engine
        .load("data/levels/dungeon/1_daily.rgs".as_ref())
        .unwrap();
    let report = check(&[STYLE, GHOUL, "data/rooms/crypt"]);
    assert!(report.holds() && report.levels.len() == 9, "{report}");

    census.renew(&engine.assets());
    let is_in_the_crypt = |&seed: &Seed| {
        let preview = Preview::of(seed, &census, &engine.engine.resource_manager);
        preview.style.file == Some(STYLE.into())
    };
    let seed = (0..100).map(Seed).find(is_in_the_crypt).unwrap();
    let setup = Setup::of_seed(seed);
    let (mut run, mut bot) = (
        engine.start(&level, setup).unwrap(),
        dungeon_tools::bot::bot(),
    );
    let has_met_a_ghoul = (0..MOST_TICKS).any(|_| {
        run.step(bot(run.graph())).unwrap();
        let mut enemies = Content::of(run.graph()).with::<Enemy>();
        enemies.any(|enemy| enemy.name() == "Ghoul")
    });
    assert!(has_met_a_ghoul);
    assert_eq!(*DungeonStyle::of(run.graph()).unwrap().name, "crypt");
    let (catalogue, progress) = (
        Catalogue::of(run.graph()).unwrap(),
        Progress::of(run.graph()),
    );
    let pick = catalogue.picks().rooms[usize::from(progress.unwrap().room.0)];
    assert_eq!(catalogue.entries()[pick.unwrap()].file, FIGHT);
}

#[test]
fn a_room_is_proved_as_each_kind_and_fails_if_the_bot_loses_one() {
    let _project = Project::new();
    let engine = Headless::new(game::TOOLBOX).unwrap();
    let stone = prefab("styles/stone");
    let room = starter::create(&engine.assets(), &stone, Purpose::Fight, "Den").unwrap();
    let name = room.to_str().unwrap();
    save_as(&engine, &room, name, |scene| {
        let root = scene.graph.get_root();
        set_on(
            &mut scene.graph[root],
            |it: &dungeon::RoomCard| field!(it.start),
            true,
        )
        .unwrap();
    });
    assert!(check(&[name]).holds());

    // An unarmed hero wins no fight. As a start room, it is as good as before.
    let hero = prefab("hero");
    save_as(&engine, &hero, hero.to_str().unwrap(), |scene| {
        let (root, unarmed) = (scene.graph.get_root(), Vec::<Option<ModelResource>>::new());
        set_on(
            &mut scene.graph[root],
            |it: &dungeon::DungeonHero| field!(it.weapons),
            unarmed,
        )
        .unwrap();
    });
    let report = check(&[name]);
    let answer = &report.levels[0].check.answer;
    assert!(matches!(answer, Answer::NotFound { .. }), "{report}");
}

#[test]
fn a_file_among_the_rooms_that_is_none_is_named_as_what_stops_the_dungeon() {
    let _project = Project::new();
    let stray = "data/rooms/stone/stray.rgs";
    save_as(
        &Headless::new(game::TOOLBOX).unwrap(),
        &prefab("door"),
        stray,
        |_| {},
    );
    let report = check(&[stray, "data/levels/dungeon/1_daily.rgs"]).to_string();
    assert!(report.contains("It is among the rooms"), "{report}");
    assert!(
        report.contains(&format!("It cannot be played: {stray}")),
        "{report}"
    );
}
