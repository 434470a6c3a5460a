//! Fields that should point at another node.

use super::warning::{Warning, WarningKind};
use crate::content::Content;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::collider::Collider, graph::Graph, node::Node};
use sim::declared::{Fact, facts_of};
use std::collections::HashSet;

/// What to call it, if the Link tool drags from it.
fn as_trigger(node: &Node) -> Option<&'static str> {
    facts_of(node).into_iter().find_map(|(_, fact)| match fact {
        Fact::Trigger(name) => Some(name),
        _ => None,
    })
}

pub fn triggers(content: Content) -> Vec<Warning> {
    let (mut warnings, mut used) = (Vec::new(), HashSet::new());
    let mut opens = "gate";
    let is_trigger = |&node: &Handle<Node>| {
        content
            .graph
            .try_get_node(node)
            .ok()
            .and_then(as_trigger)
            .is_some()
    };
    for node in content.nodes() {
        for (_, fact) in facts_of(node) {
            let Fact::Triggered {
                name,
                trigger,
                field,
                triggers,
            } = fact
            else {
                continue;
            };
            opens = name;
            used.extend(triggers.iter().copied());
            let message = if triggers.is_empty() {
                format!(
                    "No {trigger} opens this {name}. With the Link tool, drag from a {trigger} to it."
                )
            } else if !triggers.iter().all(is_trigger) {
                let list = field.label();
                format!(
                    "An entry of its {list} list is not a {trigger}. Remove the entry, or link a {trigger} to the {name}."
                )
            } else {
                continue;
            };
            warnings.push(Warning::on(node, WarningKind::MissingLink, message));
        }
    }
    let idle = content
        .nodes()
        .filter(|node| !used.contains(&node.handle()));
    warnings.extend(idle.filter_map(|node| {
        let name = as_trigger(node)?;
        let message =
            format!("This {name} opens nothing. With the Link tool, drag from it to a {opens}.");
        Some(Warning::on(node, WarningKind::MissingLink, message))
    }));
    warnings
}

pub fn broken(graph: &Graph, node: &Node) -> Vec<Warning> {
    let mut messages = Vec::new();
    for script in node.scripts() {
        script.fields_ref(&mut |fields| {
            for field in fields {
                field
                    .value
                    .field_value_as_reflect()
                    .downcast_ref::<Handle<Node>>(&mut |link| {
                        if link.is_some_and(|&link| link.is_some() && !graph.is_valid_handle(link))
                        {
                            let name = field.display_name;
                            messages.push(format!(
                                "Its {name} has been deleted. Pick another node for it."
                            ));
                        }
                    });
            }
        });
    }
    for (at, fact) in facts_of(node) {
        if let Fact::SwitchesCollider(field, area) = fact
            && messages.is_empty()
            && graph.try_get_of_type::<Collider>(area).is_err()
        {
            let script = node.script(at).map_or("script", |it| it.type_name());
            let (script, field) = (script.rsplit("::").next().unwrap_or(script), field.label());
            messages.push(format!(
                "Its {script} switches nothing. Pick its collider as the {field}."
            ));
        }
    }
    let warn = |message| Warning::on(node, WarningKind::MissingLink, message);
    messages.into_iter().map(warn).collect()
}
