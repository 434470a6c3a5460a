//! Making a starter larger. Its emptiest column and rows are repeated, and all beyond them moves.

use crate::content::Content;
use crate::palette::{Ground, Palette};
use anyhow::{Context, ensure};
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap, TileMapData};
use fyrox::scene::{graph::Graph, node::Node, pivot::Pivot};
use rules::autotile::{Neighbours, floor_picture};
use rules::grid::{Cell, WallGrid};
use sim::Terrain;
use sim::assets::Assets;
use sim::declared::{Fact, facts_of, of_node};
use sim::space::{Vec2, mirror, move_to, place_of, tile_of};
use std::fmt;

/// In tiles, with the outer wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    /// As many tiles as [a level may have](rules::grid::MAX_CELLS).
    pub const LARGEST: Self = Self {
        width: 1000,
        height: 250,
    };

    fn of(walls: &WallGrid) -> Self {
        Self {
            width: walls.width() as u32,
            height: walls.height() as u32,
        }
    }

    fn fits_in(self, other: Self) -> bool {
        self.width <= other.width && self.height <= other.height
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.width, self.height)
    }
}

/// It is the least that a new level can have. `None` if the mode's levels have no size.
pub fn starter_size(assets: &Assets, palette: &Palette) -> Option<Size> {
    matches!(palette.ground, Ground::Floor | Ground::Platforms).then_some(())?;
    let scene = assets.scene(&palette.starter()).ok()?;
    Some(Size::of(&Terrain::read(&scene.graph).ok()?.walls))
}

/// For each column or row of the larger level, the starter's that it is a copy of.
struct Sources(Vec<i32>);

impl Sources {
    /// The extra lines are shared among the `seams`.
    fn new(lines: i32, wanted: u32, seams: &[i32]) -> Self {
        let extra = seams.iter().cycle().take(wanted as usize - lines as usize);
        let mut sources = Vec::from_iter((0..lines).chain(extra.copied()));
        sources.sort();
        Self(sources)
    }

    /// How far a line of the starter has moved.
    fn shift(&self, line: i32) -> f32 {
        let line = line.clamp(0, self.0.last().copied().unwrap_or(0));
        (self.0.partition_point(|&source| source < line) as i32 - line) as f32
    }
}

/// The lines with no thing on them that have the fewest walls. `pick` gives a cell's line.
fn emptiest(walls: &WallGrid, spans: &[[Cell; 2]], pick: fn(Cell) -> i32) -> Vec<i32> {
    let mut counts = std::collections::BTreeMap::new();
    for (cell, is_wall) in walls.iter() {
        *counts.entry(pick(cell)).or_insert(0) += u32::from(is_wall);
    }
    for [from, to] in spans.iter().map(|span| span.map(pick)) {
        counts.retain(|line, _| !(from.min(to)..=from.max(to)).contains(line));
    }
    let fewest = counts.values().min().copied();
    counts.retain(|_, count| Some(*count) == fewest);
    counts.into_keys().collect()
}

/// What has a place of its own: all but the tile maps, the folders and the parts of things.
fn things(graph: &Graph) -> Vec<Handle<Node>> {
    let (mut things, mut open) = (Vec::new(), graph[graph.get_root()].children().to_vec());
    while let Some(handle) = open.pop() {
        let node = &graph[handle];
        let is_plain = node.resource().is_none() && node.scripts().next().is_none();
        if node.cast::<TileMap>().is_some() || is_plain && node.cast::<Pivot>().is_some() {
            open.extend(node.children());
        } else {
            things.push(handle);
        }
    }
    things
}

