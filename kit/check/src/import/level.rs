//! One map as a level.

use super::art::Painter;
use super::frame::Frame;
use super::ids::{Ids, NodeIds};
use super::sorting::Sorted;
use super::{fields, things};
use crate::content::{Content, has, set_declared};
use crate::new_level::LONGEST_TITLE;
use crate::palette::Palette;
use crate::sketch::Draft;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node, tilemap::TileMap};
use maps::{Field, Map};
use rules::grid::Cell;
use rules::sketch::Mark;
use sim::assets::Assets;
use sim::declared::{Fact, facts_of};
use sim::problem::FileProblem;
use sim::scripts::{Parallax, Walls};
use sim::space::{place_of, tile_of};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub struct Making<'a> {
    pub source: &'a Path,
    pub map: &'a Map,
    pub sorted: &'a Sorted<'a>,
    pub frame: Frame,
    pub palette: &'static Palette,
    pub ids: Ids,
    /// The level as it was imported last time.
    pub earlier: Option<&'a Graph>,
}

/// The template's sky would not go with the source's pictures.
fn remove_backdrops(graph: &mut Graph) {
    let cameras = graph.linear_iter().filter(|it| it.is_camera());
    let is_backdrop = |&root: &Handle<Node>| (Content { graph, root }).nodes().any(has::<Parallax>);
    let backdrops = cameras
        .flat_map(|it| it.children())
        .copied()
        .filter(is_backdrop);
    for backdrop in Vec::from_iter(backdrops) {
        graph.remove_node(backdrop);
    }
}

impl Making<'_> {
    /// Gives the text of its file, and adds what is left out to `remarks`.
    pub fn text(&self, assets: &Assets, remarks: &mut Vec<String>) -> Result<String, FileProblem> {
        let (sorted, corner) = (self.sorted, self.frame.corner);
        let mut draft = Draft::empty(assets, self.palette)?;
        match sorted.art.iter().any(|it| it.layer.is_visible) {
            true => remove_backdrops(&mut draft.scene.graph),
            false => draft.paint_floor(&sorted.walls, corner)?,
        }
        if !sorted.are_walls_drawn {
            draft.paint_walls(&sorted.walls, corner)?;
        }
        let mut unused = things::place(&mut draft, sorted, self.frame, &self.ids)?;
        let walls = draft.node("Walls")?;
        let graph = &mut draft.scene.graph;
        let problem = |cause| FileProblem::new(self.source, cause);
        let node_ids = self.paint(graph, walls, remarks).map_err(problem)?;

        let root = graph.get_root();
        for (script, fact) in facts_of(&graph[root]) {
            if let Fact::Titled(field) = fact {
                set_declared(&mut graph[root], script, field, self.title()).map_err(problem)?;
            }
        }
        let left = self
            .map
            .fields
            .iter()
            .filter(|it| !fields::set(&mut graph[root], it));
        unused.extend(left.map(|it| ("the map".into(), it)));
        self.tell(unused, remarks);
        graph.update_hierarchical_data();
        Ok(node_ids.put_into(&draft.finish(self.palette, self.source)?))
    }

    fn title(&self) -> String {
        let spaced = super::plain(&self.map.name).replace('_', " ");
        let mut letters = spaced.trim().chars().take(LONGEST_TITLE);
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        String::from_iter(first.chain(letters)).trim_end().into()
    }

    fn paint(
        &self,
        graph: &mut Graph,
        walls: Handle<Node>,
        remarks: &mut Vec<String>,
    ) -> Result<NodeIds, String> {
        let (origin, depth) = (place_of(&graph[walls]), graph[walls].global_position().z);
        let wall_tiles = graph[walls]
            .cast::<TileMap>()
            .and_then(TileMap::tile_set)
            .cloned();
        let mut painter = Painter {
            graph,
            map: self.map,
            frame: self.frame,
            ids: &self.ids,
            node_ids: NodeIds::default(),
            origin,
            earlier: self.earlier,
            remarks,
        };
        let mut nodes = vec![painter.extent()?];
        nodes.extend(painter.layers(&self.sorted.art)?);
        // Walls that are painted in the editor go into the template's own map, where they show.
        if self.sorted.are_walls_drawn {
            let cells = self
                .sorted
                .walls
                .iter()
                .filter(|it| it.1)
                .map(|it| (it.0, tile_of(0)));
            let solid = painter.tile_map(("walls", "Solid"), depth, wall_tiles, cells);
            let auto_edges = false.into();
            painter.graph[solid].add_script(Walls { auto_edges });
            painter.graph[solid].set_visibility(false);
            nodes.push(solid);
        }
        painter.group(("all", "Imported"), nodes);
        Ok(painter.node_ids)
    }

    fn tell(&self, unused: Vec<(String, &Field)>, remarks: &mut Vec<String>) {
        let sorted = self.sorted;
        remarks.extend(self.map.remarks.iter().cloned());
        for (kind, count) in &sorted.left_out {
            remarks.push(format!(
                "\"{kind}\" ({count}) is left out; map it to a wall or a prefab"
            ));
        }
        for kind in &sorted.shrunk {
            remarks.push(format!(
                "\"{kind}\" is larger than the thing that takes its place"
            ));
        }
        if sorted.spare_starts > 0 {
            remarks.push(format!(
                "it has {} starts, and only one is kept",
                sorted.spare_starts + 1
            ));
        }
        let mut names = BTreeMap::<_, BTreeSet<_>>::new();
        for (kind, field) in unused.iter().chain(&sorted.unused) {
            names.entry(kind).or_default().insert(field.name.as_str());
        }
        for (kind, names) in names {
            let names = Vec::from_iter(names).join(", ");
            remarks.push(format!(
                "nothing here takes these fields of \"{kind}\": {names}"
            ));
        }
        if sorted.walls.iter().all(|it| !it.1) {
            remarks.push("nothing in it is solid; map a layer to \"wall\"".into());
        }
        for (mark, name) in [(Mark::Start, "start"), (Mark::Goal, "goal")] {
            let prefab = self.palette.marks.iter().find(|it| it.0 == mark);
            if prefab.is_some_and(|it| sorted.things.iter().all(|thing| thing.prefab != it.1)) {
                remarks.push(format!("it has no {name}; add one there, or in the editor"));
            }
        }
        let is_beyond = |cell: &Cell| !self.frame.has(*cell);
        let beyond = sorted
            .things
            .iter()
            .map(|it| it.cell)
            .filter(is_beyond)
            .count();
        if beyond > 0 {
            remarks.push(format!("{beyond} of its things lie beyond the map's edge"));
        }
    }
}
