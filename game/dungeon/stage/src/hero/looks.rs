//! Which of a hero's pictures show, and where.

use super::script::{Action, DungeonHero};
use crate::height;
use crate::level::DungeonLevel;
use crate::stance::Ground;
use rules::party::PartySize;
use rules::tick::ticks_in;
use sim::scripts::prelude::*;
use sim::scripts::{Sprite, set_faint, set_visible};

/// Ticks for which a hurt hero blinks off.
const BLINK: u32 = 4;
const RING_FRAMES: u32 = 9;

impl DungeonHero {
    /// Plays a short animation from this tick on. It changes nothing else.
    pub fn show_action(&mut self, action: Action, tick: u32) {
        self.state.action = Some((action, tick));
    }

    /// The column of its sheet that shows on a tick, and the row among its player's four.
    pub fn frame(&self, now: u32) -> (u32, u32) {
        let state = &*self.state;
        let [idle, run, act] = [
            *self.idle_frame_seconds,
            *self.run_frame_seconds,
            *self.action_frame_seconds,
        ]
        .map(|seconds| ticks_in(seconds).max(1));
        let action = (state.action)
            .map(|(action, began)| (action, now.saturating_sub(began) / act))
            .filter(|&(_, frame)| frame < 2);
        let column = match (action, state.ground) {
            _ if self.is_down() => 11,
            (Some((Action::Strike, frame)), _) => 8 + frame,
            (Some((Action::Shoot, _)), _) => 10,
            (None, None) if state.rise > 0.0 => 6,
            (None, None) => 7,
            (None, Some(_)) if state.heading == Vec2::zeros() => now / idle % 2,
            (None, Some(_)) => 2 + now / run % 4,
        };
        (column, [1, 2, 0, 3][self.facing() as usize])
    }

    pub(super) fn show(&self, tick: &mut Tick, place: Vec2, under: Option<Ground>) {
        let (state, now) = (&*self.state, tick.run.tick());
        let depth = match state.lost_until {
            Some(_) => height::FALLING_DEPTH,
            None => height::depth_at(place),
        };
        height::hold_at(tick.graph, *self.figure, state.height, Some(depth));
        // Over a pit the shadow stays, as the only sign of where the hero will come down.
        let shadow = under.map_or(state.last_ground.min(state.height), |ground| ground.height);
        height::hold_at(tick.graph, *self.shadow, shadow, None);
        set_visible(tick.graph, *self.shadow, state.lost_until.is_none());

        let ((column, row), seat) = (self.frame(now), state.seat.index() as u32);
        Sprite::show_frame(tick.graph, *self.picture, column, 4 * seat + row);
        let is_safe = !self.is_down() && now < state.safe_until;
        let blinks = is_safe && tick.run.allows_flashes() && now / BLINK % 2 == 1;
        set_faint(
            tick.graph,
            *self.picture,
            is_safe && !tick.run.allows_flashes(),
        );
        set_visible(tick.graph, *self.picture, !blinks);

        let has_friends =
            DungeonLevel::of(tick.graph).is_ok_and(|it| it.loadout().party != PartySize::ALONE);
        Sprite::show_frame(tick.graph, *self.mark, seat, 0);
        set_visible(tick.graph, *self.mark, has_friends && self.is_able());
        let filled =
            state.helped.saturating_mul(RING_FRAMES) / ticks_in(*self.revive_seconds).max(1);
        Sprite::show_frame(
            tick.graph,
            *self.revive_ring,
            filled.min(RING_FRAMES - 1),
            0,
        );
        set_visible(tick.graph, *self.revive_ring, has_friends && self.is_down());
    }
}
