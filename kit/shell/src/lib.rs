//! The game in a window: its screens, the run being played, and the save.
//!
//! Each screen and service takes only what it needs, and answers with the [`Request`]s that it
//! wants done. The router hands each request to whoever owns its subject.
//!
//! [`Request`]: request::Request

pub mod board;
pub mod browser;
pub mod keepsakes;
pub mod lineup;
pub mod notices;
pub mod pages;
pub mod presented;
pub mod showing;
pub mod widgets;

mod director;
mod host;
mod input;
mod leaderboard;
mod menus;
mod options;
mod place;
mod platform;
mod plugin;
mod profile;
mod replays;
mod request;
mod router;
mod run;
mod screen;
mod screens;
mod shield;
mod ticker;
mod window;

pub use host::{
    BuildStatus, FileNews, SharedBuildStatus, SharedFileNews, SharedPadEvents, SharedTouches,
};
pub use plugin::Game;
