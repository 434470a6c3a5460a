//! Shrines, at which the hero takes a perk or buys a heart by walking onto it.

use rules::perk::PerkId;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;

/// In a piece of the Descent, offers a perk. Taking one puts out the piece's other perks.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c6d2f53-7b1e-4a98-8e24-5f93a7d1c602")]
#[visit(optional)]
pub struct Shrine {
    /// Sell one heart for coins instead.
    pub sells_a_heart: InheritableVariable<bool>,
    /// The picture that shows for as long as it has something to give.
    pub glow: InheritableVariable<Handle<Node>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gift {
    Perk(PerkId),
    Heart,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    pub shrine: Handle<Node>,
    pub gift: Gift,
}

impl Shrine {
    pub(super) fn put_out(graph: &mut Graph, shrine: Handle<Node>) {
        if let Ok(glow) = sim::scripts::of::<Self>(graph, shrine).map(|it| *it.glow) {
            sim::scripts::set_visible(graph, glow, false);
        }
    }
}

impl Declared for Shrine {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }
}

impl ScriptTrait for Shrine {}
