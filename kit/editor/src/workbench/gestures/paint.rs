//! Painting and erasing tiles. Edges, corners and shadows follow the brush.

use super::board::{Board, Gesture};
use super::commands::{SwapTiles, step};
use crate::extension::{FloorStroke, Surface};
use crate::level::fields::wants_edges;
use crate::level::view::{self, TileGrid, position, with_tiles};
use crate::workbench::supplies::{self, Paint};
use crate::workbench::tool::Nib;
use check::content::Content;
use check::tiling::fit_edges;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashSet;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMap, TileMapData};
use fyroxed_base::command::Command;
use rules::autotile::floor_picture;
use rules::grid::{Cell, MAX_CELLS};
use rules::playtest::Place;
use sim::space::{Vec2, tile_of};

#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Surface(Surface),
    /// Leaves floor, in a level that has one.
    NoWall,
    /// On another tile map.
    Tile(Handle<Node>, Option<TileDefinitionHandle>),
}

impl Ink {
    /// Its tile map may be gone, or in another tab.
    pub fn is_usable(self, content: Content) -> bool {
        let is_map = |map| content.graph.try_get_of_type::<TileMap>(map).is_ok();
        !matches!(self, Self::Tile(map, _) if !is_map(map))
    }

    pub fn of(paint: &Paint) -> Self {
        match *paint {
            Paint::Surface(surface, _) => Self::Surface(surface),
            Paint::Tile(map, tile) => Self::Tile(map, Some(tile)),
        }
    }
}

pub struct Stroke {
    ink: Ink,
    nib: Nib,
    /// Each tile map that it may change, as it was.
    before: Vec<(Handle<Node>, TileMapData)>,
    grid: TileGrid,
    first: Cell,
    last: Cell,
    cells: FxHashSet<Cell>,
}

/// The cells from one to another, with no gaps however fast the mouse was.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from
        .x
        .abs_diff(to.x)
        .max(from.y.abs_diff(to.y))
        .clamp(1, 10_000);
    let [from, to] = [from, to].map(|cell| Vec2::from(cell.centre()));
    (0..=steps).map(move |step| Cell::containing(from.lerp(&to, step as f32 / steps as f32).into()))
}

impl Stroke {
    pub fn begin(board: &Board, ink: Ink, at: Vec2) -> Self {
        let content = board.content();
        let maps: Vec<_> = match ink {
            Ink::Tile(map, _) => vec![&content.graph[map]],
            _ => view::walls(content)
                .into_iter()
                .chain(supplies::floor(content))
                .collect(),
        };
        let grid = maps
            .first()
            .map_or(TileGrid::of(content), |map| TileGrid::of_map(map));
        let copy = |map: &Node| {
            with_tiles(content.graph, map.handle(), |tiles| {
                (map.handle(), tiles.clone())
            })
        };
        let first = grid.cell_at(at);
        Self {
            ink,
            nib: Nib::Brush,
            before: maps.into_iter().filter_map(copy).collect(),
            grid,
            first,
            last: first,
            cells: FxHashSet::default(),
        }
    }

    #[must_use]
    pub fn with_nib(self, nib: Nib) -> Self {
        Self { nib, ..self }
    }

    pub fn cover_places(&mut self, board: &Board, places: impl Iterator<Item = Vec2>) {
        let cells = places.map(|it| self.grid.cell_at(it)).collect();
        self.cover(board, cells);
    }

