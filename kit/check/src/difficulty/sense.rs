//! What the modelled player sees of a run.

use crate::explore::Stick;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use rules::event::GameEvent;
use rules::run::Outcome;
use sim::mode::Mode;
use sim::space::Vec2;
use sim::{Leap, Run};

/// All that the modelled player needs to know of a mode's hero.
#[derive(Clone, Copy)]
pub struct Build {
    pub stick: Stick,
    /// Whether it could stop where it is.
    pub has_footing: fn(&Graph) -> bool,
    /// How many hits it would take to kill it.
    pub hearts: fn(&Graph) -> u32,
}

/// What a tick has led to.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// If the hero has died, that is where.
    pub place: Vec2,
    pub has_footing: bool,
    pub hearts: u32,
    pub has_died: bool,
    pub has_restarted: bool,
    pub is_at_checkpoint: bool,
    pub has_cleared: bool,
}

impl Build {
    /// The part of a way that the stick can make.
    pub(super) fn steered(self, way: Vec2) -> Vec2 {
        match self.stick {
            Stick::Sideways => Vec2::new(way.x, 0.0),
            Stick::AllWays => way,
        }
    }

    pub(super) fn look(self, graph: &Graph, mode: &dyn Mode) -> Result<Sight, GameError> {
        let (run, outcome) = (Run::of(graph)?, mode.standing(graph)?.outcome);
        let death = match run.leap() {
            Some(Leap::Death(place)) => Some(place),
            Some(Leap::Restart) | None => None,
        };
        let is_checkpoint = |event| matches!(event, &GameEvent::CheckpointReached { .. });
        Ok(Sight {
            place: death.unwrap_or(run.focus()),
            has_footing: (self.has_footing)(graph),
            hearts: (self.hearts)(graph),
            has_died: death.is_some() || outcome == Some(Outcome::Died),
            has_restarted: run.leap() == Some(Leap::Restart),
            is_at_checkpoint: run.events().iter().any(is_checkpoint),
            has_cleared: outcome == Some(Outcome::Cleared),
        })
    }
}
