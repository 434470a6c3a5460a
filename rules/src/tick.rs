//! The fixed time step.

/// Ticks in one second, on every machine and at every frame rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of one tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to `seconds`; zero for a negative time.
pub fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
