//! Enemies that cannot fight or be seen, and attacks that nothing announces.

use super::kits::THREAT;
use super::{Kind, Warning};
use crate::reflect::{field, field_of, has};
use fyrox::core::pool::Handle;
use fyrox::resource::model::ModelResource;
use fyrox::scene::dim2::collider::Collider;
use fyrox::scene::{graph::Graph, node::Node};
use game::dungeon::fight::{Boss, Enemy, Threat, attacks::Attack};

/// As many as a boss can have.
const MOST_PHASES: u32 = 8;

fn hurts_in(node: &Node, phase: u32) -> bool {
    let limit = |name| field::<Attack, u32>(node, name);
    let phases = limit("first_phase").unwrap_or(1)..=limit("last_phase").unwrap_or(MOST_PHASES);
    let is_attack = |script| field_of::<Option<ModelResource>>(script, THREAT).is_some();
    node.is_enabled() && phases.contains(&phase) && node.scripts().any(is_attack)
}

pub fn find(graph: &Graph, node: &Node) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut unless = |holds: bool, kind, message: &str| {
        warnings.extend((!holds).then(|| Warning::on(node, kind, message)));
    };
    // One that points at a deleted node has a warning of its own.
    let is_set = |link: Option<Handle<Node>>| link.is_some_and(|link| link.is_some());
    let family = || (node.children().iter().map(|&child| &graph[child])).chain([node]);

    if has::<Enemy>(node) {
        let phases = field::<Boss, u32>(node, "phases").map_or(1, |n| n.clamp(1, MOST_PHASES));
        let is_harmless = |&phase: &u32| !family().any(|part| hurts_in(part, phase));
        if let Some(phase) = (1..=phases).find(is_harmless) {
            let message = match phases {
                1 => "It has no attack that hurts. Add a script such as Dungeon Attack Swipe to it or to a child.".into(),
                _ => format!("It has no attack that hurts in phase {phase}. Add one, or change an attack's First Phase or Last Phase."),
            };
            unless(false, Kind::NoAttack, &message);
        }
        unless(
            is_set(field::<Enemy, _>(node, "picture")),
            Kind::MissingLink,
            "Its Picture is empty. Pick the child that shows it.",
        );
        unless(
            is_set(field::<Enemy, _>(node, "portal")),
            Kind::MissingLink,
            "Its Portal is empty, so it would appear with no warning. Pick a picture among its children.",
        );
        unless(
            family().all(|part| part.cast::<Collider>().is_none()),
            Kind::SparePart,
            "An enemy takes no collider: it is hit within its Radius. Delete the collider.",
        );
    } else {
        unless(
            !has::<Boss>(node),
            Kind::MissingPart,
            "It has the Dungeon Boss script, but not Dungeon Enemy. Add that too.",
        );
    }
    if has::<Threat>(node) {
        let dot = field::<Threat, Option<ModelResource>>(node, "dot").flatten();
        unless(
            is_set(field::<Threat, _>(node, "mark")) || dot.is_some(),
            Kind::MissingLink,
            "Nothing announces this attack. Pick a picture as its Mark, or give it a Dot if it flies.",
        );
    }
    warnings
}
