//! What a mode says about its runs, for their replays and ghosts.

use crate::Run;
use crate::space::{TILE_PIXELS, Vec2};
use fyrox::scene::graph::Graph;
use rules::leaderboard::Ranked;
use rules::replay::{Merit, Pose, Split, Spot};
use rules::run::{RunResult, Setup};

/// What replays need from a mode.
pub trait Recorded {
    /// What two runs of one level must share to compete for one best. `None` for a run that does
    /// not begin at the beginning.
    fn terms(&self, _setup: &Setup) -> Option<String> {
        Some(String::new())
    }

    fn merit(&self, _graph: &Graph, result: RunResult) -> Merit {
        Merit::by_score(result)
    }

    /// The parts done so far, in a mode that does not mark them with checkpoints.
    fn splits(&self, _graph: &Graph) -> Vec<Split> {
        Vec::new()
    }

    /// `None` in a mode that has no ghosts.
    fn pose(&self, _graph: &Graph, _run: &Run) -> Option<Pose> {
        None
    }

    /// What a player who would have started with `own` races a ghost with.
    fn race_setup(&self, own: Setup, ghost: &Setup) -> Setup {
        Setup {
            seed: ghost.seed,
            ..own
        }
    }

    /// How many releases have made its own code play the same inputs differently.
    fn revisions(&self) -> u32 {
        0
    }

    /// `Some` if its runs go on the leaderboard.
    fn ranked(&self) -> Option<&'static dyn Ranked> {
        None
    }

    /// The folders whose files affect play, apart from levels, prefabs and perks.
    fn data_folders(&self) -> &'static [&'static str] {
        &[]
    }

    /// The name of the mode whose perks it offers, if any of them can affect any run.
    fn offers_perks_of(&self) -> Option<&'static str> {
        None
    }
}

pub fn spot_of(place: Vec2) -> Spot {
    (place * TILE_PIXELS).map(|it| it.round() as i32).into()
}

pub fn place_of_spot(spot: Spot) -> Vec2 {
    Vec2::from(spot.map(|pixels| pixels as f32)) / TILE_PIXELS
}

/// For a mode whose camera follows its one hero.
pub fn pose_at_focus(run: &Run) -> Pose {
    Pose {
        stage: 0,
        heroes: [Some(spot_of(run.focus())), None, None, None],
    }
}
