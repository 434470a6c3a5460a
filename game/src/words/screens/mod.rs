//! Everything round a run: the front page, the collection, pausing and the endings.

mod collection;
mod front;
mod results;

use super::board::{ROUND, SHOP};
use crate::pages::{Action, Actions, Desk, Pages};
use crate::scripts::prelude::*;
use crate::ui::Panel;
use rules::run::{self, Setup};
use rules::save::Change;
use rules::seed::Seed;
use rules::words::progress::{self, Bests, Loadout};
use rules::words::{Game, Phase};
use serde::{Deserialize, Serialize};
use std::time::{SystemTime, UNIX_EPOCH};

pub const FRONT: &str = "data/ui/words/front.ui";
pub const COLLECTION: &str = "data/ui/words/collection.ui";
/// Asks before a new run takes the place of one that was left.
pub const REPLACE: &str = "data/ui/words/replace.ui";
pub const PAUSE: &str = "data/ui/words/pause.ui";
pub const RESULTS: &str = "data/ui/words/results.ui";

/// A fresh seed is below this, so that it is easy to pass on.
const SEEDS: u128 = 1_000_000;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    level: Option<front::Chosen>,
    /// The collection's tab, as a place in [`collection::TABS`], and its page.
    tab: usize,
    page: usize,
    /// The run that would take a left one's place, and whether the player has agreed to that.
    asked: Seed,
    may_replace: bool,
    /// As they stood when the run began.
    bests: Bests,
}

impl Notes {
    fn of(desk: &Desk) -> Self {
        desk.notes.read()
    }

    fn change(desk: &Desk, change: impl FnOnce(&mut Self)) {
        let mut notes = Self::of(desk);
        change(&mut notes);
        desk.notes.write(&notes);
    }
}

pub(super) struct Screens;

impl Pages for Screens {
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
        let (showing, progress) = (desk.run()?, &desk.save.words);
        let (setup, mut notes) = (showing.run.setup(), Notes::of(desk));
        let left = progress.left.get(showing.level);
        let must_ask = left.is_some_and(|left| !left.table.history().is_empty())
            && setup.loadout.words.resume.is_none()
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
    let change = Change::Words(progress::Change::Moved(showing.level.clone(), game));
    Ok(Vec::from_iter(
        (!showing.run.is_tuned()).then_some(Action::Save(change)),
    ))
}

fn fresh_seed() -> Seed {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    Seed((now.unwrap_or_default().as_micros() % SEEDS) as u64)
}

fn play(desk: &Desk, seed: Seed, left: Option<&Game>) -> Option<Vec<Action>> {
    let words = Loadout {
        resume: left.cloned().map(Box::new),
        ..Loadout::default()
    };
    let loadout = run::Loadout {
        words,
        ..Default::default()
    };
    let level = Notes::of(desk).level?;
    Some(vec![Action::PlayLevel(level.file, Setup { seed, loadout })])
}

/// Such as "Round 4 · 2 lives · 310 points".
fn describe(game: &Game) -> String {
    let (table, points) = (&game.table, game.table.tally().points);
    format!(
        "{} {} · {} {} · {}",
        if game.phase == Phase::Shop {
            "Before round"
        } else {
            "Round"
        },
        table.round().number,
        table.lives(),
        if table.lives() == 1 { "life" } else { "lives" },
        super::wording::counted(points, "point")
    )
}
