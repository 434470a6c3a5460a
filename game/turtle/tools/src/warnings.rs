//! What is wrong with a spawner, a goal, a pattern or a sea of patterns.

use check::content::{Content, has};
use check::warnings::{Survey, Warning, WarningKind, Watchful};
use fyrox::scene::{graph::Graph, node::Node};
use sim::assets::Assets;
use sim::declared::copy_of;
use sim::space::{Vec2, mirror, place_of};
use std::path::Path;
use turtle::{Current, Goal, PATTERNS_FOLDER, Pattern, Sea, Spawner, TurtleLevel};
use turtle_rules::{Design, Flaw, LONGEST_PATTERN, Waters, times};

const BAD_PATTERN: WarningKind = WarningKind::Own("bad_pattern");
const MISSING_PATTERN: WarningKind = WarningKind::Own("missing_pattern");

pub struct Warnings;

impl Watchful for Warnings {
    fn of_node(&self, graph: &Graph, node: &Node) -> Vec<Warning> {
        let is_idle = copy_of::<Spawner>(node)
            .is_some_and(|it| it.obstacles.iter().all(Option::is_none))
            && !graph.linear_iter().any(has::<Current>);
        let (kind, message) = if is_idle {
            let message =
                "Its list of Obstacles is empty. Drag a file into it from the Asset Browser.";
            (WarningKind::MissingResource, message)
        } else if copy_of::<Goal>(node).is_some_and(|it| it.asks().total() == 0) {
            let message = "It asks for nothing, so it never comes. Give it a number to reach.";
            (WarningKind::OutOfRange, message)
        } else {
            return Vec::new();
        };
        vec![Warning::on(node, kind, message)]
    }

    fn survey(&self) -> Option<Box<dyn Survey>> {
        Some(Box::new(Self))
    }
}

impl Survey for Warnings {
    fn of_file(&mut self, content: Content, file: &Path, assets: &Assets) -> Vec<Warning> {
        let root = &content.graph[content.root];
        if has::<TurtleLevel>(root) {
            return of_sea(content, assets);
        }
        let mut warnings = Vec::from_iter(of_pattern(content, assets));
        if has::<Pattern>(root) && file.parent() != Some(PATTERNS_FOLDER.as_ref()) {
            let message = format!("No sea finds it here. Move it to {PATTERNS_FOLDER}.");
            warnings.push(Warning::on(root, BAD_PATTERN, message).at(None));
        }
        warnings
    }
}

/// Why a pattern is never sent, and how far right of its root that shows.
pub(crate) fn objection(waters: &Waters, design: &Design) -> Option<(String, Option<f32>)> {
    let speed = times(waters.fastest(design));
    Some(match waters.flaw(design)? {
        Flaw::Empty => (
            "It has no obstacle or star. Place some from the palette.".into(),
            None,
        ),
        Flaw::TooLong => (
            format!("It is over {LONGEST_PATTERN} tiles long. Split it."),
            None,
        ),
        Flaw::Wanders => {
            let message = "Something in it has a route of its own, and so would not come with the sea. Use Turtle Swerve on its picture instead.";
            (message.into(), None)
        }
        Flaw::NoSpeed => {
            let message = "The sea never has a speed between its Slowest and its Fastest.";
            (message.into(), None)
        }
        Flaw::Blocked(along) => (
            format!(
                "It cannot be passed at {speed}, so it never comes. Leave more room to change lanes, or lower its Fastest."
            ),
            Some(along),
        ),
        Flaw::BlindAlley(along) => (
            format!(
                "At {speed}, a lane in it must be left before its dead end is on the screen, so it never comes. Shorten that lane, or open a way out."
            ),
            Some(along),
        ),
    })
}

/// `None` for a fair pattern, or any other scene.
pub(crate) fn of_pattern(content: Content, assets: &Assets) -> Option<Warning> {
    let (root, design) = (
        &content.graph[content.root],
        Pattern::design(content.graph, content.root)?,
    );
    let Some((_, sea)) = turtle::sea_for(assets, root) else {
        let message =
            "No level has its Current, so it never comes. Drag a current's prefab into that field.";
        return Some(Warning::on(root, WarningKind::MissingResource, message).at(None));
    };
    let (message, along) = objection(&sea.waters, &design)?;
    let lanes = &sea.waters.swimmer.lanes;
    let place = along.map(|along| {
        // Where the turtle's nose is.
        let x = mirror(place_of(root)).x + along + sea.waters.swimmer.body.right;
        mirror(Vec2::new(
            x,
            lanes.get(lanes.len() / 2).copied().unwrap_or_default(),
        ))
    });
    Some(Warning::on(root, BAD_PATTERN, message).at(place))
}

fn of_sea(content: Content, assets: &Assets) -> Vec<Warning> {
    let Some(sea) = Sea::of(content.graph, content.root) else {
        return Vec::new();
    };
    let warn = |kind, message| Warning::on(&content.graph[sea.current], kind, message).at(None);
    let (mut warnings, mut fair) = (Vec::new(), Vec::new());
    for (file, prefab) in turtle::patterns_of(assets, &sea) {
        let problem = match prefab.map(|it| Pattern::design_of(&it).unwrap_or_default()) {
            Ok(design) => {
                let objection = objection(&sea.waters, &design);
                fair.extend(objection.is_none().then_some(design));
                objection.map(|(message, _)| format!("{}: {message}", file.display()))
            }
            Err(problem) => Some(format!("{problem}.")),
        };
        warnings.extend(problem.map(|it| warn(BAD_PATTERN, it)));
    }
    let lull = sea.waters.first_lull(&fair, sea.horizon, sea.pace);
    warnings.extend(lull.map(|speed| {
        let message = format!(
            "No pattern can come at {} and be gone before it is too fast, so the sea would be empty. Add one to {PATTERNS_FOLDER}, or widen one's speeds.",
            times(speed)
        );
        warn(MISSING_PATTERN, message)
    }));
    warnings
}
