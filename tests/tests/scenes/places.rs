//! Places as the designer counts them, and paths that run into walls.

use check::content::{Content, set_declared};
use check::palette::Palette;
use check::sketch::Draft;
use check::warnings::WarningKind;
use fyrox::scene::tilemap::TileMap;
use proving_ground::playground::{Playground, engine};
use rules::grid::Cell;
use sim::declared::{Fact, facts_of};
use sim::scripts::Walls;
use sim::space::{Vec2, mirror, move_to, place_of, tile_at};

#[test]
fn a_place_is_the_wall_maps_cell_in_all_that_ships_and_no_path_meets_a_wall() {
    let (engine, mut maps) = (engine(), 0);
    let folders = ["data/levels", "data/rooms", "data/templates"];
    let files = (folders.iter()).flat_map(|it| rules::files::walk(it.as_ref(), 3));
    for file in files.filter(|it| it.extension() == Some("rgs".as_ref())) {
        let scene = engine.assets().scene(&file).unwrap();
        let content = Content::of(&scene.graph);
        for map in (content.with::<Walls>()).filter_map(|it| it.cast::<TileMap>()) {
            for (x, y) in [(0, 0), (12, 5), (-3, -40)] {
                let corner = map.grid_to_world([x, y].into()).xy();
                for inside in [0.01, 0.5, 0.99] {
                    let place = corner + mirror(Vec2::repeat(inside));
                    assert_eq!(tile_at(place), Cell { x, y }, "{file:?}");
                }
            }
            maps += 1;
        }
        let warnings = game::TOOLBOX.warnings(content, &engine.engine.resource_manager);
        let is_of_path = |it: &&check::warnings::Warning| it.kind == WarningKind::PathIntoWall;
        assert_eq!(warnings.iter().find(is_of_path), None, "{file:?}");
    }
    assert!(maps > 50, "{maps}");
}

/// The floor is row 0, and the pillar is at 9, 1 to 9, 3.
const HALL: &str = "\
################
#..............#
#..............#
#........#.....#
#........#.....#
#@.......#....G#
################";

fn add(draft: &mut Draft, prefab: &str, start: [f32; 2], travel: [f32; 2]) {
    let node = draft.place(prefab, "Hazards", Cell::default()).unwrap();
    let graph = &mut draft.scene.graph;
    move_to(graph, node, mirror(start.into()));
    let mut facts = facts_of(&graph[node]).into_iter();
    let found = facts.find_map(|(script, fact)| match fact {
        Fact::Travels(field, _) => Some((script, field)),
        _ => None,
    });
    let (script, field) = found.unwrap();
    set_declared(&mut graph[node], script, field, Vec2::from(travel)).unwrap();
}

/// A prefab, where it starts and how far it goes.
type Mover = (&'static str, [f32; 2], [f32; 2]);

/// For each, the wall that it is said to run into.
fn walls_met(palette: &Palette, movers: &[Mover]) -> Vec<Option<String>> {
    let Playground { engine, level } = Playground::made_with(palette, HALL, |draft| {
        for &(prefab, start, travel) in movers {
            add(draft, prefab, start, travel);
        }
    });
    let content = Content::of(&level.scene.graph);
    let mut warnings = game::TOOLBOX.warnings(content, &engine.engine.resource_manager);
    warnings.retain(|it| it.kind == WarningKind::PathIntoWall);
    let is_mover = |node: &&_| (facts_of(node).iter()).any(|it| matches!(it.1, Fact::Travels(..)));
    let nodes = content.nodes().filter(is_mover).zip(movers);
    let met = nodes.map(|(node, &(_, start, _))| {
        assert_eq!(place_of(node), mirror(start.into()));
        let warning = warnings.iter().find(|it| it.node == node.handle())?;
        Some(tile_at(warning.place?).to_string())
    });
    met.collect()
}

#[test]
fn a_path_that_runs_into_a_wall_is_warned_of_with_that_walls_cell() {
    let cases = [
        (("re/moving_saw", [5.0, 2.0], [4.0, 0.0]), "9, 2"),
        // Both of its ends are in the open.
        (("re/moving_saw", [12.0, 3.0], [-7.0, 0.0]), "9, 3"),
        (("re/moving_saw", [4.0, 0.5], [7.0, 0.0]), "9, 1"),
        (("re/moving_saw", [3.0, 3.0], [3.0, 3.0]), "6, 6"),
        (("re/moving_saw", [3.0, 3.0], [0.0, -1e9]), "3, 0"),
        // Its middle stays clear, and its end does not.
        (("re/platform", [4.0, 2.0], [4.0, 0.0]), "9, 2"),
    ];
    assert_eq!(
        walls_met(&re_tools::PALETTE, &cases.map(|it| it.0)),
        cases.map(|it| Some(it.1.into()))
    );
    let bat = ("gauntlet/bat", [5.0, 3.0], [6.0, 0.0]);
    assert_eq!(
        walls_met(&gauntlet_tools::PALETTE, &[bat]),
        [Some("9, 3".into())]
    );
}

#[test]
fn what_is_ordinary_for_a_path_gets_no_warning() {
    let movers = [
        // Up to a wall, half into one, half sunk all the way, and out of one.
        ("re/moving_saw", [5.0, 2.0], [3.0, 0.0]),
        ("re/moving_saw", [5.0, 2.0], [3.5, 0.0]),
        ("re/moving_saw", [3.0, 0.5], [5.0, 0.0]),
        ("re/moving_saw", [6.0, 0.0], [0.0, 6.0]),
        ("re/moving_saw", [6.0, 3.0], [0.0, 0.0]),
        // Flush with a wall, and over one.
        ("re/platform", [4.0, 2.0], [3.0, 0.0]),
        ("re/platform", [5.0, 4.0], [7.0, 0.0]),
        ("re/gate", [12.0, 3.0], [0.0, 4.0]),
    ];
    assert_eq!(walls_met(&re_tools::PALETTE, &movers), [const { None }; 8]);
}
