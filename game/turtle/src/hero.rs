use crate::lane::Lane;
use crate::level::TurtleLevel;
use rules::input::Input;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use sim::hit_areas;
use sim::scripts;
use sim::scripts::Sprite;
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, half_view, mirror, move_to};

/// The player's turtle. It starts in the nearest lane, and needs a collider as its child.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f06d67f4-83c5-4db0-92ce-84a896afdb16")]
#[visit(optional)]
pub struct Turtle {
    /// How fast it changes lanes, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 240.0, step = 1.0)]
    pub lane_speed: InheritableVariable<f32>,
    /// Its animation follows the multiplier up to this one. Much faster, frames would be skipped.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.5)]
    pub fastest_stroke: InheritableVariable<f32>,
    /// The picture shown while it swims. Its clip is swim.
    pub swimming_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown after a hit. Its clip is knocked out.
    pub knocked_out_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when it changes lanes.
    pub lane_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it is hit.
    pub hit_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    steering: Kept<Steering>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Steering {
    /// The lane that it is in or heading for, counted from the lowest.
    pub lane: usize,
    /// The way that was held on the tick before. A key moves one lane, however long it is down.
    held: i8,
}

impl Default for Turtle {
    fn default() -> Self {
        Self {
            lane_speed: 30.0.into(),
            fastest_stroke: 7.0.into(),
            swimming_picture: Handle::NONE.into(),
            knocked_out_picture: Handle::NONE.into(),
            lane_effect: None.into(),
            hit_effect: None.into(),
            steering: Kept::default(),
        }
    }
}

impl Turtle {
    pub fn steering(&self) -> Steering {
        *self.steering
    }

    pub(super) fn start_in(&mut self, lane: usize) {
        self.steering.lane = lane;
    }

    pub(super) fn pictures(&self) -> [Handle<Node>; 2] {
        [*self.swimming_picture, *self.knocked_out_picture]
    }

    fn wanted_lane(&self, input: Input, lanes: &[f32]) -> usize {
        let Steering { lane, held } = *self.steering;
        let lane = match input.tap_y {
            Some(pixels) => Lane::nearest(lanes, half_view().y - f32::from(pixels) / TILE_PIXELS),
            None if input.y.signum() == held => lane,
            None => lane.saturating_add_signed(input.y.signum().into()),
        };
        lane.min(lanes.len().saturating_sub(1))
    }
}

impl Behaviour for Turtle {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let level = TurtleLevel::of(tick.graph)?;
        let Some(stride) = level.stride(tick.graph, tick.run)? else {
            return Ok(());
        };
        let stroke = level.swim().multiplier().min((*self.fastest_stroke).into());
        if let Ok(sprite) = scripts::of_mut::<Sprite>(tick.graph, *self.swimming_picture) {
            sprite.set_pace(stroke as f32);
        }

        let (input, lanes, place) = (tick.run.input(), Lane::heights(tick.graph), tick.place());
        let lane = self.wanted_lane(input, &lanes);
        if lane != self.steering.lane {
            tick.run.cue(&self.lane_effect, place, None);
        }
        *self.steering = Steering {
            lane,
            held: input.y.signum(),
        };
        let most = self.lane_speed.abs() * TICK_SECONDS;
        let rise = lanes
            .get(lane)
            .map_or(0.0, |height| (height - place.y).clamp(-most, most));
        move_to(tick.graph, tick.node, place + Vec2::y() * rise);

        // Everything else moves left by the stride, which is the same as the turtle moving right.
        let way = mirror(Vec2::new(stride, rise));
        if let Some(area) = hit_areas(tick.graph, tick.node).next() {
            tick.touch_along(&area, area.centre, area.centre + way);
        }
        Ok(())
    }
}

impl Declared for Turtle {
    fn role(&self) -> Option<Role> {
        Some(Role::Hero)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsBody]
    }
}

impl_script!(Turtle);
