//! Ids that come out the same at each import, so that a merge knows which node is which.

use fyrox::{core::Uuid, scene::node::Node};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_128;

/// One level's.
pub struct Ids(pub Uuid);

impl Ids {
    /// Such as of the `"texture"` of some layer.
    pub fn of(&self, what: &str, owner: &str) -> Uuid {
        Uuid::from_u128(xxh3_128(format!("{} {what} {owner}", self.0).as_bytes()))
    }
}

/// The id that each node is to have, by the one that it has. The engine's builder of nodes takes an
/// id, but gives them a random one.
#[derive(Default)]
pub struct NodeIds(HashMap<String, Uuid>);

impl NodeIds {
    pub fn note(&mut self, node: &Node, wanted: Uuid) {
        self.0.insert(node.instance_id().0.to_string(), wanted);
    }

    /// The text of a scene, with the wanted ids.
    pub fn put_into(&self, text: &str) -> String {
        const BEFORE: &str = "InstanceId<uuid:";
        let changed = |piece: &str| {
            let (own, rest) = piece.split_once('>')?;
            Some(format!("{}>{rest}", self.0.get(own)?))
        };
        let pieces = text
            .split(BEFORE)
            .map(|it| changed(it).unwrap_or_else(|| it.into()));
        Vec::from_iter(pieces).join(BEFORE)
    }
}
