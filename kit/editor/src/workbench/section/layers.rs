//! All of a level's tile maps as one stack, addressed by the level's cells.

use super::cell_box::CellBox;
use super::draft::{Draft, Scope, Swap};
use super::shading::Shading;
use super::units::Units;
use crate::level::fields::wants_edges;
use crate::level::view::{TileGrid, position, with_tiles};
use crate::workbench::supplies;
use check::content::{Content, has};
use check::tiling::{Spot, fit_edges};
use fyrox::core::pool::Handle;
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::{TileDefinitionHandle, TileMapData};
use rules::autotile::floor_picture;
use rules::grid::Cell;
use sim::scripts::Walls;
use sim::space::tile_of;

pub type Tiles = FxHashMap<Cell, TileDefinitionHandle>;

/// Some of each tile map's tiles.
pub type Patch = Vec<(Handle<Node>, Tiles)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Walls,
    Floor,
    Decoration,
}

pub struct Layer {
    pub map: Handle<Node>,
    pub purpose: Purpose,
    pub tiles: Tiles,
    /// The level's cell on which the map has its own first one.
    origin: Cell,
    before: Tiles,
}

pub struct Layers(pub Vec<Layer>);

pub fn without(tiles: &mut Tiles, cells: CellBox) -> Tiles {
    tiles.extract_if(|&cell, _| cells.contains(cell)).collect()
}

impl Layers {
    /// Leaves out the maps that follow from the others.
    pub fn of(content: Content, scope: Scope) -> Self {
        let floor = supplies::floor(content).map(|it| it.handle());
        let layer = |map: Handle<Node>| {
            let node = &content.graph[map];
            let first = TileGrid::of_map(node).centre(Cell::default());
            let origin = TileGrid::of(content).cell_at(first);
            let tiles: Tiles = with_tiles(content.graph, map, |data| {
                let tiles = data.iter().map(|(at, it)| (origin.step(at.x, at.y), it));
                tiles.collect()
            })?;
            let purpose = match has::<Walls>(node) {
                true => Purpose::Walls,
                false if Some(map) == floor => Purpose::Floor,
                false => Purpose::Decoration,
            };
            Some(Layer {
                map,
                purpose,
                before: tiles.clone(),
                tiles,
                origin,
            })
        };
        let is_dressed = |map| (scope.piece).is_some_and(|it| it.is_dressed(&content.graph[map]));
        let maps = Units::of(content).maps.into_iter();
        Self(
            maps.filter(|&it| !is_dressed(it))
                .filter_map(layer)
                .collect(),
        )
    }

    pub fn bounds(&self) -> Option<CellBox> {
        CellBox::around(self.0.iter().flat_map(|it| it.tiles.keys().copied()))
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        (self.0.iter()).any(|it| it.purpose == Purpose::Walls && it.tiles.contains_key(&cell))
    }

    /// Takes the tiles out of a box.
    pub fn lift(&mut self, cells: CellBox) -> Patch {
        let lift = |it: &mut Layer| (it.map, without(&mut it.tiles, cells));
        self.0.iter_mut().map(lift).collect()
    }

    pub fn lay(&mut self, patch: &Patch) {
        for (map, tiles) in patch {
            let layer = self.0.iter_mut().find(|it| it.map == *map);
            layer.into_iter().for_each(|it| it.tiles.extend(tiles));
        }
    }

    /// What stays where a box has been: bare floor, unless the box goes right through the level.
    pub fn bare_ground(&self, cells: CellBox) -> Patch {
        use super::cell_box::Axis::{Across, Up};
        let level = self.bounds();
        let is_slice = level.is_some_and(|it| cells.crosses(it, Across) || cells.crosses(it, Up));
        let terrain = self.0.iter().filter(|it| it.purpose != Purpose::Decoration);
        let ground = (terrain.flat_map(|it| it.tiles.keys()))
            .filter(|&&cell| cells.contains(cell))
            .map(|&cell| (cell, tile_of(floor_picture(cell, false))));
        let floor = self.0.iter().find(|it| it.purpose == Purpose::Floor);
        Vec::from_iter((floor.filter(|_| !is_slice)).map(|it| (it.map, ground.collect())))
    }

    /// Gives the floor its shadows wherever it, or what lies just above it, has changed.
    fn shade(&mut self, scope: Scope) {
        let changed = self.0.iter().flat_map(Layer::changes);
        let cells: FxHashSet<_> = changed.flat_map(|it| [it, it.step(0, -1)]).collect();
        let Some(floor) = self.0.iter().position(|it| it.purpose == Purpose::Floor) else {
            return;
        };
        let tiles = &self.0[floor].tiles;
        let mut shading = Shading::new(scope.tiling);
        let fitted = Vec::from_iter(cells.into_iter().filter_map(|cell| {
            let above = Spot {
                floor: tiles.get(&cell.step(0, 1)).copied(),
                is_wall: self.is_wall(cell.step(0, 1)),
            };
            let tile = *tiles.get(&cell).filter(|_| !self.is_wall(cell))?;
            Some((cell, shading.fitted(cell, tile, above)))
        }));
        self.0[floor].tiles.extend(fitted);
    }

    /// Puts what has changed into the scene, with edges and shadows that fit.
    pub fn commit(mut self, draft: &mut Draft) {
        self.shade(draft.scope);
        for mut layer in self.0 {
            let (origin, on_map) = (layer.origin, layer.on_map());
            if wants_edges(&draft.graph[layer.map]) {
                let mut data = TileMapData::default();
                (layer.tiles.iter()).for_each(|(&cell, &tile)| data.set(on_map(cell), tile));
                fit_edges(&mut data);
                (layer.tiles).extend(data.iter().map(|(at, it)| (origin.step(at.x, at.y), it)));
            }
            let tile = |cell| (on_map(cell), layer.tiles.get(&cell).copied());
            draft.change(layer.map, Swap::Tiles(layer.changes().map(tile).collect()));
        }
    }
}

impl Layer {
    fn on_map(&self) -> impl Fn(Cell) -> fyrox::core::algebra::Vector2<i32> + use<> {
        let origin = self.origin;
        move |cell| position(cell.step(-origin.x, -origin.y))
    }

    /// Each cell once.
    fn changes(&self) -> impl Iterator<Item = Cell> {
        let gone = self.before.keys().filter(|it| !self.tiles.contains_key(it));
        let new = (self.tiles.iter()).filter(|&(cell, tile)| self.before.get(cell) != Some(tile));
        gone.chain(new.map(|(cell, _)| cell)).copied()
    }
}
