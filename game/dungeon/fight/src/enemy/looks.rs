//! Which of an enemy's pictures show, and where.

use super::script::{Doing, Enemy};
use crate::kit::FightKit;
use crate::nodes::sheet_of;
use dungeon_stage::height;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use sim::scripts::prelude::*;
use sim::scripts::{Sprite, set_visible};
use sim::space::TILE_PIXELS;

/// The first frame of each part of the sheet.
const MOVING: u32 = 2;
const WINDING_UP: u32 = 6;
const ATTACKING: u32 = 8;
const HURT: u32 = 10;
const DYING: u32 = 11;

impl Enemy {
    pub(super) fn seen_at(&self) -> Vec2 {
        self.place() + Vec2::y() * (self.state.floor + self.state.lift)
    }

    fn frame(&self, now: u32, flash: Option<u32>) -> u32 {
        let state = &*self.state;
        let (age, length) = (
            now.saturating_sub(state.since),
            (state.until - state.since).max(1),
        );
        let [idle, busy] = [*self.idle_frame_seconds, *self.frame_seconds]
            .map(|seconds| ticks_in(seconds.min(10.0)).max(1));
        match state.doing {
            _ if flash.is_some_and(|ticks| self.was_hit_within(ticks, now)) => HURT,
            Doing::Dying => DYING + (4 * age / length).min(3),
            Doing::WindingUp | Doing::Roaring => WINDING_UP + age / busy % 2,
            Doing::Attacking if state.travel.is_some() && state.lift > 0.0 => ATTACKING,
            Doing::Attacking if state.travel.is_some() => ATTACKING + age / busy % 2,
            Doing::Attacking if age < 3 * busy => ATTACKING + (age / busy).min(1),
            _ if *self.flies || state.velocity.norm() > 0.4 => {
                MOVING + (now / busy + state.serial) % 4
            }
            _ => (now / idle + state.serial) % 2,
        }
    }

    pub(super) fn show(&mut self, tick: &mut Tick) -> GameResult {
        let floor = FightKit::above(tick.graph, tick.node)?
            .arena()
            .floor(self.place());
        let climb = self.climb_speed.max(1.0) / TICKS_PER_SECOND as f32;
        self.state.floor += (floor - self.state.floor).clamp(-climb, climb);
        // Four heroes would keep a boss white, and hide its wind-ups.
        let flash = if self.is_boss(tick) {
            1
        } else {
            self.freeze_ticks()
        };
        let flash = tick.run.allows_flashes().then_some(flash);
        let (state, graph, now) = (&*self.state, &mut *tick.graph, tick.run.tick());
        let shudder = match self.was_hit_within(self.freeze_ticks(), now) && now % 2 == 1 {
            true => 1.0 / TILE_PIXELS,
            false => 0.0,
        };
        let depth = height::depth_at(state.place);
        height::hold_at(
            graph,
            *self.figure,
            state.floor + state.lift + shudder,
            Some(depth),
        );
        height::hold_at(graph, *self.shadow, state.floor, None);

        let is_there = state.doing != Doing::Arriving;
        set_visible(graph, *self.portal, !is_there);
        set_visible(graph, *self.picture, is_there);
        set_visible(graph, *self.shadow, is_there && state.doing != Doing::Dying);
        set_visible(graph, *self.alert, state.doing == Doing::WindingUp);
        let row = 2 * state.phase.saturating_sub(1) + u32::from(state.faces_west);
        let last_row = sheet_of(graph, *self.picture)[1] - 1;
        // A sheet with too few rows for a phase shows its last pair.
        let row = if row > last_row {
            last_row.saturating_sub(u32::from(!state.faces_west))
        } else {
            row
        };
        Sprite::show_frame(graph, *self.picture, self.frame(now, flash), row);
        Ok(())
    }
}
