//! The dungeon's room prefabs and styles, on the real scene.

use crate::setups::{change, daily};
use check::headless::Simulation;
use dungeon::catalogue;
use dungeon::catalogue::Catalogue;
use dungeon::sight;
use dungeon::sight::Cutaway;
use dungeon::{Drawing, DungeonLevel, DungeonStyle, Progress, RoomMarker, cell_at, middle_of};
use dungeon_rules::layout::{Picks, Purpose, gaps};
use dungeon_rules::plan::Plan;
use dungeon_tools::bot::bot;
use dungeon_tools::bot::walk::Guide;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, tilemap::TileMap};
use props::Hazard;
use proving_ground::playground::*;
use rules::party::Difficulty;
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use sim::scripts;
use sim::scripts::Music;
use sim::space::place_of;
use sim::{Level, LevelSource, Run};
use std::collections::BTreeSet;

const GATEHOUSE: &str = "data/rooms/stone/gatehouse.rgs";

fn setup(seed: u64) -> Setup {
    Setup::of_seed(Seed(seed))
}

/// The file of the room in the scene. `None` in a jump course.
fn file_here(graph: &Graph) -> Option<&str> {
    let (catalogue, room) = (Catalogue::of(graph).ok()?, Progress::of(graph)?.room);
    let index = catalogue.picks().rooms[usize::from(room.0)]?;
    Some(&catalogue.entries()[index].file)
}

/// What a window does after each tick.
fn look(run: &mut Simulation) {
    Run::with(run.graph_mut(), |graph, run| sight::show(graph, run)).unwrap();
}

#[test]
fn both_styles_are_complete_and_every_room_comes_up() {
    let engine = engine();
    let entries = catalogue::entries(&engine.assets()).unwrap();
    assert_eq!(gaps(&entries), []);
    assert!(entries.len() >= 20);
    let year = (0..365).flat_map(|seed| Picks::of(&Plan::of(Seed(seed)), &entries).rooms);
    assert_eq!(year.flatten().collect::<BTreeSet<_>>().len(), entries.len());
    let files: BTreeSet<_> = entries.iter().map(|entry| &entry.style).collect();
    let read = |file: &String| engine.assets().prefab(file.as_ref()).ok();
    let styles = files
        .into_iter()
        .map(|file| scripts::of_prefab(&read(file), "it").unwrap());
    let styles: Vec<DungeonStyle> = styles.collect();
    let names: Vec<_> = styles.iter().map(|style| style.name.as_str()).collect();
    assert_eq!(names, ["cave", "stone"]);
}

#[test]
fn a_seed_has_the_same_rooms_and_music_for_any_party_and_difficulty() {
    let playground = daily();
    let mut styles = BTreeSet::new();
    for seed in 0..6 {
        let mut crowded = setup(seed);
        change(&mut crowded, |it| it.party = 4.try_into().unwrap());
        change(&mut crowded, |it| it.difficulty = Difficulty::Hard);
        let [one, other] =
            [setup(seed), crowded].map(|setup| playground.level.start(setup).unwrap());
        let picks = |graph| Catalogue::of(graph).unwrap().picks();
        assert_eq!(picks(&one.graph), picks(&other.graph));
        let style = DungeonStyle::of(&one.graph).unwrap();
        let (_, music) = scripts::all::<Music>(&one.graph).next().unwrap();
        assert!(style.music.is_some() && *music.track == *style.music);
        styles.insert((*style.name).clone());
    }
    assert_eq!(styles.len(), 2);
}

#[test]
fn the_bot_gets_through_every_peaceful_room_that_is_played_alone() {
    let mut engine = engine();
    for entry in catalogue::entries(&engine.assets()).unwrap() {
        let level = engine.load(entry.file.as_ref()).unwrap();
        let mut run = engine.start(&level, setup(7)).unwrap();
        assert_eq!(file_here(run.graph()), Some(&*entry.file));
        let graph = run.graph();
        assert!(
            !scripts::all::<RoomMarker>(graph).any(|(node, _)| graph[node].global_visibility())
        );
        if !matches!(entry.purposes[0], Purpose::Fight | Purpose::Boss) {
            let (mut bot, mut ticks) = (bot(), 0..10_000);
            run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
            let result = run.result().unwrap();
            assert_eq!(
                (result.outcome, result.deaths),
                (Outcome::Cleared, 0),
                "{}",
                entry.file
            );
        }
    }
}

