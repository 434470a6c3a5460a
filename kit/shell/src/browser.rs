//! What a web page does for the game that it holds. On a desktop there is none.

use rules::save::Change;
use rules::seating::{PadEvent, PadId};
use serde::Deserialize;
use sim::space::Vec2;
use std::path::PathBuf;
use std::sync::OnceLock;

/// How much of `data/` something needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data<'a> {
    OfMode(&'a str),
    All,
}

/// What a page has to tell.
#[derive(Clone, Debug, Deserialize)]
pub enum Tidings {
    /// The player has dropped or chosen this file.
    File(PathBuf),
    /// Fingers are the likeliest way to play here.
    Handheld,
    Pad(PadId, PadEvent),
    /// What a tab that was closed had not saved.
    Unsaved(Vec<Change>),
    Trouble(String),
}

pub trait Browser: Sync {
    /// Whether it has come. If not, it is sent for, and the page shows how far it has got.
    fn has(&self, data: Data) -> bool;

    /// Since this was last asked.
    fn take_tidings(&self) -> Vec<Tidings>;

    /// Of the page, in the display's own pixels.
    fn size(&self) -> Vec2;

    /// The sign on each key, by the name of its place, if the browser tells.
    fn key_signs(&self) -> Vec<(String, char)>;

    /// Gives the player a file to keep.
    fn offer_file(&self, name: &str, bytes: &[u8]);

    /// Lets the player choose a file, which then arrives as a dropped one does.
    fn ask_for_file(&self);

    /// In the browser's own box, which brings up a phone's keyboard. `None` if it is cancelled.
    fn ask_for_text(&self, question: &str, answer: &str) -> Option<String>;

    fn copy(&self, text: &str);

    fn is_full_screen(&self) -> bool;

    fn toggle_full_screen(&self);

    /// Keeps what a closing tab has not saved, for another one.
    fn hand_over(&self, unsaved: &[Change]);

    /// The same for a hidden tab, in case it is ended without a word. It lapses when the tab is shown.
    fn hand_over_if_ended(&self, unsaved: &[Change]);

    /// Puts a sentence in place of the game.
    fn give_up(&self, reason: &str);
}

static BROWSER: OnceLock<&'static dyn Browser> = OnceLock::new();

/// Before the game starts.
pub fn use_browser(browser: &'static dyn Browser) {
    BROWSER.get_or_init(|| browser);
}

pub fn browser() -> Option<&'static dyn Browser> {
    BROWSER.get().copied()
}
