//! Watching a replay: pause, speeds, single steps and seeking. The physics cannot be wound back,
//! so going back plays the run again from its start, at full speed and in silence.

use crate::board::Gesture;
use crate::input::commands::Command;
use crate::input::controls::Press;
use crate::request::{ForRun, Request, Start};
use crate::run::session::Current;
use fyrox::core::{log::Log, math::Rect};
use fyrox::plugin::error::GameError;
use pixel::ui::{MenuInput, Panel};
use rules::clock::Instant;
use rules::input::{Button, Seat};
use rules::tick::{TICK_SECONDS, TICKS_PER_SECOND, as_clock, as_exact_clock};
use serde::{Deserialize, Serialize};
use std::time::Duration;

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

/// How far a replay has been played.
#[derive(Clone, Copy)]
pub struct Progress {
    tick: u32,
    is_at_the_end: bool,
}

pub fn timeline(panel: &Panel) -> Option<Rect<f32>> {
    panel.bounds("Timeline")
}

pub fn progress(now: Current) -> Option<Progress> {
    let (replay, tick) = now.watched()?;
    let is_at_the_end = u64::from(tick) >= replay.inputs.ticks() || now.session.is_over();
    Some(Progress {
        tick,
        is_at_the_end,
    })
}

pub enum Pace {
    Still,
    /// So many for each of the engine's updates.
    Ticks(f32),
    /// As fast as it goes.
    Flat,
}

/// After each tick: the tick of a checkpoint or an ending that differs from the replay's. Past
/// that, it would show a run that nobody played.
pub fn divergence(now: Current) -> Result<Option<u32>, GameError> {
    let Some((replay, _)) = now.watched() else {
        return Ok(None);
    };
    let passed = &now.run.log().checkpoints;
    let claim = (passed.len().checked_sub(1)).and_then(|last| replay.checkpoints().get(last));
    let differs = claim.filter(|&it| Some(it) != passed.last()).map(|it| it.0);
    let ending = (now.run.is_over().then(|| sim::result(now.graph, now.mode))).transpose()?;
    Ok(differs.or(ending.filter(|&it| it != replay.result).map(|it| it.ticks)))
}

impl Viewer {
    pub fn rewind(&mut self) {
        (self.is_paused, self.goal) = (false, None);
    }

