//! Carries the player's clears to a leaderboard server, and its boards back. It works on a thread
//! of its own, so a slow or dead server never stalls a frame, and it sends nothing until the player
//! has entered an address.

mod accounts;
mod address;
mod client;
mod delivery;
mod worker;

use rules::leaderboard::Line;
use std::path::PathBuf;
use std::sync::mpsc::channel;

/// The thread ends when the line is dropped.
pub fn start(home: PathBuf) -> Line {
    let ((orders, from_game), (to_game, news)) = (channel(), channel());
    std::thread::spawn(move || worker::Worker::new(home, to_game).work(&from_game));
    Line { orders, news }
}
