//! Carries the player's clears to a leaderboard server, and its boards back. It works in the
//! background, so a slow or dead server never stalls a frame, and it sends no run until the player
//! has given a name.
//!
//! All that differs between a desktop and a browser is a [`Transport`].

mod accounts;
mod address;
mod boards;
mod client;
mod delivery;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod transport;
mod worker;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{start, start_thread};
pub use transport::{Answer, LONGEST_ANSWER, PATIENCE, Request, Transport, Unanswered};
pub use worker::Courier;
