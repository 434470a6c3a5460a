//! Which frame of a clip shows when.

use super::{Beat, Moment};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*};
use rules::tick::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// No sheet has more.
const MOST_FRAMES: u32 = 1 << 16;
/// In seconds. A frame that is due on a tick shows on it, whatever the rounding.
const EARLY: f64 = 1e-4;

/// One animation of a sheet.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize, TypeUuidProvider)]
#[type_uuid(id = "7b3e9a54-1d26-4c80-b5f7-08c4d2e6a931")]
#[serde(default)]
pub struct Clip {
    /// What scripts and Sprites ask for, such as walk.
    pub name: String,
    /// Counted from 0 at the left.
    pub first_frame: u32,
    /// How many it has. At the end of a row they go on in the next. With 0, it is the rest of the row.
    pub frames: u32,
    /// Its speed. With 0, it has the Aseprite file's frame times, or else the prefab's speed.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub frames_per_second: f32,
    /// Counted from 0 at the top.
    #[serde(skip_serializing_if = "is_default")]
    pub row: u32,
    /// How many passes it makes before it stays on its last frame. With 0, it goes on for ever.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: u32,
    /// Start at the far end.
    #[serde(skip_serializing_if = "is_default")]
    pub backwards: bool,
    /// Turn round after each pass.
    #[serde(skip_serializing_if = "is_default")]
    pub ping_pong: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            name: "idle".into(),
            first_frame: 0,
            frames: 0,
            frames_per_second: 10.0,
            row: 0,
            repeat: 0,
            backwards: false,
            ping_pong: false,
        }
    }
}

impl From<aseprite::Tag> for Clip {
    fn from(tag: aseprite::Tag) -> Self {
        Self {
            name: tag.name,
            first_frame: tag.first_frame,
            frames: tag.frames,
            frames_per_second: 0.0,
            row: 0,
            repeat: tag.repeat,
            backwards: tag.backwards,
            ping_pong: tag.ping_pong,
        }
    }
}

impl Clip {
    /// The frame after its last.
    pub(super) fn end(&self) -> u32 {
        self.first_frame.saturating_add(self.frames.max(1))
    }

    pub(super) fn has_speed(&self) -> bool {
        self.frames_per_second.is_normal() && self.frames_per_second > 0.0
    }
}

/// How far a Sprite has played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clock {
    pub seconds: f64,
    /// At the Sprite's own speed.
    pub frames: u32,
    /// A clip that loops is this many frames ahead.
    pub ahead: u32,
    pub loops: bool,
}

/// A clip in a sheet. A step is one showing of a frame.
#[derive(Clone, Copy)]
pub(super) struct Reel<'a> {
    pub clip: &'a Clip,
    first: u32,
    frames: u32,
    /// In seconds, for each frame of an Aseprite file. Other sheets have none.
    times: &'a [f64],
}

impl<'a> Reel<'a> {
    /// A row of the sheet has `columns` frames.
    pub fn new(clip: &'a Clip, columns: u32, times: &'a [f64]) -> Self {
        let most = if times.is_empty() {
            MOST_FRAMES
        } else {
            columns
        };
        let first = clip.first_frame.min(most - 1);
        let frames = match clip.frames {
            0 => columns.saturating_sub(first),
            frames => frames,
        };
        Self {
            clip,
            first,
            frames: frames.clamp(1, most - first),
            times,
        }
    }

    /// How many steps it takes to be back at the start.
    fn cycle(self) -> u32 {
        match self.clip.ping_pong {
            true => (2 * self.frames - 2).max(1),
            false => self.frames,
        }
    }

    /// `None` if it never ends.
    fn last_step(self, loops: bool) -> Option<u64> {
        let passes = match self.clip.repeat {
            0 if loops => return None,
            0 => 1 + u64::from(self.clip.ping_pong),
            passes => passes.into(),
        };
        Some(match self.clip.ping_pong {
            true => passes * u64::from(self.frames - 1),
            false => passes * u64::from(self.frames) - 1,
        })
    }

    fn frame_of(self, step: u64) -> u32 {
        let step = (step % u64::from(self.cycle())) as u32;
        let along = if step < self.frames {
            step
        } else {
            self.cycle() - step
        };
        match self.clip.backwards {
            true => self.first + self.frames - 1 - along,
            false => self.first + along,
        }
    }

    pub fn is_timed(self) -> bool {
        self.clip.has_speed() || !self.times.is_empty()
    }

    /// How long its first `steps` take. It must be timed.
    fn seconds_of(self, steps: u64) -> f64 {
        if self.clip.has_speed() {
            return steps as f64 / f64::from(self.clip.frames_per_second);
        }
        let sum = |steps| (0..steps).map(|it| self.time_of(it)).sum::<f64>();
        let cycle = u64::from(self.cycle());
        (steps / cycle) as f64 * sum(cycle) + sum(steps % cycle)
    }

    fn time_of(self, step: u64) -> f64 {
        self.times[self.frame_of(step) as usize]
    }

    fn step_after(self, seconds: f64) -> u64 {
        let seconds = seconds + EARLY;
        if self.clip.has_speed() {
            return (seconds * f64::from(self.clip.frames_per_second)) as u64;
        }
        let cycle = u64::from(self.cycle());
        let whole = self.seconds_of(cycle);
        let mut left = seconds % whole;
        let within = (0..cycle).take_while(|&step| {
            left -= self.time_of(step);
            left >= 0.0
        });
        (((seconds / whole) as u64).saturating_mul(cycle)).saturating_add(within.count() as u64)
    }

    /// The steps of one showing from start to end.
    fn steps(self) -> u64 {
        self.last_step(false).unwrap_or(0) + 1
    }

    /// How long it takes to play once, if a frame with no time of its own takes `usual`.
    pub fn ticks(self, usual: u32) -> u32 {
        match self.is_timed() {
            true => (self.seconds_of(self.steps()) * f64::from(TICKS_PER_SECOND)).round() as u32,
            false => (self.steps() as u32).saturating_mul(usual),
        }
    }

    /// Counted from the start of its row.
    pub fn frame_at(self, moment: Moment, clock: Clock) -> u32 {
        let by_beat = |beat: Beat, loops| Clock {
            seconds: f64::from(beat.ticks) / f64::from(TICKS_PER_SECOND),
            frames: beat.ticks / beat.usual.max(1),
            ahead: beat.ahead,
            loops,
        };
        let clock = match moment {
            Moment::Playing => clock,
            Moment::Looping(beat) => by_beat(beat, true),
            Moment::Once(beat) => by_beat(beat, false),
            Moment::Frame(step) => return self.frame_of(step.into()),
            Moment::Share { done, of } => {
                let (done, of) = (u64::from(done), u64::from(of.max(1)));
                let step = match self.is_timed() {
                    true => {
                        self.step_after(self.seconds_of(self.steps()) * done as f64 / of as f64)
                    }
                    false => self.steps().saturating_mul(done) / of,
                };
                return self.frame_of(step.min(self.steps() - 1));
            }
            Moment::Rolling { ticks, pace } => {
                // Any faster, and a pattern would seem to stand or to run backwards.
                let pace = pace.min(self.frames as f32 / 4.0);
                return self.frame_of((f64::from(ticks) * f64::from(pace)) as u64);
            }
        };
        let step = match self.is_timed() {
            true => self.step_after(clock.seconds),
            false => clock.frames.into(),
        };
        self.frame_of(match self.last_step(clock.loops) {
            Some(last) => step.min(last),
            None => step.saturating_add(clock.ahead.into()),
        })
    }
}