#[test]
fn a_room_in_the_game_is_the_room_in_its_file() {
    let file = "data/rooms/cave/vents.rgs";
    let mut playground = Playground::of_file(file);
    let scene = playground.engine.assets().scene(file.as_ref()).unwrap();
    let drawing = Drawing::read(&scene.graph, scene.graph.get_root()).unwrap();
    let run = playground.seeded(0);
    let room = DungeonLevel::of(run.graph()).unwrap().room();
    for (cell, tile) in drawing.layout.tiles.iter() {
        let is_doorway = room.plan().doorways.iter().any(|one| one.cell == cell);
        assert_eq!(room.plan().tiles.get(cell) == Some(tile), !is_doorway);
    }
    let places = |graph: &Graph, cell_at: &dyn Fn(_) -> rules::grid::Cell| {
        let traps = scripts::all::<Hazard>(graph).map(|(node, _)| node);
        let props = traps.chain(scripts::all::<Cutaway>(graph).map(|(node, _)| node));
        let cells = props.map(|node| cell_at(place_of(&graph[node])));
        cells.map(|cell| (cell.x, cell.y)).collect::<BTreeSet<_>>()
    };
    let props = places(run.graph(), &cell_at);
    assert_eq!(props, places(&scene.graph, &|place| drawing.cell_at(place)));
    assert!(props.len() > 6);
    assert!(
        props
            .iter()
            .all(|&(x, y)| !room.is_safe(rules::grid::Cell { x, y }))
    );
    assert_eq!(room.enemy_markers(run.graph()).len(), 6);
}

#[test]
fn an_unfit_or_broken_room_is_refused_with_its_file_and_the_cause() {
    let (engine, folder) = (engine(), tempfile::tempdir().unwrap());
    let (text, file) = (
        std::fs::read_to_string(GATEHOUSE).unwrap(),
        folder.path().join("mine.rgs"),
    );
    let cases = [
        (
            text.replace("Side[Value<bool:false>", "Side[Value<bool:true>"),
            "find markers",
        ),
        (
            text.replace("Early[Value<bool:true>", "Early[Value<bool:false>"),
            "comes Early",
        ),
        (
            text.replace(
                "61d96b87-4b26-498d-ac03-41f80a61fda4",
                "c2f293da-c3f4-43a6-ad20-e30555e0a8b6",
            ),
            "no walls",
        ),
        (text[..text.len() / 2].into(), "damaged"),
    ];
    for (text, cause) in cases {
        std::fs::write(&file, text).unwrap();
        let level = Level::load(
            game::ROSTER,
            &engine.assets(),
            &LevelSource::File(file.clone()),
        );
        let problem = level.and_then(|level| level.start(setup(0))).err().unwrap();
        assert!(
            problem.file == file && problem.cause.contains(cause),
            "{problem}"
        );
    }
}

#[test]
fn saving_any_room_or_style_concerns_a_running_dungeon() {
    let playground = daily();
    let (assets, prefabs) = (playground.engine.assets(), playground.level.prefabs());
    let files: Vec<_> = prefabs
        .iter()
        .filter_map(|one| assets.file_of(one))
        .collect();
    let style = "data/prefabs/dungeon/styles/cave.rgs".into();
    assert!((catalogue::room_files().iter().chain([&style])).all(|file| files.contains(file)));
}

#[test]
fn a_pillar_is_cut_down_only_while_a_hero_is_behind_it() {
    let mut playground = Playground::of_file(GATEHOUSE);
    let mut run = playground.seeded(0);
    let room = DungeonLevel::of(run.graph()).unwrap().room().clone();
    let (cell, pillar) = scripts::all::<Cutaway>(run.graph())
        .map(|(node, pillar)| (cell_at(place_of(&run.graph()[node])), pillar.clone()))
        .find(|(cell, _)| [1, -1].iter().all(|&dy| room.is_safe(cell.step(0, dy))))
        .unwrap();
    for (dy, is_cut) in [(1, true), (-1, false)] {
        let goal = cell.step(0, dy);
        run.steer(|graph| Guide::of_first(graph)?.to_cell(goal, |cell| !room.is_safe(cell)))
            .unwrap();
        look(&mut run);
        let shown = [*pillar.cut, *pillar.whole].map(|node| run.graph()[node].global_visibility());
        assert_eq!(shown, [is_cut, !is_cut]);
    }
}

#[test]
fn a_room_comes_out_of_the_dark_around_the_heroes() {
    let mut playground = daily();
    let (mut run, mut bot) = (playground.seeded(0), bot());
    let dark = |run: &Simulation| {
        let map = DungeonLevel::of(run.graph()).unwrap().room().darkness();
        let map = run.graph().try_get_of_type::<TileMap>(map).unwrap();
        let tiles = map.tiles().unwrap().data_ref();
        let cells = tiles
            .iter()
            .map(|(at, _)| rules::grid::Cell { x: at.x, y: at.y });
        cells.collect::<Vec<_>>()
    };
    while DungeonLevel::of(run.graph()).unwrap().rooms_entered() == 1 {
        assert_eq!(dark(&run), []);
        run.step(bot(run.graph())).unwrap();
        look(&mut run);
    }
    let hero = dungeon_tools::bot::walk::place(run.graph()).unwrap();
    assert!(dark(&run).len() > 150);
    assert!(
        dark(&run)
            .iter()
            .all(|&cell| (middle_of(cell) - hero).norm() > 1.2)
    );
    run.hold(STILL, 30);
    look(&mut run);
    assert_eq!(dark(&run), []);
}
