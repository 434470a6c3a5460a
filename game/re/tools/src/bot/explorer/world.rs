//! The twin's bodies, which are swept after each step as the game's are.

use rapier2d::prelude::*;
use re::piece::{Give, Piece};
use re::sweep::{Swept, sweep};
use sim::Area;
use sim::space::Vec2;

#[derive(Clone, Default)]
pub struct World {
    pub bodies: RigidBodySet,
    pub colliders: ColliderSet,
    pub islands: IslandManager,
    pub broad_phase: DefaultBroadPhase,
    pub narrow_phase: NarrowPhase,
    /// Each collider as it was copied. Its user data is its index.
    areas: Vec<Area>,
}

impl World {
    /// Gives the user data for a collider of this shape.
    pub fn remember(&mut self, area: Area) -> u128 {
        self.areas.push(area);
        self.areas.len() as u128 - 1
    }

    pub fn area_of(&self, collider: ColliderHandle) -> Area {
        let collider = &self.colliders[collider];
        self.areas[collider.user_data as usize].posed(collider.position())
    }

    /// Of each collider's body.
    pub fn poses(&self) -> Vec<Pose> {
        let bodies = self.colliders.iter().filter_map(|(_, it)| it.parent());
        bodies.map(|body| *self.bodies[body].position()).collect()
    }

    /// Corrects the step that led here from the poses `before`, and gives what became of `hero`.
    pub fn sweep(&mut self, before: &[Pose], hero: RigidBodyHandle) -> Option<Swept> {
        let colliders =
            (self.colliders.iter()).filter_map(|(handle, it)| Some((handle, it.parent()?)));
        let (bodies, pieces): (Vec<_>, Vec<_>) = (colliders.zip(before))
            .map(|((collider, handle), before)| {
                let body = &self.bodies[handle];
                let piece = Piece {
                    give: match body.is_dynamic() {
                        true => Give::Loose,
                        false => Give::Unyielding,
                    },
                    area: self.area_of(collider),
                    step: (body.translation() - before.translation).into(),
                    turn: match body.is_dynamic() {
                        true => (*body.rotation() * before.rotation.inverse()).angle(),
                        false => 0.0,
                    },
                    pivot: body.translation().into(),
                    velocity: body.linvel().into(),
                    groups: Default::default(),
                };
                (handle, piece)
            })
            .unzip();
        let all = sweep(&pieces);
        for swept in &all {
            if let Some(velocity) = swept.velocity {
                let piece = &pieces[swept.piece];
                let place: Vec2 = swept.way.end() + (piece.pivot - piece.area.centre);
                let body = &mut self.bodies[bodies[swept.piece]];
                body.set_translation(place.into(), true);
                body.set_linvel(velocity.into(), true);
                (self.bodies).propagate_modified_body_positions_to_colliders(&mut self.colliders);
            }
        }
        all.into_iter().find(|swept| bodies[swept.piece] == hero)
    }
}
