//! Moving, mirroring and deleting a section.

use super::cell_box::Axis;
use super::draft::{Draft, Swap};
use super::layers::{Layers, Patch};
use super::selection::Section;
use crate::level::fields::Slot;
use crate::level::view::TileGrid;
use fyrox::core::algebra::{Quaternion, UnitQuaternion};
use fyrox::core::pool::Handle;
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox::graph::SceneGraph;
use fyrox::scene::tilemap::{OrthoTransform, OrthoTransformation, TileDefinitionHandle, TileMap};
use fyrox::scene::{dim2::rectangle::Rectangle, node::Node};
use rules::grid::Cell;
use sim::declared::{Fact, Role, facts_of, role_of};
use sim::space::{Vec2, mirror, place_of};
use std::rc::Rc;

pub(super) fn moved(patch: Patch, by: Cell) -> Patch {
    let step = |(cell, tile): (Cell, _)| (cell.step(by.x, by.y), tile);
    let layers = patch.into_iter();
    (layers.map(|(map, tiles)| (map, tiles.into_iter().map(step).collect()))).collect()
}

/// A tile set can name the mirror image of each of its tiles.
fn turned(map: &Node, tile: TileDefinitionHandle, axis: Axis) -> Option<TileDefinitionHandle> {
    let flip = match axis {
        Axis::Across => OrthoTransformation::identity().x_flipped(),
        Axis::Up => OrthoTransformation::identity().y_flipped(),
    };
    let set = map.cast::<TileMap>()?.tile_set()?.data_ref();
    set.as_loaded_ref()?.get_transformed_version(flip, tile)
}

/// `Conveyor left 2` becomes `Conveyor right 2`.
fn turned_name(name: &str, axis: Axis) -> String {
    let [one, other] = match axis {
        Axis::Across => ["left", "right"],
        Axis::Up => ["up", "down"],
    };
    let words = name.split(' ').map(|word| match word {
        word if word == one => other,
        word if word == other => one,
        word => word,
    });
    Vec::from_iter(words).join(" ")
}

