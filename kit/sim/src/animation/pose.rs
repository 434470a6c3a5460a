//! What a script asks of a picture.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// How far a clip has played, by a script's count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    /// Since it began.
    pub ticks: u32,
    /// How many ticks a frame takes, if the clip has no speed of its own.
    pub usual: u32,
    /// A loop is this many frames ahead, so that neighbours are out of step.
    pub ahead: u32,
}

impl Beat {
    pub fn new(ticks: u32, usual: u32) -> Self {
        let ahead = 0;
        Self {
            ticks,
            usual,
            ahead,
        }
    }

    /// At the speed of a new Sprite.
    pub fn at(ticks: u32) -> Self {
        Self::new(ticks, 6)
    }

    #[must_use]
    pub fn ahead(self, ahead: u32) -> Self {
        Self { ahead, ..self }
    }
}

/// Which frame of a clip. For any but the first, ask again on each tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Moment {
    /// The picture's Sprite plays it.
    #[default]
    Playing,
    Looping(Beat),
    /// It stays on its last frame.
    Once(Beat),
    /// It is stretched to fit something that the rules time.
    Share {
        done: u32,
        of: u32,
    },
    /// Counted from 0.
    Frame(u32),
    /// It keeps up with something that moves, at so many frames to a tick.
    Rolling {
        ticks: u32,
        pace: f32,
    },
}

impl Moment {
    pub fn share(done: u32, of: u32) -> Self {
        Self::Share { done, of }
    }
}

/// A clip by its name, as in `Pose::of("walk").facing("east")`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pose {
    pub(crate) clip: Cow<'static, str>,
    pub(crate) facing: Cow<'static, str>,
    pub(crate) variant: Option<u32>,
    pub(crate) moment: Moment,
}

impl Pose {
    pub fn of(clip: &'static str) -> Self {
        Self {
            clip: clip.into(),
            ..Self::default()
        }
    }

    /// Takes the clip "walk east" if there is one, or else the row called "east".
    #[must_use]
    pub fn facing(mut self, facing: &'static str) -> Self {
        self.facing = facing.into();
        self
    }

    /// Such as a player or a colour, counted from 0. For 1, it takes the clip "walk 2" if there is
    /// one, or else the second row of those that face the right way.
    #[must_use]
    pub fn variant(mut self, variant: u32) -> Self {
        self.variant = Some(variant);
        self
    }

    #[must_use]
    pub fn at(mut self, moment: Moment) -> Self {
        self.moment = moment;
        self
    }
}
