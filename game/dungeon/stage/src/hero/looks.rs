//! Which of a hero's pictures show, and where.

use super::script::{Action, DungeonHero};
use crate::height;
use crate::level::DungeonLevel;
use crate::stance::Ground;
use dungeon_rules::Side;
use rules::party::PartySize;
use rules::tick::ticks_in;
use sim::animation::{self, Beat, Layout, Moment, Pose};
use sim::scripts::prelude::*;
use sim::scripts::{set_faint, set_visible};

/// Ticks for which a hurt hero blinks off.
const BLINK: u32 = 4;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/hero.ron"));
static MARK: Layout = Layout::new(include_str!("../../layouts/mark.ron"));
static RING: Layout = Layout::new(include_str!("../../layouts/revive_ring.ron"));

impl DungeonHero {
    /// Plays a short animation from this tick on. It changes nothing else.
    pub fn show_action(&mut self, action: Action, tick: u32) {
        self.state.action = Some((action, tick));
    }

    /// What a sheet calls the way that it faces.
    pub fn facing_name(&self) -> &'static str {
        match self.facing() {
            Side::North => "north",
            Side::East => "east",
            Side::South => "south",
            Side::West => "west",
        }
    }

    /// How many pixels higher the frame on show has what it wears.
    pub fn head_rise(&self, graph: &Graph) -> i32 {
        animation::rise(graph, *self.picture, &LAYOUT)
    }

    fn pose(&self, graph: &Graph, now: u32) -> Pose {
        let state = &*self.state;
        let [idle, run, act] = [
            *self.idle_frame_seconds,
            *self.run_frame_seconds,
            *self.action_frame_seconds,
        ]
        .map(|seconds| ticks_in(seconds).max(1));
        let pose =
            |clip| (Pose::of(clip).facing(self.facing_name())).variant(state.seat.index() as u32);
        let action = state.action.and_then(|(action, began)| {
            let pose = pose(match action {
                Action::Strike => "strike",
                Action::Shoot => "shoot",
            });
            // A single frame would be gone before it was seen.
            let lasts = animation::ticks_of(graph, *self.picture, &LAYOUT, &pose, act);
            let age = now.saturating_sub(began);
            (age < lasts.max(act.saturating_mul(2)))
                .then(|| pose.at(Moment::Once(Beat::new(age, act))))
        });
        let (clip, usual) = match (action, state.ground) {
            _ if self.is_down() => ("down", idle),
            (Some(action), _) => return action,
            (None, None) if state.rise > 0.0 => ("rise", run),
            (None, None) => ("fall", run),
            (None, Some(_)) if state.heading == Vec2::zeros() => ("idle", idle),
            (None, Some(_)) => ("run", run),
        };
        pose(clip).at(Moment::Looping(Beat::new(now, usual)))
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

        let pose = self.pose(tick.graph, now);
        animation::show(tick.graph, *self.picture, &LAYOUT, pose);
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
        let seat = Moment::Frame(state.seat.index() as u32);
        animation::show(tick.graph, *self.mark, &MARK, Pose::of("player").at(seat));
        set_visible(tick.graph, *self.mark, has_friends && self.is_able());
        let filled = Moment::share(state.helped, ticks_in(*self.revive_seconds));
        animation::show(
            tick.graph,
            *self.revive_ring,
            &RING,
            Pose::of("fill").at(filled),
        );
        set_visible(tick.graph, *self.revive_ring, has_friends && self.is_down());
    }
}
