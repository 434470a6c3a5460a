//! Drives the real programs with keys and mouse on a virtual display, for tests and benchmarks.
//! It needs Xvfb, openbox, xdotool and xwd, which `./dev setup` installs.

mod desktop;
mod game;
mod live;
pub mod maps;
mod program;
mod sandbox;
mod tuning;

pub use desktop::{Desktop, Window};
pub use game::Game;
pub use live::{Live, is_stained, reload_latencies, stained};
pub use program::{Program, built, wait_until};
pub use sandbox::Sandbox;
pub use tuning::Tuning;
