//! Gauntlet: a top-down dash in which you die fast, but your coins stay banked.

mod aftermath;
mod hero;
mod keeper;
mod level;
mod mode;
mod presented;
mod screens;
mod settings;
mod stall;
mod tracker;
mod widgets;

pub use aftermath::Firings;
pub use hero::{Hero, PX_PER_TILE, Pose};
pub use level::GauntletLevel;
pub use mode::Gauntlet;
pub use settings::GauntletSettings;
