use super::prelude::*;
use crate::space::{half_view, mirror, place_of, snap};
use crate::{Bounds, Run};

/// Keeps its camera on the hero and inside the level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e155ca47-4a66-4f97-af33-5acf0d4013aa")]
#[visit(optional)]
pub struct FollowCamera {
    /// How far ahead of the hero it looks, in tiles rightwards (X) and upwards (Y).
    #[reflect(min_value = -12.0, max_value = 12.0, step = 0.5)]
    pub lead: InheritableVariable<Vec2>,
    #[reflect(hidden)]
    #[visit(skip)]
    previous: Option<Vec2>,
}

impl FollowCamera {
    /// Where a camera with this lead looks while the hero is at `focus`.
    pub fn place_for(focus: Vec2, lead: Vec2, bounds: Bounds) -> Vec2 {
        // A lead of whole pixels keeps the hero steady on the screen.
        let wanted = focus + snap(mirror(lead));
        let (low, high) = (bounds.min + half_view(), bounds.max - half_view());
        wanted.zip_zip_map(&low, &high, |wanted, low, high| {
            if low <= high {
                wanted.clamp(low, high)
            } else {
                (low + high) / 2.0
            }
        })
    }

    /// Runs after all scripts, so that the camera is never a tick behind.
    pub(crate) fn follow(graph: &mut Graph, run: &Run) -> GameResult {
        let (node, camera) = crate::lookup::all::<Self>(graph)
            .next()
            .ok_or_else(|| GameError::str("it has no camera; drag in data/prefabs/camera.rgs"))?;
        let place = Self::place_for(run.focus(), *camera.lead, run.bounds());
        let before = graph[node].global_position();
        crate::lookup::of_mut::<Self>(graph, node)?.previous =
            (run.tick() > 0).then_some(before.xy());
        if before.xy() != place {
            graph.set_global_position(node, place.push(before.z));
        }
        Ok(())
    }

    /// Where a scene's camera is, `blend` of the way from the tick before to the latest one.
    pub fn place_between_ticks(graph: &Graph, blend: f32) -> Vec2 {
        crate::lookup::all::<Self>(graph)
            .next()
            .map_or(Vec2::zeros(), |(node, camera)| {
                let place = place_of(&graph[node]);
                camera.previous.unwrap_or(place).lerp(&place, blend)
            })
    }
}

impl Declared for FollowCamera {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Roams]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Leads(*self.lead)]
    }
}

impl ScriptTrait for FollowCamera {}
