//! Inserting and removing columns or rows.

use super::cell_box::{Axis, CellBox};
use super::draft::{Draft, Scope};
use super::layers::{Layers, Purpose};
use super::shading::Shading;
use super::units::Units;
use crate::level::fields::Slot;
use crate::level::view::TileGrid;
use check::content::{Content, has};
use check::tiling::Spot;
use fyrox::fxhash::FxHashSet;
use fyrox::graph::SceneGraph;
use rules::grid::{Cell, MAX_CELLS};
use sim::declared::{Fact, facts_of};
use sim::scripts::Walls;
use sim::space::{Vec2, mirror, place_of, tile_of};

/// Column or row `from` becomes number `to`, and all beyond it follow. So lines are inserted before
/// it, or those just before it are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub axis: Axis,
    pub from: i32,
    pub to: i32,
}

impl Cut {
    /// The rectangle around a level's tiles.
    pub fn room(content: Content, scope: Scope) -> Option<CellBox> {
        Layers::of(content, scope).bounds()
    }

    /// No further than a level of this size has room for.
    #[must_use]
    pub fn within(self, level: CellBox) -> Self {
        let across = match self.axis {
            Axis::Across => Axis::Up,
            Axis::Up => Axis::Across,
        };
        let spare = MAX_CELLS as i32 / level.length(across) - level.length(self.axis);
        let to = self.to.min(self.from.saturating_add(spare.max(0)));
        Self { to, ..self }
    }

    /// `None` for a line that is removed.
    fn line(self, line: i32) -> Option<i32> {
        match line < self.from {
            true => (line < self.to).then_some(line),
            false => Some(line.saturating_add(self.to - self.from)),
        }
    }

    /// Where a place goes. One on a removed line goes to line `refuge`.
    fn place(self, grid: TileGrid, place: Vec2, refuge: i32) -> Vec2 {
        let line = self.axis.of(grid.cell_at(place));
        let mut step = Vec2::zeros();
        step[self.axis.index()] = (self.line(line).unwrap_or(refuge) - line) as f32;
        place + mirror(step)
    }
}

impl Draft<'_> {
    pub fn stretch(&mut self, cut: Cut) {
        let (grid, mut layers) = (
            TileGrid::of(self.content()),
            Layers::of(self.content(), self.scope),
        );
        let mut things = Units::of(self.content()).things;
        let blocks: FxHashSet<_> = (things.iter().map(|&it| &self.graph[it]))
            .filter(|it| has::<Walls>(it))
            .map(|it| grid.cell_at(place_of(it)))
            .collect();
        stretch_tiles(&mut layers, &blocks, cut, Shading::new(self.scope.tiling));
        layers.commit(self);

        // A level cannot do without its hero or its goal, so those step aside.
        let parts = self.scope.palette.map_or(&[][..], |it| it.parts);
        let removed = Vec::from_iter(things.extract_if(.., |&mut it| {
            let line = cut.axis.of(grid.cell_at(place_of(&self.graph[it])));
            cut.line(line).is_none() && !parts.iter().any(|part| part.fits(&self.graph[it]))
        }));
        self.remove(&removed);
        for thing in things {
            let place = place_of(&self.graph[thing]);
            let moved = cut.place(grid, place, cut.to);
            let is_before = cut.axis.of(grid.cell_at(place)) < cut.from.min(cut.to);
            for node in Vec::from_iter(self.graph.traverse_handle_iter(thing)) {
                for (script, fact) in facts_of(&self.graph[node]) {
                    let Fact::Travels(field, travel) = fact else {
                        continue;
                    };
                    let end = place_of(&self.graph[node]) + mirror(travel);
                    let growth = cut.place(grid, end, cut.to - i32::from(is_before)) - end;
                    let growth = mirror(growth - (moved - place)).map(f32::round);
                    if growth != Vec2::zeros() {
                        let slot = Slot {
                            node,
                            script,
                            field,
                        };
                        self.set(slot, travel + growth);
                    }
                }
            }
            self.put(thing, moved);
        }
    }
}

/// New lines carry on the ground: they have wall where both sides are solid, and floor where
/// either has any. `blocks` are the things that stand in for walls.
fn stretch_tiles(layers: &mut Layers, blocks: &FxHashSet<Cell>, cut: Cut, mut shading: Shading) {
    let Cut { axis, from, to } = cut;
    let lines = (layers.0.iter().flat_map(|it| it.tiles.keys())).chain(blocks);
    let seam: FxHashSet<_> = lines.filter(|&&it| axis.of(it) == from).copied().collect();
    let is_solid = |cell| layers.is_wall(cell) || blocks.contains(&cell);
    let sides = |cell: Cell| [axis.with(cell, from - 1), cell];
    let solid: FxHashSet<_> = (seam.iter().copied())
        .filter(|&it| sides(it).into_iter().all(is_solid))
        .collect();
    let open_side = |cell| sides(cell).into_iter().find(|&it| !is_solid(it));
    let seam = Vec::from_iter(seam.into_iter().map(|it| (it, open_side(it))));
    let mut walled = FxHashSet::default();
    for layer in &mut layers.0 {
        let old = std::mem::take(&mut layer.tiles);
        let kept = (old.iter())
            .filter_map(|(&cell, &tile)| Some((axis.with(cell, cut.line(axis.of(cell))?), tile)));
        layer.tiles.extend(kept);
        for &(cell, open_side) in &seam {
            let beside = || sides(cell).iter().find_map(|it| old.get(it)).copied();
            let tile = match layer.purpose {
                Purpose::Walls if solid.contains(&cell) => {
                    let is_block = sides(cell).iter().all(|it| blocks.contains(it));
                    let tile = beside().or(is_block.then(|| tile_of(0)));
                    tile.filter(|_| walled.insert(cell))
                }
                Purpose::Floor => open_side.map_or_else(beside, |it| old.get(&it).copied()),
                Purpose::Walls | Purpose::Decoration => None,
            };
            let Some(tile) = tile else { continue };
            for new in (from..to).map(|line| axis.with(cell, line)) {
                // A floor gets its usual mix of pictures, and its shadows when it is committed.
                let tile = match layer.purpose {
                    Purpose::Floor => shading.afresh(new, tile, Spot::default()),
                    _ => tile,
                };
                layer.tiles.insert(new, tile);
            }
        }
    }
}
