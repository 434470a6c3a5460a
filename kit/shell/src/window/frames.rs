//! How often the window is drawn.

use crate::host::{BuildStatus, SharedBuildStatus};
use fyrox::engine::GraphicsContext;
use rules::clock::{Instant, rest};
use std::time::Duration;

/// In frames per second. The first is for displays that do not hold frames back.
const FRAME_LIMIT: u32 = 360;
const PAUSED_FRAME_LIMIT: u32 = 30;
/// Nearly all of these are skipped, so they cost no more than a look at the inputs.
const RESTING_FRAME_LIMIT: u32 = 15;
/// Without a graphics card, drawing would take the processor away from the compiler, or from a
/// long load.
const BUSY_FRAME_LIMIT: u32 = 10;
/// A build that has finished is kept waiting for no longer than this.
const BUILD_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A paused game rests once nothing has happened for this long.
const RESTS_AFTER: Duration = Duration::from_secs(2);
/// A resting game still draws this often, in case the desktop has lost its picture.
const REDRAW_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Live,
    Paused,
    /// The last picture will do for this frame too.
    Resting,
}

pub struct Frames {
    /// The player's own, in frames per second.
    limit: u32,
    next: Instant,
    /// When the player, or a file that was saved, last changed anything.
    stirred: Instant,
    drawn: Instant,
    /// Kept from the engine for the length of a frame that is skipped.
    held_graphics: Option<GraphicsContext>,
}

impl Frames {
    pub fn new(limit: Option<u32>) -> Self {
        let now = Instant::now();
        Self {
            limit: limit.unwrap_or(FRAME_LIMIT),
            next: now,
            stirred: now,
            drawn: now,
            held_graphics: None,
        }
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    /// Ends a rest, because something may look different now.
    pub fn stir(&mut self) {
        self.stirred = Instant::now();
    }

    pub fn activity(&self, is_hidden: bool, is_paused: bool) -> Activity {
        match is_paused {
            _ if is_hidden => Activity::Resting,
            true if self.stirred.elapsed() > RESTS_AFTER => Activity::Resting,
            true => Activity::Paused,
            false => Activity::Live,
        }
    }

    pub fn wait(&mut self, activity: Activity, build: &SharedBuildStatus, is_loading_slowly: bool) {
        let is_building = || matches!(*build.lock(), BuildStatus::Building { .. });
        let was_building = is_building();
        let limit = match activity {
            _ if was_building || is_loading_slowly => BUSY_FRAME_LIMIT,
            Activity::Resting => RESTING_FRAME_LIMIT,
            Activity::Paused => self.limit.min(PAUSED_FRAME_LIMIT),
            Activity::Live => self.limit,
        };
        let due = self.next.max(Instant::now());
        let mut left = due.saturating_duration_since(Instant::now());
        while was_building && left > BUILD_POLL_INTERVAL {
            if !is_building() {
                self.next = Instant::now();
                return;
            }
            rest(BUILD_POLL_INTERVAL);
            left -= BUILD_POLL_INTERVAL;
        }
        rest(left);
        // A browser has not rested.
        self.next = due.min(Instant::now()) + Duration::from_secs(1) / limit.max(1);
    }

    /// Gives whether this frame is left undrawn. The engine has no switch for that, but draws
    /// nothing while it has no graphics, so they are held back until its next event.
    pub fn skip(&mut self, activity: Activity, graphics: &mut GraphicsContext) -> bool {
        let skips = activity == Activity::Resting && self.drawn.elapsed() < REDRAW_INTERVAL;
        if skips {
            let none = GraphicsContext::Uninitialized(Default::default());
            self.held_graphics = Some(std::mem::replace(graphics, none));
        } else {
            self.drawn = Instant::now();
        }
        skips
    }

    /// At each of the engine's events.
    pub fn give_back(&mut self, graphics: &mut GraphicsContext) {
        if let Some(held) = self.held_graphics.take() {
            *graphics = held;
        }
    }
}
