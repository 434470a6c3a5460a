//! A section taken out of its level. It is an ordinary scene: the tile maps and the things under a
//! root whose tag says how large it is, with its lower left cell at the origin.

use super::cell_box::{Axis, CellBox};
use super::copying::{copy_map, copy_things};
use super::draft::{Draft, Scope};
use super::layers::{Layer, Layers, Patch, Purpose};
use super::moving::moved;
use super::selection::Section;
use super::ties::{Known, Tie, ties};
use super::units::{Units, is_folder};
use crate::level::things::{self, Picture};
use crate::level::view::{TileGrid, position};
use crate::workbench::supplies::tile_picture;
use anyhow::{Context, ensure};
use check::content::Content;
use check::palette::{Group, Palette};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::tilemap::{TileMap, TileMapData};
use fyrox::scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder};
use rules::grid::Cell;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const VERSION: u32 = 1;
/// In tiles.
const LONGEST_SIDE: i32 = 250_000;
/// The folder of the nodes that stand for what the section links to outside itself. Each has the
/// handle of that node as its tag.
const OUTSIDE: &str = "Outside";

/// The root's tag, as JSON.
#[derive(Clone, Serialize, Deserialize)]
struct Label {
    version: u32,
    /// As [`kind_of`] gives it.
    kind: String,
    width: i32,
    height: i32,
    /// Whether its empty cells are part of it. Otherwise it is only things.
    has_tiles: bool,
    /// See [`super::Mark::home`]. Its links to the outside hold only there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    home: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ties: Vec<Tie>,
}

pub struct Clip {
    pub(super) scene: Scene,
    label: Label,
}

/// Sections go between scenes of one kind, such as `maze` or `room`.
pub fn kind_of(palette: &Palette) -> String {
    let template = palette.template();
    (template.file_stem().unwrap_or_default().to_string_lossy()).into()
}

fn folder(graph: &mut Graph, name: &str) -> Handle<Node> {
    let mut children = graph[graph.get_root()].children().iter().copied();
    let found = children.find(|&it| graph[it].name() == name && is_folder(&graph[it]));
    found.unwrap_or_else(|| pivot(graph, name))
}

fn pivot(graph: &mut Graph, name: &str) -> Handle<Node> {
    let pivot = PivotBuilder::new(BaseBuilder::new().with_name(name));
    pivot.build(graph).to_base()
}

impl Clip {
    /// With a `home`, its links to the outside hold when it is pasted there.
    pub fn of(content: Content, scope: Scope, section: &Section, home: Option<Uuid>) -> Self {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let (graph, low) = (&mut scene.graph, section.cells.low);
        let layers = section.has_tiles().then(|| Layers::of(content, scope));
        for layer in layers.into_iter().flat_map(|it| it.0) {
            let mut tiles = TileMapData::default();
            for (cell, tile) in layer.tiles {
                if section.cells.contains(cell) {
                    tiles.set(position(cell.step(-low.x, -low.y)), tile);
                }
            }
            let map = content.graph.copy_single_node(layer.map);
            copy_map(map, tiles, graph, TileGrid::default());
        }
        let things =
            Vec::from_iter(section.things.iter().map(
                |&thing| match content.graph[thing].parent() {
                    parent if parent == content.root => (thing, graph.get_root()),
                    parent => (thing, folder(graph, content.graph[parent].name())),
                },
            ));
        let by = TileGrid::default().centre(Cell::default()) - TileGrid::of(content).centre(low);
        let copies = copy_things(content.graph, &things, graph, by, |link, graph| {
            if home.is_none() || !content.graph.is_valid_handle(link) {
                return Handle::NONE;
            }
            let (outside, stand_in) = (folder(graph, OUTSIDE), pivot(graph, "Link"));
            graph.link_nodes(stand_in, outside);
            graph[stand_in].set_tag(link.to_string());
            stand_in
        });
        let copies = section.things.iter().copied().zip(copies).collect();
        let label = Label {
            version: VERSION,
            kind: scope.palette.map(kind_of).unwrap_or_default(),
            width: section.cells.length(Axis::Across),
            height: section.cells.length(Axis::Up),
            has_tiles: section.has_tiles(),
            home: home.map(|it| it.to_string()),
            ties: home.map(|_| ties(content, &copies)).unwrap_or_default(),
        };
        let root = graph.get_root();
        graph[root].set_tag(serde_json::to_string(&label).unwrap_or_default());
        let mut draft = Draft::new(graph, Self::scope(root, scope));
        draft.unlink(&[root], |it| it.is_none());
        Self { scene, label }
    }

