//! The options' pages, and putting the options into effect.

pub mod page;
pub mod rebind;
pub mod window;
