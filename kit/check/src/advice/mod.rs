//! What is wrong with a level, in a designer's words: respawns that give no chance, what blocks the
//! way to the goal, and the smallest edit that opens it.

mod blocker;
mod chart;
mod death_loop;
mod edit;
mod lives;
mod moves;
mod proposals;
mod remedy;
mod survey;
mod things;
mod way;
mod words;

pub use chart::spots_of;
pub use edit::{edited, thing_at};
pub use remedy::Verdict;
pub use survey::Survey;

use crate::bot::{JumpMeter, Patience};
use crate::content::Content;
use crate::headless::Headless;
use crate::palette::{Ground, Palette};
use death_loop::Hunt;
use fyrox::core::pool::Handle;
use fyrox::scene::{graph::Graph, node::Node};
use lives::Rules;
use moves::{Jump, View};
use rules::finding::{Finding, Spot};
use rules::replay::Tape;
use sim::Level;
use sim::problem::FileProblem;

/// Gives inputs that light a checkpoint, from the level's start with the default setup. They may go
/// on past it.
pub type WayTo<'a> = dyn FnMut(Handle<Node>) -> Option<Tape> + 'a;

/// The advice for one mode. It has none for a level that is not drawn on tiles.
#[derive(Clone, Copy)]
pub struct Adviser {
    palettes: &'static [Palette],
    jump_meter: Option<JumpMeter>,
    is_doomed: fn(&Graph) -> bool,
}

impl Adviser {
    pub fn new(
        palettes: &'static [Palette],
        jump_meter: Option<JumpMeter>,
        is_doomed: fn(&Graph) -> bool,
    ) -> Self {
        Self {
            palettes,
            jump_meter,
            is_doomed,
        }
    }

    fn rules(self, level: &Level) -> Option<Rules> {
        let content = Content::of(&level.scene.graph);
        let ground = self.palettes.iter().find(|it| it.fits(content))?.ground;
        matches!(ground, Ground::Floor | Ground::Platforms).then_some(Rules {
            has_gravity: ground == Ground::Platforms,
            is_doomed: self.is_doomed,
        })
    }

    /// The start and the checkpoints at which the hero dies before a player can act.
    pub fn death_loops(
        self,
        headless: &mut Headless,
        level: &Level,
        patience: &mut Patience,
        way_to: &mut WayTo,
    ) -> Result<Vec<Finding>, FileProblem> {
        let Some(rules) = self.rules(level) else {
            return Ok(Vec::new());
        };
        let mut findings = Hunt::new(headless, level, rules, patience).all()?;
        for finding in &mut findings {
            self.show_loop(headless, level, finding, patience, way_to)?;
        }
        Ok(findings)
    }

    /// Gives a death loop its replay, if it has none and there is a way to its checkpoint.
    pub fn show_loop(
        self,
        headless: &mut Headless,
        level: &Level,
        finding: &mut Finding,
        patience: &mut Patience,
        way_to: &mut WayTo,
    ) -> Result<(), FileProblem> {
        match self.rules(level) {
            Some(rules) => Hunt::new(headless, level, rules, patience).show(finding, way_to),
            None => Ok(()),
        }
    }

    /// Looks at a level that has not been cleared. `reached` is empty if it has not been played.
    pub fn survey(
        self,
        headless: &mut Headless,
        level: &Level,
        reached: &[Spot],
        patience: &mut Patience,
    ) -> Result<Option<Survey>, FileProblem> {
        let Some(rules) = self.rules(level).filter(|_| patience.lasts()) else {
            return Ok(None);
        };
        let view = match (rules.has_gravity, self.jump_meter) {
            (false, _) => Some(View::Above),
            // A hero that cannot make the measured jump gets no advice, which is no fault of the level.
            (true, Some(measure)) => (measure(headless, level).ok().flatten())
                .and_then(|arc| Jump::of(&arc))
                .map(View::Side),
            (true, None) => None,
        };
        match view {
            Some(view) => Survey::make(headless, level, view, reached, patience),
            None => Ok(None),
        }
    }
}
