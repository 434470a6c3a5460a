//! Wordsmith's bot, which makes one move a tick. It knows no perk by name: it tries them on an
//! imagined run.

mod player;
mod shopping;
mod spelling;
mod turn;
mod upgrading;

pub use player::{Player, Shopping, Skill};

use check::bot::Bot;
use fyrox::scene::graph::Graph;
use rules::input::Input;
use words::{game, library};
use words_rules::Move;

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
