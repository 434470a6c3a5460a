//! What the editor learns from a game that it started: where the hero went, and any clear.

use crate::files::write_atomically;
use crate::replay::Replay;
use crate::run::Setup;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

/// World coordinates, as the editor shows them.
pub type Place = [f32; 2];

/// Nearer points than this, in tiles, add nothing to a drawn path.
const FINEST_STEP: f32 = 0.15;

/// A trail keeps at most this many points, and drops its oldest lives to do so.
pub const MAX_TRAIL_POINTS: usize = 20_000;

/// The way that a hero went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// One unbroken line for each life.
    pub lives: Vec<Vec<Place>>,
    pub deaths: Vec<Place>,
}

impl Trail {
    pub fn pass(&mut self, place: Place) {
        let Some(life) = self.lives.last_mut() else {
            return self.lives.push(vec![place]);
        };
        let is_far = |[x, y]: &Place| (x - place[0]).hypot(y - place[1]) >= FINEST_STEP;
        if life.last().is_none_or(is_far) {
            life.push(place);
            self.trim();
        }
    }

    pub fn die(&mut self, place: Place) {
        self.pass(place);
        self.deaths.push(place);
        self.lift();
    }

    /// Ends the line, so that a jump to another place is not drawn.
    pub fn lift(&mut self) {
        if self.lives.last().is_some_and(|life| !life.is_empty()) {
            self.lives.push(Vec::new());
        }
    }

    /// Where the hero was last seen.
    pub fn end(&self) -> Option<Place> {
        self.lives
            .iter()
            .rev()
            .find_map(|life| life.last().copied())
    }

    fn trim(&mut self) {
        while self.lives.iter().map(Vec::len).sum::<usize>() > MAX_TRAIL_POINTS {
            match &mut self.lives[..] {
                [only] => drop(only.drain(..MAX_TRAIL_POINTS / 2)),
                _ => drop(self.lives.remove(0)),
            }
        }
    }
}

/// The file that `keepsake --report` keeps up to date while the window is open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playtest {
    /// Of all runs of the level that the game was started on.
    pub trail: Trail,
    /// The latest run that cleared that level from its start, with nothing tuned meanwhile.
    pub clear: Option<Replay>,
}

/// A playtest's run begins at the beginning, and only a purchase takes it off the base loadout. So
/// the seed takes over the job of giving each retry other obstacles.
pub fn from_the_beginning(mut setup: Setup) -> Setup {
    setup.loadout.re = Default::default();
    let earlier_runs = std::mem::take(&mut setup.loadout.turtle.earlier_runs);
    setup.seed = setup.seed.plus(earlier_runs);
    setup
}

/// Writes a [`Playtest`] on a thread of its own, so that a slow disk stalls no frame. Dropping it
/// waits for the last one.
pub struct Reporter {
    writer: Option<(Sender<Playtest>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Reporter {
    pub fn new(file: PathBuf) -> Self {
        let ((sender, playtests), (failed, failures)) = (channel::<Playtest>(), channel());
        let thread = std::thread::spawn(move || {
            let mut failed = Some(failed);
            while let Ok(oldest) = playtests.recv() {
                let newest = playtests.try_iter().last().unwrap_or(oldest);
                let json = serde_json::to_vec(&newest).map_err(io::Error::from);
                if let Err(error) = json.and_then(|json| write_atomically(&file, &json))
                    && let Some(failed) = failed.take()
                {
                    _ = failed.send(format!("{} cannot be written: {error}", file.display()));
                }
            }
        });
        Self {
            writer: Some((sender, thread)),
            failures,
        }
    }

    pub fn write(&self, playtest: &Playtest) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(playtest.clone());
        }
    }

    /// Only the first failure is told.
    pub fn take_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_death_ends_a_line_and_standing_still_adds_nothing() {
        let mut trail = Trail::default();
        for x in [0.0, 0.01, 0.02, 1.0] {
            trail.pass([x, 0.0]);
        }
        trail.die([2.0, 0.0]);
        assert_eq!(trail.end(), Some([2.0, 0.0]));
        trail.pass([0.0, 0.0]);
        let first = vec![[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]];
        assert_eq!(trail.lives, [first, vec![[0.0, 0.0]]]);
        assert_eq!(trail.deaths, [[2.0, 0.0]]);
    }

    #[test]
    fn the_latest_report_is_on_disk_once_the_reporter_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("report.json");
        let (reporter, mut playtest) = (Reporter::new(file.clone()), Playtest::default());
        for x in 0..50 {
            playtest.trail.die([x as f32, 0.0]);
            reporter.write(&playtest);
        }
        drop(reporter);
        let written: Playtest = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
        assert_eq!(written, playtest);
    }

    #[test]
    fn a_retry_of_an_endless_level_has_the_base_loadout_and_another_seed() {
        let mut retry = Setup::default();
        retry.loadout.turtle.earlier_runs = 2;
        let retry = from_the_beginning(retry);
        assert_eq!(retry.loadout, Setup::default().loadout);
        assert_ne!(retry.seed, Setup::default().seed);
    }

    #[test]
    fn a_long_trail_forgets_its_beginning() {
        let mut trail = Trail::default();
        (0..MAX_TRAIL_POINTS + 1).for_each(|x| trail.pass([x as f32, 0.0]));
        assert!(trail.lives[0].len() <= MAX_TRAIL_POINTS);
        assert_eq!(trail.end(), Some([MAX_TRAIL_POINTS as f32, 0.0]));
    }
}
