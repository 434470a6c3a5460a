//! The clear check. Its limits are far longer than it needs, so that no test depends on speed.

use crate::playground::Playground;
use check::prove::{Hints, Inquiry, Scope};
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Prover};
use rules::replay::Replay;
use sim::space::{Vec2, mirror};
use std::time::Duration;

pub const AMPLE: Duration = Duration::from_secs(120);

/// In the drawing's columns and rows, from its lower left tile.
pub fn tile(place: Place) -> Vec2 {
    mirror(place.into())
}

impl Playground {
    pub fn check_with(&mut self, stored: Option<&Replay>, limit: Duration) -> ClearCheck {
        game::TOOLBOX
            .clear_check(&mut self.engine, &self.level, stored, limit, &mut |_| {})
            .unwrap()
    }

    /// With no hints, and with the findings.
    pub fn examine(&mut self) -> ClearCheck {
        let inquiry = Inquiry {
            limit: AMPLE * 10,
            hints: Hints::Ignored,
            scope: Scope::Findings,
        };
        game::TOOLBOX
            .clear_check(&mut self.engine, &self.level, None, inquiry, &mut |_| {})
            .unwrap()
    }

    pub fn check(&mut self) -> ClearCheck {
        self.check_with(None, AMPLE)
    }

    /// The bot's clear, which must play again just as it claims.
    #[track_caller]
    pub fn cleared(&mut self) -> Replay {
        let check = self.check();
        let Answer::Cleared {
            by: Prover::Bot,
            replay,
        } = check.answer
        else {
            panic!("{:?}", check.answer);
        };
        assert!(check.trail.end().is_some());
        self.verify(&replay);
        *replay
    }

    #[track_caller]
    pub fn verify(&mut self, replay: &Replay) {
        assert_eq!(replay.level, self.level.for_replay());
        let mut run = self.begin(replay.setup.clone());
        run.play(replay.inputs.inputs()).unwrap();
        assert_eq!(run.result().unwrap(), replay.result);
    }

    #[track_caller]
    pub fn impossible(&mut self, because: &str) -> Option<Vec2> {
        match self.check().answer {
            Answer::Impossible { reason, place, .. } if reason.contains(because) => place.map(tile),
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    pub fn stuck_at(&mut self) -> Vec2 {
        let check = self.check();
        let Answer::NotFound { stuck_at, .. } = check.answer else {
            panic!("it was not stuck: {:.400}", format!("{:?}", check.answer));
        };
        assert_eq!(check.trail.end(), Some(stuck_at));
        tile(stuck_at)
    }

    pub fn might_be_cleared(&mut self) -> bool {
        game::TOOLBOX
            .impossibility(&mut self.engine, &self.level)
            .unwrap()
            .is_none()
    }
}
