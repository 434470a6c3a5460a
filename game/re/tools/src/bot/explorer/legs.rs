//! The hero script's rules for jumping, for the models.

use super::moves::Gait;

/// The ground that a jump left still counts as touching for this many ticks.
const TAKE_OFF_TICKS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Legs {
    ticks_off_ground: Option<u32>,
    ticks_since_jump: u32,
    held: bool,
    is_rising: bool,
}

impl Legs {
    pub const STANDING: Self = Self {
        ticks_off_ground: Some(0),
        ticks_since_jump: u32::MAX,
        held: false,
        is_rising: false,
    };

    pub fn is_grounded(&self) -> bool {
        self.ticks_off_ground == Some(0)
    }

    /// Gives whether `touches_ground` counts.
    pub fn feel(&mut self, touches_ground: bool) -> bool {
        self.ticks_since_jump = self.ticks_since_jump.saturating_add(1);
        let is_grounded = touches_ground && self.ticks_since_jump > TAKE_OFF_TICKS;
        self.ticks_off_ground = match self.ticks_off_ground {
            _ if is_grounded => Some(0),
            ticks => ticks.map(|ticks| ticks + 1),
        };
        is_grounded
    }

    /// Gives the upward speed after any jump, or any early end of one.
    pub fn jump(&mut self, gait: &Gait, held: bool, rising: f32) -> f32 {
        let is_pressed = !std::mem::replace(&mut self.held, held) && held;
        let has_grace = self
            .ticks_off_ground
            .is_some_and(|ticks| ticks <= gait.grace_ticks);
        if is_pressed && has_grace {
            (self.ticks_off_ground, self.ticks_since_jump, self.is_rising) = (None, 0, true);
            return gait.jump_speed;
        }
        let was_rising = self.is_rising && rising > 0.0;
        self.is_rising = was_rising && held;
        if was_rising && !held {
            rising * gait.short_jump
        } else {
            rising
        }
    }
}

pub fn approach(value: f32, target: f32, most: f32) -> f32 {
    value + (target - value).max(-most).min(most)
}
