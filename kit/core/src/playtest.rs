//! What the editor learns from a game that it started: where the hero went, and any clear.

use crate::files::write_atomically;
use crate::replay::Replay;
use crate::worker::Worker;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::PathBuf;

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

/// Writes a [`Playtest`] in the background, so that a slow disk stalls no frame. Dropping it waits
/// for the last one.
pub struct Reporter {
    writer: Worker<Playtest, String>,
}

impl Reporter {
    pub fn new(file: PathBuf) -> Self {
        let mut has_failed = false;
        let writer = Worker::start(move |playtests: Vec<Playtest>| {
            let json = serde_json::to_vec(playtests.last()?).map_err(io::Error::from);
            let error = json.and_then(|json| write_atomically(&file, &json)).err()?;
            (!std::mem::replace(&mut has_failed, true))
                .then(|| format!("{} cannot be written: {error}", file.display()))
        });
        Self { writer }
    }

    pub fn write(&self, playtest: &Playtest) {
        self.writer.give(playtest.clone());
    }

    /// Only the first failure is told.
    pub fn take_failure(&self) -> Option<String> {
        self.writer.take_answer()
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
    fn a_long_trail_forgets_its_beginning() {
        let mut trail = Trail::default();
        (0..MAX_TRAIL_POINTS + 1).for_each(|x| trail.pass([x as f32, 0.0]));
        assert!(trail.lives[0].len() <= MAX_TRAIL_POINTS);
        assert_eq!(trail.end(), Some([MAX_TRAIL_POINTS as f32, 0.0]));
    }
}
