//! Two versions of a level merge by tile, by thing and by field. The engine makes each side, and
//! reads the result.

mod cases;
mod files;
mod random;

use check::headless::Headless;
use check::merge::{Merged, Side, Three, Version};
use check::palette::prefab_file;
use check::sketch::Draft;
use check::stored::{Names, new_scene_text};
use check::tiling::fit_edges;
use fyrox::core::algebra::Vector2;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::Scene;
use fyrox::scene::tilemap::{TileMap, TileMapData};
use props::{Coin, Teleporter};
use proving_ground::playground::engine;
use re::Gate;
use rules::sketch::Sketch;
use sim::assets::Assets;
use sim::problem::FileProblem;
use sim::scripts::{self, prelude::*};
use sim::space::{move_to, place_of, tile_at, tile_of};

type Cell = (i32, i32);

const COIN: &str = "gauntlet/coin";
const PLATE: &str = "re/plate";
const GATE: &str = "re/gate";
const TELEPORTER: &str = "re/teleporter";

const DRAWING: &str = "\
########################################
#......................................#
#......................................#
#......................................#
#......................................#
#......................................#
#......................................#
#.......................##.............#
#@......................##............G#
########################################";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ids {
    Own,
    /// As the first release's editor placed things.
    ThePrefabs,
}

/// A level in a designer's hands.
struct Work {
    scene: Scene,
    assets: Assets,
    ids: Ids,
}

impl Work {
    fn node(&self, name: &str) -> Handle<Node> {
        let found = self.scene.graph.find_by_name_from_root(name);
        found.unwrap_or_else(|| panic!("there is no {name}")).0
    }

    /// Gives its name.
    fn add(&mut self, prefab: &str, at: Cell) -> String {
        let prefab = self.assets.prefab(&prefab_file(prefab)).unwrap();
        let (ids, root) = (prefab.generate_ids(), self.scene.graph.get_root());
        let node = match self.ids {
            Ids::Own => (prefab.begin_instantiation(&mut self.scene).with_ids(&ids)).finish(),
            Ids::ThePrefabs => prefab.instantiate(&mut self.scene),
        };
        check::naming::number(&mut self.scene.graph, root, &[node]);
        let name = self.scene.graph[node].name_owned();
        self.put(&name, at);
        name
    }

    fn put(&mut self, name: &str, (x, y): Cell) {
        let node = self.node(name);
        self.scene.graph.update_hierarchical_data();
        move_to(&mut self.scene.graph, node, Vec2::new(-x as f32, y as f32));
    }

    fn delete(&mut self, name: &str) {
        self.scene.graph.remove_node(self.node(name));
    }

    fn script<T: ScriptTrait>(&mut self, name: &str) -> &mut T {
        let node = self.node(name);
        scripts::of_mut(&mut self.scene.graph, node).unwrap()
    }

    fn set_value(&mut self, coin: &str, value: u32) {
        *self.script::<Coin>(coin).value = value;
    }

    fn link(&mut self, plate: &str, gate: &str) {
        let plate = self.node(plate);
        let plates = &mut self.script::<Gate>(gate).plates;
        if !plates.contains(&plate) {
            plates.push(plate);
        }
    }

    fn pair(&mut self, one: &str, other: &str) {
        for (own, partner) in [(one, self.node(other)), (other, self.node(one))] {
            *self.script::<Teleporter>(own).partner = partner;
        }
    }

    fn tiles<T>(&self, map: &str, work: impl FnOnce(&mut TileMapData) -> T) -> T {
        let map = self.scene.graph[self.node(map)].cast::<TileMap>().unwrap();
        work(map.tiles().unwrap().data_ref().as_loaded_mut().unwrap())
    }

    fn paint(&mut self, map: &str, (x, y): Cell, picture: Option<u8>) {
        self.tiles(map, |tiles| {
            tiles.replace(Vector2::new(x, y), picture.map(tile_of));
            tiles.shrink_to_fit();
            if map == "Walls" {
                fit_edges(tiles);
            }
        });
    }

    fn text(mut self) -> String {
        new_scene_text(&mut self.scene).unwrap()
    }

    /// Each thing with its place, its value and where its links lead, and each tile. Names and the
    /// pictures of walls are left out.
    fn facts(&self) -> Vec<String> {
        let graph = &self.scene.graph;
        let cell = |node: &Node| tile_at(place_of(node));
        let cells = |links: &[Handle<Node>]| {
            let nodes = links.iter().filter_map(|&it| graph.try_get_node(it).ok());
            let mut cells = Vec::from_iter(nodes.map(cell).map(|it| (it.x, it.y)));
            cells.sort();
            cells
        };
        let thing = |node: &Node| {
            format!(
                "{:?} {:?} {} {:?} {:?} {:?}",
                self.assets.file_of(&node.resource().unwrap()),
                cell(node),
                node.children().len(),
                node.try_get_script::<Coin>().map(|it| *it.value),
                node.try_get_script::<Gate>().map(|it| cells(&it.plates)),
                (node.try_get_script::<Teleporter>()).map(|it| cells(&[*it.partner])),
            )
        };
        let things = graph
            .linear_iter()
            .filter(|it| it.is_resource_instance_root());
        let mut facts = Vec::from_iter(things.map(thing));
        self.tiles("Walls", |it| {
            facts.extend(it.iter().map(|it| format!("wall {:?}", it.0)))
        });
        self.tiles("Decor", |it| {
            facts.extend(it.iter().map(|it| format!("decor {it:?}")))
        });
        facts.sort();
        facts
    }

