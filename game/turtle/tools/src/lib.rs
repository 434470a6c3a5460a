//! What Turtle Run brings to the editor, the clear check and the command line.

pub mod bot;

use check::bot::BotMaker;
use check::content::Content;
use check::palette::{Ground, Palette, Part};
use check::prove::{Gauge, Provable};
use check::toolbox::ModeTools;
use check::warnings::{Warning, WarningKind, Watchful};
use fyrox::scene::{graph::Graph, node::Node};
use rules::loadout::Loadout;
use sim::declared::copy_of;
use sim::mode::Mode;
use sim::space::place_of;
use turtle::{Lane, Spawner, Turtle, TurtleLevel, TurtleRun, TurtleSettings};
use turtle_rules::TurtleLoadout;

pub const PALETTE: Palette = Palette::of::<TurtleLevel>("turtle", "Turtle Run", Ground::Open)
    .with_parts(&[
        Part::one::<Turtle>("start", "turtle/turtle"),
        Part::one::<Lane>("lane", "turtle/lane").at_least(2),
        Part::one::<Spawner>("spawner", "turtle/spawner"),
        Part::one::<TurtleSettings>("settings node", "turtle/settings"),
        Part::CAMERA,
    ])
    .with_guides(lanes);

/// Numbered from the top.
fn lanes(content: Content) -> Vec<(String, f32)> {
    let mut heights = Vec::from_iter(content.with::<Lane>().map(|lane| place_of(lane).y));
    heights.sort_by(|a, b| b.total_cmp(a));
    (1..)
        .map(|number| format!("Lane {number}"))
        .zip(heights)
        .collect()
}

pub struct TurtleTools;

impl ModeTools for TurtleTools {
    fn mode(&self) -> &'static dyn Mode {
        &TurtleRun
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&Self)
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(bot::bot()))
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &Self
    }
}

impl Watchful for TurtleTools {
    fn of_node(&self, _graph: &Graph, node: &Node) -> Vec<Warning> {
        let is_idle =
            copy_of::<Spawner>(node).is_some_and(|it| it.obstacles.iter().all(Option::is_none));
        let message = "Its list of Obstacles is empty. Drag a file into it from the Asset Browser.";
        Vec::from_iter(is_idle.then(|| Warning::on(node, WarningKind::MissingResource, message)))
    }
}

impl Provable for TurtleTools {
    fn gauge(&self) -> Gauge {
        Gauge {
            is_doomed: |graph| TurtleLevel::of(graph).is_ok_and(|level| level.swim().is_hit()),
            ..Gauge::USUAL
        }
    }

    /// It only selects the stream of obstacles.
    fn fair_loadout(&self, stored: &Loadout) -> Loadout {
        Loadout::of(&stored.get::<TurtleLoadout>())
    }
}
