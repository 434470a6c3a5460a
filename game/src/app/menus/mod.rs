//! The lists and notices that all modes share, and the way into a mode's own menus.

pub mod level_list;
pub mod pages;
pub mod paging;
pub mod shared;
pub mod stall;
pub mod toast;
