//! The player's options, and the text file that holds them.

mod bindings;
mod file;
mod key;
mod layout;
mod prompts;
mod setting;
mod text;

pub use bindings::{Bindings, Conflict, Control, Deed, Hand, MOST_CONTROLS};
pub use file::{MAX_OPTIONS_BYTES, OPTIONS_FILE, OptionsFile};
pub use key::Key;
pub use layout::KeyLayout;
pub use prompts::Prompts;
pub use setting::{Setting, Step};
pub use text::{BadLine, Flaw, OPTIONS_VERSION};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub u8);

impl Percent {
    pub const ALL: Self = Self(100);

    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// As a volume. Squared, so that the steps sound evenly spaced.
    pub fn gain(self) -> f32 {
        self.share().powi(2)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    pub music: Percent,
    pub effects: Percent,
    pub full_screen: bool,
    /// How many times the canvas's size the window is, on a display of ordinary density.
    pub window_scale: u8,
    pub vsync: bool,
    pub flashes: bool,
    pub shake: bool,
    /// Anything under the whole makes a run an assisted one.
    pub speed: Percent,
    /// A stick nearer to its middle than this is at rest.
    pub dead_zone: Percent,
    pub bindings: Bindings,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            music: Percent::ALL,
            effects: Percent::ALL,
            full_screen: false,
            window_scale: 2,
            vsync: true,
            flashes: true,
            shake: true,
            speed: Percent::ALL,
            dead_zone: Percent(25),
            bindings: Bindings::default(),
        }
    }
}