    pub(super) fn from_scene(mut scene: Scene) -> anyhow::Result<Self> {
        let label: Label = serde_json::from_str(scene.graph[scene.graph.get_root()].tag())
            .context("it is not a section: its root's tag must say how large it is")?;
        ensure!(label.version <= VERSION, "it is from a newer Keepsake");
        let is_usable = |side| (1..=LONGEST_SIDE).contains(&side);
        ensure!(
            is_usable(label.width) && is_usable(label.height),
            "its sides must be from 1 to {LONGEST_SIDE} tiles"
        );
        scene.graph.update_hierarchical_data();
        Ok(Self { scene, label })
    }

    fn scope(root: Handle<Node>, level: Scope) -> Scope {
        Scope { root, ..level }
    }

    pub fn kind(&self) -> &str {
        &self.label.kind
    }

    /// Its box when its middle is on this cell.
    pub fn cells_at(&self, middle: Cell) -> CellBox {
        let Label { width, height, .. } = self.label;
        let low = middle.step(-(width / 2), -(height / 2));
        CellBox::spanning(low, low.step(width - 1, height - 1))
    }

    /// All of it, as a section of its own scene.
    fn whole(&self) -> Section {
        let high = Cell::default().step(self.label.width - 1, self.label.height - 1);
        Section {
            things: Units::of_clip(Content::of(&self.scene.graph), OUTSIDE).things,
            cells: CellBox::spanning(Cell::default(), high),
            beneath: self.label.has_tiles.then(Rc::default),
        }
    }

    /// `level` is where it is to go.
    pub fn mirror(&mut self, axis: Axis, level: Content, scope: Scope) {
        let (whole, root) = (self.whole(), self.scene.graph.get_root());
        let has_hero = |content: Content| content.heroes().next().is_some();
        let brings_hero = has_hero(Content::of(&self.scene.graph)) && !has_hero(level);
        let mut draft = Draft::new(&mut self.scene.graph, Self::scope(root, scope));
        draft.turn(&whole, axis);
        if !brings_hero {
            draft.reverse_hints(&whole.things, axis);
        }
    }

    /// From the back to the front, with the middle of its lower left cell at the origin.
    pub fn pictures(&self, level: Scope) -> Vec<Picture> {
        let content = Content::of(&self.scene.graph);
        let (grid, mut pictures) = (TileGrid::of(content), Vec::new());
        let mut layers = Layers::of(content, Self::scope(content.root, level)).0;
        let depth = |it: &Layer| content.graph[it.map].global_position().z;
        layers.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        for layer in layers {
            let mut known = FxHashMap::default();
            for (cell, tile) in layer.tiles {
                let look_up = || tile_picture(&content.graph[layer.map], tile);
                let picture = known.entry(tile).or_insert_with(look_up).clone();
                pictures.extend(picture.map(|it| it.moved(grid.centre(cell))));
            }
        }
        pictures.extend(things::pictures(content.graph, content.root));
        pictures
    }
}

