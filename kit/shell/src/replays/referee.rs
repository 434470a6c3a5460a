//! Finding out whether a best replay still plays, after its level or the game has changed.

use crate::request::Request;
use fyrox::core::log::Log;
use rules::clock::Instant;
use rules::files::is_file;
use rules::input::Input;
use rules::replay::{Bests, Library, Replay, Ruling};
use rules::run::{Aid, RunResult, Setup};
use sim::{Level, Rehearsal};
use std::collections::VecDeque;
use std::time::Duration;

/// Of each frame. A minute's run then takes a few seconds.
const TIME_SLICE: Duration = Duration::from_millis(2);

/// A best of an earlier edition, being played in the present one.
struct Case {
    bests: Bests,
    title: String,
    claim: RunResult,
    inputs: std::vec::IntoIter<Input>,
    /// `None` once it has broken down.
    run: Option<Rehearsal>,
}

impl Case {
    fn play_on(&mut self) -> Option<Ruling> {
        let began = Instant::now();
        while began.elapsed() < TIME_SLICE {
            let Some((run, input)) = self.run.as_mut().zip(self.inputs.next()) else {
                let result = self.run.as_ref().and_then(Rehearsal::result);
                return Some(match result == Some(self.claim) {
                    true => Ruling::StillPlays,
                    false => Ruling::Outdated,
                });
            };
            if run.tick(input).is_err() {
                self.run = None;
            }
        }
        None
    }
}

pub struct Referee {
    library: Library,
    cases: VecDeque<Case>,
    /// Each is played only once in a sitting.
    upheld: Vec<Bests>,
}

impl Referee {
    pub fn new(library: Library) -> Self {
        Self {
            library,
            cases: VecDeque::new(),
            upheld: Vec::new(),
        }
    }

    /// As a player's run begins and ends: looks at the bests that it competes with.
    pub fn review(&mut self, level: &Level, setup: &Setup) {
        for contest in (Aid::ALL.into_iter()).filter_map(|aid| level.contest(setup, aid)) {
            let file = self.library.best_file(contest);
            if !is_file(&file) {
                continue;
            }
            let edition = level.edition(setup.seed);
            let bests = self.library.bests(contest, edition);
            if self.upheld.contains(&bests) {
                Log::verify(bests.settle(Ruling::StillPlays));
            } else if self.cases.iter().all(|it| it.bests != bests)
                && let Ok(best) = Replay::read(&file)
                && (best.record.as_ref()).is_some_and(|it| !it.edition.is_like(edition))
            {
                self.cases.push_back(Case {
                    bests,
                    title: level.card.title.clone(),
                    claim: best.result,
                    inputs: Vec::from_iter(best.inputs.inputs()).into_iter(),
                    run: (level.start_like(&best, best.setup.clone()))
                        .and_then(|scene| Rehearsal::of(scene, level.mode, &level.file))
                        .ok(),
                });
            }
        }
    }

    /// Once in each frame. `Some` if it has come to a ruling, and so may have moved replays.
    pub fn play_on(&mut self) -> Option<Vec<Request>> {
        let ruling = self.cases.front_mut()?.play_on()?;
        let Case { bests, title, .. } = self.cases.pop_front()?;
        let mut requests = Vec::new();
        match (bests.settle(ruling), ruling) {
            (Err(error), _) => {
                requests.push(Request::Warn(format!("The best replay was not looked after. {error}.")));
            }
            (Ok(()), Ruling::StillPlays) => self.upheld.push(bests),
            (Ok(()), Ruling::Outdated) => requests.push(Request::Aside(format!(
                "{title} has changed. Your old best is kept under Replays, and you can set a new one."
            ))),
        }
        requests.push(Request::Log(format!("Best of {title}: {ruling:?}")));
        Some(requests)
    }
}
