//! Playing the level that the editor asked for, and telling the editor how that goes.

use super::session::{Pilot, Session};
use crate::app::App;
use crate::sim::{self, Run};
use crate::space::Vec2;
use fyrox::plugin::error::GameResult;
use rules::launch::{Launch, Opening};
use rules::playtest::{Place, Reporter};
use rules::proof::SURVIVAL_SECONDS;
use rules::run::{Loadout, Outcome};
use rules::tick::TICKS_PER_SECOND;
use std::path::Path;
use std::time::{Duration, Instant};

/// The editor may kill the game at any time, and so loses at most this much of the trail.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// Keeps the report's file up to date.
pub struct Report {
    reporter: Reporter,
    written: Instant,
    /// Where the trail ended by then.
    written_end: Option<Place>,
}

impl Report {
    pub fn for_launch(launch: &Launch) -> Option<Self> {
        Some(Self {
            reporter: Reporter::new(launch.report.clone()?),
            written: Instant::now(),
            written_end: None,
        })
    }
}

impl App<'_, '_, '_> {
    /// Whether a run is one that `--start-at` or `--report` applies to.
    pub fn is_playtest(&self, level: &Path, pilot: &Pilot) -> bool {
        let launch = &self.services.launch;
        (launch.start_at.is_some() || launch.report.is_some())
            && matches!(&launch.opening, Opening::Level(opening) if opening == level)
            && matches!(pilot, Pilot::Player)
    }

    pub fn start_place(&self, level: &Path, pilot: &Pilot) -> Option<Vec2> {
        let place = self.services.launch.start_at.map(Vec2::from);
        place.filter(|_| self.is_playtest(level, pilot))
    }

    /// Takes note of the tick that has just ended.
    pub fn follow_playtest(&mut self) -> GameResult {
        let is_reported = |session: &&Session| {
            self.services.report.is_some()
                && self.is_playtest(session.source.file(), &session.pilot)
        };
        let Some(session) = self.state.session.as_ref().filter(is_reported) else {
            return Ok(());
        };
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        let (mode, run) = (session.mode()?, Run::of(graph)?);
        let has_died = sim::trace(&mut self.state.playtest.trail, run);

        let standing = mode.standing(graph)?;
        let has_survived = mode.is_endless()
            && run.tick() == SURVIVAL_SECONDS * TICKS_PER_SECOND
            && standing.deaths == 0;
        let is_clear = (has_survived || standing.outcome == Some(Outcome::Cleared))
            && !session.is_over()
            && run.setup().loadout == Loadout::default();
        if is_clear && let Some(replay) = self.replay_so_far()? {
            self.state.playtest.clear = Some(replay);
        }
        if has_died || is_clear {
            self.write_report();
        }
        Ok(())
    }

    pub fn write_report(&mut self) {
        if let Some(report) = &mut self.services.report {
            report.reporter.write(&self.state.playtest);
            report.written = Instant::now();
            report.written_end = self.state.playtest.trail.end();
        }
    }

    /// Runs on every frame, so that the last steps before a pause are written too.
    pub fn tend_report(&mut self) {
        let Some(report) = &self.services.report else {
            return;
        };
        let is_due = report.written.elapsed() >= REPORT_INTERVAL
            && report.written_end != self.state.playtest.trail.end();
        if let Some(failure) = report.reporter.take_failure() {
            self.warn(failure);
        }
        if is_due {
            self.write_report();
        }
    }

    /// Returns once the file is written.
    pub fn close_report(&mut self) {
        self.write_report();
        self.services.report = None;
    }
}
