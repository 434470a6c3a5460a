use check::command::Output;
use rules::run::RunResult;
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use std::time::Duration;

/// A report on a run, with the speed at which it was played.
#[derive(Serialize)]
pub struct Timed<T> {
    #[serde(flatten)]
    report: T,
    #[serde(skip)]
    result: RunResult,
    /// Counts the bot's planning, but not loading the level or making a replay.
    ticks_per_second: f64,
}

impl<T: Serialize> Timed<T> {
    pub fn of(report: T, result: RunResult, playing: Duration) -> Self {
        let seconds = playing.as_secs_f64().max(1e-6);
        Self {
            report,
            result,
            ticks_per_second: (f64::from(result.ticks) / seconds).round(),
        }
    }

    pub fn print(&self, output: Output) {
        let speed = self.ticks_per_second / f64::from(TICKS_PER_SECOND);
        output.print(
            self,
            format_args!("{} ({speed:.0}× real time)", self.result),
        );
    }
}
