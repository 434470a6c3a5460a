//! Watching a replay: pause, speeds, single steps and seeking. The physics cannot be wound back,
//! so going back plays the run again from its start, at full speed and in silence.

use super::card::Fitness;
use crate::app::input::commands::Command;
use crate::app::input::controls::Press;
use crate::app::play::session::{Pilot, Session};
use crate::app::{App, Screen};
use crate::board::Gesture;
use crate::sim::{self, Run};
use crate::ui::{MenuInput, Panel};
use fyrox::core::log::Log;
use fyrox::plugin::error::{GameError, GameResult};
use rules::input::{Button, Seat};
use rules::replay::Replay;
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND, as_clock, as_exact_clock};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

pub const PANEL: &str = "data/ui/viewer.ui";

/// Each is twice the one before.
const SPEEDS: [&str; 6] = ["1/4×", "1/2×", "1×", "2×", "4×", "8×"];
const USUAL_SPEED: usize = 2;
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Where a tick is a move.
const SKIP_MOVES: u32 = 10;
/// A seek stops this often to draw how far it has got.
const SEEK_SLICE: Duration = Duration::from_millis(60);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Viewer {
    speed: usize,
    is_paused: bool,
    is_hidden: bool,
    /// The tick to get to at full speed.
    goal: Option<u32>,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            speed: USUAL_SPEED,
            is_paused: false,
            is_hidden: false,
            goal: None,
        }
    }
}

impl Viewer {
    pub fn rewind(&mut self) {
        (self.is_paused, self.goal) = (false, None);
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    fn pace(&self) -> f32 {
        2f32.powi(self.speed as i32 - USUAL_SPEED as i32)
    }
}

impl App<'_, '_, '_> {
    /// The replay on stage, and the ticks of it that have been played.
    pub fn watched(&self) -> Option<(&Replay, u32)> {
        let Pilot::Replay(replay) = &self.state.session.as_ref()?.pilot else {
            return None;
        };
        let scene = self.context.scenes.try_get(self.state.stage.scene).ok()?;
        Some((replay, Run::of(&scene.graph).ok()?.ticks_played()))
    }

    fn viewer(&self) -> Option<&Viewer> {
        (self.is_watching() && self.state.screen == Screen::Playing).then_some(&self.state.viewer)
    }

    pub fn is_seeking(&self) -> bool {
        let goal = self.viewer().and_then(|viewer| viewer.goal);
        goal.zip(self.watched())
            .is_some_and(|(goal, (_, now))| goal > now + 1)
    }

    /// Whether it is paused or seeking, and so makes no sound.
    pub fn viewer_is_silent(&self) -> bool {
        self.viewer()
            .is_some_and(|it| it.is_paused || it.goal.is_some())
    }

    pub fn viewer_pace(&self) -> Option<f32> {
        self.viewer().map(Viewer::pace)
    }

    /// Gives whether this update steps the run. The engine updates for as long as it has lag, so
    /// adding to that plays faster.
    pub fn pace_viewer(&mut self) -> bool {
        let Some((replay, now)) = self.viewer().and(self.watched()) else {
            return self.is_tick_due();
        };
        let is_at_the_end = u64::from(now) >= replay.inputs.ticks()
            || self.state.session.as_ref().is_some_and(|it| it.is_over());
        let viewer = &mut self.state.viewer;
        if viewer
            .goal
            .take_if(|goal| now >= *goal || is_at_the_end)
            .is_some()
        {
            *self.context.lag = TICK_SECONDS;
            Log::info(format!("Viewer: at tick {now}"));
        }
        if viewer.goal.is_some() {
            let has_time = Instant::now() < self.services.next_frame + SEEK_SLICE;
            *self.context.lag = TICK_SECONDS * if has_time { 2.5 } else { 1.0 };
            return true;
        }
        if viewer.is_paused {
            return false;
        }
        let pace = viewer.pace();
        *self.context.lag += TICK_SECONDS * (1.0 - 1.0 / pace).max(0.0);
        self.is_tick_due()
    }

    fn seek(&mut self, goal: u32) -> GameResult {
        let Some((replay, now)) = self.watched() else {
            return Ok(());
        };
        let (goal, is_paused) = (goal.min(replay.result.ticks), self.state.viewer.is_paused);
        if goal < now {
            self.watch_card()?;
            self.state.stage.outdate_picture();
        }
        (self.state.viewer.goal, self.state.viewer.is_paused) = (Some(goal), is_paused);
        Ok(())
    }

