//! Which of an enemy's pictures show, and where.

use super::script::{Doing, Enemy};
use crate::kit::FightKit;
use dungeon_stage::height;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use sim::animation::{self, Beat, Layout, Moment, Pose};
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::TILE_PIXELS;

static LAYOUT: Layout = Layout::new(include_str!("../../layouts/enemy.ron"));

impl Enemy {
    pub(super) fn seen_at(&self) -> Vec2 {
        self.place() + Vec2::y() * (self.state.floor + self.state.lift)
    }

    fn pose(&self, graph: &Graph, now: u32, flash: Option<u32>) -> Pose {
        let state = &*self.state;
        let (age, length) = (
            now.saturating_sub(state.since),
            (state.until - state.since).max(1),
        );
        let [idle, busy] = [*self.idle_frame_seconds, *self.frame_seconds]
            .map(|seconds| ticks_in(seconds.min(10.0)).max(1));
        let pose = |clip| {
            let facing = if state.faces_west { "west" } else { "east" };
            (Pose::of(clip).facing(facing)).variant(state.phase.saturating_sub(1))
        };
        let attack = || animation::ticks_of(graph, *self.picture, &LAYOUT, &pose("attack"), busy);
        let since = Beat::new(age, busy);
        let always = |usual| Moment::Looping(Beat::new(now, usual).ahead(state.serial));
        let (clip, moment) = match state.doing {
            _ if flash.is_some_and(|ticks| self.was_hit_within(ticks, now)) => {
                ("hurt", always(busy))
            }
            Doing::Dying => ("die", Moment::share(age, length)),
            Doing::WindingUp | Doing::Roaring => ("wind up", Moment::Looping(since)),
            Doing::Attacking if state.travel.is_some() && state.lift > 0.0 => {
                ("attack", Moment::Frame(0))
            }
            Doing::Attacking if state.travel.is_some() => ("attack", Moment::Looping(since)),
            // It lingers on its last frame.
            Doing::Attacking if age.saturating_sub(busy) < attack() => {
                ("attack", Moment::Once(since))
            }
            _ if *self.flies || state.velocity.norm() > 0.4 => ("move", always(busy)),
            _ => ("idle", always(idle)),
        };
        pose(clip).at(moment)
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
        let pose = self.pose(graph, now, flash);
        animation::show(graph, *self.picture, &LAYOUT, pose);
        Ok(())
    }
}
