//! The steps of a measurement, in order.

use super::errors::{Errors, Limits};
use super::games::{self, Crowd};
use super::practice;
use super::report::Difficulty;
use super::route::Route;
use super::trial::{Player, Try};
use crate::command::with_progress;
use crate::headless::{Headless, on_every_core};
use crate::toolbox::Toolbox;
use anyhow::{Context, bail};
use rules::proof::{self, Answer, DEFAULT_SECONDS, Progress};
use rules::replay::Replay;
use sim::Level;
use std::fmt;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// The stretches are dealt into this many shares, each with a run of its own, so that the figures do
/// not depend on the number of cores.
const SHARES: u32 = 4;
/// Each stretch is tried once for each player, within these limits.
const TRIES: (u32, u32) = (20, 200);

/// The level has no clear for the player to learn from.
#[derive(Debug)]
pub struct NoRoute(String);

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The modelled player needs a clear to follow. {}", self.0)
    }
}

impl std::error::Error for NoRoute {}

impl Toolbox {
    /// The player follows the first of `proofs` that still holds, or else the clear check's route.
    /// With neither, the error is a [`NoRoute`]. Each core loads the level's file again.
    pub fn difficulty(
        self,
        headless: &mut Headless,
        level: &Level,
        proofs: &[Replay],
        crowd: Crowd,
        progress: &mut dyn FnMut(Progress),
    ) -> anyhow::Result<Difficulty> {
        let (started, mode) = (Instant::now(), level.mode.name());
        let build = (self.named(mode).and_then(|it| it.modelled_player()))
            .with_context(|| format!("There is no modelled player for {mode}."))?;
        let limits = Limits::read(&headless.assets())?;
        let mut report = |share| {
            progress(Progress {
                share,
                seconds: started.elapsed().as_secs_f32(),
                verdict: None,
            });
        };
        let limit = Duration::from_secs(DEFAULT_SECONDS.into());
        let check = self.prove(headless, &level.file, proofs, limit, &mut |_| report(0.0))?;
        let clear = match check.answer {
            Answer::Cleared { replay, .. } => replay,
            Answer::Impossible { reason, .. } => bail!(NoRoute(reason)),
            Answer::NotFound { .. } => bail!(NoRoute(
                "The check found none; clear the level yourself with Play.".into()
            )),
        };
        let route = Route::of(headless, level, &clear, build)?;

        let (done, news) = mpsc::channel();
        let shares = std::thread::scope(|scope| {
            let (route, file) = (&route, &level.file);
            let work = scope.spawn(move || {
                on_every_core(self, file, SHARES, |headless, level, share| {
                    let player = Player::new(headless, level, route, build, limits)?;
                    try_share(player, route, share, crowd, || _ = done.send(()))
                })
            });
            for (count, ()) in (1u32..).zip(news) {
                report(count as f32 / route.stretches.len() as f32);
            }
            (work.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        let mut tries: Vec<_> = shares.into_iter().flatten().collect();
        tries.sort_by_key(|(stretch, _)| *stretch);
        let tries: Vec<_> = tries.into_iter().map(|(_, tries)| tries).collect();
        Ok(games::sum_up(&route, &tries, limits, crowd, check.trail))
    }

    /// The same for the command line, with the level's stored proof and a progress bar.
    pub fn difficulty_as_stored(
        self,
        headless: &mut Headless,
        level: &Level,
        crowd: Crowd,
    ) -> anyhow::Result<Difficulty> {
        const STEPS: f32 = 100.0;
        // One that cannot be read is for `check` to report, and the bots can do without it.
        let proofs = Vec::from_iter(Replay::read(&proof::file_for(&level.file)).ok());
        with_progress(STEPS as u64, |bar| {
            let show = &mut |it: Progress| bar.set_position((it.share * STEPS) as u64);
            self.difficulty(headless, level, &proofs, crowd, show)
        })
    }
}

/// The tries at each of a share's stretches, with that stretch's number.
fn try_share(
    mut player: Player,
    route: &Route,
    share: u32,
    crowd: Crowd,
    tell_done: impl Fn(),
) -> anyhow::Result<Vec<(usize, Vec<Try>)>> {
    let numbers = (share as usize..route.stretches.len()).step_by(SHARES as usize);
    let moments = player.moments(numbers.clone())?;
    let mut all = Vec::new();
    for (number, moment) in numbers.zip(&moments) {
        let (stretch, seed) = (&route.stretches[number], crowd.first_seed);
        let mut chance = seed.stream(&format!("stretch {number}"));
        let way = practice::learn(&mut player, moment, stretch, &mut chance)?;
        let tries = (0..crowd.players.clamp(TRIES.0, TRIES.1)).map(|_| {
            let errors = Errors::draw(player.limits, &mut chance);
            player.play(moment, stretch, &way, &errors)
        });
        all.push((number, tries.collect::<Result<_, _>>()?));
        tell_done();
    }
    Ok(all)
}
