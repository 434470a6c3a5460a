//! What /re/'s HUD and results show. The widgets are found by their names in the `.ui` files.

use crate::level::{ReLevel, state};
use crate::section::Section;
use fyrox::plugin::error::GameResult;
use pixel::ui::Panel;
use re_rules::{Medal, ReProgress};
use rules::level::LevelKey;
use rules::run::Aid;
use shell::presented::LevelRecord;
use shell::showing::Showing;

pub const HUD: &str = "data/ui/re/hud.ui";
pub const RESULTS: &str = "data/ui/re/results.ui";
pub const TO_SECTIONS: &str = "Sections";
const START_OVER: &str = "StartOver";

pub fn deaths(count: u32) -> String {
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
    let (level, section) = (ReLevel::of(showing.graph)?, Section::of(showing.graph)?);
    if panel.file() == HUD {
        show_hud(panel, showing, level, &section);
        return Ok(());
    }
    let (is_cleared, is_alone) = (level.is_cleared(), level.journey().is_alone);
    panel.set_visible("Cleared", is_cleared);
    panel.set_visible("Left", !is_cleared);
    let medal = match is_alone {
        true => section
            .par
            .filter(|&par| section.deaths() <= par)
            .map(|_| Medal::Gold),
        false => Some(level.par().medal(level.journey().deaths)),
    };
    for each in [Medal::Gold, Medal::Silver, Medal::Bronze] {
        panel.set_visible(&format!("{each:?}"), is_cleared && medal == Some(each));
    }
    panel.set_visible("Lit", is_cleared && medal.is_none());
    panel.set_visible("Alone", is_alone);
    panel.set_visible("Medals", !is_alone);
    panel.set_visible(START_OVER, !is_cleared && !is_alone);
    // A level that came inside a replay has no file to list the sections of.
    let has_file = showing.save.levels.mark(showing.level).is_some();
    panel.set_enabled(TO_SECTIONS, has_file);

    let (progress, aid) = (showing.save.part::<ReProgress>(), showing.run.aid());
    let can_resume = !is_alone && progress.journeys.contains_key(showing.level);
    panel.set_enabled(START_OVER, can_resume);
    panel.set_text(
        "Retry/Label",
        if can_resume { "Resume" } else { "Play again" },
    );
    panel.set_text(
        "Next/Label",
        if is_alone {
            "Next section"
        } else {
            "Next level"
        },
    );
    let (summary, best) = if is_alone {
        panel.set_visible(
            "Next",
            state(showing.graph)?.reached.len() >= section.number(),
        );
        let explored = progress.explored.get(showing.level);
        let best = explored.and_then(|it| it.best(section.lantern(), aid));
        (against(section.deaths(), section.par), best)
    } else {
        let (par, best) = (level.par(), progress.best(showing.level, aid));
        if !is_cleared {
            panel.set_visible("Next", false);
        }
        panel.set_text(
            "Medals",
            format_args!("Gold up to {}, silver up to {}", par.gold, par.silver),
        );
        let summary = against(level.journey().deaths, Some(par.gold));
        (summary, best.map(|it| it.deaths))
    };
    match is_cleared && !is_alone {
        true => panel.set_text("Summary", summary),
        false => panel.set_text(
            "Summary",
            format_args!("{}: {summary}", place(level, &section)),
        ),
    }
    let best = best.map(|best| aid.marked(format_args!("Best: {}", deaths(best))));
    panel.set_text("Best", best.as_deref().unwrap_or("No best yet"));
    Ok(())
}

fn place(level: &ReLevel, section: &Section) -> String {
    format!("Section {} of {}", section.number(), level.sections())
}

fn against(count: u32, par: Option<u32>) -> String {
    match par {
        Some(par) => format!("{}, par {par}", deaths(count)),
        None => deaths(count),
    }
}

pub fn par_in_words(par: Option<u32>) -> String {
    par.map_or_else(|| "No par".into(), |par| format!("Par {par}"))
}

/// A section that is played alone has its figures in the place of the level's.
fn show_hud(panel: &mut Panel, showing: &Showing, level: &ReLevel, section: &Section) {
    let journey = level.journey();
    let par = match journey.is_alone {
        true => section.par,
        false => Some(level.par().gold),
    };
    panel.set_text("Deaths", journey.deaths);
    panel.set_text("Par", par_in_words(par));
    panel.set_text("Section", place(level, section));
    let has_tally = section.par.is_some() && !journey.is_alone;
    panel.set_visible("SectionPlate", !has_tally);
    panel.set_visible("Tally", has_tally);
    panel.set_text("SectionDeaths", section.deaths());
    panel.set_text("SectionPar", par_in_words(section.par));
    let hint = section.hint(showing.run).filter(|_| !showing.run.is_over());
    panel.set_prompt("Advice", hint.as_deref().unwrap_or_default());
    panel.set_visible("Banner", hint.is_some());
}
