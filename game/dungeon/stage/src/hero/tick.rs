//! A hero's tick.

use super::script::{DungeonHero, body};
use crate::height;
use sim::scripts::prelude::*;
use sim::space::move_to;

impl Behaviour for DungeonHero {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let body = body(tick.graph, tick.node)?;
        let legs = self.legs(&body)?;
        self.steer(tick.run);
        let (place, under) = if let Some(until) = self.state.lost_until {
            (self.drop(tick, until)?, self.state.ground)
        } else {
            self.jump(tick, legs);
            let place = self.run(tick, &body, legs);
            let under = self.settle(tick, place, legs)?;
            if self.is_able() {
                let met = height::groups_above(self.state.height);
                let touched = tick.touch_among(met, &body, &[place]);
                self.meet_hazards(tick, &touched);
            }
            (place, under)
        };
        move_to(tick.graph, tick.node, place);
        (self.state.stride, self.state.place) = (place - self.state.place, place);
        self.show(tick, place, under);
        Ok(())
    }
}

impl_script!(DungeonHero);
