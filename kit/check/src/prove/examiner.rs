//! The steps of the clear check, in order.

use super::attempt::Attempt;
use super::attempts::{Attempts, Log};
use super::findings;
use super::inquiry::{Hints, Inquiry, Scope};
use super::powers::Powers;
use super::provable::Provable;
use super::pursuit::pursue;
use super::stored;
use crate::advice::{Adviser, spots_of};
use crate::bot::{BotMaker, Patience};
use crate::explore::Controls;
use crate::headless::Headless;
use fyrox::fxhash::FxHashSet;
use rules::finding::{Spot, Stopped};
use rules::input::Input;
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use rules::run::Setup;
use sim::Level;
use sim::declared::{Role, with_role};
use sim::mode::Mode;
use sim::problem::FileProblem;
use sim::space::{place_of, tile_at};
use std::path::Path;
use std::time::Duration;

/// The look for death loops gets at most this share of the time.
const LOOPS_SHARE: f32 = 0.3;
/// This share of the time is kept for advice on a level that is not cleared, but no more than so much.
const ADVICE: (f32, Duration) = (0.2, Duration::from_secs(10));
/// The look for an edit gets this share of what is left by then.
const REMEDY_SHARE: f32 = 0.85;

/// Whether there is a reason why no run can clear a level.
enum Obstacle {
    /// An [`Answer::Impossible`].
    Certain(Answer),
    /// There would be one, but for a script that may do anything. The sentence names it.
    InDoubt(String),
    None,
}

/// The clear check of one mode.
#[derive(Clone, Copy)]
pub struct Examiner {
    pub rules: &'static dyn Provable,
    pub bot: Option<BotMaker>,
    pub adviser: Adviser,
}

impl Examiner {
    /// The first of `proofs` that still holds wins.
    pub fn check(
        self,
        headless: &mut Headless,
        level: &Level,
        proofs: &[&Replay],
        inquiry: Inquiry,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let patience = &mut Patience::reporting_to(progress);
        patience.report();
        let proofs = if inquiry.hints == Hints::Followed {
            proofs
        } else {
            &[]
        };
        // Such a level does not start, so this comes first.
        if let Some(answer) = self.for_want_of_a_goal(level) {
            let stale_proof =
                (proofs.first()).map(|_| "The stored proof has no goal to reach.".into());
            return Ok(ClearCheck {
                stale_proof,
                ..answer.into()
            });
        }
        let (mut proven, mut stale_proof) = (None, None);
        for proof in proofs {
            match stored::play(self.rules, headless, level, proof, patience)? {
                Ok(attempt) => {
                    proven = Some(verdict(level, attempt, Prover::StoredProof, patience))
                }
                Err(stale) => stale_proof = Some(stale.to_string()),
            }
            if proven.is_some() {
                stale_proof = None;
                break;
            }
        }
        patience.run_out_in(inquiry.limit);
        let (adviser, wants_findings) = (self.adviser, inquiry.scope == Scope::Findings);
        let loops = match wants_findings {
            true => patience.for_share(LOOPS_SHARE, |patience| {
                adviser.death_loops(headless, level, patience, &mut |_| None)
            })?,
            false => Vec::new(),
        };
        let mut check = match proven {
            Some(check) => check,
            None => self.seek_verdict(headless, level, inquiry, patience)?,
        };
        (check.stale_proof, check.findings) = (stale_proof, loops);
        if wants_findings {
            patience.announce(&check);
            if !matches!(check.answer, Answer::Cleared { .. }) {
                self.advise(headless, level, (proofs, inquiry), &mut check, patience)?;
            }
            if let Some(controls) = self.controls(level.mode) {
                findings::add_to(&mut check, headless, level, (controls, adviser), patience)?;
            }
        }
        Ok(check)
    }

    pub fn controls(self, mode: &dyn Mode) -> Option<Controls> {
        let manner = mode.manner();
        (self.rules.controls()).filter(|_| !manner.is_endless && !manner.is_turn_based)
    }

    fn seek_verdict(
        self,
        headless: &mut Headless,
        level: &Level,
        inquiry: Inquiry,
        patience: &mut Patience,
    ) -> Result<ClearCheck, FileProblem> {
        let doubt = match self.find_obstacle(headless, level, patience)? {
            Obstacle::Certain(answer) => return Ok(answer.into()),
            Obstacle::InDoubt(doubt) => Some(doubt),
            Obstacle::None => None,
        };
        let controls = self.controls(level.mode);
        let spared = match controls.is_some() && inquiry.scope == Scope::Findings {
            true => inquiry.limit.mul_f32(ADVICE.0).min(ADVICE.1),
            false => Duration::ZERO,
        };
        let limit = patience
            .time_left()
            .unwrap_or(Duration::MAX)
            .saturating_sub(spared);
        let mut log = Log::new(self.rules.gauge(), self.bot, inquiry.hints);
        let shortfall = patience.for_at_most(limit, |patience| {
            let attempts = Attempts::new(headless, level, patience, &mut log);
            pursue(attempts, self.rules, controls, inquiry.scope)
        })?;
        let attempt = match log.best {
            Some(attempt) => attempt,
            None => Attempt::play(
                headless,
                level,
                log.gauge,
                Setup::default(),
                patience,
                |_, _| None,
            )?,
        };
        let mut check = verdict(level, attempt, Prover::Bot, patience);
        if let Answer::NotFound {
            unsure, stopped, ..
        } = &mut check.answer
        {
            let no_bot = || format!("There is no bot for {}.", level.mode.name());
            *unsure = doubt.or_else(|| (self.bot.is_none() && controls.is_none()).then(no_bot));
            (*stopped, check.reached) = (shortfall.stopped, shortfall.reached);
            if controls.is_some() {
                check.reached = with_trail(check.reached, spots_of(&check.trail));
            }
        }
        Ok(check)
    }