impl Draft<'_> {
    /// `cells` is the clip's box in this level, whose own `home` is given.
    pub fn paste(&mut self, clip: &Clip, cells: CellBox, home: Uuid) -> Section {
        let beneath = clip.label.has_tiles.then(|| self.paste_tiles(clip, cells));
        let (from, content) = (Content::of(&clip.scene.graph), self.content());
        // A level has only one hero.
        let parts = self.scope.palette.map_or(&[][..], |it| it.parts).iter();
        let taken = Vec::from_iter(
            parts.filter(|part| *part.count.end() == 1 && content.nodes().any(|it| part.fits(it))),
        );
        let mut parents = FxHashMap::default();
        let things = Vec::from_iter(
            (clip.whole().things.into_iter().map(|it| &from.graph[it]))
                .filter(|thing| !taken.iter().any(|part| part.fits(thing)))
                .map(|thing| {
                    let name = from.graph[thing.parent()].name();
                    let namesake = || {
                        content
                            .nodes()
                            .find(|it| it.name() == name && is_folder(it))
                    };
                    let group = match self.scope.piece {
                        Some(_) => Group::in_piece(thing),
                        None => Group::of(thing),
                    };
                    let parent = *parents.entry(name).or_insert_with(namesake);
                    let parent = parent.unwrap_or_else(|| group.parent_in(content));
                    (thing.handle(), parent.handle())
                }),
        );
        let by =
            TileGrid::of(content).centre(cells.low) - TileGrid::of(from).centre(Cell::default());
        let is_home = clip.label.home == Some(home.to_string());
        let known: Known = (content.nodes().filter(|_| is_home))
            .map(|it| (it.handle().to_string(), it.handle()))
            .collect();
        let names = Vec::from_iter(things.iter().map(|it| it.0.to_string()));
        let things = copy_things(from.graph, &things, self.graph, by, |link, _| {
            let stand_in = from.graph.try_get_node(link).ok();
            let end = stand_in.and_then(|it| known.get(it.tag()));
            end.copied().unwrap_or_default()
        });
        check::naming::number(self.graph, self.scope.root, &things);
        things.iter().for_each(|&thing| self.adopt(thing));
        self.unlink(&things, |it| it.is_none());
        let pasted = names.into_iter().zip(things.iter().copied()).collect();
        for tie in &clip.label.ties {
            self.tie(tie, &known, &pasted);
        }
        Section {
            things,
            cells,
            beneath,
        }
    }

    /// Gives what they cover.
    fn paste_tiles(&mut self, clip: &Clip, cells: CellBox) -> Rc<Patch> {
        let from = Content::of(&clip.scene.graph);
        let (ours, mut patch) = (Layers::of(self.content(), self.scope), Vec::new());
        for theirs in Layers::of(from, Clip::scope(from.root, self.scope)).0 {
            let own = &from.graph[theirs.map];
            let set = |map: &Node| map.cast::<TileMap>().and_then(TileMap::tile_set).cloned();
            // Every sheet of walls or floor has the same layout, so those take on this level's look.
            let fitting = ours.0.iter().filter(|it| {
                it.purpose == theirs.purpose
                    && (it.purpose != Purpose::Decoration || set(&self.graph[it.map]) == set(own))
            });
            let best = fitting.min_by_key(|it| self.graph[it.map].name() != own.name());
            let map = match best.map(|it| it.map) {
                Some(map) => map,
                None if theirs.tiles.is_empty() => continue,
                None => {
                    let (map, grid) = (
                        from.graph.copy_single_node(theirs.map),
                        TileGrid::of(self.content()),
                    );
                    let map = copy_map(map, TileMapData::default(), self.graph, grid);
                    self.graph.link_nodes(map, self.scope.root);
                    check::naming::number(self.graph, self.scope.root, &[map]);
                    self.adopt(map);
                    map
                }
            };
            patch.push((map, theirs.tiles));
        }
        let mut layers = Layers::of(self.content(), self.scope);
        let covered = layers.lift(cells);
        layers.lay(&moved(patch, cells.low));
        layers.commit(self);
        Rc::new(covered)
    }
}
