//! The heroes of a run, together: who is in, where they stand, and helping each other up.

mod members;
mod mustering;
mod together;

pub use crate::hero::Blow;
pub use crate::level::Company;
pub use members::{downs, for_each, heal, heroes, holds, hurt, in_seat, put, size, standing};
pub use mustering::{carry_on, muster};
pub use together::{judge, line_up, put_all};