    pub fn head_for(&mut self, goal: u32, is_paused: bool) {
        (self.is_paused, self.goal) = (is_paused, Some(goal));
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// Whether it is paused or seeking, and so makes no sound.
    pub fn is_silent(&self) -> bool {
        self.is_paused || self.goal.is_some()
    }

    pub fn is_far_from_goal(&self, tick: u32) -> bool {
        self.goal.is_some_and(|goal| goal > tick + 1)
    }

    pub fn speed(&self) -> f32 {
        2f32.powi(self.speed as i32 - USUAL_SPEED as i32)
    }

    /// The engine updates for as long as it has `lag`, so adding to that plays faster.
    pub fn pace(&mut self, progress: Progress, lag: &mut f32, next_frame: Instant) -> Pace {
        let is_reached = |goal: &mut u32| progress.tick >= *goal || progress.is_at_the_end;
        if self.goal.take_if(is_reached).is_some() {
            *lag = TICK_SECONDS;
            Log::info(format!("Viewer: at tick {}", progress.tick));
        }
        if self.goal.is_some() {
            let has_time = Instant::now() < next_frame + SEEK_SLICE;
            *lag = TICK_SECONDS * if has_time { 2.5 } else { 1.0 };
            return Pace::Flat;
        }
        if self.is_paused {
            return Pace::Still;
        }
        *lag += TICK_SECONDS * (1.0 - 1.0 / self.speed()).max(0.0);
        Pace::Ticks(self.speed())
    }

    /// While it is at work, every press is its own.
    pub fn press(&mut self, press: Press, now: Current, panel: Option<&Panel>) -> Vec<Request> {
        let input = match (press.command, press.gesture) {
            // A key that is held repeats only as a gesture.
            (Some(Command::Menu(input)), _) | (None, Some(Gesture::Menu(input))) => input,
            (command, _) => return Vec::from_iter(command.map(Request::Obey)),
        };
        let Some((replay, tick)) = now.watched() else {
            return Vec::new();
        };
        let (length, is_paused) = (replay.result.ticks, self.is_paused);
        let seek = |goal: u32| {
            let goal = goal.min(length);
            let onward = Request::Run(ForRun::Seek { goal, is_paused });
            match goal < tick {
                true => vec![
                    Request::END_RUN,
                    Request::start(Start::Watch),
                    Request::Run(ForRun::Redraw),
                    onward,
                ],
                false => vec![onward],
            }
        };
        let panel = panel.filter(|_| !self.is_hidden);
        let button = match input {
            MenuInput::Confirm => "Pause",
            MenuInput::Cycle => "Hide",
            MenuInput::Move(way) if way.x != 0.0 => ["Back", "Forward"][usize::from(way.x > 0.0)],
            MenuInput::Move(way) => ["Faster", "Slower"][usize::from(way.y > 0.0)],
            MenuInput::Hover(_) => "",
            MenuInput::Click(at) => {
                let line = panel.and_then(timeline);
                if let Some(line) = line.filter(|line| line.contains(at)) {
                    return seek(((at.x - line.x()) / line.w() * length as f32) as u32);
                }
                let mut buttons = panel.into_iter().flat_map(Panel::buttons);
                (buttons.find(|(_, it)| it.contains(at))).map_or("Hide", |(name, _)| name)
            }
        };
        let skip = match now.mode.board() {
            _ if is_paused => 1,
            Some(_) => SKIP_MOVES,
            None => SKIP_TICKS,
        };
        let from = self.goal.unwrap_or(tick);
        match button {
            "Pause" => {
                self.is_paused ^= true;
                Log::info(format!(
                    "Viewer: paused is {} at tick {tick}",
                    self.is_paused
                ));
            }
            "Hide" => self.is_hidden ^= true,
            "Slower" => self.speed = self.speed.saturating_sub(1),
            "Faster" => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            "Back" => return seek(from.saturating_sub(skip)),
            "Forward" => return seek(from.saturating_add(skip)),
            _ => {}
        }
        Vec::new()
    }

    pub fn show(&self, panel: &mut Panel, current: Current) {
        let Some((replay, now)) = current.watched() else {
            return;
        };
        let (board, length) = (current.mode.board(), replay.result.ticks);
        let share = |tick: u32| (tick as f32 / length.max(1) as f32).min(1.0);
        panel.fill_bar("Played", share(now));
        panel.slide("Knob", share(self.goal.unwrap_or(now)));
        panel.show_children("Marks", replay.splits().len());
        for (number, split) in (1..=panel.child_count("Marks")).zip(replay.splits()) {
            panel.slide(&format!("Mark{number}"), share(split.ticks));
        }
        let clock = match board {
            Some(_) => format!("Move {now} / {length}"),
            None => format!("{} / {}", as_exact_clock(now), as_clock(length)),
        };
        panel.set_text("Clock", clock);
        panel.set_text("Speed", SPEEDS[self.speed.min(SPEEDS.len() - 1)]);
        for (name, is_shown) in [("Playing", !self.is_paused), ("Paused", self.is_paused)] {
            for button in ["Back", "Pause", "Forward"] {
                panel.set_visible(&format!("{button}/{name}"), is_shown);
            }
            panel.set_visible(&format!("{name}Keys"), is_shown);
        }

        let input = now
            .checked_sub(1)
            .and_then(|it| replay.inputs.at(it))
            .unwrap_or_default();
        let seats = (current.mode.outfitted().seats(&replay.setup)).unwrap_or(vec![Seat::First]);
        let choice = (input.choice.zip(board)).map(|(choice, board)| board.word(choice));
        panel.set_text("Choice", choice.unwrap_or_default());
        for (number, seat) in (1..).zip(Seat::ALL) {
            let (pad, name) = (input.of(seat), |part| format!("Pad{number}{part}"));
            panel.set_visible(&name(""), seats.contains(&seat) && board.is_none());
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
