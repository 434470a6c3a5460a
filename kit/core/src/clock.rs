//! The seam for time. Nothing that goes into the game asks the platform for it anywhere else, and
//! a run never asks at all: it counts ticks.

use std::time::Duration;

pub use web_time::{Instant, SystemTime, UNIX_EPOCH};

/// Gives the processor away for a while. A browser's page cannot, and goes on at once.
pub fn rest(duration: Duration) {
    if !cfg!(target_family = "wasm") {
        std::thread::sleep(duration);
    }
}
