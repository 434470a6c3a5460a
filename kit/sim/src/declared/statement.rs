use super::{Attention, Beat, Custody, Fact, Flame, Pace, Power, Role, Route};
use crate::space::Vec2;

/// Each answer is optional. Register such a script with `add_declared`.
pub trait Declared {
    /// All that it does apart from pictures, sounds and score. One that does not say may do anything.
    fn powers(&self) -> Vec<Power> {
        vec![Power::Anything]
    }

    /// One that does not say keeps its whole level awake.
    fn attention(&self) -> Attention {
        Attention::Everything
    }

    /// An [idle](Attention::Idle) script has woken, and has missed so many ticks.
    fn catch_up(&mut self, _ticks: u32) {}

    fn role(&self) -> Option<Role> {
        None
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::new()
    }

    /// `Some` if it moves its node there and back.
    fn route(&self) -> Option<Route> {
        None
    }

    /// Its route now starts at this place, because the level has been saved under a run.
    fn move_route(&mut self, _start: Vec2) {}

    /// `Some` if it switches a hit area on and off.
    fn beat(&self) -> Option<Beat> {
        None
    }

    /// Sets its beat's phase, for a mode that lays traps itself. It makes no sound if `is_silent`.
    fn retime(&mut self, _phase: f32, _is_silent: bool) {}

    /// Speeds up its route or its beat, before its first tick.
    fn set_pace(&mut self, _pace: Pace) {}

    /// `Some` if it is a checkpoint, which its mode may light or put out.
    fn flame_mut(&mut self) -> Option<&mut Flame> {
        None
    }

    /// `Some` if it is a key, which locks ask for and a saved run remembers.
    fn custody(&self) -> Option<Custody> {
        None
    }

    fn set_custody(&mut self, _custody: Custody) {}
}
