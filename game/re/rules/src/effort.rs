//! How the player is faring in one section.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    /// The lanterns that were lit as the section began.
    pub behind: usize,
    /// The run's deaths at that time.
    pub deaths_before: u32,
    pub first_tick: u32,
    pub restarts: u32,
    /// An earlier run may have died in it too, so it sets no best.
    pub is_resumed: bool,
}

impl Effort {
    /// Its share of the run's `deaths`.
    pub fn deaths(self, deaths: u32) -> u32 {
        deaths.saturating_sub(self.deaths_before)
    }

    /// Restarts, and the deaths that its par does not call for.
    pub fn failures(self, deaths: u32, par: Option<u32>) -> u32 {
        let wasted = self.deaths(deaths).saturating_sub(par.unwrap_or(0));
        wasted.saturating_add(self.restarts)
    }
}