    /// Says what blocks a level that has not been cleared, and how to open it.
    fn advise(
        self,
        headless: &mut Headless,
        level: &Level,
        (proofs, inquiry): (&[&Replay], Inquiry),
        check: &mut ClearCheck,
        patience: &mut Patience,
    ) -> Result<(), FileProblem> {
        let Some(survey) = (self.adviser).survey(headless, level, &check.reached, patience)? else {
            return Ok(());
        };
        let verdict = &mut |headless: &mut Headless,
                            edited: &Level,
                            limit,
                            progress: &mut dyn FnMut(Progress)| {
            let inquiry = Inquiry {
                limit,
                scope: Scope::Verdict,
                ..inquiry
            };
            self.check(headless, edited, proofs, inquiry, progress)
        };
        let found = patience.for_share(REMEDY_SHARE, |it| {
            survey.remedy(headless, level, it, verdict)
        });
        match &mut check.answer {
            Answer::Cleared { .. } => {}
            Answer::Impossible { reason, remedy, .. } => {
                reason.extend(survey.blocker().map(|it| format!(" {}", it.message)));
                *remedy = found;
            }
            Answer::NotFound {
                blocker, remedy, ..
            } => (*blocker, *remedy) = (survey.blocker(), found),
        }
        Ok(())
    }

    pub fn impossibility(
        self,
        headless: &mut Headless,
        level: &Level,
    ) -> Result<Option<Answer>, FileProblem> {
        if let Some(answer) = self.for_want_of_a_goal(level) {
            return Ok(Some(answer));
        }
        Ok(
            match self.find_obstacle(headless, level, &mut Patience::endless())? {
                Obstacle::Certain(answer) => Some(answer),
                Obstacle::InDoubt(_) | Obstacle::None => None,
            },
        )
    }

    fn for_want_of_a_goal(self, level: &Level) -> Option<Answer> {
        let has_goal = with_role(&level.scene.graph, Role::Goal).next().is_some();
        let mode = level.mode.name();
        (self.rules.needs_goal() && !has_goal).then(|| Answer::Impossible {
            reason: format!("The level has no goal; drag in data/prefabs/{mode}/goal.rgs."),
            place: None,
            remedy: None,
        })
    }

    fn find_obstacle(
        self,
        headless: &mut Headless,
        level: &Level,
        patience: &mut Patience,
    ) -> Result<Obstacle, FileProblem> {
        let context = headless.engine.serialization_context.clone();
        let run = headless.start(level, Setup::default())?;
        let (graph, powers) = (run.graph(), Powers::read(run.graph()));
        let reason = self.rules.obstacle(graph, &powers, patience);
        Ok(match (reason, powers.doubt(&context.script_constructors)) {
            (None, _) => Obstacle::None,
            (Some(_), Some(doubt)) => {
                Obstacle::InDoubt(format!("It looks impossible, but {doubt}."))
            }
            (Some(reason), None) => Obstacle::Certain(Answer::Impossible {
                reason: reason.0.into(),
                place: (with_role(graph, Role::Goal).next())
                    .map(|goal| place_of(&graph[goal]).into()),
                remedy: None,
            }),
        })
    }
}

/// Adds the tiles of `trail` that `reached` lacks.
fn with_trail(mut reached: Vec<Spot>, trail: Vec<Spot>) -> Vec<Spot> {
    let mut tiles = FxHashSet::default();
    reached.extend(trail);
    reached.retain(|spot| tiles.insert(tile_at(spot.place.into())));
    reached
}

/// The level, if it gets through its first tick, or else the check that says why it does not.
pub fn started(headless: &mut Headless, file: &Path) -> Result<Level, Box<ClearCheck>> {
    let loaded = headless.load(file);
    started_once_loaded(headless, file, loaded)
}

pub fn started_once_loaded(
    headless: &mut Headless,
    file: &Path,
    loaded: Result<Level, FileProblem>,
) -> Result<Level, Box<ClearCheck>> {
    let level = loaded.and_then(|level| {
        (headless.start(&level, Setup::default())?).step(Input::default())?;
        Ok(level)
    });
    level.map_err(|problem| {
        // A level that is assembled is also kept from starting by one of its pieces.
        let cause = match problem.file == file {
            true => problem.cause,
            false => problem.to_string(),
        };
        Box::new(impossible(format!("It cannot be played: {cause}."), None))
    })
}

pub fn impossible(reason: String, place: Option<Place>) -> ClearCheck {
    Answer::Impossible {
        reason,
        place,
        remedy: None,
    }
    .into()
}

pub fn verdict(level: &Level, attempt: Attempt, by: Prover, patience: &mut Patience) -> ClearCheck {
    let trail = attempt.trail();
    let answer = if attempt.is_clear {
        patience.reach(1.0);
        let replay = Box::new(Replay {
            level: level.for_replay(),
            setup: attempt.setup,
            result: attempt.result,
            inputs: attempt.inputs,
            record: attempt.record,
        });
        Answer::Cleared { by, replay }
    } else {
        Answer::NotFound {
            stuck_at: trail.end().unwrap_or_default(),
            unsure: None,
            stopped: match patience.lasts() {
                true => Stopped::Stuck,
                false => Stopped::Time,
            },
            blocker: None,
            remedy: None,
        }
    };
    patience.report();
    ClearCheck {
        trail,
        ..answer.into()
    }
}
