//! Getting about: towards a hero, round pillars and pits, and apart from the others.

use super::script::{Doing, Enemy, enemies};
use crate::kit::FightKit;
use crate::target::Target;
use dungeon_stage::FOOT;
use dungeon_stage::compass::direction;
use rules::tick::{TICK_SECONDS, ticks_in};
use sim::scripts::prelude::*;

impl Enemy {
    pub(super) fn hunt(&mut self, tick: &mut Tick) -> GameResult {
        let now = tick.run.tick();
        let party = Target::all(tick.graph, FightKit::above(tick.graph, tick.node)?);
        let Some(target) = self.choose_target(tick, &party) else {
            self.state.velocity = Vec2::zeros();
            return Ok(());
        };
        if self.is_reeling(tick) {
            self.state.velocity = Vec2::zeros();
            return Ok(());
        }
        self.face(target.place);
        let beat = ticks_in(*self.think_seconds).max(1);
        if now.wrapping_add(self.state.serial).is_multiple_of(beat) {
            if now >= self.state.ready_on && self.try_attack(tick, target, &party)? {
                return Ok(());
            }
            self.state.waypoint = self.choose_way(tick, target)?;
        }
        self.walk(tick, &party)
    }

    pub(super) fn face(&mut self, place: Vec2) {
        let westwards = place.x - self.place().x;
        if westwards.abs() > 0.1 {
            self.state.faces_west = westwards > 0.0;
        }
    }

    /// The nearest, except that a boss takes the heroes in turn.
    fn choose_target(&self, tick: &Tick, party: &[Target]) -> Option<Target> {
        if self.is_boss(tick) {
            return party
                .get((self.state.turn as usize).checked_rem(party.len())?)
                .copied();
        }
        let distance = |hero: &Target| (hero.place - self.place()).norm_squared();
        party
            .iter()
            .copied()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// It closes in when it wants to attack, and otherwise circles at its own distance.
    fn choose_way(&self, tick: &Tick, target: Target) -> Result<Vec2, GameError> {
        let arena = FightKit::above(tick.graph, tick.node)?.arena();
        let (place, gait, now) = (self.place(), self.gait(), tick.run.tick());
        let too_far = (target.place - place).norm() - *self.keeps_away;
        if now >= self.state.ready_on
            || too_far > *self.circle_slack
            || !arena.sees(place, target.place)
        {
            return Ok(arena.waypoint(place, target.place, gait).unwrap_or(place));
        }
        let inwards = direction(place, target.place);
        let lap = ticks_in(*self.circle_seconds).max(1);
        let side = if (now / lap + self.state.serial).is_multiple_of(2) {
            0.7
        } else {
            -0.7
        };
        let round = Vec2::new(-inwards.y, inwards.x) * side;
        let ways = [round, -round].map(|round| place + inwards * too_far.clamp(-1.0, 1.0) + round);
        let mut ways = ways.into_iter();
        Ok(ways
            .find(|&way| arena.is_clear(place, way, FOOT, gait))
            .unwrap_or(place))
    }

    fn walk(&mut self, tick: &Tick, party: &[Target]) -> GameResult {
        let (place, fight) = (self.place(), tick.graph[tick.node].parent());
        let mut way = ((self.state.waypoint - place) * 4.0).cap_magnitude(1.0);
        if tick.run.tick() < self.state.ready_on {
            way = way.cap_magnitude(self.circle_pace.max(0.0));
        }
        let mut keep_from = |other: Vec2, gap: f32, is_ahead: bool| {
            let overlap = 1.0 - (place - other).norm() / (gap + *self.radius);
            if overlap > 0.0 {
                // Two on the very same spot part by which came first.
                let apart = (place - other).try_normalize(1e-3);
                way +=
                    apart.unwrap_or(Vec2::x() * if is_ahead { 1.0 } else { -1.0 }) * overlap * 3.0;
            }
        };
        for (_, other) in enemies(tick.graph, fight) {
            if other.doing() != Doing::Dying && *other.weight * 4.0 > *self.weight {
                keep_from(
                    other.place(),
                    *other.radius + *self.spacing,
                    other.state.serial < self.state.serial,
                );
            }
        }
        for hero in party {
            keep_from(hero.place, *self.spacing, true);
        }
        let wanted = way.cap_magnitude(1.0) * self.speed.clamp(0.5, 12.0) * self.pace(tick);
        let velocity = self
            .state
            .velocity
            .lerp(&wanted, self.grip.clamp(0.05, 1.0));
        let arena = FightKit::above(tick.graph, tick.node)?.arena();
        self.state.place = arena.slide(place, velocity * TICK_SECONDS, self.gait());
        self.state.velocity = velocity;
        Ok(())
    }
}