    /// Makes the tile maps what they were, with `cells` painted.
    fn cover(&mut self, board: &Board, cells: FxHashSet<Cell>) {
        self.cells = cells;
        let mut maps = self.before.clone();
        let Some(((first, tiles), floor)) = maps.split_first_mut() else {
            return;
        };
        for &cell in &self.cells {
            let tile = match self.ink {
                Ink::Surface(Surface::Wall) => tiles.get(position(cell)).or(Some(tile_of(0))),
                Ink::Surface(_) | Ink::NoWall => None,
                Ink::Tile(_, tile) => tile,
            };
            let old = tiles.replace(position(cell), tile);
            if let [(_, floor)] = floor
                && (self.ink != Ink::NoWall || old.is_some())
                && floor.get(position(cell)).is_none()
            {
                floor.set(position(cell), tile_of(floor_picture(cell, false)));
            }
        }
        if let [(_, floor)] = floor {
            let stroke = FloorStroke {
                surface: match self.ink {
                    Ink::Surface(surface) => Some(surface),
                    Ink::NoWall | Ink::Tile(..) => None,
                },
                cells: &self.cells,
                walls: tiles,
                walls_before: &self.before[0].1,
                floor_before: &self.before[1].1,
            };
            match board.scope.piece {
                Some(piece) => piece.fit_floor(&stroke, floor),
                None => fit_shadows(&stroke, floor),
            }
        }
        if wants_edges(&board.graph[*first]) {
            fit_edges(tiles);
        }
        for (map, painted) in maps {
            with_tiles(board.graph, map, |tiles| *tiles = painted);
        }
    }
}

/// What a stroke of Erase and one of Wall would do, as one command.
pub fn rebuild_walls(board: &mut Board, add: &[Place], remove: &[Place]) -> Option<Command> {
    let both = Box::new(Stroke::begin(board, Ink::NoWall, Vec2::zeros()));
    for (ink, places) in [(Ink::NoWall, remove), (Ink::Surface(Surface::Wall), add)] {
        Stroke::begin(board, ink, Vec2::zeros())
            .cover_places(board, places.iter().map(|&it| it.into()));
    }
    both.finish(board)
}

/// Only where the shadow changes, so that floor tiles picked by hand stay.
fn fit_shadows(stroke: &FloorStroke, floor: &mut TileMapData) {
    for cell in stroke
        .cells
        .iter()
        .flat_map(|&cell| [cell, cell.step(0, -1)])
    {
        let is_shaded = |walls: &TileMapData| walls.get(position(cell.step(0, 1))).is_some();
        let is_new = stroke.floor_before.get(position(cell)).is_none();
        if floor.get(position(cell)).is_some()
            && (is_new || is_shaded(stroke.walls) != is_shaded(stroke.walls_before))
        {
            floor.set(
                position(cell),
                tile_of(floor_picture(cell, is_shaded(stroke.walls))),
            );
        }
    }
}

impl Gesture for Stroke {
    fn drag(&mut self, board: &mut Board, to: Vec2) {
        let (first, to) = (self.first, self.grid.cell_at(to));
        let last = std::mem::replace(&mut self.last, to);
        let cells: FxHashSet<_> = if board.keys.shift {
            let span = |a: i32, b: i32| a.min(b)..=a.max(b);
            let row = |y| span(first.x, to.x).map(move |x| Cell { x, y });
            span(first.y, to.y).flat_map(row).take(MAX_CELLS).collect()
        } else if self.nib == Nib::Line {
            line(first, to).collect()
        } else {
            self.cells.iter().copied().chain(line(last, to)).collect()
        };
        if cells != self.cells {
            self.cover(board, cells);
        }
    }

    fn finish(self: Box<Self>, board: &mut Board) -> Option<Command> {
        let swap = |(map, before): (Handle<Node>, TileMapData)| {
            let after = with_tiles(board.graph, map, |tiles| {
                std::mem::replace(tiles, before.clone())
            })?;
            let places: FxHashSet<_> = before
                .iter()
                .chain(after.iter())
                .map(|(at, _)| at)
                .collect();
            let changed = places
                .into_iter()
                .filter(|&at| before.get(at) != after.get(at));
            let tiles: Vec<_> = changed.map(|at| (at, after.get(at))).collect();
            (!tiles.is_empty()).then(|| Command::new(SwapTiles { map, tiles }))
        };
        step("Paint", self.before.into_iter().filter_map(swap).collect())
    }
}
