//! Fights: waves of enemies or a boss, and the heroes' weapons.
//!
//! Nothing here has a collider. Enemies and shots move on the [`Arena`], which is the room's grid.

mod arrivals;
pub mod attacks;
mod boss;
mod director;
mod enemy;
mod heart;
mod kit;
mod nodes;
mod perks;
mod target;
mod temper;
mod threat;
mod weapons;

pub use boss::Boss;
pub use director::stage;
pub use dungeon_rules::fight::{Bout, Charges, FightStatus, Scale};
pub use dungeon_stage::compass::{direction, turned};
pub use dungeon_stage::{Arena, Danger, FOOT, Gait};
pub use enemy::{Doing, Enemy, Hit, enemies};
pub use heart::Heart;
pub use kit::FightKit;
pub use nodes::parts;
pub use perks::{arm, quake};
pub use target::Target;
pub use temper::Temper;
pub use threat::Threat;
pub use weapons::{Blade, Bolt, Launcher, Weapon};

use serde::Serialize;
use sim::scripts::prelude::*;
use sim::{Run, scripts};

pub fn register(scripts: &ScriptList) {
    scripts
        .add::<Blade>("Dungeon Blade")
        .add::<Bolt>("Dungeon Bolt")
        .add::<Boss>("Dungeon Boss")
        .add_declared::<Enemy>("Dungeon Enemy")
        .add_declared::<FightKit>("Dungeon Fight Kit")
        .add::<Heart>("Dungeon Heart")
        .add::<Launcher>("Dungeon Launcher")
        .add::<Temper>("Dungeon Temper")
        .add_declared::<Threat>("Dungeon Threat")
        .add::<Weapon>("Dungeon Weapon");
    attacks::register(scripts);
}

/// `None` unless a fight is going on.
pub fn status(graph: &Graph) -> Option<FightStatus> {
    FightKit::find(graph)?.1.status(graph)
}

/// What is left in a hero's ranged weapon, if it has one.
pub fn charges(graph: &Graph, hero: Handle<Node>) -> Option<Charges> {
    let (weapon, _) = Weapon::of::<Launcher>(graph, hero)?;
    Some(weapon.charges_on(Run::of(graph).ok()?.tick()))
}

/// For the state hash.
pub fn digest(graph: &Graph) -> impl Serialize {
    fn each<'a, T: ScriptTrait, D>(graph: &'a Graph, digest: fn(&'a T) -> D) -> Vec<D> {
        scripts::all(graph)
            .map(|(_, script)| digest(script))
            .collect()
    }
    (
        each(graph, FightKit::digest),
        each(graph, Enemy::digest),
        each(graph, Threat::danger),
        each(graph, Weapon::digest),
        each(graph, Bolt::digest),
        each(graph, Heart::age),
    )
}
