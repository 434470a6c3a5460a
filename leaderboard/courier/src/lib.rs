//! Carries the player's clears to a leaderboard server, and its boards back. It works on a thread
//! of its own, so a slow or dead server never stalls a frame, and it sends nothing until the player
//! has entered an address.

mod accounts;
mod address;
mod boards;
mod ciphers;
mod client;
mod delivery;
mod worker;

use boards::Boards;
use rules::leaderboard::{Line, Ranked};
use std::path::PathBuf;
use std::sync::mpsc::channel;

/// The thread ends when the line is dropped. With no `ranked`, no run is on any board.
pub fn start(home: PathBuf, ranked: Option<&'static dyn Ranked>) -> Line {
    let ((orders, from_game), (to_game, news)) = (channel(), channel());
    std::thread::spawn(move || worker::Worker::new(home, Boards(ranked), to_game).work(&from_game));
    Line { orders, news }
}
