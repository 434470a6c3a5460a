//! Which pictures of a floor are the tools' own, and so may be picked again.

use check::tiling::{Spot, Tiling};
use fyrox::fxhash::FxHashMap;
use fyrox::scene::tilemap::TileDefinitionHandle;
use rules::grid::Cell;
use sim::space::tile_of;

/// Enough cells to show every variant of a picture.
const SAMPLES: i32 = 128;

fn open(floor: Option<TileDefinitionHandle>) -> Spot {
    Spot {
        floor,
        is_wall: false,
    }
}

pub struct Shading {
    tiling: Tiling,
    known: FxHashMap<(TileDefinitionHandle, Option<TileDefinitionHandle>, bool), bool>,
}

impl Shading {
    pub fn new(tiling: Tiling) -> Self {
        Self {
            tiling,
            known: FxHashMap::default(),
        }
    }

    fn goes_below(&mut self, tile: TileDefinitionHandle, above: Spot) -> bool {
        let picture = |x| {
            tile_of((self.tiling.floor)(
                Cell { x, y: 0 },
                open(Some(tile)),
                above,
            ))
        };
        let known = self.known.entry((tile, above.floor, above.is_wall));
        *known.or_insert_with(|| (0..SAMPLES).any(|x| picture(x) == tile))
    }

    /// The picture for the same ground on `cell`. One that was picked by hand stays.
    pub fn afresh(
        &mut self,
        cell: Cell,
        tile: TileDefinitionHandle,
        above: Spot,
    ) -> TileDefinitionHandle {
        let (here, wall) = (
            open(Some(tile)),
            Spot {
                floor: None,
                is_wall: true,
            },
        );
        match self.goes_below(tile, here) || self.goes_below(tile, wall) {
            true => tile_of((self.tiling.floor)(cell, here, above)),
            false => tile,
        }
    }

    /// The same, but a picture that still fits stays too.
    pub fn fitted(
        &mut self,
        cell: Cell,
        tile: TileDefinitionHandle,
        above: Spot,
    ) -> TileDefinitionHandle {
        match self.goes_below(tile, above) {
            true => tile,
            false => self.afresh(cell, tile, above),
        }
    }
}
