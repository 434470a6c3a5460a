use super::weapon::Use;
use crate::enemy::{Enemy, Hit, enemies};
use crate::kit::FightKit;
use crate::nodes::{put, set_place};
use crate::perks;
use dungeon_rules::Tile;
use dungeon_rules::boon::Arm;
use dungeon_stage::{DungeonLevel, Gait, cell_at, compass, height};
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Pose};
use sim::scripts;
use sim::scripts::prelude::*;

/// A hero's shot. It flies straight, over pits and ledges, until it meets an enemy or a wall.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10014")]
#[visit(optional)]
pub struct Bolt {
    /// How much of an enemy's Health it takes.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub damage: InheritableVariable<f32>,
    /// How far it throws an enemy of Weight 1, in tiles.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.1)]
    pub knockback: InheritableVariable<f32>,
    /// How fast it flies, in tiles per second.
    #[reflect(min_value = 2.0, max_value = 30.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// How far it flies, in tiles.
    #[reflect(min_value = 1.0, max_value = 40.0, step = 0.5)]
    pub range: InheritableVariable<f32>,
    /// Its size, in tiles.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub radius: InheritableVariable<f32>,
    /// Its picture, whose clip attack faces eight ways.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown where it ends.
    pub end_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
    /// The hero who shot it.
    #[reflect(hidden)]
    archer: Kept<Handle<Node>>,
}

impl Default for Bolt {
    fn default() -> Self {
        Self {
            damage: 1.0.into(),
            knockback: 0.3.into(),
            speed: 18.0.into(),
            range: 11.0.into(),
            radius: 0.25.into(),
            picture: Default::default(),
            end_effect: None.into(),
            state: Kept::default(),
            archer: Kept::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    place: Vec2,
    height: f32,
    direction: Vec2,
    flown: f32,
}

impl Bolt {
    pub(super) fn shoot(
        graph: &mut Graph,
        prefab: &Option<ModelResource>,
        used: &Use,
    ) -> GameResult {
        let room = DungeonLevel::of(graph)?.room().node();
        let node = put(graph, prefab, room, used.from, "Bolt")?;
        height::raise(graph, node, used.height);
        let bolt = scripts::of_mut::<Self>(graph, node)?;
        *bolt.state = State {
            place: used.from,
            height: used.height,
            direction: used.direction,
            flown: 0.0,
        };
        *bolt.archer = used.hero;
        let picture = *bolt.picture;
        let pose = Pose::of("attack").facing(compass::name_of(used.direction));
        animation::show(graph, picture, &crate::threat::DIRECTIONS, pose);
        Ok(())
    }

    pub(crate) fn digest(&self) -> &impl Serialize {
        &*self.state
    }
}

impl Behaviour for Bolt {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let step = self.speed.clamp(2.0, 30.0) * TICK_SECONDS;
        let state = &mut *self.state;
        state.place += state.direction * step;
        state.flown += step;
        let (place, cell) = (state.place, cell_at(state.place));
        set_place(tick.graph, tick.node, place);
        height::sort_in_depth(tick.graph, tick.node, place);

        let fight = FightKit::find(tick.graph);
        let is_stopped = match fight {
            Some((_, fight)) => !fight.arena().allows(cell, Gait::Fly),
            None => DungeonLevel::of(tick.graph)?
                .room()
                .plan()
                .tiles
                .get(cell)
                .is_none_or(|tile| tile == Tile::Wall),
        };
        let met = fight.and_then(|(node, _)| {
            enemies(tick.graph, node).find(|(_, enemy)| {
                enemy.can_be_hit() && (enemy.place() - place).norm() <= *self.radius + *enemy.radius
            })
        });
        if let Some((enemy, _)) = met {
            let shot = (Arm::Crossbow, false);
            let boost = perks::force(tick.graph, tick.run, [*self.archer, enemy], shot)?;
            let hit = Hit {
                damage: *self.damage * boost,
                push: state.direction * *self.knockback,
            };
            Enemy::hit(tick.graph, tick.run, enemy, hit)?;
        } else if is_stopped || state.flown >= *self.range {
            tick.run
                .cue(&self.end_effect, place + Vec2::y() * state.height, None);
        } else {
            return Ok(());
        }
        tick.graph.remove_node(tick.node);
        Ok(())
    }
}

impl_script!(Bolt);
