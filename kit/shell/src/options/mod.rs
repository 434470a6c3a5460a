//! The options' pages.

pub mod page;
pub mod rebind;
