//! Menus and HUDs: `.ui` files, laid out on the canvas and filled in by their widgets' names.

mod lists;
mod menu;
mod needs;
mod pages;
mod paging;
mod panel;

pub use lists::ModeWords;
pub use menu::{Menu, MenuInput, Reaction};
pub use needs::Needs;
pub use paging::Paging;
pub use panel::Panel;
