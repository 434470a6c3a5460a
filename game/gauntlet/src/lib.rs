//! Gauntlet: a top-down dash in which you die fast, but your coins stay banked.

mod aftermath;
pub mod descent;
mod hero;
mod keeper;
mod level;
mod medals;
mod mode;
mod presented;
mod screens;
mod settings;
mod stall;
mod tracker;
mod widgets;

pub use aftermath::Firings;
pub use descent::Descent;
pub use hero::{Hero, PX_PER_TILE, Pose};
pub use level::GauntletLevel;
pub use mode::Gauntlet;
pub use settings::GauntletSettings;
