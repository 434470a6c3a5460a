//! Counting frames for the benchmark.

use check::command::Output;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use sim::Run;
use std::time::{Duration, Instant};

/// Shaders are compiled during the first frames, so those do not count.
const WARM_UP_FRAMES: u32 = 10;
const MEASURED_TIME: Duration = Duration::from_secs(6);

/// Prints the frame rate and the run's own, and closes the window.
#[derive(Clone, Debug, Reflect)]
#[reflect(hide_all)]
pub struct FrameCounter {
    output: Output,
    frames: u32,
    started: Instant,
    first_tick: u32,
}

impl FrameCounter {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            frames: 0,
            started: Instant::now(),
            first_tick: 0,
        }
    }
}

impl Visit for FrameCounter {
    fn visit(&mut self, _name: &str, _visitor: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl Plugin for FrameCounter {
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.frames += 1;
        let mut runs = context
            .scenes
            .iter()
            .flat_map(|scene| Run::of(&scene.graph));
        let tick = runs.next().map_or(0, Run::tick);
        if self.frames <= WARM_UP_FRAMES {
            (self.started, self.first_tick) = (Instant::now(), tick);
        } else if self.started.elapsed() >= MEASURED_TIME && !context.loop_controller.exiting() {
            let [rate, ticks] = [
                self.frames - WARM_UP_FRAMES,
                tick.saturating_sub(self.first_tick),
            ]
            .map(|count| f64::from(count) / self.started.elapsed().as_secs_f64());
            self.output.print(
                &serde_json::json!({"frames_per_second": rate, "ticks_per_second": ticks}),
                format_args!("{rate:.1} frames/s, {ticks:.1} ticks/s"),
            );
            context.loop_controller.exit();
        }
        Ok(())
    }
}
