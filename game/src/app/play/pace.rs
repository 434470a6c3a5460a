//! How often the run steps and the window is drawn.

use crate::app::{App, BuildStatus};
use crate::sim::Run;
use fyrox::engine::GraphicsContext;
use fyrox::plugin::error::GameResult;
use rules::options::Percent;
use std::time::{Duration, Instant};

/// In frames per second. The first is for displays that do not hold frames back.
const FRAME_LIMIT: u32 = 360;
const PAUSED_FRAME_LIMIT: u32 = 30;
/// Nearly all of these are skipped, so they cost no more than a look at the inputs.
const RESTING_FRAME_LIMIT: u32 = 15;
/// Without a graphics card, drawing would take the processor away from the compiler.
const BUILDING_FRAME_LIMIT: u32 = 10;
/// A paused game rests once nothing has happened for this long.
const RESTS_AFTER: Duration = Duration::from_secs(2);
/// A resting game still draws this often, in case the desktop has lost its picture.
const REDRAW_INTERVAL: Duration = Duration::from_secs(2);

impl App<'_, '_, '_> {
    /// Ends a rest, because something may look different now.
    pub fn stir(&mut self) {
        self.services.stirred = Instant::now();
    }

    /// Whether the last picture will do for this frame too.
    pub fn is_resting(&self) -> bool {
        self.services.window.is_hidden()
            || (self.is_paused() && self.services.stirred.elapsed() > RESTS_AFTER)
    }

    /// Gives whether this frame is left undrawn. The engine has no switch for that, but draws
    /// nothing while it has no graphics, so they are held back until its next event.
    pub fn skip_frame(&mut self) -> bool {
        let skips = self.is_resting() && self.services.drawn.elapsed() < REDRAW_INTERVAL;
        if skips {
            let none = GraphicsContext::Uninitialized(Default::default());
            self.services.held_graphics =
                Some(std::mem::replace(self.context.graphics_context, none));
        } else {
            self.services.drawn = Instant::now();
        }
        skips
    }

    pub fn wait_for_frame(&mut self, build: &BuildStatus) {
        let limit = match self.services.launch.frame_limit {
            _ if *build == BuildStatus::Building => BUILDING_FRAME_LIMIT,
            _ if self.is_resting() => RESTING_FRAME_LIMIT,
            limit if self.is_paused() => limit.unwrap_or(FRAME_LIMIT).min(PAUSED_FRAME_LIMIT),
            limit => limit.unwrap_or(FRAME_LIMIT),
        };
        let due = self.services.next_frame.max(Instant::now());
        std::thread::sleep(due - Instant::now().min(due));
        self.services.next_frame = due + Duration::from_secs(1) / limit.max(1);
    }

    /// Only a player's own run is slowed, and not one that waits for each move anyway.
    fn game_speed(&self) -> Percent {
        let session = self.state.session.as_ref();
        let is_live = session.is_some_and(|it| !it.is_watched() && !it.is_over());
        if is_live && self.board().is_none() {
            self.options().speed
        } else {
            Percent::ALL
        }
    }

    /// Ticks for each of the engine's updates.
    pub fn pace(&self) -> f32 {
        self.viewer_pace().unwrap_or(self.game_speed().share())
    }

    /// Gives whether this update steps the run, at a pace that may be slower than the engine's.
    pub fn is_tick_due(&mut self) -> bool {
        let owed = self.state.stage.owed + self.pace().min(1.0);
        self.state.stage.owed = owed.fract();
        owed >= 1.0
    }

    /// How far through a tick the picture is, where the engine's own clock says `blend`.
    pub fn paced_blend(&self, blend: f32) -> f32 {
        match self.pace() {
            _ if self.viewer_is_silent() => 1.0,
            pace @ ..1.0 => (self.state.stage.owed + blend * pace).min(1.0),
            _ => blend,
        }
    }

    /// Before each tick: tells the run of the options that it must know.
    pub fn pass_on_options(&mut self) -> GameResult {
        let (is_slow, flashes) = (self.game_speed() < Percent::ALL, self.options().flashes);
        let scene = self.context.scenes.try_get_mut(self.state.stage.scene)?;
        if let Ok(run) = Run::of_mut(&mut scene.graph) {
            run.allow_flashes(flashes);
            if is_slow {
                run.mark_assisted();
            }
        }
        Ok(())
    }

    pub fn is_assisted(&self) -> bool {
        let scene = self.context.scenes.try_get(self.state.stage.scene);
        scene.is_ok_and(|scene| Run::of(&scene.graph).is_ok_and(Run::is_assisted))
            || self
                .watched()
                .is_some_and(|(replay, _)| replay.is_assisted())
    }
}
