//! Running, jumping and falling, in the order of a tick.

use super::script::DungeonHero;
use crate::footing::Footing;
use crate::height;
use crate::level::DungeonLevel;
use crate::room::{cell_at, middle_of};
use crate::stance::{Ground, ground_under};
use dungeon_rules::{Legs, Side};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::dim2::collider::Collider;
use rules::input::Button;
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND, ticks_in};
use sim::scripts::prelude::*;
use sim::space::mirror;
use sim::{Area, Leap, Run, Walker, scripts};

impl DungeonHero {
    pub(super) fn steer(&mut self, run: &Run) {
        let input = self.input(run);
        let state = &mut *self.state;
        state.heading = mirror(input.direction().into());
        if input.holds(Button::Jump) && !state.held_jump {
            state.wants_jump = Some(
                run.tick()
                    .saturating_add(ticks_in(*self.early_jump_seconds)),
            );
        }
        state.held_jump = input.holds(Button::Jump);

        let along =
            |side: Side| i32::from(input.x) * side.step().0 + i32::from(input.y) * side.step().1;
        // On a diagonal it keeps the side that it faced already.
        let sides = Side::ALL.into_iter().chain(state.facing);
        state.facing = sides.max_by_key(|&side| along(side));
    }

    pub(super) fn jump(&mut self, tick: &mut Tick, legs: Legs) {
        let (state, now) = (&mut *self.state, tick.run.tick());
        if let Some(ground) = state.ground {
            state.last_ground = ground.height;
            state.can_jump = Some(now.saturating_add(ticks_in(legs.late_jump)));
        }
        if let (Some(until), Some(wanted_until)) = (state.can_jump, state.wants_jump)
            && now <= until.min(wanted_until)
        {
            (state.height, state.rise) = (state.last_ground, legs.take_off_speed());
            (state.ground, state.can_jump, state.wants_jump) = (None, None, None);
            state.jumps += 1;
            tick.run
                .cue(&self.jump_effect, self.seen_at(tick.place()), None);
        }
    }

    /// Gives where it gets to, among the solids that are too high for it to step onto.
    pub(super) fn run(&mut self, tick: &mut Tick, body: &Area, legs: Legs) -> Vec2 {
        let now = tick.run.tick();
        let mut step = self.state.heading * (legs.run_speed * self.knacks.pace) * TICK_SECONDS;
        let fling = self.knockback_speed.max(1.0) / TICKS_PER_SECOND as f32;
        let thrown = self.state.thrown.cap_magnitude(fling);
        self.state.thrown -= thrown;
        step += thrown;
        if let Some(node) = self.state.ground.and_then(|ground| ground.footing)
            && let Ok(footing) = scripts::of::<Footing>(tick.graph, node)
        {
            let (middle, top) = footing.top_at(now);
            step += middle - footing.top_at(now.saturating_sub(1)).0;
            self.state.height = top;
        }
        let met = height::groups_above(self.state.height + Legs::STEP_UP);
        let groups = InteractionGroups::new(BitMask::all(), met);
        for child in tick.graph[tick.node].children().to_vec() {
            if let Some(collider) = tick.graph[child].cast_mut::<Collider>()
                && collider.collision_groups() != groups
            {
                collider.set_collision_groups(groups);
            }
        }
        let walker = Walker {
            graph: tick.graph,
            area: body,
            // In the air, a side step could take it off the ledge that it is aiming for.
            corner_slide: if self.is_on_ground() {
                *self.corner_slide
            } else {
                0.0
            },
            groups: Some(groups),
        };
        walker.walk(step).end() + (tick.place() - body.centre)
    }

    /// Rises or drops for a tick, and gives what is under it.
    pub(super) fn settle(
        &mut self,
        tick: &mut Tick,
        place: Vec2,
        legs: Legs,
    ) -> Result<Option<Ground>, GameError> {
        let state = &mut *self.state;
        let under = ground_under(
            tick.graph,
            tick.run.tick(),
            (place, legs.radius),
            state.height,
        )?;
        let is_cut_short = state.rise > 0.0 && !state.held_jump;
        let gravity = legs.gravity()
            / if is_cut_short {
                self.short_jump.clamp(0.1, 1.0)
            } else {
                1.0
            };
        let rise = state.rise - gravity * TICK_SECONDS;
        state.height += (state.rise + rise) / 2.0 * TICK_SECONDS;
        state.rise = rise;

        let was_on_ground = state.ground.is_some();
        state.ground = under.filter(|ground| rise <= 0.0 && state.height <= ground.height);
        if let Some(ground) = state.ground {
            (state.height, state.rise) = (ground.height, 0.0);
            if DungeonLevel::of(tick.graph)?.room().is_safe(cell_at(place)) {
                state.safe_cell = cell_at(place);
            }
            if !was_on_ground {
                tick.run.cue(&self.land_effect, self.seen_at(place), None);
            }
        } else if state.height < -Legs::STEP_UP
            && state.can_jump.is_none_or(|until| tick.run.tick() >= until)
        {
            state.falls += 1;
            state.health.graze(*self.fall_cost);
            state.lost_until = Some(tick.run.tick().saturating_add(ticks_in(*self.fall_seconds)));
            tick.run.cue(&self.fall_effect, place, None);
        }
        Ok(under)
    }

    /// Goes on down a pit, and gives where it is after that.
    pub(super) fn drop(&mut self, tick: &mut Tick, until: u32) -> Result<Vec2, GameError> {
        let (now, cell) = (tick.run.tick(), self.state.safe_cell);
        if now < until {
            self.state.height += self.state.rise.min(-2.0) * TICK_SECONDS;
            return Ok(tick.place());
        }
        let floor = DungeonLevel::of(tick.graph)?.room().plan().floor_at(cell);
        self.stand_on(cell, floor.unwrap_or_default());
        self.state.safe_until = now.saturating_add(ticks_in(*self.safe_seconds));
        tick.run.note_leap(Leap::Death(tick.place()));
        Ok(middle_of(cell))
    }
}
