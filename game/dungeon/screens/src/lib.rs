//! All that only a window shows of the dungeon: joining, the calendar, the shelf, the HUD, the
//! results, cosmetics and light. None of it affects a run.

mod advice;
mod attempt;
mod boons;
mod calendar;
mod chosen;
mod files;
mod front;
mod hud;
mod keys;
mod map;
mod notes;
mod pages;
mod pause;
mod results;
mod rewards;
mod shared;
mod shelf;
pub mod sight;

pub use files::{CALENDAR, FRONT, HUD, PAUSE, REPLACE, RESULTS, SHELF};
pub use hud::Outlook;
pub use map::name as room_name;
pub use pages::Screens;
pub use rewards::dress;
