//! The Descent's first screen, and what the buttons of its results do.

use super::mode::Descent;
use super::presented::best_in_words;
use super::screens::{FRONT, RESULTS};
use pixel::ui::Panel;
use rules::day::Day;
use rules::leaderboard::BoardId;
use rules::level::LevelKey;
use rules::run::Setup;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use shell::pages::{Action, Actions, Desk, Pages};
use sim::mode::level_files;
use sim::scripts::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Notes {
    level: Option<LevelKey>,
}

fn play_afresh() -> Action {
    Action::Play(Setup::of_seed(Seed::fresh()))
}

fn day_of_run(desk: &Desk) -> Option<Day> {
    Day::of_seed(desk.showing.as_ref()?.run.setup().seed)
}

fn open_front(desk: &Desk) -> Vec<Action> {
    let file = level_files(&Descent).into_iter().next();
    let level = file.map(|it| desk.save.levels.key_of_file(&it));
    desk.notes.write(&Notes { level });
    vec![Action::Open(FRONT), Action::Focus("Daily".into())]
}

pub(super) struct Front;

impl Pages for Front {
    fn files(&self) -> &'static [&'static str] {
        &[FRONT]
    }

    fn open(&self, desk: &Desk) -> Actions {
        Ok(open_front(desk))
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        if panel.file() == FRONT {
            let Notes { level } = desk.notes.read();
            let best = |day| {
                let words = level
                    .as_ref()
                    .and_then(|it| best_in_words(desk.save, it, day));
                words.unwrap_or_else(|| "Not tried yet".into())
            };
            panel.set_text("DailyBest", best(Some(desk.today)));
            panel.set_text("FreeBest", best(None));
            panel.set_text("Date", desk.today.in_short());
        } else if panel.file() == RESULTS {
            panel.set_visible("Join", desk.awaits_name.is_some());
            let has_board = day_of_run(desk).is_some_and(|day| day <= desk.today);
            panel.set_visible("Standings", has_board && desk.awaits_name.is_none());
        }
        Ok(())
    }

    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        Some(vec![match (button, day_of_run(desk)) {
            ("Home", _) if file != FRONT => return Some(open_front(desk)),
            ("Daily", _) => Action::Play(Setup::of_seed(desk.today.seed())),
            ("Free", _) | ("Retry", None) => play_afresh(),
            ("Standings", day) => Action::Standings(BoardId::of_depth(day.unwrap_or(desk.today))),
            ("Join", _) => Action::Join(desk.awaits_name?),
            _ => return None,
        }])
    }
}