impl Draft<'_> {
    pub fn shift(&mut self, section: &Section, by: Cell) -> Section {
        let cells = section.cells.moved(by);
        let beneath = section.beneath.as_ref().map(|beneath| {
            let mut layers = Layers::of(self.content(), self.scope);
            let own = moved(layers.lift(section.cells), by);
            layers.lay(beneath);
            let covered = layers.lift(cells);
            layers.lay(&own);
            layers.commit(self);
            Rc::new(covered)
        });
        for &thing in &section.things {
            let step = mirror(Vec2::new(by.x as f32, by.y as f32));
            self.put(thing, place_of(&self.graph[thing]) + step);
        }
        Section {
            things: section.things.clone(),
            cells,
            beneath,
        }
    }

    pub fn delete(&mut self, section: &Section) {
        if let Some(beneath) = &section.beneath {
            let mut layers = Layers::of(self.content(), self.scope);
            layers.lift(section.cells);
            layers.lay(beneath);
            layers.commit(self);
        }
        self.remove(&section.things);
    }

    /// Exchanges the two ends of `axis`, within the section's own box.
    pub fn mirror(&mut self, section: &Section, axis: Axis) {
        self.turn(section, axis);
        let is_hero = |&it: &Handle<Node>| role_of(&self.graph[it]) == Some(Role::Hero);
        if !section.things.iter().any(is_hero) {
            self.reverse_hints(&section.things, axis);
        }
    }

    /// All of a mirror but the order of the hints.
    pub(super) fn turn(&mut self, section: &Section, axis: Axis) {
        if section.has_tiles() {
            let mut layers = Layers::of(self.content(), self.scope);
            let mut own = layers.lift(section.cells);
            for (map, tiles) in &mut own {
                let turn = |(cell, tile)| {
                    let tile = turned(&self.graph[*map], tile, axis).unwrap_or(tile);
                    (section.cells.opposite(cell, axis), tile)
                };
                *tiles = tiles.drain().map(turn).collect();
            }
            layers.lay(&own);
            layers.commit(self);
        }
        let (bounds, along) = (
            section.cells.bounds(TileGrid::of(self.content())),
            axis.index(),
        );
        let places = (section.things.iter()).map(|&it| place_of(&self.graph[it])[along]);
        let ends = match section.has_tiles() {
            true => bounds.min[along] + bounds.max[along],
            // Their cells would not do, for a thing that stands between two.
            false => (places.clone().fold(f32::MAX, f32::min) + places.fold(f32::MIN, f32::max))
                .round_ties_even(),
        };
        let mut renamed = Vec::new();
        for &thing in &section.things {
            let mut place = place_of(&self.graph[thing]);
            place[along] = ends - place[along];
            self.put(thing, place);
            let is_decor = self.graph[thing].script_count() == 0;
            for node in Vec::from_iter(self.graph.traverse_handle_iter(thing)) {
                self.turn_pose(node, axis, node != thing);
                if self.turn_fields(node, axis) && node == thing {
                    renamed.push(thing);
                }
                if let Some(picture) = self.graph[node].cast::<Rectangle>()
                    && is_decor
                    && axis == Axis::Across
                {
                    self.change(node, Swap::Flip(!picture.is_flip_x()));
                }
            }
        }
        self.rename(renamed, axis);
    }

    /// What stands upright or hangs stays so. Anything else is aimed at its mirror image.
    fn turn_pose(&mut self, node: Handle<Node>, axis: Axis, is_part: bool) {
        let mut pose = self.graph[node].local_transform().clone();
        let (mut position, rotation) = (**pose.position(), **pose.rotation());
        let is_aside = is_part && axis == Axis::Across && position.x != 0.0;
        if is_aside {
            position.x = -position.x;
            pose.set_position(position);
        }
        if rotation.k != 0.0 {
            let [i, j, k, w] = rotation.coords.into();
            let turned = match axis {
                Axis::Up if !is_part && w.abs() > 1e-6 => Quaternion::new(k, i, j, w),
                _ => Quaternion::new(w, i, -j, -k),
            };
            pose.set_rotation(UnitQuaternion::new_unchecked(turned));
        }
        if is_aside || rotation.k != 0.0 {
            self.change(node, Swap::Pose(Box::new(pose)));
        }
    }

    /// Gives whether it now heads the other way.
    fn turn_fields(&mut self, node: Handle<Node>, axis: Axis) -> bool {
        let mut has_turned = false;
        for (script, fact) in facts_of(&self.graph[node]) {
            if let Fact::Travels(field, mut way) | Fact::Heads(field, mut way) = fact
                && way[axis.index()] != 0.0
            {
                way[axis.index()] *= -1.0;
                let slot = Slot {
                    node,
                    script,
                    field,
                };
                self.set(slot, way);
                has_turned = true;
            }
        }
        for (_, fact) in facts_of(&self.graph[node]) {
            if let Fact::ShowsRow(picture, row) = fact
                && let Ok(shown) = self.graph.try_get_of_type::<Rectangle>(picture)
                && has_turned
            {
                let mut frame = shown.uv_rect();
                frame.position.y = row as f32 * frame.size.y;
                self.change(picture, Swap::Frame(frame));
            }
        }
        has_turned
    }

    fn rename(&mut self, mut things: Vec<Handle<Node>>, axis: Axis) {
        things.retain(|&thing| {
            let name = turned_name(self.graph[thing].name(), axis);
            let is_new = name != self.graph[thing].name();
            is_new
                .then(|| self.change(thing, Swap::Name(name)))
                .is_some()
        });
        check::naming::number(self.graph, self.scope.root, &things);
    }

    /// The bot takes hints in the order of the node tree. A hero that is mirrored along with them
    /// still meets them in that order, and any other from the far end.
    pub(super) fn reverse_hints(&mut self, things: &[Handle<Node>], axis: Axis) {
        let role = |thing: Handle<Node>| role_of(&self.graph[thing]);
        if axis == Axis::Up {
            return;
        }
        let mut families: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
        for &hint in things.iter().filter(|&&it| role(it) == Some(Role::Hint)) {
            let parent = self.graph[hint].parent();
            families.entry(parent).or_default().insert(hint);
        }
        for (parent, hints) in families {
            let children = self.graph[parent].children();
            let mut backwards = children.iter().rev().filter(|it| hints.contains(it));
            let order = children.iter().map(|child| match hints.contains(child) {
                true => *backwards.next().unwrap_or(child),
                false => *child,
            });
            let order = order.collect();
            self.change(parent, Swap::Children(order));
        }
    }
}
