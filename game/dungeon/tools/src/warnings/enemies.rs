//! Enemies that cannot fight or be seen, and attacks that nothing announces.

use check::content::has;
use check::warnings::{Warning, WarningKind};
use dungeon::fight::attacks::{Attack, threats_of};
use dungeon::fight::{Boss, Enemy, Threat};
use fyrox::scene::dim2::collider::Collider;
use fyrox::scene::{graph::Graph, node::Node};
use sim::declared::copy_of;

/// As many as a boss can have.
const MOST_PHASES: u32 = 8;

const NO_ATTACK: WarningKind = WarningKind::Own("no_attack");

fn hurts_in(node: &Node, phase: u32) -> bool {
    let timing: Attack = copy_of(node).unwrap_or_default();
    node.is_enabled() && timing.is_used_in(phase) && threats_of(node).next().is_some()
}

pub fn find(graph: &Graph, node: &Node) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut unless = |holds: bool, kind, message: &str| {
        warnings.extend((!holds).then(|| Warning::on(node, kind, message)));
    };
    let family = || (node.children().iter().map(|&child| &graph[child])).chain([node]);

    // A link that points at a deleted node has a warning of its own.
    if let Some(enemy) = copy_of::<Enemy>(node) {
        let phases = copy_of::<Boss>(node).map_or(1, |boss| (*boss.phases).clamp(1, MOST_PHASES));
        let is_harmless = |&phase: &u32| !family().any(|part| hurts_in(part, phase));
        if let Some(phase) = (1..=phases).find(is_harmless) {
            let message = match phases {
                1 => "It has no attack that hurts. Add a script such as Dungeon Attack Swipe to it or to a child.".into(),
                _ => format!("It has no attack that hurts in phase {phase}. Add one, or change an attack's First Phase or Last Phase."),
            };
            unless(false, NO_ATTACK, &message);
        }
        unless(
            enemy.picture.is_some(),
            WarningKind::MissingLink,
            "Its Picture is empty. Pick the child that shows it.",
        );
        unless(
            enemy.portal.is_some(),
            WarningKind::MissingLink,
            "Its Portal is empty, so it would appear with no warning. Pick a picture among its children.",
        );
        unless(
            family().all(|part| part.cast::<Collider>().is_none()),
            WarningKind::SparePart,
            "An enemy takes no collider: it is hit within its Radius. Delete the collider.",
        );
    } else {
        unless(
            !has::<Boss>(node),
            WarningKind::MissingPart,
            "It has the Dungeon Boss script, but not Dungeon Enemy. Add that too.",
        );
    }
    if let Some(threat) = copy_of::<Threat>(node) {
        unless(
            threat.mark.is_some() || threat.dot.is_some(),
            WarningKind::MissingLink,
            "Nothing announces this attack. Pick a picture as its Mark, or give it a Dot if it flies.",
        );
    }
    warnings
}
