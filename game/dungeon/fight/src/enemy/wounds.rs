//! Being hit, thrown back and felled.

use super::script::{Doing, Enemy};
use crate::boss::Boss;
use crate::kit::FightKit;
use dungeon_rules::boon::Trigger;
use dungeon_stage::compass::turned;
use dungeon_stage::{party, perks};
use rand::Rng;
use rules::tick::ticks_in;
use sim::scripts::prelude::*;
use sim::{Run, scripts};

/// So that sums of shares which should come to one do.
const SLACK: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub damage: f32,
    /// How far it throws an enemy of weight 1, in tiles.
    pub push: Vec2,
}

impl Enemy {
    /// The enemy reacts on its next tick.
    pub fn hit(graph: &mut Graph, run: &mut Run, node: Handle<Node>, hit: Hit) -> GameResult {
        let scale = FightKit::above(graph, node)?.scale();
        let is_boss = graph[node].has_script::<Boss>();
        let enemy = scripts::of_mut::<Self>(graph, node)?;
        if !enemy.can_be_hit() {
            return Ok(());
        }
        let health = enemy.health.max(0.1)
            * if is_boss {
                scale.boss_health
            } else {
                scale.health
            };
        let state = &mut *enemy.state;
        state.wounds += (hit.damage / health).max(SLACK);
        state.hit_on = Some(run.tick());
        if !is_boss && hit.push.norm().is_finite() {
            state.thrown = (hit.push / enemy.weight.max(0.25)).cap_magnitude(6.0);
        }
        run.cue(
            &enemy.hit_effect,
            enemy.seen_at(),
            Some(hit.damage.round() as u32),
        );
        Ok(())
    }

    /// For those who are left when their boss falls.
    pub(crate) fn doom(&mut self) {
        self.state.wounds = 1.0;
    }

    pub(super) fn is_boss(&self, tick: &Tick) -> bool {
        tick.graph[tick.node].has_script::<Boss>()
    }

    pub fn freeze_ticks(&self) -> u32 {
        ticks_in(*self.freeze_seconds)
    }

    pub(super) fn was_hit_within(&self, ticks: u32, now: u32) -> bool {
        self.state
            .hit_on
            .is_some_and(|hit_on| now.saturating_sub(hit_on) <= ticks)
    }

    /// One that has been kept from attacking for long enough fights on through the blows.
    pub(super) fn is_reeling(&self, tick: &Tick) -> bool {
        let (now, reeling) = (tick.run.tick(), ticks_in(self.reel_seconds.min(10.0)));
        let is_overdue = now > self.state.ready_on.saturating_add(2 * reeling);
        !self.is_boss(tick)
            && self.was_hit_within(
                self.freeze_ticks()
                    .max(if is_overdue { 0 } else { reeling }),
                now,
            )
    }

    /// Dies, begins a new phase or flinches, if its wounds call for that.
    pub(super) fn suffer(&mut self, tick: &mut Tick) -> GameResult {
        let boss = scripts::of::<Boss>(tick.graph, tick.node).ok();
        let phase = boss.map_or(1, |boss| boss.phase_at(self.health_left()));
        let is_fresh = self
            .state
            .hit_on
            .is_some_and(|hit_on| hit_on > self.state.since);
        let flinches = *self.flinches && boss.is_none() && !self.state.has_flinched;
        match self.doing() {
            Doing::Dying => Ok(()),
            _ if self.health_left() < SLACK => self.die(tick),
            // In mid-leap it may be over a pit.
            _ if phase > self.phase() && self.state.travel.is_none() => {
                self.state.phase = phase;
                let hearts = boss.map_or(0, |boss| *boss.hearts).min(4);
                self.drop_hearts(tick, hearts * u32::from(party::size(tick.graph).get()))?;
                self.roar(tick)
            }
            Doing::WindingUp if is_fresh && flinches => {
                self.state.has_flinched = true;
                self.break_off(tick);
                self.rest(tick, *self.flinch_rest)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn roar(&mut self, tick: &mut Tick) -> GameResult {
        self.break_off(tick);
        self.state.attack = 0;
        let boss = scripts::of::<Boss>(tick.graph, tick.node)?;
        self.begin(Doing::Roaring, tick.run.tick(), *boss.roar_seconds);
        tick.run.cue(&boss.roar_effect, self.seen_at(), None);
        Ok(())
    }

    fn die(&mut self, tick: &mut Tick) -> GameResult {
        self.break_off(tick);
        self.begin(Doing::Dying, tick.run.tick(), *self.die_seconds);
        self.state.thrown *= *self.death_throw;
        tick.run.cue(&self.death_effect, self.seen_at(), None);
        perks::fire(tick.graph, tick.run, Trigger::Felled);

        let fight = FightKit::above(tick.graph, tick.node)?;
        let odds = *self.cost as f32 * fight.scale().hearts / *fight.points_per_heart;
        let luck: f32 = fight
            .seed()
            .stream(&format!("heart {}", self.state.serial))
            .random();
        self.drop_hearts(tick, (luck < odds && !self.is_boss(tick)).into())
    }

    /// Several lie in a circle round it.
    fn drop_hearts(&self, tick: &mut Tick, count: u32) -> GameResult {
        let distance = scripts::of::<Boss>(tick.graph, tick.node)
            .map_or(0.0, |boss| *self.radius + *boss.heart_distance);
        for heart in 0..count {
            let way = turned(-Vec2::y(), heart as f32 / count as f32);
            let fight = tick.graph[tick.node].parent();
            FightKit::drop_heart(tick.graph, fight, self.place() + way * distance)?;
        }
        Ok(())
    }

    /// Slides back from a hit, but never off the edge, nor from under an attack that it has shown.
    pub(super) fn reel(&mut self, tick: &Tick) -> GameResult {
        let is_planted = self.doing() == Doing::WindingUp || self.state.travel.is_some();
        let (is_frozen, gait) = (
            self.was_hit_within(self.freeze_ticks(), tick.run.tick()),
            self.gait(),
        );
        let (rate, state) = (self.throw_rate.clamp(0.05, 1.0), &mut *self.state);
        if is_frozen || state.thrown == Vec2::zeros() {
            return Ok(());
        }
        if is_planted || state.thrown.norm() < 0.02 {
            state.thrown = Vec2::zeros();
            return Ok(());
        }
        let arena = FightKit::above(tick.graph, tick.node)?.arena();
        state.place = arena.slide(state.place, state.thrown * rate, gait);
        state.thrown *= 1.0 - rate;
        Ok(())
    }
}
