//! Filling in the HUD and the results, whose widgets are found by name.

use crate::{bests::BestsKeeper, level::FloeLevel, penguin::Penguin};
use fyrox::plugin::error::GameResult;
use pixel::ui::{Needs, Panel};
use rules::run::Outcome;
use shell::presented::{Keeper, Screens};
use shell::showing::Showing;

pub const SCREENS: Screens = Screens {
    intro: None,
    hud: "data/ui/floe/hud.ui",
    results: "data/ui/floe/results.ui",
    lab: None,
};

/// `keepsake check` reports any of these that a screen lacks.
pub const NEEDS: &[Needs] = &[
    Needs::of(SCREENS.hud)
        .texts(&["Slides", "Advice"])
        .others(&["Banner"]),
    Needs::of(SCREENS.results)
        .texts(&["Slides", "Best"])
        .others(&["Fed", "Hungry", "Gold", "Silver"]),
];

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let level = FloeLevel::of(showing.graph)?;
    let (trip, par) = (&Penguin::of(showing.graph)?.1.trip, *level.par);
    panel.set_text("Slides", format!("Slides {} · Par {par}", trip.slides));
    if panel.file() == SCREENS.hud {
        panel.set_prompt("Advice", &level.hint);
        panel.set_visible("Banner", !level.hint.is_empty());
    } else {
        let record = BestsKeeper.record(showing.save, showing.level);
        let is_cleared = trip.outcome == Some(Outcome::Cleared);
        panel.set_text("Best", record.line);
        panel.set_visible("Fed", is_cleared);
        panel.set_visible("Hungry", !is_cleared);
        panel.set_visible("Gold", is_cleared && trip.slides <= par);
        panel.set_visible("Silver", is_cleared && trip.slides > par);
    }
    Ok(())
}
