//! Finding out whether a best replay still plays, after its level or the game has changed.

use crate::app::App;
use crate::app::menus::toast::Tone;
use crate::sim::{Level, Rehearsal};
use fyrox::core::log::Log;
use rules::input::Input;
use rules::replay::{Bests, Library, Replay, Ruling};
use rules::run::{Aid, RunResult, Setup};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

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

#[derive(Default)]
pub struct Referee {
    cases: VecDeque<Case>,
    /// Each is played only once in a sitting.
    upheld: Vec<Bests>,
}

impl Referee {
    /// As a player's run begins and ends: looks at the bests that it competes with.
    pub fn review(&mut self, library: &Library, level: &Level, setup: &Setup) {
        for contest in (Aid::ALL.into_iter()).filter_map(|aid| level.contest(setup, aid)) {
            let Ok(best) = Replay::read(&library.best_file(contest)) else {
                continue;
            };
            let bests = library.bests(contest, level.edition(setup.seed));
            if self.upheld.contains(&bests) {
                Log::verify(bests.settle(Ruling::StillPlays));
            } else if bests.in_doubt().is_some() && self.cases.iter().all(|it| it.bests != bests) {
                self.cases.push_back(Case {
                    bests,
                    title: level.card.title.clone(),
                    claim: best.result,
                    inputs: Vec::from_iter(best.inputs.inputs()).into_iter(),
                    run: Rehearsal::start(level, best.setup).ok(),
                });
            }
        }
    }
}

impl App<'_, '_, '_> {
    pub fn follow_referee(&mut self) {
        let referee = &mut self.services.referee;
        let ruling = referee.cases.front_mut().and_then(Case::play_on);
        let Some((ruling, case)) = ruling.and_then(|it| Some((it, referee.cases.pop_front()?)))
        else {
            return;
        };
        let Case { bests, title, .. } = case;
        match (bests.settle(ruling), ruling) {
            (Err(error), _) => self.warn(format!("The best replay was not looked after. {error}.")),
            (Ok(()), Ruling::StillPlays) => referee.upheld.push(bests),
            (Ok(()), Ruling::Outdated) => {
                let text = format!(
                    "{title} has changed. Your old best is kept under Replays, and you can set a new one."
                );
                self.services.toast.push(Tone::Aside, text);
            }
        }
        Log::info(format!("Best of {title}: {ruling:?}"));
        self.services.replay_list = None;
    }
}
