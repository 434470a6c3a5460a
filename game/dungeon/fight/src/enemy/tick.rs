//! An enemy's tick.

use super::script::{Doing, Enemy};
use crate::boss::Boss;
use crate::kit::FightKit;
use crate::nodes::set_place;
use sim::scripts::prelude::*;

impl Behaviour for Enemy {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        // One that was not sent by a fight has no ground to go by.
        if FightKit::above(tick.graph, tick.node).is_err() {
            return Ok(());
        }
        self.suffer(tick)?;
        let is_due = tick.run.tick() >= self.state.until;
        match self.doing() {
            Doing::Arriving if is_due && tick.graph[tick.node].has_script::<Boss>() => {
                self.roar(tick)?
            }
            Doing::Arriving | Doing::Roaring if is_due => self.rest(tick, *self.first_rest)?,
            Doing::Hunting => self.hunt(tick)?,
            Doing::WindingUp if is_due => self.let_go(tick),
            Doing::Attacking => self.follow_through(tick)?,
            Doing::Dying if is_due => {
                tick.graph.remove_node(tick.node);
                return Ok(());
            }
            _ => {}
        }
        self.reel(tick)?;
        set_place(tick.graph, tick.node, self.place());
        self.show(tick)
    }
}

impl_script!(Enemy);
