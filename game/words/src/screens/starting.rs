//! Starting a run, and asking before it takes the place of one that was left.

use super::front;
use super::notes::Notes;
use crate::files::REPLACE;
use rules::loadout::Loadout;
use rules::run::Setup;
use rules::seed::Seed;
use shell::pages::{Action, Actions, Desk};
use words_rules::progress::{Progress, WordsLoadout};
use words_rules::{Game, Phase, Terms};

fn play(desk: &Desk, setup: Setup) -> Option<Vec<Action>> {
    Some(vec![Action::PlayLevel(Notes::of(desk).level?.file, setup)])
}

pub fn anew(desk: &Desk, seed: Seed, terms: Terms) -> Option<Vec<Action>> {
    let loadout = Loadout::of(&WordsLoadout {
        terms,
        ..WordsLoadout::default()
    });
    play(desk, Setup { seed, loadout })
}

/// On the rung and with the bag that the player has chosen.
pub fn as_chosen(desk: &Desk, seed: Seed) -> Option<Vec<Action>> {
    anew(desk, seed, Notes::of(desk).chosen_terms(desk))
}

/// A run that has been won goes on into the endless rounds.
pub fn go_on(desk: &Desk, game: &Game) -> Option<Vec<Action>> {
    let endless = Notes::of(desk).ladder.endless;
    let loadout = Loadout::of(&WordsLoadout {
        resume: Some(Box::new(game.clone())),
        endless: endless.filter(|_| game.phase == Phase::Won),
        ..WordsLoadout::default()
    });
    let seed = game.seed;
    play(desk, Setup { seed, loadout })
}

pub fn afresh(desk: &Desk) -> Option<Vec<Action>> {
    Notes::change(desk, |notes| notes.may_replace = true);
    play(desk, Notes::of(desk).asked?)
}

pub fn begin(desk: &Desk) -> Actions {
    let (showing, progress) = (desk.run()?, desk.save.part::<Progress>());
    let (game, mut notes) = (crate::game(showing.graph)?, Notes::with_ladder(desk)?);
    let left = progress.left.get(showing.level);
    let must_ask = left.is_some_and(|left| !left.table.history().is_empty() && left != game)
        && game.terms.day.is_none()
        && !notes.may_replace
        && !showing.run.is_tuned();
    notes.level = Some(front::choose(desk, desk.save.levels.file_of(showing.level)));
    notes.asked = must_ask.then(|| showing.run.setup().clone());
    notes.bests = (progress.bests.get(showing.level).cloned()).unwrap_or_default();
    let ascent = progress.ascent(&notes.ladder, Some(showing.level));
    (notes.open, notes.endless_round) = (ascent.open(), ascent.climb.endless_round);
    notes.is_practice = (game.terms.day).is_some_and(|day| progress.daily.days.contains_key(&day));
    desk.notes.write(&notes);
    Ok(Vec::from_iter(must_ask.then_some(Action::Open(REPLACE))))
}
