//! The steps of the clear check, in order.

use super::attempt::Attempt;
use super::attempts::Attempts;
use super::powers::Powers;
use super::provable::Provable;
use super::stored;
use crate::advice::Adviser;
use crate::bot::{BotMaker, Patience};
use crate::headless::Headless;
use rules::finding::Stopped;
use rules::input::Input;
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Progress, Prover};
use rules::replay::Replay;
use rules::run::Setup;
use sim::Level;
use sim::declared::{Role, with_role};
use sim::problem::FileProblem;
use sim::space::place_of;
use std::path::Path;
use std::time::Duration;

/// Whether there is a reason why no run can clear a level.
enum Finding {
    /// An [`Answer::Impossible`].
    Certain(Answer),
    /// There would be one, but for a script that may do anything. The sentence names it.
    InDoubt(String),
    Nothing,
}

/// The clear check of one mode.
#[derive(Clone, Copy)]
pub struct Examiner {
    pub rules: &'static dyn Provable,
    pub bot: Option<BotMaker>,
    pub adviser: Adviser,
}

impl Examiner {
    pub fn check(
        self,
        headless: &mut Headless,
        level: &Level,
        stored: Option<&Replay>,
        limit: Duration,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let patience = &mut Patience::reporting_to(progress);
        patience.report();
        let refusal = |answer: Answer, stale_proof| ClearCheck {
            stale_proof,
            ..ClearCheck::from(answer)
        };
        // Such a level does not start, so this comes first.
        if let Some(answer) = self.for_want_of_a_goal(level) {
            let stale_proof = stored.map(|_| "The stored proof has no goal to reach.".into());
            return Ok(refusal(answer, stale_proof));
        }
        let replayed =
            stored.map(|proof| stored::play(self.rules, headless, level, proof, patience));
        let stale_proof = match replayed.transpose()? {
            Some(Ok(attempt)) => return Ok(verdict(level, attempt, Prover::StoredProof, patience)),
            Some(Err(stale)) => Some(stale.to_string()),
            None => None,
        };
        patience.run_out_in(limit);
        let doubt = match self.find_obstacle(headless, level, patience)? {
            Finding::Certain(answer) => return Ok(refusal(answer, stale_proof)),
            Finding::InDoubt(doubt) => Some(doubt),
            Finding::Nothing => None,
        };
        let attempt = self.best_attempt(headless, level, patience)?;
        let mut check = verdict(level, attempt, Prover::Bot, patience);
        if let Answer::NotFound { unsure, .. } = &mut check.answer {
            let no_bot = || format!("There is no bot for {}.", level.mode.name());
            *unsure = doubt.or_else(|| self.bot.is_none().then(no_bot));
        }
        Ok(ClearCheck {
            stale_proof,
            ..check
        })
    }

    /// The first of `proofs` that still holds wins.
    pub fn check_with_any(
        self,
        headless: &mut Headless,
        level: &Level,
        proofs: &[Replay],
        limit: Duration,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let (last, earlier) = proofs.split_last().unzip();
        for proof in earlier.unwrap_or_default() {
            let check = self.check(headless, level, Some(proof), Duration::ZERO, progress)?;
            if matches!(
                check.answer,
                Answer::Cleared {
                    by: Prover::StoredProof,
                    ..
                }
            ) {
                return Ok(check);
            }
        }
        self.check(headless, level, last, limit, progress)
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
                Finding::Certain(answer) => Some(answer),
                Finding::InDoubt(_) | Finding::Nothing => None,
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
    ) -> Result<Finding, FileProblem> {
        let context = headless.engine.serialization_context.clone();
        let run = headless.start(level, Setup::default())?;
        let (graph, powers) = (run.graph(), Powers::read(run.graph()));
        let reason = self.rules.obstacle(graph, &powers, patience);
        Ok(match (reason, powers.doubt(&context.script_constructors)) {
            (None, _) => Finding::Nothing,
            (Some(_), Some(doubt)) => {
                Finding::InDoubt(format!("It looks impossible, but {doubt}."))
            }
            (Some(reason), None) => Finding::Certain(Answer::Impossible {
                reason: reason.0.into(),
                place: (with_role(graph, Role::Goal).next())
                    .map(|goal| place_of(&graph[goal]).into()),
                remedy: None,
            }),
        })
    }

    fn best_attempt(
        self,
        headless: &mut Headless,
        level: &Level,
        patience: &mut Patience,
    ) -> Result<Attempt, FileProblem> {
        let (gauge, bot) = (self.rules.gauge(), self.bot);
        let mut attempts = Attempts {
            headless,
            level,
            patience,
            gauge,
            bot,
            best: None,
        };
        self.rules.attempt(&mut attempts)?;
        match attempts.best {
            Some(attempt) => Ok(attempt),
            None => Attempt::play(
                headless,
                level,
                gauge,
                Setup::default(),
                patience,
                |_, _| None,
            ),
        }
    }
}

/// The level, if it gets through its first tick, or else the check that says why it does not.
pub fn started(headless: &mut Headless, file: &Path) -> Result<Level, Box<ClearCheck>> {
    let level = headless.load(file).and_then(|level| {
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
