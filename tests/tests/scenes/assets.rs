use fyrox::walkdir::WalkDir;
use props::{Patrol, Pulse};
use proving_ground::playground::*;
use rules::grid::Cell;
use rules::run::Outcome;
use sim::fields::{LEDGER_FILE, Ledger};
use sim::scripts;
use sim::space::Vec2;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

fn data_files(extension: &str) -> Vec<PathBuf> {
    let files = WalkDir::new("data")
        .into_iter()
        .filter_entry(|entry| !rules::files::is_clutter(entry.path()))
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = files
        .filter(|file| file.extension() == Some(extension.as_ref()))
        .collect();
    assert!(!files.is_empty());
    files
}

#[test]
fn every_scene_and_menu_loads_with_all_that_it_needs() {
    let assets = engine().assets();
    data_files("rgs")
        .iter()
        .for_each(|file| drop(assets.scene(file).unwrap()));
    data_files("ui")
        .iter()
        .for_each(|file| drop(assets.ui(file).unwrap()));
}

/// A colour of a picture that is not in the palette, if it has one.
fn stray_colour(file: &Path) -> Option<[u8; 4]> {
    let colours = |file: &Path| -> HashSet<[u8; 4]> {
        let pixels = sim::picture::first_frame(file).unwrap();
        let colours = pixels.pixels().map(|it| it.0);
        colours.filter(|[.., alpha]| *alpha != 0).collect()
    };
    let palette = colours("data/palette.png".as_ref());
    assert_eq!(palette.len(), 24);
    colours(file).difference(&palette).next().copied()
}

#[test]
fn our_own_pictures_keep_to_the_palette() {
    enter();
    let listed = std::fs::read_to_string("tests/fixtures/own_art.txt").unwrap();
    let own = listed.lines().map(Path::new).filter(|it| it.is_file());
    let checked = own.inspect(|it| assert_eq!(stray_colour(it), None, "{}", it.display()));
    assert!(checked.count() > 100);

    let folder = tempfile::tempdir().unwrap();
    let (file, brown) = (folder.path().join("brown.png"), [90, 60, 30, 128]);
    let picture = image::RgbaImage::from_pixel(1, 1, brown.into());
    picture.save(&file).unwrap();
    assert_eq!(stray_colour(&file), Some(brown));
}

#[test]
fn a_version_1_level_opens_whole() {
    let mut playground = Playground::of_file("tests/fixtures/gauntlet_v1.rgs");
    assert_eq!(playground.level.card.title, "Version one");
    let mut run = playground.start();
    let (_, saw) = scripts::all::<Patrol>(run.graph()).next().unwrap();
    let (_, trap) = scripts::all::<Pulse>(run.graph()).next().unwrap();
    assert_eq!((saw.travel.y, *saw.seconds, *trap.phase), (2.0, 1.5, 0.25));
    run.play(gauntlet_tools::bot::plan(&run).unwrap().take(2_000))
        .unwrap();
    assert_eq!(
        (run.life().outcome(), run.life().coins()),
        (Some(Outcome::Cleared), 4)
    );
}

/// Levels store scripts by UUID and fields by name, and the engine silently drops what it cannot
/// find. A field that has been renamed is still found.
#[test]
fn no_released_script_or_field_has_gone() {
    let engine = engine();
    let scripts = &engine.engine.serialization_context.script_constructors;
    let mut today = Ledger::of(scripts);
    today.follow(&Ledger::read(LEDGER_FILE.as_ref()).unwrap());
    let is_known = |line: &str| match line.split_once(' ') {
        Some((id, field)) => today.knows(id.parse().unwrap(), field),
        None => scripts.map().contains_key(&line.parse().unwrap()),
    };
    let released = include_str!("../../fixtures/script_fields.txt").lines();
    let gone: Vec<_> = released
        .filter(|&line| !line.starts_with('#') && !is_known(line))
        .collect();
    assert_eq!(gone, [""; 0]);
}

#[test]
fn version_1_levels_of_the_other_modes_open_whole() {
    for (file, title, ticks, outcome, deaths) in [
        ("re_v1", "The Sawmill", 6_500, Outcome::Cleared, 6),
        ("dungeon_v1", "Daily Dungeon", 60_000, Outcome::Cleared, 0),
        ("turtle_v1", "Open Sea", 6_500, Outcome::Timeout, 0),
    ] {
        let mut playground = Playground::of_file(format!("tests/fixtures/{file}.rgs"));
        assert_eq!(playground.level.card.title, title);
        let mut run = playground.start();
        let (mut bot, mut ticks) = (game::TOOLBOX.bot(&run).unwrap(), 0..ticks);
        run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
        let result = run.result().unwrap();
        assert_eq!((result.outcome, result.deaths), (outcome, deaths), "{file}");
    }
}

#[test]
fn an_instance_has_its_prefabs_scripts_and_values_whatever_it_has_gained_or_lacks() {
    let mut playground = Playground::edited("@......G", |draft| {
        let gem = draft
            .place("gauntlet/gem", "Coins", Cell { x: 1, y: 0 })
            .unwrap();
        let mut patrol = Patrol::default();
        *patrol.travel = Vec2::new(1.0, 0.0);
        draft.scene.graph[gem].add_script(patrol);
        // As if Pulse had been added to the prefab after this was placed.
        let trap = draft
            .place("gauntlet/trap", "Hazards", Cell { x: 6, y: 0 })
            .unwrap();
        draft.scene.graph[trap].replace_script(1, None);
    });
    let mut run = playground.start();
    let graph = run.graph();
    let (trap, pulse) = scripts::all::<Pulse>(graph).next().unwrap();
    assert_eq!(graph[*pulse.hit_area].parent(), trap);
    assert_eq!(scripts::all::<Patrol>(graph).count(), 1);
    run.hold(RIGHT, 40);
    assert_eq!(run.life().coins(), 5);
}
