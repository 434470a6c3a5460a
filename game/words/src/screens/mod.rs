//! Everything round a run: the front page, the collection, pausing and the endings.

mod collection;
mod front;
mod notes;
mod results;

use crate::files::{COLLECTION, FRONT, PAUSE, REPLACE, RESULTS, ROUND, SHOP};
use crate::wording::describe;
use notes::Notes;
use pixel::ui::Panel;
use rules::clock::{SystemTime, UNIX_EPOCH};
use rules::loadout::Loadout;
use rules::run::Setup;
use rules::save::Change;
use rules::seed::Seed;
use shell::pages::{Action, Actions, Desk, Pages};
use sim::scripts::prelude::*;
use words_rules::Game;
use words_rules::progress::{Progress, WordsChange, WordsLoadout};

/// A fresh seed is below this, so that it is easy to pass on.
const SEEDS: u128 = 1_000_000;

pub(super) struct WordsPages;

impl Pages for WordsPages {
    fn files(&self) -> &'static [&'static str] {
        &[FRONT, COLLECTION, REPLACE]
    }

    fn pause(&self) -> Option<&'static str> {
        Some(PAUSE)
    }

    fn open(&self, desk: &Desk) -> Actions {
        Ok(front::open(desk))
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        match (panel.file(), &desk.showing) {
            (FRONT | REPLACE, _) => front::show(panel, desk),
            (COLLECTION, _) => collection::show(panel, desk),
            (ROUND | SHOP, Some(showing)) => super::board::draw(panel, showing)?,
            (PAUSE, Some(showing)) => {
                let (game, is_kept) = (super::game(showing.graph)?, !showing.run.is_tuned());
                panel.set_text("Summary", describe(game));
                panel.set_text("Seed", format_args!("Seed {}", game.seed.0));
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
            (_, "Home", _) => Some(front::open(desk)),
            (_, "Retry", _) => play(desk, fresh_seed(), None),
            (_, "Again", Some(showing)) => play(desk, showing.run.setup().seed, None),
            (_, "Continue", _) => {
                let left = front::left_run(desk)?;
                play(desk, left.seed, Some(left))
            }
            (_, "Afresh", _) => {
                Notes::change(desk, |notes| notes.may_replace = true);
                play(desk, Notes::of(desk).asked, None)
            }
            (_, "Collection", _) => Some(collection::open(desk)),
            (FRONT, ..) => front::press(button, desk),
            (COLLECTION, ..) => collection::press(button, desk),
            _ => None,
        }
    }

    fn begin(&self, desk: &Desk) -> Actions {
        let (showing, progress) = (desk.run()?, desk.save.part::<Progress>());
        let (setup, mut notes) = (showing.run.setup(), Notes::of(desk));
        let left = progress.left.get(showing.level);
        let must_ask = left.is_some_and(|left| !left.table.history().is_empty())
            && setup.loadout.get::<WordsLoadout>().resume.is_none()
            && !notes.may_replace
            && !showing.run.is_tuned();
        notes.level = Some(front::choose(desk, desk.save.levels.file_of(showing.level)));
        notes.asked = setup.seed;
        notes.bests = (progress.bests.get(showing.level).cloned()).unwrap_or_default();
        desk.notes.write(&notes);
        Ok(Vec::from_iter(must_ask.then_some(Action::Open(REPLACE))))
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

fn fresh_seed() -> Seed {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    Seed((now.unwrap_or_default().as_millis() % SEEDS) as u64)
}

fn play(desk: &Desk, seed: Seed, left: Option<&Game>) -> Option<Vec<Action>> {
    let loadout = Loadout::of(&WordsLoadout {
        resume: left.cloned().map(Box::new),
        ..WordsLoadout::default()
    });
    let level = Notes::of(desk).level?;
    Some(vec![Action::PlayLevel(level.file, Setup { seed, loadout })])
}
