//! The fields that scripts have declared for the tools to set.

use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use sim::declared::{Fact, Field, facts_of};

/// A field of one of a node's scripts.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub node: Handle<Node>,
    /// Its place in the node's list.
    pub script: usize,
    pub field: Field,
}

/// What to call the two ends of a link, such as "lever" and "door".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinkEnds {
    pub trigger: &'static str,
    pub target: &'static str,
}

/// A list of the triggers that work a node.
pub struct Wiring {
    pub slot: Slot,
    pub ends: LinkEnds,
    pub triggers: Vec<Handle<Node>>,
}

impl Wiring {
    pub fn of(node: &Node) -> impl Iterator<Item = Self> {
        facts_of(node)
            .into_iter()
            .filter_map(|(script, fact)| match fact {
                Fact::Triggered {
                    name,
                    trigger,
                    field,
                    triggers,
                } => Some(Self {
                    slot: Slot {
                        node: node.handle(),
                        script,
                        field,
                    },
                    ends: LinkEnds {
                        trigger,
                        target: name,
                    },
                    triggers,
                }),
                _ => None,
            })
    }

    pub fn takes(&self, node: &Node) -> bool {
        declares(node, |fact| *fact == Fact::Trigger(self.ends.trigger))
    }
}

/// The field in which a node names the other of its pair.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub slot: Slot,
    pub name: &'static str,
    pub partner: Handle<Node>,
}

impl Pairing {
    pub fn of(node: &Node) -> Option<Self> {
        facts_of(node)
            .into_iter()
            .find_map(|(script, fact)| match fact {
                Fact::Paired {
                    name,
                    field,
                    partner,
                } => Some(Self {
                    slot: Slot {
                        node: node.handle(),
                        script,
                        field,
                    },
                    name,
                    partner,
                }),
                _ => None,
            })
    }
}

/// What the Link tool could join this node to.
pub fn link_ends(node: &Node) -> Option<LinkEnds> {
    let pair = Pairing::of(node).map(|it| LinkEnds {
        trigger: it.name,
        target: it.name,
    });
    Wiring::of(node).next().map(|it| it.ends).or(pair)
}

pub fn wants_edges(node: &Node) -> bool {
    declares(node, |fact| *fact == Fact::AutoEdges)
}

pub fn declares(node: &Node, is_wanted: impl Fn(&Fact) -> bool) -> bool {
    facts_of(node).iter().any(|(_, fact)| is_wanted(fact))
}