    /// Gives whether the press is the viewer's, and so means nothing else.
    pub fn offer_to_viewer(&mut self, press: Press) -> Result<bool, GameError> {
        let Some((replay, now)) = self.viewer().and(self.watched()) else {
            return Ok(false);
        };
        let input = match (press.command, press.gesture) {
            // A key that is held repeats only as a gesture.
            (Some(Command::Menu(input)), _) | (None, Some(Gesture::Menu(input))) => input,
            (command, _) => return command.map_or(Ok(()), |it| self.obey(it)).map(|()| true),
        };
        let panel = (self.services.panels.get(PANEL)).filter(|_| !self.state.viewer.is_hidden);
        let button = match input {
            MenuInput::Confirm => "Pause",
            MenuInput::Cycle => "Hide",
            MenuInput::Move(way) if way.x != 0.0 => ["Back", "Forward"][usize::from(way.x > 0.0)],
            MenuInput::Move(way) => ["Faster", "Slower"][usize::from(way.y > 0.0)],
            MenuInput::Hover(_) => "",
            MenuInput::Click(at) => {
                let line = panel.and_then(|panel| panel.bounds("Timeline"));
                if let Some(line) = line.filter(|line| line.contains(at)) {
                    let goal = (at.x - line.x()) / line.w() * replay.result.ticks as f32;
                    return self.seek(goal as u32).map(|()| true);
                }
                let mut buttons = panel.into_iter().flat_map(Panel::buttons);
                buttons
                    .find(|(_, it)| it.contains(at))
                    .map_or("Hide", |(name, _)| name)
            }
        }
        .to_owned();
        let skip = match self.board() {
            _ if self.state.viewer.is_paused => 1,
            Some(_) => SKIP_MOVES,
            None => SKIP_TICKS,
        };
        let viewer = &mut self.state.viewer;
        let from = viewer.goal.unwrap_or(now);
        match button.as_str() {
            "Pause" => {
                viewer.is_paused ^= true;
                Log::info(format!(
                    "Viewer: paused is {} at tick {now}",
                    viewer.is_paused
                ));
            }
            "Hide" => viewer.is_hidden ^= true,
            "Slower" => viewer.speed = viewer.speed.saturating_sub(1),
            "Faster" => viewer.speed = (viewer.speed + 1).min(SPEEDS.len() - 1),
            "Back" => self.seek(from.saturating_sub(skip))?,
            "Forward" => self.seek(from.saturating_add(skip))?,
            _ => {}
        }
        Ok(true)
    }

    /// After each tick. Past a checkpoint or an ending that differs it would show a run that nobody played.
    pub fn stop_if_diverged(&mut self) -> GameResult {
        let Some((replay, _)) = self.viewer().and(self.watched()) else {
            return Ok(());
        };
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        let passed = &Run::of(graph)?.log().checkpoints;
        let claim = (passed.len().checked_sub(1)).and_then(|last| replay.checkpoints().get(last));
        let differs = claim.filter(|&it| Some(it) != passed.last()).map(|it| it.0);
        let mode = self.state.session.as_ref().map(Session::mode).transpose()?;
        let over = mode.filter(|_| Run::of(graph).is_ok_and(Run::is_over));
        let ending = over.map(|mode| sim::result(graph, mode)).transpose()?;
        let ends_otherwise = ending.filter(|&it| it != replay.result).map(|it| it.ticks);
        let Some(tick) = differs.or(ends_otherwise) else {
            return Ok(());
        };
        Log::info(format!("Viewer: diverged at tick {tick}"));
        if let Some(card) = &mut self.state.card {
            card.fitness = Fitness::Diverged(tick);
        }
        self.end_run()?;
        self.show_card()
    }

    pub fn show_viewer(&self, panel: &mut Panel) {
        let Some((replay, now)) = self.watched() else {
            return;
        };
        let (viewer, length) = (&self.state.viewer, replay.result.ticks);
        let share = |tick: u32| (tick as f32 / length.max(1) as f32).min(1.0);
        panel.fill_bar("Played", share(now));
        panel.slide("Knob", share(viewer.goal.unwrap_or(now)));
        panel.show_children("Marks", replay.splits().len());
        for (number, split) in (1..=panel.child_count("Marks")).zip(replay.splits()) {
            panel.slide(&format!("Mark{number}"), share(split.ticks));
        }
        let clock = match self.board() {
            Some(_) => format!("Move {now} / {length}"),
            None => format!("{} / {}", as_exact_clock(now), as_clock(length)),
        };
        panel.set_text("Clock", clock);
        panel.set_text("Speed", SPEEDS[viewer.speed.min(SPEEDS.len() - 1)]);
        for (name, is_shown) in [("Playing", !viewer.is_paused), ("Paused", viewer.is_paused)] {
            for button in ["Back", "Pause", "Forward"] {
                panel.set_visible(&format!("{button}/{name}"), is_shown);
            }
            panel.set_visible(&format!("{name}Keys"), is_shown);
        }

        let input = now
            .checked_sub(1)
            .and_then(|it| replay.inputs.at(it))
            .unwrap_or_default();
        let mode = self.state.session.as_ref().and_then(|it| it.mode().ok());
        let seats = mode.and_then(|mode| mode.seats(&replay.setup));
        let seats = seats.unwrap_or(vec![Seat::First]);
        panel.set_text(
            "Choice",
            input.choice.map(|it| it.to_string()).unwrap_or_default(),
        );
        for (number, seat) in (1..).zip(Seat::ALL) {
            let (pad, name) = (input.of(seat), |part| format!("Pad{number}{part}"));
            panel.set_visible(&name(""), seats.contains(&seat) && self.board().is_none());
            let [column, row] = [pad.x.signum(), -pad.y.signum()].map(|it| (it + 1) as usize);
            panel.show_frame(&name("Stick"), column, row);
            let is_tapped = input.tap_y.is_some();
            let held = [
                ("Jump", pad.holds(Button::Jump) || is_tapped),
                (
                    "Strike",
                    pad.holds(Button::Strike) || pad.holds(Button::GiveUp),
                ),
                ("Shoot", pad.holds(Button::Shoot)),
                ("Restart", pad.holds(Button::Restart)),
            ];
            for (column, (button, is_held)) in held.into_iter().enumerate() {
                panel.show_frame(&name(button), column, is_held.into());
            }
        }
    }
}
