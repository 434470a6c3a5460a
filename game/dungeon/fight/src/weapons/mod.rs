//! The heroes' weapons. Dungeon Weapon aims and reloads, and a script beside it says what a use
//! does.

mod blade;
mod bolt;
mod launcher;
mod weapon;

pub use blade::Blade;
pub use bolt::Bolt;
pub use launcher::Launcher;
pub use weapon::Weapon;
