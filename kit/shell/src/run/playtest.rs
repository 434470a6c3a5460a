//! Playing the level that the editor asked for, and telling the editor how that goes.

use super::session::{Current, Pilot};
use fyrox::plugin::error::GameResult;
use rules::clock::Instant;
use rules::launch::{Launch, Opening};
use rules::playtest::{Place, Playtest, Reporter};
use rules::proof::SURVIVAL_SECONDS;
use rules::run::Outcome;
use rules::tick::TICKS_PER_SECOND;
use sim::Level;
use sim::space::Vec2;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The editor may kill the game at any time, and so loses at most this much of the trail.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

pub struct Playtester {
    pub playtest: Playtest,
    /// The one that `--start-at` or `--report` applies to.
    level: Option<PathBuf>,
    start_at: Option<Place>,
    reporter: Option<Reporter>,
    written: Instant,
    /// Where the trail ended by then.
    written_end: Option<Place>,
}

impl Playtester {
    pub fn new(launch: &Launch, playtest: Playtest) -> Self {
        let is_asked_for = launch.start_at.is_some() || launch.report.is_some();
        Self {
            playtest,
            level: match &launch.opening {
                Opening::Level(level) if is_asked_for => Some(level.clone()),
                _ => None,
            },
            start_at: launch.start_at,
            reporter: launch.report.clone().map(Reporter::new),
            written: Instant::now(),
            written_end: None,
        }
    }

    pub fn applies_to(&self, level: &Path, pilot: &Pilot) -> bool {
        self.level.as_deref() == Some(level) && matches!(pilot, Pilot::Player)
    }

    pub fn start_place(&self, level: &Path, pilot: &Pilot) -> Option<Vec2> {
        (self.start_at.map(Vec2::from)).filter(|_| self.applies_to(level, pilot))
    }

    /// Takes note of the tick that has just ended.
    pub fn follow(&mut self, now: Current, level: Option<&Level>) -> GameResult {
        let Current {
            session,
            mode,
            graph,
            run,
        } = now;
        if self.reporter.is_none() || !self.applies_to(session.source.file(), &session.pilot) {
            return Ok(());
        }
        let has_died = sim::trace(&mut self.playtest.trail, run);
        let standing = mode.standing(graph)?;
        let has_survived = mode.manner().is_endless
            && run.tick() == SURVIVAL_SECONDS * TICKS_PER_SECOND
            && standing.deaths == 0;
        let is_clear = (has_survived || standing.outcome == Some(Outcome::Cleared))
            && !session.is_over()
            && (run.setup().loadout).is_base(mode.outfitted().loadout_formats());
        if is_clear && let Some(replay) = now.replay(level)? {
            self.playtest.clear = Some(replay);
        }
        if has_died || is_clear {
            self.write();
        }
        Ok(())
    }

    pub fn write(&mut self) {
        if let Some(reporter) = &self.reporter {
            reporter.write(&self.playtest);
            (self.written, self.written_end) = (Instant::now(), self.playtest.trail.end());
        }
    }

    /// Runs on every frame, so that the last steps before a pause are written too. Gives a failure.
    pub fn tend(&mut self) -> Option<String> {
        let failure = self.reporter.as_ref()?.take_failure();
        if self.written.elapsed() >= REPORT_INTERVAL
            && self.written_end != self.playtest.trail.end()
        {
            self.write();
        }
        failure
    }

    /// Returns once the file is written.
    pub fn close(&mut self) {
        self.write();
        self.reporter = None;
    }
}
