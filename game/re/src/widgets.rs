//! What the code needs of each screen.

use crate::screens::{HUD, RESULTS};
use pixel::ui::Needs;

pub const NEEDS: &[Needs] = &[
    Needs::of(HUD)
        .texts(&["Deaths", "Par", "Section", "Advice"])
        .others(&["Banner"]),
    Needs::of(RESULTS)
        .texts(&["Summary", "Medals", "Best", "Retry/Label"])
        .buttons(&["Retry", "Next", "StartOver", "Home"])
        .others(&["Cleared", "Left", "Gold", "Silver", "Bronze"]),
];
