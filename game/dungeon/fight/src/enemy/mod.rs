//! What all enemies share. Their attacks are scripts of their own.

mod assault;
mod hunt;
mod looks;
mod script;
mod tick;
mod wounds;

pub use script::{Doing, Enemy, enemies};
pub use wounds::Hit;
