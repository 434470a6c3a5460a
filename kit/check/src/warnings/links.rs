//! Fields that should point at another node.

use super::warning::{Warning, WarningKind};
use crate::content::Content;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::scene::{dim2::collider::Collider, graph::Graph, node::Node};
use sim::declared::{Fact, facts_of};
use std::collections::{HashMap, HashSet};

/// What to call it, if the Link tool drags from it.
fn as_trigger(node: &Node) -> Option<&'static str> {
    facts_of(node).into_iter().find_map(|(_, fact)| match fact {
        Fact::Trigger(name) => Some(name),
        _ => None,
    })
}

pub fn triggers(content: Content) -> Vec<Warning> {
    let (mut warnings, mut used) = (Vec::new(), HashSet::new());
    let mut opens = HashMap::new();
    let kind_of = |&node: &Handle<Node>| as_trigger(content.graph.try_get_node(node).ok()?);
    for node in content.nodes() {
        for (_, fact) in facts_of(node) {
            if let Fact::Opens(name) = fact {
                opens.extend(as_trigger(node).map(|trigger| (trigger, name)));
            }
            let Fact::Triggered {
                name,
                trigger,
                field,
                triggers,
            } = fact
            else {
                continue;
            };
            opens.insert(trigger, name);
            used.extend(triggers.iter().copied());
            let message = if triggers.is_empty() {
                format!(
                    "No {trigger} opens this {name}. With the Link tool, drag from a {trigger} to it."
                )
            } else if triggers.iter().any(|it| kind_of(it) != Some(trigger)) {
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
        let target = (opens.get(name)).map_or("what it should open".into(), |it| format!("a {it}"));
        let message =
            format!("This {name} opens nothing. With the Link tool, drag from it to {target}.");
        Some(Warning::on(node, WarningKind::MissingLink, message))
    }));
    warnings
}

/// One that names no partner is only an exit, if another names it.
pub fn pairs(content: Content) -> Vec<Warning> {
    let ends = Vec::from_iter(content.nodes().filter_map(|node| {
        facts_of(node).into_iter().find_map(|(_, fact)| match fact {
            Fact::Paired { name, partner, .. } => Some((node, name, partner)),
            _ => None,
        })
    }));
    let is_link = |&&(node, _, partner): &&(&Node, _, Handle<Node>)| partner != node.handle();
    let named: HashSet<_> = ends
        .iter()
        .filter(is_link)
        .map(|&(.., partner)| partner)
        .collect();
    let lonely = ends.iter().filter(|&&(node, _, partner)| {
        partner == node.handle() || partner.is_none() && !named.contains(&node.handle())
    });
    let warn = |&(node, name, _): &(&Node, &str, _)| {
        let message = format!(
            "This {name} has no partner. With the Link tool, drag from it to another {name}."
        );
        Warning::on(node, WarningKind::MissingLink, message)
    };
    lonely.map(warn).collect()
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
