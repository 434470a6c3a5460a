//! The fixed time step.

/// Ticks in one second, on every machine and at every frame rate.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of one tick, in seconds.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to `seconds`; zero for a negative time.
pub fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// Such as 12:05, or 1:02:05 after an hour.
pub fn as_clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// Such as 12:05.43, which tells any two ticks apart.
pub fn as_exact_clock(ticks: u32) -> String {
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}.{hundredths:02}", as_clock(ticks))
}
