//! The editor's palette and warnings, and the bot that the clear check sends in.

use crate::penguin::{Penguin, cell_at, track};
use crate::{level::FloeLevel, mode::Floe};
use check::palette::{Ground, Palette, Part};
use check::prove::{Attempts, Provable};
use check::warnings::{Warning, WarningKind, Watchful};
use check::{bot::BotMaker, content::Content, toolbox::ModeTools};
use fyrox::scene::graph::Graph;
use rules::{grid::Cell, input::Input, run::Setup, sketch::Mark};
use sim::declared::{Role, all_with, with_role};
use sim::{Terrain, mode::Mode, problem::FileProblem, space::place_of};
use std::collections::HashMap;

/// The editor offers every prefab in the mode's folder. Parts are those that a level must have.
pub const PALETTE: Palette = Palette::of::<FloeLevel>("floe", "Floe", Ground::Floor)
    .with_parts(&[
        Part::one::<Penguin>("start", "floe/penguin"),
        Part::goal("floe/fish"),
        Part::CAMERA,
    ])
    .with_marks(&[
        (Mark::Start, "floe/penguin"),
        (Mark::Goal, "floe/fish"),
        (Mark::Spike, "floe/hole"),
    ]);

pub struct FloeTools;

impl ModeTools for FloeTools {
    fn mode(&self) -> &'static dyn Mode {
        &Floe
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&Self)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(Box::new(|graph| steer(graph).unwrap_or_default())))
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &Self
    }
}

/// Nothing here is left to chance, so one attempt is enough.
impl Provable for FloeTools {
    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        attempts.play(Setup::default(), |graph, _| steer(graph))
    }
}

/// This runs in the editor, so it asks nodes for their roles and never casts to a script's type.
impl Watchful for FloeTools {
    fn of_level(&self, content: Content, _: &Palette) -> Vec<Warning> {
        let is_stuck = content.heroes().count() == 1 && solve(content.graph).is_none();
        let fish = content.with_role(|role| role == Role::Goal);
        let message = "No slides lead to this fish. Move it, or paint a wall to stop at.";
        let warn = |node| Warning::on(node, WarningKind::Own("no_way_to_fish"), message);
        fish.filter(|_| is_stuck).map(warn).collect()
    }
}

/// The bot presses a player's keys. It gives `None` if it sees no way.
fn steer(graph: &Graph) -> Option<Input> {
    if Penguin::of(graph).ok()?.1.trip.slide.is_some() {
        return Some(Input::default());
    }
    let [from, to] = *solve(graph)?.first_chunk()?;
    Some(Input::toward(to.x - from.x, to.y - from.y))
}

/// The stops on a shortest way from the penguin to a fish, if nothing else moves.
fn solve(graph: &Graph) -> Option<Vec<Cell>> {
    let terrain = Terrain::read(graph).ok()?;
    let cell = |node| cell_at(&terrain, place_of(&graph[node]));
    let ends_run = |role: &Role| matches!(role, Role::Goal | Role::Hazard(_));
    let ends = all_with(graph, |it| it.role().filter(ends_run));
    let ends: HashMap<_, _> = ends.map(|(node, role)| (cell(node), role)).collect();
    let stop = |from, way| {
        let end = track(&terrain, from, way).find(|it| ends.contains_key(it));
        end.or(track(&terrain, from, way).last())
    };
    let stops = |&from: &Cell| {
        let is_safe = !ends.contains_key(&from);
        Cell::SIDES
            .map(|way| stop(from, way).filter(|_| is_safe))
            .into_iter()
            .flatten()
    };
    let start = cell(with_role(graph, Role::Hero).next()?);
    pathfinding::prelude::bfs(&start, stops, |it| ends.get(it) == Some(&Role::Goal))
}
