//! How the hero runs and jumps. Its script moves by these numbers, and rooms are laid out by them.

use serde::{Deserialize, Serialize};

/// Lengths are in tiles and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legs {
    pub run_speed: f32,
    pub jump_height: f32,
    /// Of a full jump that lands as high as it began.
    pub air_time: f32,
    /// Of its round body, which stands as long as any of it is over a floor.
    pub radius: f32,
    /// How long after running off an edge it can still jump.
    pub late_jump: f32,
}

impl Legs {
    /// How far below a floor the feet may be and still get onto it.
    pub const STEP_UP: f32 = 0.125;

    pub fn gravity(self) -> f32 {
        8.0 * self.jump_height / (self.air_time * self.air_time)
    }

    pub fn take_off_speed(self) -> f32 {
        4.0 * self.jump_height / self.air_time
    }

    /// How long a full jump takes to come down to `rise` above its start, if it gets that high.
    pub fn time_to_land(self, rise: f32) -> Option<f32> {
        let left = 1.0 - rise / self.jump_height;
        (left >= 0.0).then(|| self.air_time / 2.0 * (1.0 + left.sqrt()))
    }

    pub fn time_to_drop(self, depth: f32) -> f32 {
        (2.0 * depth.max(0.0) / self.gravity()).sqrt()
    }

    /// False for numbers that the Inspector's ranges would not allow.
    pub fn is_sound(self) -> bool {
        [self.run_speed, self.jump_height, self.air_time, self.radius]
            .iter()
            .all(|number| (0.01..=100.0).contains(number))
            && (0.0..=1.0).contains(&self.late_jump)
    }
}

impl Default for Legs {
    fn default() -> Self {
        Self {
            run_speed: 5.5,
            jump_height: 0.8,
            air_time: 0.65,
            radius: 0.3,
            late_jump: 0.1,
        }
    }
}
