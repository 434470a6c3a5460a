//! A level as the tools see it, and what they draw over it. A mode's extension uses these too.

pub mod canvas;
pub(crate) mod fields;
pub mod overlay;
pub mod prefab;
pub mod things;
pub mod view;
