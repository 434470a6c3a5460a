//! Menus and HUDs: `.ui` files, laid out on the canvas and filled in by their widgets' names.

mod menu;
mod panel;

pub use menu::{Menu, MenuInput, Reaction};
pub use panel::Panel;
