use crate::row::{rows_of, stretch};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::dim2::collider::Collider;
use sim::scripts::prelude::*;
use sim::{Area, Body, colliders, scripts};

/// A platform is in one of these collision groups, chosen by its height in half tiles, and takes that
/// group out of the filter of each body that it lets through. The lower groups are the designer's.
const FIRST_GROUP: i64 = 8;
const GROUPS: i64 = 24;
/// It decides for the bodies this near to it, in tiles: not yet half way to the next height
/// with its group.
const SWAY: f32 = 5.5;
/// A body that has sunk in by no more than this, in tiles, stands on it.
const SUNK: f32 = 0.1;

/// A platform that the hero and corpses pass from below and from the side, and land on from above.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a0f4b82-d1c7-4935-bf2e-83d59c7e1a46")]
#[visit(optional)]
pub struct OneWay {
    /// The collider that bodies land on.
    pub solid: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown where a body comes through.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// Only its sound depends on it.
    #[reflect(hidden)]
    #[visit(skip)]
    was_crossed: bool,
}

impl OneWay {
    /// The first tile of each row then does the work of them all.
    pub(super) fn join_rows(graph: &mut Graph) -> GameResult {
        for row in rows_of::<Self>(graph, |it| *it.solid) {
            for (nth, &tile) in row.iter().enumerate() {
                let solid = *scripts::of::<Self>(graph, tile)?.solid;
                stretch(graph, solid, if nth == 0 { row.len() } else { 0 });
                join_group(graph, solid);
            }
        }
        Ok(())
    }
}

fn regroup(graph: &mut Graph, collider: Handle<Node>, change: impl Fn(&mut InteractionGroups)) {
    if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider) {
        let mut groups = collider.collision_groups();
        change(&mut groups);
        if groups != collider.collision_groups() {
            collider.set_collision_groups(groups);
        }
    }
}

/// Puts a platform into the group for its height. Gives its area and that group, unless it is off.
fn join_group(graph: &mut Graph, solid: Handle<Node>) -> Option<(Area, u32)> {
    let area = Area::of_solid(graph.try_get_of_type(solid).ok()?)?;
    let half_tiles = (2.0 * area.corners()[1].y).round() as i64;
    let group = 1 << (FIRST_GROUP + half_tiles.rem_euclid(GROUPS));
    regroup(graph, solid, |it| it.memberships = BitMask(group));
    Some((area, group))
}

/// One that has got half way through and comes down again is helped up.
fn is_held(body: &Body, top: f32) -> bool {
    body.area.centre.y > top && (body.velocity.y <= 0.0 || body.area.corners()[0].y >= top - SUNK)
}

impl Behaviour for OneWay {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let Some((area, group)) = join_group(tick.graph, *self.solid) else {
            return Ok(());
        };
        let top = area.corners()[1].y;

        let is_near = |body: &Body| {
            let apart = (body.area.centre - area.centre).abs();
            apart.y < SWAY && apart.x < area.reach + SWAY
        };
        let mut crossing = None;
        for body in tick.bodies_where(is_near) {
            let held = if is_held(&body, top) { group } else { 0 };
            for collider in Vec::from_iter(colliders(tick.graph, body.node).map(|it| it.handle())) {
                regroup(tick.graph, collider, |it| {
                    it.filter.0 = it.filter.0 & !group | held
                });
            }
            if held == 0 && body.area.would_touch(body.area.centre, &area) {
                crossing = Some(Vec2::new(body.place.x, top));
            }
        }
        if !std::mem::replace(&mut self.was_crossed, crossing.is_some())
            && let Some(place) = crossing
        {
            tick.run.cue(&self.effect, place, None);
        }
        Ok(())
    }
}

impl Declared for OneWay {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Switches(*self.solid)]
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsBody,
            Fact::SwitchesCollider(field!(self.solid), *self.solid),
            Fact::SolidFromAbove,
        ]
    }
}

impl_script!(OneWay);
