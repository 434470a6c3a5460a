//! Counting frames for the benchmark.

use crate::output::Output;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, error::GameResult};
use std::time::{Duration, Instant};

/// Shaders are compiled during the first frames, so those do not count.
const WARM_UP_FRAMES: u32 = 10;
const MEASURED_TIME: Duration = Duration::from_secs(6);

/// Prints the frame rate and closes the window.
#[derive(Clone, Debug, Reflect)]
#[reflect(hide_all)]
pub struct FrameCounter {
    output: Output,
    frames: u32,
    started: Instant,
}

impl FrameCounter {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            frames: 0,
            started: Instant::now(),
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
        if self.frames <= WARM_UP_FRAMES {
            self.started = Instant::now();
        } else if self.started.elapsed() >= MEASURED_TIME && !context.loop_controller.exiting() {
            let rate =
                f64::from(self.frames - WARM_UP_FRAMES) / self.started.elapsed().as_secs_f64();
            self.output.print(
                &serde_json::json!({"frames_per_second": rate}),
                format_args!("{rate:.1} frames/s"),
            );
            context.loop_controller.exit();
        }
        Ok(())
    }
}
