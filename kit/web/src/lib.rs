//! The game in a browser. This is the platform's side of each seam; `page/` has the page's own.

#![cfg(target_arch = "wasm32")]

mod assets;
mod data;
mod home;
mod link;
mod page;
mod start;
mod storage;

pub use start::main;
