//! Blocking out a level from a text drawing. It fills a copy of the template with tiles
//! and prefab instances, just as a designer would.

use crate::content::{Content, set_declared};
use crate::naming;
use crate::palette::{Group, Palette, prefab_file};
use crate::stored::new_scene_text;
use crate::tiling::fit_edges;
use crate::wiring;
use fyrox::core::algebra::Vector2;
use fyrox::core::{Uuid, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::tilemap::TileMap;
use fyrox::scene::{Scene, base::SceneNodeId, node::Node};
use rules::autotile::{Neighbours, floor_picture};
use rules::grid::{Cell, WallGrid};
use rules::level::MAX_LEVEL_BYTES;
use rules::sketch::{Mark, Sketch};
use sim::assets::Assets;
use sim::declared::{Fact, facts_of};
use sim::problem::FileProblem;
use sim::space::{Vec2, mirror, move_to, place_of, tile_of};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A level being made. Its scripts never run.
pub struct Draft {
    pub scene: Scene,
    assets: Assets,
    template: PathBuf,
}

impl Draft {
    pub fn from_sketch(
        assets: &Assets,
        palette: &Palette,
        sketch: &Sketch,
    ) -> Result<Self, FileProblem> {
        let (mut draft, walls) = (Self::empty(assets, palette)?, sketch.walls());
        draft.paint_floor(&walls, Cell::default())?;
        draft.paint_walls(&walls, Cell::default())?;
        let (root, mut placed) = (draft.scene.graph.get_root(), Vec::new());
        for &(mark, prefab) in palette.marks {
            let mut group = None;
            for cell in sketch.cells_of(mark) {
                let node = draft.place_under(prefab, root, cell)?;
                let graph = &mut draft.scene.graph;
                let find = || {
                    Group::of(&graph[node])
                        .parent_in(Content::of(graph))
                        .handle()
                };
                let group = *group.get_or_insert_with(find);
                graph.link_nodes(node, group);
                placed.push(node);
                for (script, fact) in facts_of(&graph[node]) {
                    if let Fact::Travels(field, travel) = fact {
                        set_declared(
                            &mut graph[node],
                            script,
                            field,
                            fitted(travel, &walls, cell),
                        )
                        .map_err(|cause| FileProblem::new(prefab_file(prefab), cause))?;
                    }
                }
            }
        }
        wiring::link(&mut draft.scene.graph, &placed)
            .map_err(|cause| FileProblem::new(&draft.template, cause))?;
        naming::number(&mut draft.scene.graph, root, &placed);
        Ok(draft)
    }

    pub(crate) fn empty(assets: &Assets, palette: &Palette) -> Result<Self, FileProblem> {
        Ok(Self {
            scene: assets.scene(&palette.template())?,
            template: palette.template(),
            assets: assets.clone(),
        })
    }

    /// Under all of the grid, whose first cell goes on `corner`, if the mode has a floor.
    pub(crate) fn paint_floor(
        &mut self,
        walls: &WallGrid,
        corner: Cell,
    ) -> Result<(), FileProblem> {
        let has_floor = self.node("Floor").is_ok();
        for (own, _) in walls.iter().filter(|_| has_floor) {
            let cell = own.step(corner.x, corner.y);
            self.paint(
                "Floor",
                cell,
                floor_picture(cell, walls.is_wall(own.step(0, 1))),
            )?;
        }
        Ok(())
    }

    pub(crate) fn paint_walls(
        &mut self,
        walls: &WallGrid,
        corner: Cell,
    ) -> Result<(), FileProblem> {
        for (own, _) in walls.iter().filter(|(_, is_wall)| *is_wall) {
            let cell = own.step(corner.x, corner.y);
            let neighbours = Neighbours::of(own, |it| walls.is_wall(it));
            self.paint("Walls", cell, neighbours.picture_at(cell))?;
        }
        self.fit_edges();
        Ok(())
    }

    /// As the editor would on opening it, where the drawing is larger than its walls.
    fn fit_edges(&self) {
        let wants_edges = |node: &&Node| facts_of(node).iter().any(|it| it.1 == Fact::AutoEdges);
        let maps = self.scene.graph.linear_iter().filter(wants_edges);
        for tiles in maps.filter_map(|node| node.cast::<TileMap>()?.tiles()) {
            if let Some(tiles) = tiles.data_ref().as_loaded_mut() {
                fit_edges(tiles);
            }
        }
    }

    pub(crate) fn node(&self, name: &str) -> Result<Handle<Node>, FileProblem> {
        let found = self.scene.graph.find_by_name_from_root(name);
        found.map(|(handle, _)| handle).ok_or_else(|| {
            FileProblem::new(&self.template, format!("it has no node called {name}"))
        })
    }

    pub fn paint(&mut self, tile_map: &str, cell: Cell, picture: u8) -> Result<(), FileProblem> {
        let tiles = self.scene.graph[self.node(tile_map)?]
            .cast::<TileMap>()
            .and_then(TileMap::tiles);
        let tiles = tiles.ok_or_else(|| {
            FileProblem::new(&self.template, format!("{tile_map} is not a tile map"))
        })?;
        tiles
            .data_ref()
            .set(Vector2::new(cell.x, cell.y), tile_of(picture));
        Ok(())
    }

    /// Puts an instance of a prefab, such as `maze/saw`, on a tile.
    pub fn place(
        &mut self,
        prefab: &str,
        group: &str,
        cell: Cell,
    ) -> Result<Handle<Node>, FileProblem> {
        self.place_under(prefab, self.node(group)?, cell)
    }

    fn place_under(
        &mut self,
        prefab: &str,
        group: Handle<Node>,
        cell: Cell,
    ) -> Result<Handle<Node>, FileProblem> {
        // Otherwise a thing that a save refers to would pass for whichever had its slot in an earlier drawing.
        self.place_with_ids(prefab, group, cell, |_| Uuid::new_v4())
    }

    /// `id_for` is asked about each of the prefab's nodes.
    pub(crate) fn place_with_ids(
        &mut self,
        prefab: &str,
        group: Handle<Node>,
        cell: Cell,
        id_for: impl Fn(Handle<Node>) -> Uuid,
    ) -> Result<Handle<Node>, FileProblem> {
        let corner = place_of(&self.scene.graph[self.node("Walls")?]);
        let prefab = self.assets.prefab(&prefab_file(prefab))?;
        let parts = prefab.generate_ids().into_keys();
        let ids = parts.map(|it| (it, SceneNodeId(id_for(it)))).collect();
        let node = (prefab.begin_instantiation(&mut self.scene).with_ids(&ids)).finish();
        self.scene.graph.link_nodes(node, group);
        move_to(
            &mut self.scene.graph,
            node,
            corner + mirror(cell.centre().into()),
        );
        self.scene
            .graph
            .update_hierarchical_data_for_descendants(node);
        Ok(node)
    }

    /// Never overwrites a file.
    pub fn save_as(&mut self, file: &Path) -> Result<(), FileProblem> {
        write_new(file, &self.text(file)?)
    }

    fn text(&mut self, file: &Path) -> Result<String, FileProblem> {
        new_scene_text(&mut self.scene).map_err(|error| FileProblem::new(file, error))
    }

    /// Its file's text, unless the game would refuse that. The error names `source`.
    pub(crate) fn finish(
        mut self,
        palette: &Palette,
        source: &Path,
    ) -> Result<String, FileProblem> {
        let refusal = |cause: &str| {
            FileProblem::new(
                source,
                format!("the game could not load its level: {cause}"),
            )
        };
        (palette.terrain)(Content::of(&self.scene.graph)).map_err(|cause| refusal(&cause))?;
        let text = self.text(source)?;
        if text.len() as u64 > MAX_LEVEL_BYTES {
            let limit = MAX_LEVEL_BYTES >> 20;
            return Err(refusal(&format!("it is over the limit of {limit} MiB")));
        }
        let read = self.assets.scene_from(text.as_bytes(), source);
        read.map(|_| text)
            .map_err(|problem| refusal(&problem.cause))
    }
}

/// Makes the level `out` from the sketch in the file `source`, unless the game would refuse that level.
pub fn block_out(
    assets: &Assets,
    palette: &Palette,
    sketch: &Sketch,
    source: &Path,
    out: &Path,
) -> Result<(), FileProblem> {
    let draft = Draft::from_sketch(assets, palette, sketch)?;
    write_new(out, &draft.finish(palette, source)?)
}

fn write_new(file: &Path, text: &str) -> Result<(), FileProblem> {
    rules::files::write_new(file, text.as_bytes()).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => FileProblem::new(
            file,
            "it already exists, and a sketch never overwrites a level",
        ),
        _ => FileProblem::new(file, error),
    })
}

