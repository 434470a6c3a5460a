//! Wordsmith's bot.

use super::Bot;
use rules::input::Input;
use rules::words::{Game, Letter, Library, Move, Phase};

/// Spells the longest word in its hand, and takes the first perk that it can.
pub fn bot() -> Bot {
    Box::new(|graph| {
        let seen = game::words::game(graph).ok();
        let seen = seen.zip(game::words::library(graph).ok());
        seen.map_or_else(Input::default, |(game, library)| {
            choose(game, &library).into()
        })
    })
}

fn choose(game: &Game, library: &Library) -> Move {
    if game.phase != Phase::Round {
        let mut offers = (0..game.offers.len() as u8).map(Move::Take);
        let can_take = |&take: &Move| game.clone().make(library, take).is_ok();
        return offers.find(can_take).unwrap_or(Move::NextRound);
    }
    let word = (game.words_in_hand(&library.dictionary)).max_by_key(|word| word.len());
    let next = word.and_then(|word| word.chars().nth(game.draft.len()));
    next.and_then(Letter::of).map_or(Move::Play, Move::Type)
}
