//! What boons and twists do to a fight.

use crate::boss::Boss;
use crate::enemy::{Enemy, Hit, enemies};
use crate::kit::FightKit;
use crate::weapons::{Launcher, Weapon};
use dungeon_rules::boon::{Arm, Cut, Knacks, Trigger};
use dungeon_stage::{DungeonHero, perks};
use sim::scripts::prelude::*;
use sim::{Run, scripts};

/// Passes a hero's knacks on to its weapons.
pub fn arm(graph: &mut Graph, hero: Handle<Node>, knacks: Knacks) {
    for child in graph[hero].children().to_vec() {
        let bolts = knacks.bolts * u32::from(graph[child].has_script::<Launcher>());
        if let Some(weapon) = graph[child].try_get_script_mut::<Weapon>() {
            *weapon.knacks = Knacks { bolts, ..knacks };
        }
    }
}

/// Hurts every enemy that can be hit.
pub fn quake(graph: &mut Graph, run: &mut Run, damage: u32) -> GameResult {
    let Some((fight, _)) = FightKit::find(graph) else {
        return Ok(());
    };
    let hit = Hit {
        damage: damage as f32,
        push: Vec2::zeros(),
    };
    let all = Vec::from_iter(enemies(graph, fight).map(|(node, _)| node));
    (all.into_iter()).try_for_each(|enemy| Enemy::hit(graph, run, enemy, hit))
}

/// How many times harder the party's perks make a hero's hit on an enemy.
pub(crate) fn force(
    graph: &mut Graph,
    run: &Run,
    [hero, enemy]: [Handle<Node>; 2],
    (arm, is_finisher): (Arm, bool),
) -> Result<f32, GameError> {
    let is_on_a_boss = graph[enemy].has_script::<Boss>();
    let hero = scripts::of::<DungeonHero>(graph, hero)?;
    let enemy = scripts::of::<Enemy>(graph, enemy)?;
    let cut = Cut {
        arm,
        is_finisher,
        is_from_the_air: !hero.is_on_ground(),
        distance: (enemy.place() - hero.place()).norm(),
        hero: hero.health(),
        enemy_health: enemy.health_left(),
        is_on_a_boss,
    };
    Ok(perks::fire(graph, run, Trigger::Hit(cut)).force())
}
