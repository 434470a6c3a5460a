//! An attack from start to end. Nothing hurts but what is announced here.

use super::script::{Doing, Enemy, enemies};
use crate::attacks;
use crate::attacks::{Aim, Attack, Plan};
use crate::kit::FightKit;
use crate::target::Target;
use crate::threat::Threat;
use dungeon_stage::compass::direction;
use rand::Rng;
use rules::tick::{TICK_SECONDS, ticks_in};
use sim::scripts::prelude::*;

impl Enemy {
    /// The first attack from its next on that its phase has.
    fn next_attack(&mut self, tick: &Tick) -> Option<Handle<Node>> {
        let nodes = attacks::nodes_of(tick.graph, tick.node);
        let mut order = (0..nodes.len()).map(|later| (self.state.attack + later) % nodes.len());
        self.state.attack =
            order.find(|&at| Attack::of(&tick.graph[nodes[at]]).is_used_in(self.phase()))?;
        Some(nodes[self.state.attack])
    }

    fn pass_on(&mut self) {
        (self.state.attack, self.state.repeats) = (self.state.attack + 1, 0);
    }

    pub(super) fn try_attack(
        &mut self,
        tick: &mut Tick,
        target: Target,
        party: &[Target],
    ) -> Result<bool, GameError> {
        let Some(node) = self.next_attack(tick) else {
            return Ok(false);
        };
        let (fight, now) = (FightKit::above(tick.graph, tick.node)?, tick.run.tick());
        let aim = Aim {
            arena: fight.arena(),
            gait: self.gait(),
            from: self.place(),
            target,
            direction: direction(self.place(), target.place),
            party,
            turn: self.state.turn,
            others: enemies(tick.graph, tick.graph[tick.node].parent()).count() as u32,
            numbers: fight.scale().numbers,
        };
        let plan = attacks::pattern_of(&tick.graph[node]).and_then(|pattern| pattern.plan(&aim));
        let Some(mut plan) = plan else {
            if now - self.state.ready_on >= ticks_in(*self.patience_seconds) {
                self.pass_on();
                self.state.ready_on = now;
            }
            return Ok(false);
        };
        if self.state.is_summoned {
            plan.summons.clear();
        }
        if plan.strikes.is_empty() && plan.summons.is_empty() {
            self.pass_on();
            return Ok(false);
        }
        let seconds = *Attack::of(&tick.graph[node]).wind_up_seconds * fight.scale().wind_up;
        self.begin(
            Doing::WindingUp,
            now,
            (seconds / self.pace(tick)).max(*fight.shortest_wind_up_seconds),
        );
        self.announce(tick, plan)?;
        Ok(true)
    }

    fn announce(&mut self, tick: &mut Tick, plan: Plan) -> GameResult {
        let (fight, state) = (tick.graph[tick.node].parent(), &mut *self.state);
        (state.turn, state.velocity) = (state.turn + 1, Vec2::zeros());
        (state.thrown, state.travel) = (Vec2::zeros(), plan.travel.map(|it| (state.place, it)));
        state.threats.clear();
        for strike in &plan.strikes {
            let ticks = (state.since, state.until);
            state
                .threats
                .push(Threat::announce(tick.graph, fight, strike, ticks)?);
        }
        for (prefab, place) in &plan.summons {
            FightKit::summon(tick.graph, tick.run, fight, prefab, *place)?;
        }
        tick.run.cue(&self.wind_up_effect, self.place(), None);
        Ok(())
    }

    fn timing(&mut self, tick: &Tick) -> Attack {
        let node = self.next_attack(tick);
        node.map(|node| Attack::of(&tick.graph[node]))
            .unwrap_or_default()
    }

    pub(super) fn let_go(&mut self, tick: &mut Tick) {
        let attack = self.timing(tick);
        self.state.repeats += 1;
        self.state.has_flinched = false;
        let is_last = self.state.repeats >= (*attack.times).min(8);
        let travel = self.state.travel.map_or(0.0, |(_, travel)| travel.seconds);
        let recover = if is_last {
            *attack.recover_seconds
        } else {
            *attack.repeat_seconds
        };
        self.begin(Doing::Attacking, tick.run.tick(), travel + recover.max(0.0));
        tick.run.cue(&attack.effect, self.place(), None);
        if is_last {
            self.pass_on();
        }
    }

    pub(super) fn follow_through(&mut self, tick: &mut Tick) -> GameResult {
        let (state, now) = (&mut *self.state, tick.run.tick());
        if let Some((from, travel)) = state.travel {
            let done = ((now - state.since) as f32 * TICK_SECONDS / travel.seconds).min(1.0);
            state.place = from.lerp(&travel.to, done);
            state.lift = 4.0 * travel.arc * done * (1.0 - done);
            if done < 1.0 {
                return Ok(());
            }
            (state.place, state.travel) = (travel.to, None);
        }
        if now >= state.until {
            let share = if state.repeats == 0 { 1.0 } else { 0.0 };
            self.rest(tick, share)?;
        }
        Ok(())
    }

    /// Goes back to hunting, and attacks again after about a share of its rest.
    pub(super) fn rest(&mut self, tick: &Tick, share: f32) -> GameResult {
        let (fight, now) = (FightKit::above(tick.graph, tick.node)?, tick.run.tick());
        let label = format!("rest {} {}", self.state.serial, self.state.turn);
        let (shortest, longest) = (
            self.shortest_rest.clamp(0.0, 10.0),
            self.longest_rest.clamp(0.0, 10.0),
        );
        let uneven = if shortest < longest {
            fight.seed().stream(&label).random_range(shortest..longest)
        } else {
            shortest
        };
        let seconds = *self.rest_seconds * share * uneven * fight.scale().rest / self.pace(tick);
        self.begin(Doing::Hunting, now, 0.0);
        self.state.ready_on = now.saturating_add(ticks_in(seconds.min(30.0)));
        self.state.waypoint = self.place();
        Ok(())
    }

    pub(super) fn break_off(&mut self, tick: &mut Tick) {
        for threat in std::mem::take(&mut self.state.threats) {
            Threat::call_off(tick.graph, threat, tick.run.tick());
        }
        (self.state.travel, self.state.repeats, self.state.lift) = (None, 0, 0.0);
    }
}
