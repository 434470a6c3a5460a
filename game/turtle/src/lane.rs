use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::place_of;

/// A lane for the turtle and for what it meets. Only its node's height counts.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6bc94957-f710-4c7c-87be-bfa247467cdd")]
#[visit(optional)]
pub struct Lane {}

impl Lane {
    /// The height of every lane, the lowest first.
    pub fn heights(graph: &Graph) -> Vec<f32> {
        let mut heights: Vec<_> = scripts::all::<Self>(graph)
            .map(|(lane, _)| place_of(&graph[lane]).y)
            .collect();
        heights.sort_by(f32::total_cmp);
        heights
    }

    /// The index of the one among `heights` that is nearest to `height`.
    pub fn nearest(heights: &[f32], height: f32) -> usize {
        let away = |lane: &usize| (heights[*lane] - height).abs();
        (0..heights.len())
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .unwrap_or_default()
    }
}

impl Declared for Lane {}

impl ScriptTrait for Lane {}
