use super::attempts::Attempts;
use super::gauge::Gauge;
use super::impossible::Reason;
use super::powers::Powers;
use crate::bot::Patience;
use crate::content::Content;
use crate::explore::Controls;
use crate::headless::Headless;
use fyrox::scene::graph::Graph;
use rules::loadout::Loadout;
use rules::proof::{ClearCheck, Progress};
use sim::problem::FileProblem;
use std::path::Path;
use std::time::Duration;

/// A level that the bot clears on none of this many seeds is not one to rely on.
const SEEDS: u64 = 10;

/// How a mode's clear check differs from the usual one.
pub trait Provable: Sync {
    fn gauge(&self) -> Gauge {
        Gauge::USUAL
    }

    /// What the search that needs no model presses, or `None` if it is of no use here. It is never
    /// used in a mode that is endless or played one move at a time.
    fn controls(&self) -> Option<Controls> {
        Some(Controls::USUAL)
    }

    /// The quick first try for a clear, for as long as [`Attempts::goes_on`]. It takes turns with
    /// the search, until it returns with time left.
    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        attempts.let_bot_play(SEEDS)
    }

    /// Whether a level is impossible without a goal, such as `data/prefabs/MODE/goal.rgs`.
    fn needs_goal(&self) -> bool {
        false
    }

    /// Why no inputs at all can clear a level that has just started. In any doubt, there is no reason.
    /// Scripts that do not say what they do are allowed for afterwards.
    fn obstacle(
        &self,
        _graph: &Graph,
        _powers: &Powers,
        _patience: &mut Patience,
    ) -> Option<Reason> {
        None
    }

    /// The parts of a stored proof's loadout that give no advantage, and so are played with.
    fn fair_loadout(&self, _stored: &Loadout) -> Loadout {
        Loadout::default()
    }

    /// The whole check of a scene whose ground is [`Piece`](crate::palette::Ground::Piece). It may be
    /// half built.
    fn check_piece(
        &self,
        _headless: &mut Headless,
        file: &Path,
        _content: Content,
        _limit: Duration,
        _progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        Err(FileProblem::new(
            file,
            "its mode has no clear check for pieces",
        ))
    }
}

pub(crate) struct Usual;

impl Provable for Usual {}
