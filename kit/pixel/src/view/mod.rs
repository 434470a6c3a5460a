//! What a window adds to the simulation: the picture, effects and sound.

mod canvas;
mod effects;
mod letterbox;
mod picture;
mod speakers;

pub use canvas::Canvas;
pub use effects::{Shake, spawn_effect};
pub use letterbox::Letterbox;
pub use speakers::{MenuSound, SOUNDS_FILE, Speakers};
