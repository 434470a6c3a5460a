//! What /re/'s HUD and results show. The widgets are found by their names in the `.ui` files.

use crate::level::ReLevel;
use fyrox::plugin::error::GameResult;
use pixel::ui::Panel;
use re_rules::{Medal, ReProgress};
use rules::level::LevelKey;
use rules::run::Aid;
use shell::presented::LevelRecord;
use shell::showing::Showing;

pub const HUD: &str = "data/ui/re/hud.ui";
pub const RESULTS: &str = "data/ui/re/results.ui";
const START_OVER: &str = "StartOver";

fn deaths(count: u32) -> String {
    format!("{count} {}", if count == 1 { "death" } else { "deaths" })
}

pub fn record(progress: &ReProgress, level: &LevelKey) -> LevelRecord {
    let best = Aid::first(|aid| progress.best(level, aid));
    let line = match (progress.journeys.get(level), best) {
        (Some(journey), _) => format!("Resume at section {}", journey.checkpoints.len() + 1),
        (None, Some((Aid::Unaided, best))) => format!("{:?}: {}", best.medal, deaths(best.deaths)),
        (None, Some((aid, best))) => aid.marked(format_args!("{:?}", best.medal)),
        (None, None) => "Not cleared yet".into(),
    };
    LevelRecord::new(line, best.is_some())
}

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let level = ReLevel::of(showing.graph)?;
    let (journey, par) = (level.journey(), level.par());
    let section = format!(
        "Section {} of {}",
        journey.checkpoints.len() + 1,
        level.sections()
    );
    if panel.file() == HUD {
        panel.set_text("Deaths", journey.deaths);
        panel.set_text("Par", format_args!("Par {}", par.gold));
        panel.set_text("Section", section);
        let advice = level.advice(showing.graph);
        panel.set_prompt("Advice", &advice);
        panel.set_visible("Banner", !advice.is_empty() && !showing.run.is_over());
        return Ok(());
    }

    let (is_cleared, progress) = (level.is_cleared(), showing.save.part::<ReProgress>());
    panel.set_visible("Cleared", is_cleared);
    panel.set_visible("Left", !is_cleared);
    for medal in [Medal::Gold, Medal::Silver, Medal::Bronze] {
        panel.set_visible(
            &format!("{medal:?}"),
            is_cleared && par.medal(journey.deaths) == medal,
        );
    }
    let summary = format!("{}, par {}", deaths(journey.deaths), par.gold);
    panel.set_text(
        "Summary",
        if is_cleared {
            summary
        } else {
            format!("{section}: {summary}")
        },
    );
    panel.set_text(
        "Medals",
        format_args!("Gold up to {}, silver up to {}", par.gold, par.silver),
    );
    let aid = showing.run.aid();
    let best = progress.best(showing.level, aid);
    let best = best.map(|best| aid.marked(format_args!("Best: {}", deaths(best.deaths))));
    panel.set_text("Best", best.as_deref().unwrap_or("No best yet"));
    let can_resume = progress.journeys.contains_key(showing.level);
    panel.set_text(
        "Retry/Label",
        if can_resume { "Resume" } else { "Play again" },
    );
    panel.set_visible(START_OVER, !is_cleared);
    panel.set_enabled(START_OVER, can_resume);
    if !is_cleared {
        panel.set_visible("Next", false);
    }
    Ok(())
}
