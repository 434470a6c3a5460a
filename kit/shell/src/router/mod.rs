//! The one place that holds all of the shell's parts, and passes work between them.

mod agenda;
mod downloads;
mod frame;
mod input;
mod opening;
mod parts;
mod requests;
mod touch;
mod turn;

pub use parts::{Memory, Outside};
pub use turn::Router;