pub(super) fn grow(graph: &mut Graph, ground: Ground, size: Size) -> anyhow::Result<()> {
    let terrain = Terrain::read(graph).map_err(anyhow::Error::msg)?;
    let (before, least) = (&terrain.walls, Size::of(&terrain.walls));
    if size == least {
        return Ok(());
    }
    ensure!(
        least.fits_in(size) && size.fits_in(Size::LARGEST),
        "A new level can be from {} to {} tiles wide, and from {} to {} high.",
        least.width,
        Size::LARGEST.width,
        least.height,
        Size::LARGEST.height
    );
    let cell_at = |place: Vec2| Cell::containing(terrain.to_grid(place));
    let things = things(graph);
    let spans = Vec::from_iter(things.iter().map(|&thing| {
        let way = of_node(&graph[thing], |it| it.route()).map_or(Vec2::zeros(), |it| it.way);
        [Vec2::zeros(), way].map(|way| cell_at(place_of(&graph[thing]) + way))
    }));
    let [columns, rows] =
        [|it: Cell| it.x, |it: Cell| it.y].map(|pick| emptiest(before, &spans, pick));
    let crowded = "The starter has no empty column and row to repeat. Keep its size.";

    // The goal goes to the far end.
    let goal = Content::of(graph).with_role(|role| role == sim::declared::Role::Goal);
    let goal = goal.map(|goal| cell_at(place_of(goal)).x).min();
    let column = (columns.iter().rfind(|&&x| Some(x) < goal)).or(columns.last());
    let columns = Sources::new(before.width(), size.width, &[*column.context(crowded)?]);
    // Seen from above, things stay in the middle. Seen from the side, they stay on the ground.
    let (&lowest, &highest) = rows.first().zip(rows.last()).context(crowded)?;
    let seams = match ground {
        Ground::Floor => vec![highest, lowest],
        _ => vec![highest],
    };
    let rows = Sources::new(before.height(), size.height, &seams);

    let source = |cell: Cell| Cell {
        x: columns.0[cell.x as usize],
        y: rows.0[cell.y as usize],
    };
    let blank = WallGrid::filled(size.width as usize, size.height as usize, false)?;
    let mut after = blank.clone();
    for (cell, _) in blank.iter() {
        after.set(cell, before.is_wall(source(cell)));
    }
    for node in Content::of(graph).nodes() {
        if let Some(tiles) = node.cast::<TileMap>().and_then(TileMap::tiles)
            && let Some(tiles) = tiles.data_ref().as_loaded_mut()
        {
            let corner = cell_at(place_of(node) + mirror(Vec2::repeat(0.5)));
            let has_edges = facts_of(node).iter().any(|(_, it)| *it == Fact::AutoEdges);
            let picture = if has_edges { edge } else { floor };
            repaint(tiles, corner, [before, &after], source, picture);
        }
    }
    for (thing, [cell, _]) in things.into_iter().zip(spans) {
        let shift = Vec2::new(columns.shift(cell.x), rows.shift(cell.y));
        if shift != Vec2::zeros() {
            let place = place_of(&graph[thing]) + mirror(shift);
            move_to(graph, thing, place);
            graph.update_hierarchical_data_for_descendants(thing);
        }
    }
    Ok(())
}

fn edge(walls: &WallGrid, cell: Cell) -> TileDefinitionHandle {
    tile_of(Neighbours::of(cell, |cell| walls.is_wall(cell)).picture_at(cell))
}

fn floor(walls: &WallGrid, cell: Cell) -> TileDefinitionHandle {
    tile_of(floor_picture(cell, walls.is_wall(cell.step(0, 1))))
}

/// A tile that has its usual `picture` gets the one for its new place, so that no pattern repeats.
/// `corner` is where the map's cell (0, 0) lies in the walls.
fn repaint(
    tiles: &mut TileMapData,
    corner: Cell,
    [before, after]: [&WallGrid; 2],
    source: impl Fn(Cell) -> Cell,
    picture: fn(&WallGrid, Cell) -> TileDefinitionHandle,
) {
    let on_map = |cell: Cell| Vector2::new(cell.x - corner.x, cell.y - corner.y);
    let old = std::mem::take(tiles);
    for (cell, _) in after.iter() {
        let from = source(cell);
        match old.get(on_map(from)) {
            Some(tile) if tile == picture(before, from) => {
                tiles.set(on_map(cell), picture(after, cell))
            }
            Some(tile) => tiles.set(on_map(cell), tile),
            None => {}
        }
    }
}
