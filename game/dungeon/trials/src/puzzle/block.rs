use dungeon_stage::{height, middle_of};
use rules::grid::Cell;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout, Pose};
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::move_to;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/block.ron"));

/// One stone of a block puzzle. Its body is always on a tile, and its picture slides after it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c4e2b71-6a05-4d38-b7f2-51e8a3d40007")]
#[visit(optional)]
pub struct PuzzleBlock {
    /// How fast its picture slides, in tiles per second. Keep it above the hero's speed.
    #[reflect(min_value = 3.0, max_value = 30.0, step = 0.5)]
    pub slide_speed: InheritableVariable<f32>,
    /// The collider that is on until it sinks.
    pub solid: InheritableVariable<Handle<Node>>,
    /// The child that holds its picture, and slides.
    pub figure: InheritableVariable<Handle<Node>>,
    /// Its clips are off plate and on plate.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The picture shown once it has sunk into the floor.
    pub sunk_picture: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    /// Where its picture is, in the world.
    seen_at: Option<Vec2>,
}

/// How a block rests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seat {
    Floor,
    Plate,
    Sunk,
}

impl Default for PuzzleBlock {
    fn default() -> Self {
        Self {
            slide_speed: 6.0.into(),
            solid: Default::default(),
            figure: Default::default(),
            picture: Default::default(),
            sunk_picture: Default::default(),
            state: Kept::default(),
        }
    }
}

impl PuzzleBlock {
    /// Call it on every tick. Unless it `slides`, it is there at once.
    pub(super) fn bring(
        graph: &mut Graph,
        node: Handle<Node>,
        (cell, seat): (Cell, Seat),
        slides: bool,
    ) -> GameResult {
        let (block, place) = (sim::scripts::of_mut::<Self>(graph, node)?, middle_of(cell));
        let behind = block.state.seen_at.filter(|_| slides).unwrap_or(place) - place;
        let stride = block.slide_speed.max(1.0) * TICK_SECONDS;
        let behind = behind - behind.cap_magnitude(stride);
        block.state.seen_at = Some(place + behind);
        let (figure, picture) = (*block.figure, *block.picture);
        let (solid, sunk_picture) = (*block.solid, *block.sunk_picture);

        move_to(graph, node, place);
        let (depth, has_arrived) = (height::depth_at(place + behind), behind == Vec2::zeros());
        if let Ok(figure) = graph.try_get_node_mut(figure) {
            (figure.local_transform_mut()).set_position(behind.push(depth));
        }
        let clip = if seat == Seat::Floor {
            "off plate"
        } else {
            "on plate"
        };
        animation::show(graph, picture, &LAYOUT, Pose::of(clip));
        let is_sunk = seat == Seat::Sunk && has_arrived;
        set_visible(graph, picture, !is_sunk);
        set_visible(graph, sunk_picture, is_sunk);
        let solid = graph.try_get_node_mut(solid);
        let solid =
            solid.map_err(|_| GameError::str("a block has no Solid; assign its collider"))?;
        if solid.is_enabled() == is_sunk {
            solid.set_enabled(!is_sunk);
        }
        Ok(())
    }
}

impl ScriptTrait for PuzzleBlock {}
