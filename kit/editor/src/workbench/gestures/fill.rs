//! Painting all the like cells that touch one.

use super::board::{Board, Gesture};
use super::paint::{Ink, Stroke};
use crate::extension::Surface;
use crate::level::canvas::Shape;
use crate::level::view::{self, TileGrid, tile_under};
use crate::widgets::colour;
use crate::workbench::supplies::{self, Paint};
use fyrox::fxhash::FxHashSet;
use fyrox::scene::tilemap::TileDefinitionHandle;
use fyroxed_base::command::Command;
use rules::grid::Cell;
use sim::space::{Vec2, tile_at};

/// What a cell is, as far as a fill can tell.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Outside,
    Ground(Surface, Option<TileDefinitionHandle>),
    /// A thing that stands in for a wall.
    Block,
    /// With no floor, in a level that has one.
    Void,
}

pub struct Flood {
    ink: Ink,
    grid: TileGrid,
    cells: FxHashSet<Cell>,
    /// The nearest place at which it gets out of the level.
    leak: Option<Vec2>,
    pub shapes: Vec<Shape>,
}

impl Flood {
    /// `None` outside the level.
    pub fn at(board: &Board, paint: &Paint, at: Vec2) -> Option<Self> {
        let (content, ink) = (board.content(), Ink::of(paint));
        let (grid, terrain) = (
            TileGrid::of(content),
            (board.scope.palette?.terrain)(content).ok()?,
        );
        let (walls, floor) = (view::walls(content), supplies::floor(content));
        let look = |cell| {
            let place = grid.centre(cell);
            let own = match ink {
                Ink::Tile(map, _) => tile_under(&content.graph[map], place),
                _ => None,
            };
            let floor_tile = floor.map(|map| tile_under(map, place));
            let is_painted = walls.and_then(|map| tile_under(map, place)).is_some();
            match terrain.walls.get(Cell::containing(terrain.to_grid(place))) {
                None => Look::Outside,
                Some(true) if is_painted => Look::Ground(Surface::Wall, own),
                Some(true) => Look::Block,
                Some(false) => match (board.scope.piece, floor_tile) {
                    (Some(piece), tile) => Look::Ground(piece.surface_of(tile.flatten()), own),
                    (None, Some(None)) => Look::Void,
                    (None, _) => Look::Ground(Surface::Floor, own),
                },
            }
        };
        let first = grid.cell_at(at);
        let like = Some(look(first)).filter(|&it| it != Look::Outside)?;
        let is_open = !matches!(like, Look::Ground(Surface::Wall, _) | Look::Block);
        let (mut cells, mut order, mut leak) = (FxHashSet::from_iter([first]), vec![first], None);
        for visited in 0.. {
            let Some(&cell) = order.get(visited) else {
                break;
            };
            for next in Cell::SIDES.map(|(dx, dy)| cell.step(dx, dy)) {
                match (!cells.contains(&next)).then(|| look(next)) {
                    Some(look) if look == like => {
                        cells.insert(next);
                        order.push(next);
                    }
                    Some(Look::Outside | Look::Void) if is_open => {
                        leak = leak.or(Some(grid.centre(cell)))
                    }
                    _ => {}
                }
            }
        }
        let tint = leak
            .map_or(colour::COOL, |_| colour::BAD)
            .with_new_alpha(70);
        let places = order.iter().map(|&it| grid.centre(it).into());
        let mut shapes = vec![Shape::tiles(places, tint)];
        shapes.extend(leak.map(|it| Shape::Tag(it, colour::BAD, "It leaks out here".into())));
        Some(Self {
            ink,
            grid,
            cells,
            leak,
            shapes,
        })
    }

    pub fn covers(&self, place: Vec2) -> bool {
        self.cells.contains(&self.grid.cell_at(place))
    }

    pub fn leaks(&self) -> bool {
        self.leak.is_some()
    }

    pub fn question(&self) -> String {
        let cell = tile_at(self.leak.unwrap_or_default());
        format!(
            "No wall holds it in at {cell}. Fill all {} tiles, as far as the level's edge?",
            self.cells.len()
        )
    }

    pub fn paint(&self, board: &mut Board) -> Option<Command> {
        self.ink.is_usable(board.content()).then_some(())?;
        let mut stroke = Box::new(Stroke::begin(board, self.ink, Vec2::zeros()));
        stroke.cover_places(board, self.cells.iter().map(|&it| self.grid.centre(it)));
        stroke.finish(board)
    }
}
