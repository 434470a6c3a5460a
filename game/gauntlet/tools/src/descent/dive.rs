//! A run of the real scene in which the bot must not be hit.

use super::bot::{Diver, Habits, Plans};
use check::headless::Headless;
use fyrox::plugin::error::GameError;
use fyrox::scene::graph::Graph;
use gauntlet::descent::{Deck, DescentLevel};
use rules::replay::{Author, Replay};
use rules::run::Setup;
use rules::seed::Seed;
use sim::problem::FileProblem;
use sim::space::{Vec2, place_of};
use sim::{Level, Run};
use std::path::PathBuf;

pub struct Dive {
    pub replay: Replay,
    /// The files of the pieces that it has been in, each time that it was.
    pub met: Vec<PathBuf>,
    /// Why it has failed, as a clause.
    pub trouble: Option<String>,
    /// In the file of the piece that it ended in.
    pub stopped_at: Vec2,
}

impl Dive {
    /// It ends once `is_done`, which is also told the number of the hero's piece.
    pub fn play(
        headless: &mut Headless,
        level: &Level,
        (seed, plans): (Seed, &Plans),
        is_done: impl Fn(&DescentLevel, u32) -> bool,
    ) -> Result<Self, FileProblem> {
        let (assets, mut diver) = (
            headless.assets(),
            Diver::new(plans.clone(), Habits::default()),
        );
        let mut run = headless.start(level, Setup::of_seed(seed))?;
        let (mut met, mut latest, mut stopped_at) = (Vec::new(), None, Vec2::zeros());
        let inputs = run.steer(|graph: &Graph| {
            let (root, place) = (DescentLevel::of(graph).ok()?, Run::of(graph).ok()?.focus());
            let piece = root.corridor().piece_at(place)?;
            stopped_at = place - place_of(&graph[piece.node]);
            if latest.replace(piece.number) != Some(piece.number) {
                met.extend(
                    graph[piece.node]
                        .resource()
                        .and_then(|it| assets.file_of(&it)),
                );
            }
            (root.hits() == 0 && !is_done(root, piece.number)).then(|| diver.steer(graph))?
        })?;
        let root = DescentLevel::of(run.graph()).map_err(|it| run.blame(it))?;
        let hit = (root.hits() > 0).then(|| "the bot was hit".to_owned());
        let (floor, pace) = (root.floor(), root.pace_on(root.floor()).factor());
        let trouble = hit.or(diver.trouble);
        Ok(Self {
            trouble: trouble
                .map(|why| format!("on floor {floor}, at {pace:.1} times the speed, {why}")),
            replay: run.replay(level, inputs, Author::Bot)?,
            met,
            stopped_at,
        })
    }
}

/// How many paces a piece that has been loaded as a level can come at.
pub(super) fn paces_of(level: &Level) -> Result<u32, FileProblem> {
    let graph = &level.scene.graph;
    let blame = |error: GameError| FileProblem::new(&level.file, error.kind);
    let fastest = *DescentLevel::of(graph).map_err(blame)?.fastest_floor;
    let card = Deck::of(graph, Seed::default()).cards().pop();
    Ok(card.map_or(1, |it| {
        let last = it.last_floor.unwrap_or(fastest).min(fastest);
        last.saturating_sub(it.first_floor) + 1
    }))
}

/// Crosses a piece that has been loaded as a level, once at each of its paces.
pub fn try_out(headless: &mut Headless, level: &Level) -> Result<Dive, FileProblem> {
    let (paces, start) = (paces_of(level)?, (Seed::default(), &Plans::default()));
    Dive::play(headless, level, start, |_, number| number > paces)
}
