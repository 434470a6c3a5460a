//! What the save knows a shell by.

use serde::{Deserialize, Serialize};

/// The nodes of the shipped shells, in the rows that saves of version 2 know them by.
const FIRST_SHELLS: [&str; 7] = [
    "d078943f-5cdb-4447-a143-58d706b1abce",
    "39840650-5406-499f-87c2-5542cca564aa",
    "e7aea85b-1a06-497d-a6d1-292fa099c7fd",
    "bddf9c2e-6f4c-478e-a12b-3472f7255bef",
    "43ad8fb5-88f4-43c3-b0d2-765ff789d0f4",
    "f2b465e1-915e-4080-b51f-e7d9ad1995f5",
    "243377f8-2687-498b-9b8c-47b75dda6bdb",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ShellId {
    /// A row of the turtle's sprite sheet, until the shell in it has been seen.
    Row(u32),
    /// The id of its node, which stays whatever is changed in the Inspector.
    Node(String),
}

impl Default for ShellId {
    fn default() -> Self {
        Self::Row(0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shell {
    /// The id of its node.
    pub node: String,
    /// In the turtle's sprite sheet, from 0 at the top.
    pub row: u32,
    /// In coins.
    pub price: u32,
}

impl Shell {
    pub fn id(&self) -> ShellId {
        ShellId::Node(self.node.clone())
    }

    /// What an older save knows it by.
    pub(super) fn by_row(&self) -> ShellId {
        ShellId::Row(self.first_row().unwrap_or(self.row))
    }

    /// `None` unless it is a shipped one.
    pub(super) fn first_row(&self) -> Option<u32> {
        let first = (0..).zip(FIRST_SHELLS).find(|(_, node)| *node == self.node);
        first.map(|(row, _)| row)
    }

    pub fn is(&self, id: &ShellId) -> bool {
        match id {
            ShellId::Row(_) => *id == self.by_row(),
            ShellId::Node(node) => *node == self.node,
        }
    }
}
