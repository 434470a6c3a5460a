//! The links that lead into a section from outside. A cut takes them away, and a paste gives them back.

use super::draft::Draft;
use crate::level::fields::{Pairing, Wiring};
use check::content::Content;
use fyrox::core::pool::Handle;
use fyrox::fxhash::FxHashMap;
use fyrox::scene::node::Node;
use serde::{Deserialize, Serialize};

/// A level's nodes, by their handles as text.
pub type Known = FxHashMap<String, Handle<Node>>;

/// Each is a handle as text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tie {
    outside: String,
    inside: String,
    /// What `inside` is in the clip.
    copy: String,
}

/// `copies` has the clip's node for each of the section's things.
pub fn ties(level: Content, copies: &FxHashMap<Handle<Node>, Handle<Node>>) -> Vec<Tie> {
    let mut ties = Vec::new();
    for node in level
        .nodes()
        .filter(|it| !copies.contains_key(&it.handle()))
    {
        let triggers = Wiring::of(node).flat_map(|it| it.triggers);
        for end in triggers.chain(Pairing::of(node).map(|it| it.partner)) {
            ties.extend(copies.get(&end).map(|copy| Tie {
                outside: node.handle().to_string(),
                inside: end.to_string(),
                copy: copy.to_string(),
            }));
        }
    }
    ties
}

impl Draft<'_> {
    /// Does nothing while the original is still in the level. `pasted` goes by the clip's handles.
    pub(super) fn tie(&mut self, tie: &Tie, level: &Known, pasted: &Known) -> Option<()> {
        let (&outside, &thing) = (level.get(&tie.outside)?, pasted.get(&tie.copy)?);
        (!level.contains_key(&tie.inside)).then_some(())?;
        let wiring = Wiring::of(&self.graph[outside]).find(|it| it.takes(&self.graph[thing]));
        match (wiring, Pairing::of(&self.graph[outside])) {
            (Some(it), _) => self.set(it.slot, [it.triggers, vec![thing]].concat()),
            (None, Some(it)) if it.partner.is_none() => self.set(it.slot, thing),
            _ => {}
        }
        Some(())
    }
}
