//! What Turtle Run's intro, HUD and game-over screen show. The widgets are found by their names in
//! the `.ui` files.

use crate::level::TurtleLevel;
use crate::stock::Stock;
use fyrox::plugin::error::GameResult;
use pixel::ui::Panel;
use rules::save::Change;
use rules::tick::ticks_in;
use shell::showing::Showing;
use turtle_rules::{Deeds, Offer, TurtleChange, TurtleProgress, figure, times};

pub const INTRO: &str = "data/ui/turtle/intro.ui";
pub const HUD: &str = "data/ui/turtle/hud.ui";
pub const GAME_OVER: &str = "data/ui/turtle/game_over.ui";

/// The widget whose children are the buttons `Shell1`, `Shell2` and so on.
const SHELLS: &str = "Shells";

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let level = TurtleLevel::of(showing.graph)?;
    let (swim, progress) = (level.swim(), showing.save.part::<TurtleProgress>());
    let best = if level.is_new_best() {
        swim.score()
    } else {
        progress.high_score(showing.level, showing.run.aid())
    };
    panel.set_text("Score", figure(swim.score()));
    panel.set_text("Multiplier", times(swim.multiplier()));
    panel.set_text("Best", figure(best));
    panel.set_text("Wallet", figure(progress.wallet));
    show_goals(panel, showing, level)?;
    if panel.file() == HUD {
        let hint_ticks = ticks_in(*level.settings(showing.graph)?.hint_seconds);
        panel.set_prompt("Hint", &level.hint);
        panel.set_visible(
            "Banner",
            !level.hint.is_empty() && showing.run.tick() < hint_ticks,
        );
        return Ok(());
    }
    let coins = figure(level.coins(showing.graph)?);
    panel.set_text("Paid", format_args!("+{coins}"));
    panel.set_visible("NewBest", level.is_new_best());
    show_shells(panel, showing, level)
}

fn show_goals(panel: &mut Panel, showing: &Showing, level: &TurtleLevel) -> GameResult {
    let book = &showing.save.part::<TurtleProgress>().goals;
    let mut quests = level.quests(showing.graph, book)?;
    if panel.is_visible("Watching") {
        quests.clear();
    }
    // Once the run is over, the save has the goals that come next.
    let next = book.quests(Stock::of(showing.graph)?.goal_list(), &Deeds::default());
    panel.show_children("Goals", quests.len());
    for (place, quest) in quests.iter().enumerate() {
        let part = |name| format!("Goal{}{name}", place + 1);
        let (done, asked) = (quest.done.total(), quest.goal.asks.total());
        let next = next.get(place).filter(|_| quest.is_met());
        panel.set_text(&part("Label"), &quest.goal.title);
        panel.set_text(&part("Count"), format_args!("{done}/{asked}"));
        panel.fill_bar(&part("Bar"), done as f32 / asked as f32);
        panel.set_text(&part("Reward"), format_args!("+{}", quest.goal.coins));
        panel.set_text(&part("Next"), next.map_or("", |it| &it.goal.title));
        panel.set_visible(&part("Open"), !quest.is_met());
        panel.set_visible(&part("Met"), quest.is_met());
    }
    Ok(())
}

fn show_shells(panel: &mut Panel, showing: &Showing, level: &TurtleLevel) -> GameResult {
    let shells = level.shells(showing.graph)?;
    panel.show_children(SHELLS, shells.len());
    for (number, (shell, terms)) in (1..).zip(shells) {
        let offer = showing.save.part::<TurtleProgress>().offer(&terms);
        let part = |name| format!("Shell{number}/{name}");
        panel.set_picture(&part("Picture"), (*shell.picture).clone());
        panel.set_text(&part("Label"), &*shell.title);
        panel.set_text(&part("Price"), *shell.price);
        panel.set_visible(&part("Worn"), offer == Offer::Worn);
        panel.set_visible(&part("Owned"), offer == Offer::Owned);
        panel.set_visible(
            &part("PriceTag"),
            matches!(offer, Offer::ForSale | Offer::TooDear),
        );
        panel.set_enabled(&format!("Shell{number}"), offer != Offer::TooDear);
    }
    Ok(())
}

pub fn purchase(button: &str, showing: &Showing) -> Option<Change> {
    let number: usize = button.strip_prefix("Shell")?.parse().ok()?;
    let level = TurtleLevel::of(showing.graph).ok()?;
    let shells = level.shells(showing.graph).ok()?;
    let (_, shell) = shells.into_iter().nth(number.checked_sub(1)?)?;
    let offer = showing.save.part::<TurtleProgress>().offer(&shell);
    matches!(offer, Offer::Owned | Offer::ForSale)
        .then(|| Change::of::<TurtleProgress>(&TurtleChange::Wear(shell)))
}
