//! Which page fills in each screen, and answers its buttons.

use crate::chosen::open_front;
use crate::files::{CALENDAR, FRONT, HUD, PAUSE, REPLACE, RESULTS, SHELF};
use crate::hud::Outlook;
use crate::notes::Notes;
use crate::shared::{loadout, party};
use crate::{attempt, calendar, front, hud, pause, results, shelf};
use dungeon_rules::Loadout;
use pixel::ui::Panel;
use rules::day::Day;
use rules::leaderboard::BoardId;
use shell::pages::{Action, Actions, Desk, Pages};
use shell::showing::Showing;
use sim::mode::Mode;
use sim::scripts::prelude::*;

pub struct Screens {
    /// The dungeon itself.
    pub mode: &'static dyn Mode,
    pub outlook: fn(&Showing) -> Outlook,
}

impl Pages for Screens {
    fn files(&self) -> &'static [&'static str] {
        &[FRONT, CALENDAR, SHELF, REPLACE]
    }

    fn pause(&self) -> Option<&'static str> {
        Some(PAUSE)
    }

    fn is_lobby(&self, file: &str) -> bool {
        file == FRONT
    }

    fn open(&self, desk: &Desk) -> Actions {
        Ok(open_front(desk))
    }

    fn open_day(&self, day: Day, desk: &Desk) -> Actions {
        Notes::change(desk, |notes| notes.day = (day != desk.today).then_some(day));
        self.open(desk)
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        match (panel.file(), &desk.showing) {
            (FRONT, _) => front::show(panel, desk),
            (CALENDAR, _) => calendar::show(panel, desk),
            (SHELF, _) => shelf::show(panel, desk),
            (REPLACE, _) => attempt::show_question(panel, desk),
            (HUD, Some(showing)) => hud::show(panel, desk, showing, (self.outlook)(showing))?,
            (PAUSE, Some(showing)) => pause::show(panel, desk, showing),
            (RESULTS, Some(showing)) => results::show(panel, desk, showing),
            _ => {}
        }
        Ok(())
    }

    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        match (file, button, &desk.showing) {
            (FRONT, ..) => front::press(button, desk),
            (RESULTS, "Home", _) => {
                Notes::change(desk, |notes| notes.day = None);
                Some(open_front(desk))
            }
            (_, "Home", _) => Some(open_front(desk)),
            (CALENDAR, ..) => calendar::press(button, desk),
            (SHELF, ..) => shelf::press(button, desk),
            (REPLACE, ..) => attempt::answer(button, desk),
            (_, "Again" | "Retry", Some(showing)) => {
                let again = Loadout {
                    party: party(desk),
                    resume: None,
                    ..loadout(showing)
                };
                Some(vec![Action::Play(again.setup(showing.run.setup().seed))])
            }
            (RESULTS, "Standings", Some(showing)) => {
                let (seed, loadout) = (showing.run.setup().seed, loadout(showing));
                Some(vec![Action::Standings(BoardId {
                    day: Day::of_seed(seed).unwrap_or(desk.today).min(desk.today),
                    difficulty: loadout.difficulty,
                    players: loadout.party,
                    by: Default::default(),
                })])
            }
            (RESULTS, "Join", _) => Some(vec![Action::Join(desk.awaits_name?)]),
            (RESULTS, "Copy", Some(showing)) => {
                Some(vec![Action::Copy(results::line(desk, showing)?)])
            }
            (PAUSE, ..) => pause::press(button),
            _ => None,
        }
    }

    fn begin(&self, desk: &Desk) -> Actions {
        attempt::begin(self.mode, desk, desk.run()?)
    }

    fn follow(&self, desk: &Desk) -> Actions {
        attempt::follow(desk, desk.run()?)
    }

    fn end(&self, desk: &Desk) -> Actions {
        attempt::end(desk, desk.run()?)
    }
}
