//! What a window shows of the game from moment to moment. None of it can affect a run.

mod draft;
mod flourish;
mod noise;
mod scoring;
mod spot;
mod tone;

pub use draft::{DraftTile, draft_tiles, must_pass};
pub use flourish::{Flourish, Motion};
pub use noise::Noise;
pub use scoring::{Counts, Scoring};
pub use spot::Spot;
pub use tone::{Remark, Tone, say};

use flourish::Flourishes;
use rules::seating::Device;
use serde::{Deserialize, Serialize};
use sim::space::Vec2;
use std::collections::VecDeque;
use words_rules::{Game, Step};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Beat {
    /// With the tile that an upgrade was dropped on.
    Step(Step, Option<u8>),
    /// The word's score goes to the round.
    Total(u64),
    Verdict,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    pub is_watched: bool,
    /// The one last used.
    pub device: Device,
    pub focus: Option<Spot>,
    /// Where the mouse is, if that is what gave the focus.
    pub pointer: Option<Vec2>,
    /// The modifier or upgrade that has been picked up, and whether the mouse button is still down.
    pub held: Option<Spot>,
    pub is_dragging: bool,
    /// Stays until the next move.
    pub remark: Option<Remark>,
    /// Of the cost of skipping a free pick, or of passing. Each takes a second press.
    pub is_warned: bool,
    /// The game as it was last shown.
    pub before: Option<Game>,
    /// What the tiles on the scroll spell, if that counts.
    pub spelled: Option<String>,
    /// A word in the first hand.
    pub example: Option<String>,
    pub scoring: Option<Scoring>,
    pub beats: VecDeque<Beat>,
    /// Until the next beat, in seconds.
    pub wait: f32,
    pub flourishes: Flourishes,
    /// With their pitches.
    pub noises: Vec<(Noise, f32)>,
}

impl View {
    pub fn sound(&mut self, noise: Noise) {
        self.noises.push((noise, 1.0));
    }

    /// While a word is scored, that is the game as it was before.
    pub fn shown<'a>(&'a self, game: &'a Game) -> &'a Game {
        (self.scoring.as_ref()).map_or(game, |scoring| &scoring.game)
    }
}