    #[track_caller]
    fn assert_tidy(&self) {
        let things = self.scene.graph.linear_iter();
        let things = things.filter(|it| it.is_resource_instance_root());
        let mut names = Vec::from_iter(things.map(|it| it.name()));
        // The first release gave no numbers.
        names.retain(|it| it.ends_with(char::is_numeric));
        names.sort();
        assert!(names.windows(2).all(|it| it[0] != it[1]), "{names:?}");
        self.tiles("Walls", |tiles| {
            let mut fitted = tiles.clone();
            fit_edges(&mut fitted);
            assert!(tiles.iter().all(|(at, tile)| fitted.get(at) == Some(tile)));
        });
    }
}

struct Studio {
    engine: Headless,
    ids: Ids,
    base: String,
}

impl Studio {
    /// Coins at 3 to 6, plates at 10 to 12, gates at 15 and 17, and a pair of teleporters at 30 and 32.
    fn new(ids: Ids) -> Self {
        let (engine, sketch) = (engine(), Sketch::parse(DRAWING.as_bytes()).unwrap());
        let assets = engine.assets();
        let scene = Draft::from_sketch(&assets, &re_tools::PALETTE, &sketch)
            .unwrap()
            .scene;
        let mut work = Work { scene, assets, ids };
        for (prefab, columns) in [
            (COIN, &[3, 4, 5, 6][..]),
            (PLATE, &[10, 11, 12]),
            (GATE, &[15, 17]),
            (TELEPORTER, &[30, 32]),
        ] {
            columns.iter().for_each(|&x| _ = work.add(prefab, (x, 1)));
        }
        work.link("Plate", "Gate");
        work.pair("Teleporter", "Teleporter 2");
        let base = work.text();
        Self { engine, ids, base }
    }

    fn open(&self, bytes: impl AsRef<[u8]>) -> Work {
        let assets = self.engine.assets();
        Work {
            scene: assets
                .scene_from(bytes.as_ref(), "level.rgs".as_ref())
                .unwrap(),
            assets,
            ids: self.ids,
        }
    }

    fn edit(&self, from: impl AsRef<[u8]>, edit: impl FnOnce(&mut Work)) -> String {
        let mut work = self.open(from);
        edit(&mut work);
        work.text()
    }

    fn try_merge(&self, texts: [&str; 3], winner: Side) -> Result<Merged, FileProblem> {
        let [base, ours, theirs] = [0, 1, 2].map(|nth| Version {
            file: ["base.rgs", "ours.rgs", "theirs.rgs"][nth].as_ref(),
            bytes: texts[nth].as_bytes(),
        });
        let (versions, names) = (Three { base, ours, theirs }, Names::of(&self.engine));
        check::merge::merge(versions, winner, game::TOOLBOX, &names)
    }

    /// Gives the result and its conflicts.
    fn merge_texts(&self, texts: [&str; 3]) -> (String, Vec<String>) {
        let merged = self.try_merge(texts, Side::Ours).unwrap();
        let conflicts = merged.conflicts.iter().map(ToString::to_string).collect();
        (String::from_utf8(merged.bytes).unwrap(), conflicts)
    }

    /// Checks that two edits merge into what a third makes, and gives the conflicts.
    #[track_caller]
    fn merge(
        &self,
        ours: impl FnOnce(&mut Work),
        theirs: impl FnOnce(&mut Work),
        expected: impl FnOnce(&mut Work),
    ) -> Vec<String> {
        let (ours, theirs) = (self.edit(&self.base, ours), self.edit(&self.base, theirs));
        let (merged, conflicts) = self.merge_texts([&self.base, &ours, &theirs]);
        let merged = self.open(merged);
        assert_eq!(
            merged.facts(),
            self.open(self.edit(&self.base, expected)).facts()
        );
        merged.assert_tidy();
        conflicts
    }

    /// The same for edits that must come out as one after the other does.
    #[track_caller]
    fn merge_cleanly(&self, ours: impl Fn(&mut Work), theirs: impl Fn(&mut Work)) {
        let both = |work: &mut Work| {
            ours(work);
            theirs(work);
        };
        assert_eq!(self.merge(&ours, &theirs, both), [""; 0]);
        assert_eq!(self.merge(&theirs, &ours, both), [""; 0]);
    }
}

fn studios() -> [Studio; 2] {
    [Ids::Own, Ids::ThePrefabs].map(Studio::new)
}
