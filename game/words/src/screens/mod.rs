//! Everything round a run: the front page and those behind it, pausing and the endings.

mod collection;
mod daily;
mod front;
mod notes;
mod results;
mod rungs;
mod seed;
mod starting;

use crate::files::{COLLECTION, DAILY, FRONT, LADDER, PAUSE, REPLACE, RESULTS, ROUND, SEED, SHOP};
use crate::wording::{after_terms, whereabouts};
use notes::Notes;
use pixel::ui::Panel;
use rules::day::Day;
use rules::save::Change;
use rules::seed::Seed;
use shell::pages::{Action, Actions, Desk, Pages};
use sim::scripts::prelude::*;
use words_rules::progress::{Progress, WordsChange};

pub(super) struct WordsPages;

impl Pages for WordsPages {
    fn files(&self) -> &'static [&'static str] {
        &[FRONT, COLLECTION, REPLACE, LADDER, DAILY, SEED]
    }

    fn pause(&self) -> Option<&'static str> {
        Some(PAUSE)
    }

    fn has_keypad(&self, file: &str) -> bool {
        file == SEED
    }

    fn open(&self, desk: &Desk) -> Actions {
        desk.notes.write(&Notes::with_ladder(desk)?);
        Ok(front::open(desk))
    }

    /// Only today's run can be begun, so a link to any day leads there.
    fn open_day(&self, _day: Day, desk: &Desk) -> Actions {
        self.open(desk)?;
        Ok(daily::open(desk))
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        match (panel.file(), &desk.showing) {
            (FRONT, _) => front::show(panel, desk),
            (REPLACE, _) => front::show_left_run(panel, desk),
            (LADDER, _) => rungs::show(panel, desk),
            (DAILY, _) => daily::show(panel, desk),
            (SEED, _) => seed::show(panel, desk),
            (COLLECTION, _) => collection::show(panel, desk),
            (ROUND | SHOP, Some(showing)) => super::board::draw(panel, showing)?,
            (PAUSE, Some(showing)) => {
                let (game, is_kept) = (super::game(showing.graph)?, !showing.run.is_tuned());
                panel.set_text("Summary", whereabouts(game));
                panel.set_text("Seed", after_terms(game, format!("Seed {}", game.seed.0)));
                panel.set_visible("Kept", is_kept);
                panel.set_visible("NotKept", !is_kept);
            }
            (RESULTS, Some(showing)) => results::show(panel, desk, showing)?,
            _ => {}
        }
        Ok(())
    }

    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        match (file, button, &desk.showing) {
            (FRONT, "Home", _) => None,
            (_, "Home", _) => Some(self.open(desk).unwrap_or_else(|_| front::open(desk))),
            (_, "Retry", _) => starting::as_chosen(desk, Seed::fresh()),
            (_, "Continue", _) => starting::go_on(desk, front::waiting_run(desk)?),
            (_, "Afresh", _) => starting::afresh(desk),
            (_, "Ladder", _) => Some(rungs::open(desk)),
            (_, "Daily", _) => Some(daily::open(desk)),
            (_, "Seed", _) => Some(seed::open(desk)),
            (_, "Collection", _) => Some(collection::open(desk)),
            (FRONT, ..) => front::press(button, desk),
            (COLLECTION, ..) => collection::press(button, desk),
            (LADDER, ..) => rungs::press(button, desk),
            (DAILY, ..) => daily::press(button, desk),
            (SEED, ..) => seed::press(button, desk),
            (RESULTS, _, Some(showing)) => {
                results::press(button, desk, super::game(showing.graph).ok()?)
            }
            _ => None,
        }
    }

    fn begin(&self, desk: &Desk) -> Actions {
        starting::begin(desk)
    }

    fn follow(&self, desk: &Desk) -> Actions {
        Notes::change(desk, |notes| notes.may_replace = false);
        keep(desk)
    }

    fn end(&self, desk: &Desk) -> Actions {
        // A run that is left has been saved by its last move.
        match super::game(desk.run()?.graph)?.is_over() {
            true => keep(desk),
            false => Ok(Vec::new()),
        }
    }
}

fn keep(desk: &Desk) -> Actions {
    let showing = desk.run()?;
    let game = Box::new(super::game(showing.graph)?.clone());
    let change = Change::of::<Progress>(&WordsChange::Moved(showing.level.clone(), game));
    Ok(Vec::from_iter(
        (!showing.run.is_tuned()).then_some(Action::Save(change)),
    ))
}
