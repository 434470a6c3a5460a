//! Wordsmith's bot, which makes one move a tick.

mod player;

pub use player::{Player, Shopping, Skill};

use super::Bot;
use fyrox::scene::graph::Graph;
use game::words::{game, library};
use rules::input::Input;
use rules::words::Move;

/// The strong one.
pub fn bot() -> Bot {
    let mut player = None;
    let mut choose = move |graph: &Graph| -> Option<Move> {
        // A level that cannot be read fails its own tick, with a better message.
        let (game, library) = (game(graph).ok()?, library(graph).ok()?);
        player
            .get_or_insert_with(|| Player::new(Skill::Strong, Shopping::Freely, game.seed))
            .next_move(game, &library)
    };
    Box::new(move |graph| choose(graph).map_or_else(Input::default, Input::from))
}
