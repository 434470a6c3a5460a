//! The tile maps of a stored scene, and which of their pictures follow from the others.

use super::nodes::{StoredNode, Tree};
use super::tiles::Layer;
use crate::tiling::{Spot, Tiling};
use crate::toolbox::Toolbox;
use fyrox::core::TypeUuidProvider;
use fyrox::scene::tilemap::TileDefinitionHandle;
use rules::grid::Cell;
use sim::scripts::Walls;
use sim::space::tile_of;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// With whether the editor picks their edge pictures.
    Walls {
        has_auto_edges: bool,
    },
    Floor,
    Decoration,
    /// See [`Tiling::previews`].
    Preview,
}

#[derive(Clone)]
pub struct StoredTerrain {
    /// By each tile map's place in its tree.
    pub maps: BTreeMap<usize, (Role, Layer)>,
    pub tiling: Tiling,
}

fn role_of(map: &StoredNode, tiling: Tiling) -> Role {
    match map.script(Walls::type_uuid()) {
        Some(script) => {
            let field = script.at(&["ScriptData", "Data", "AutoEdges"]);
            let has_auto_edges = field.and_then(|it| it.parsed("Value")) != Some(false);
            Role::Walls { has_auto_edges }
        }
        None if map.name() == "Floor" => Role::Floor,
        None if tiling.previews.contains(&map.name()) => Role::Preview,
        None => Role::Decoration,
    }
}

impl StoredTerrain {
    pub fn of(tree: &Tree, toolbox: Toolbox) -> Result<Self, String> {
        let mut tilings = toolbox.modes.iter().filter_map(|it| it.tiling());
        let tiling = tilings.find(|it| tree.nodes[0].script((it.root_script)()).is_some());
        let (tiling, mut maps) = (tiling.unwrap_or(Tiling::USUAL), BTreeMap::new());
        for (at, node) in tree.nodes.iter().enumerate() {
            maps.extend(Layer::of(node)?.map(|layer| (at, (role_of(node, tiling), layer))));
        }
        Ok(Self { maps, tiling })
    }

    /// Gives whether there is a wall on one of the level's cells.
    pub fn walls(&self) -> impl Fn(Cell) -> bool {
        let walls = self.maps.values();
        let walls = Vec::from_iter(walls.filter(|(role, _)| matches!(role, Role::Walls { .. })));
        move |cell| walls.iter().any(|(_, layer)| layer.covers(cell))
    }

    /// Gives the picture that the editor would pick for a cell of this floor.
    pub fn floor_fitter(&self, floor: &Layer) -> impl Fn(Cell) -> TileDefinitionHandle {
        let is_wall = self.walls();
        move |cell| {
            let [here, above] = [cell, cell.step(0, 1)].map(|cell| Spot {
                floor: floor.get(cell),
                is_wall: is_wall(floor.in_level(cell)),
            });
            tile_of((self.tiling.floor)(cell, here, above))
        }
    }

    /// The picture that a floor tile would have out in the open. It is equal for tiles that stand
    /// for the same ground.
    pub fn plain_floor(&self, cell: Cell, tile: TileDefinitionHandle) -> TileDefinitionHandle {
        let spot = Spot {
            floor: Some(tile),
            is_wall: false,
        };
        tile_of((self.tiling.floor)(cell, spot, spot))
    }
}
