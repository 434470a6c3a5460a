//! The screens around a run: its intro, HUD, lab, pause and results.

use super::questions;
use crate::lineup::Lineup;
use crate::request::{ForPlayers, ForRun, Request, Start};
use crate::run::session::Current;
use crate::screen::{Question, Screen};
use fyrox::plugin::error::GameResult;
use pixel::ui::Panel;
use pixel::view::MenuSound;
use rules::input::{Button, Switch};
use rules::run::Outcome;
use rules::save::Save;

pub const PAUSE: &str = "data/ui/pause.ui";
/// The mark of a run at a slower game speed.
pub const ASSISTED: &str = "data/ui/assisted.ui";

pub fn show(panel: &mut Panel, lineup: Lineup, now: Current, save: &Save) -> GameResult {
    let Current { session, mode, .. } = now;
    panel.set_text("LevelTitle", &session.title);
    panel.set_visible("Watching", session.is_watched());
    if panel.file() != PAUSE {
        let is_cleared = match mode.keeper() {
            Some(keeper) => keeper.record(save, &session.key).is_cleared,
            None => mode.standing(now.graph)?.outcome == Some(Outcome::Cleared),
        };
        panel.set_visible("Next", is_cleared && session.next_level.is_some());
        return mode.show(panel, &now.showing(save));
    }
    // These three share one place in the menu.
    let (has_lab, has_checkpoints) = (mode.screens().lab.is_some(), mode.manner().has_checkpoints);
    for (button, is_shown) in [
        ("Lab", has_lab),
        ("Restart", has_checkpoints),
        ("Retry", !has_lab && !has_checkpoints),
    ] {
        panel.set_visible(button, is_shown);
        panel.set_enabled(button, !session.is_watched());
    }
    lineup.show_only(panel, "", Some(mode));
    Ok(())
}

pub fn show_assisted(panel: &mut Panel, screen: &Screen, now: Current) {
    let is_on = *screen == Screen::Playing;
    panel.set_visible("Playing", is_on && !now.is_watched());
    panel.set_visible("Watching", is_on && now.is_watched());
    panel.set_visible("Results", *screen == Screen::Results);
}

pub fn press(button: &str, screen: &Screen, now: Current, save: &Save) -> Option<Vec<Request>> {
    let (play, lab) = (
        Request::Show(Screen::Playing),
        Request::Run(ForRun::ToggleLab),
    );
    Some(match button {
        "Play" | "Resume" => vec![play],
        "Restart" => vec![play, Request::Players(ForPlayers::Tap(Button::Restart))],
        "EndRun" => [Request::END_RUN]
            .into_iter()
            .chain(now.results())
            .collect(),
        "Lab" if *screen == Screen::Paused => vec![lab, play],
        "Lab" => vec![lab],
        "Switch1" => vec![Request::Run(ForRun::Flip(Switch::First))],
        "Switch2" => vec![Request::Run(ForRun::Flip(Switch::Second))],
        "Retry" => vec![Request::END_RUN, Request::start(Start::Again)],
        "Next" => vec![Request::start(Start::Level(
            now.session.next_level.clone()?,
        ))],
        "StartOver" => questions::ask(Question::StartOver),
        "Stall" if now.mode.stall().is_some() => vec![Request::Show(Screen::Stall)],
        "Back" if *screen == Screen::Stall => {
            (now.results().into_iter().chain([Request::focus("Stall")])).collect()
        }
        _ if matches!(screen, Screen::Intro | Screen::Results) => {
            let change = now.mode.keeper()?.purchase(button, &now.showing(save))?;
            vec![Request::save(change), Request::Sound(MenuSound::Buy)]
        }
        _ => return None,
    })
}
