use super::prelude::*;

/// Makes every tile of its tile map solid. On any other node, it makes the one tile under it solid.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "61d96b87-4b26-498d-ac03-41f80a61fda4")]
#[visit(optional)]
pub struct Walls {
    /// While you paint, the editor picks the edge or corner picture that fits each wall.
    pub auto_edges: InheritableVariable<bool>,
}

impl Default for Walls {
    fn default() -> Self {
        Self {
            auto_edges: true.into(),
        }
    }
}

impl Declared for Walls {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::from_iter(self.auto_edges.then_some(Fact::AutoEdges))
    }
}

impl ScriptTrait for Walls {}