/// As much of the prefab's way as fits between the walls, upwards or downwards.
pub(crate) fn fitted(travel: Vec2, walls: &WallGrid, from: Cell) -> Vec2 {
    let room = |way: i32| {
        (1..=travel.norm() as i32)
            .take_while(|&tiles| !walls.is_wall(from.step(0, way * tiles)))
            .count() as f32
    };
    Vec2::new(
        0.0,
        if room(1) >= room(-1) {
            room(1)
        } else {
            -room(-1)
        },
    )
}

/// What the designer should know about a drawing that was blocked out all the same.
pub fn remarks(palette: &Palette, sketch: &Sketch) -> Vec<&'static str> {
    let count = |mark| sketch.cells_of(mark).count();
    [
        (
            count(Mark::Start) == 0,
            "it has no start (@); the level needs a hero before it can be played",
        ),
        (
            count(Mark::Start) > 1,
            "it has more than one start (@); the level needs exactly one hero",
        ),
        (
            count(Mark::Goal) == 0,
            "it has no goal (G); the level needs one before it can be played",
        ),
        (
            count(Mark::Checkpoint) > 0
                && palette
                    .marks
                    .iter()
                    .all(|(mark, ..)| *mark != Mark::Checkpoint),
            "this mode has no checkpoints, so each C became plain floor",
        ),
        (
            Mark::ALL.iter().any(|&(_, drawn)| {
                !matches!(drawn, Mark::Empty | Mark::Wall | Mark::Checkpoint)
                    && palette.marks.iter().all(|&(mark, _)| mark != drawn)
                    && count(drawn) > 0
            }),
            "this mode lacks some of the parts that are drawn, so those became plain floor",
        ),
        (
            count(Mark::Teleporter) % 2 == 1,
            "the teleporter (T) furthest to the right has no partner; draw them in pairs",
        ),
        (
            count(Mark::Lock) > 0 && count(Mark::Key) == 0,
            "it has a lock (L) and no key (k), so the lock never opens",
        ),
    ]
    .into_iter()
    .filter_map(|(holds, remark)| holds.then_some(remark))
    .collect()
}
