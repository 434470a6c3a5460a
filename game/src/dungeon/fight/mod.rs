//! Fights: waves of enemies or a boss, and the heroes' weapons.
//!
//! Nothing here has a collider. Enemies and shots move on the [`Arena`], which is the room's grid.

mod arena;
pub mod attacks;
mod boss;
mod compass;
mod danger;
mod director;
mod enemy;
mod heart;
mod kit;
mod target;
mod temper;
mod threat;
mod weapons;

pub use arena::{Arena, FOOT, Gait};
pub use boss::Boss;
pub use compass::{direction, turned};
pub use danger::Danger;
pub use enemy::{Doing, Enemy, Hit};
pub use heart::Heart;
pub use kit::FightKit;
pub use target::Target;
pub use temper::{Scale, Temper};
pub use threat::Threat;
pub use weapons::{Blade, Bolt, Charges, Launcher, Weapon};

use super::Room;
use super::catalogue::Catalogue;
use crate::scripts::{self, instantiate_under, prelude::*};
use crate::sim::Run;
use fyrox::scene::dim2::rectangle::Rectangle;
use fyrox::script::constructor::ScriptConstructorContainer;
use rules::dungeon::Order;
use serde::{Deserialize, Serialize};

pub(super) fn register(constructors: &ScriptConstructorContainer) {
    constructors
        .add::<Blade>("Dungeon Blade")
        .add::<Bolt>("Dungeon Bolt")
        .add::<Boss>("Dungeon Boss")
        .add::<Enemy>("Dungeon Enemy")
        .add::<FightKit>("Dungeon Fight Kit")
        .add::<Heart>("Dungeon Heart")
        .add::<Launcher>("Dungeon Launcher")
        .add::<Temper>("Dungeon Temper")
        .add::<Threat>("Dungeon Threat")
        .add::<Weapon>("Dungeon Weapon");
    attacks::register(constructors);
}

/// What a room's fight is against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bout {
    #[default]
    Waves,
    Boss,
}

/// How a fight stands, for the HUD.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// `number` counts from 1.
    Wave { number: u32, of: u32 },
    /// `health` goes from 1 down to 0, and `phase` counts from 1.
    Boss {
        name: String,
        health: f32,
        phase: u32,
    },
}

/// Sets a fight going in a room that is otherwise furnished.
pub fn stage(
    graph: &mut Graph,
    room: &mut Room,
    kit: &Option<ModelResource>,
    bout: Bout,
    order: &Order,
) -> GameResult {
    scripts::of_prefab::<FightKit>(kit, "Fight Kit")?;
    let node = put(graph, kit, room.node(), Vec2::zeros(), "Fight Kit")?;
    let mut kit = scripts::of::<FightKit>(graph, node)?.clone();
    if let Some(enemies) = Catalogue::of(graph)?.scheduled_enemies() {
        *kit.enemies = enemies;
    }
    kit.prepare(graph, room, bout, order)?;
    *scripts::of_mut(graph, node)? = kit;
    Ok(())
}

/// `None` unless a fight is going on.
pub fn status(graph: &Graph) -> Option<Status> {
    FightKit::find(graph)?.1.status(graph)
}

/// What is left in a hero's ranged weapon, if it has one.
pub fn charges(graph: &Graph, hero: Handle<Node>) -> Option<Charges> {
    let (weapon, _) = Weapon::of::<Launcher>(graph, hero)?;
    Some(weapon.charges_on(Run::of(graph).ok()?.tick()))
}

/// The enemies of the fight on node `fight`. An enemy's own tick does not see itself.
pub fn enemies(graph: &Graph, fight: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Enemy)> {
    parts(graph, fight)
}

/// The enemies, threats or hearts of the fight on node `fight`.
pub fn parts<T: ScriptTrait>(
    graph: &Graph,
    fight: Handle<Node>,
) -> impl Iterator<Item = (Handle<Node>, &T)> {
    let children = graph[fight].children().iter();
    children.filter_map(|&child| Some((child, graph[child].try_get_script()?)))
}

/// For the state hash.
pub(super) fn digest(graph: &Graph) -> impl Serialize {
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

/// `place` is within `parent`, and `field` names the Inspector field in an error.
fn put(
    graph: &mut Graph,
    prefab: &Option<ModelResource>,
    parent: Handle<Node>,
    place: Vec2,
    field: &str,
) -> Result<Handle<Node>, GameError> {
    let node = prefab
        .as_ref()
        .and_then(|prefab| instantiate_under(graph, prefab, parent));
    let node = node.ok_or_else(|| GameError::str(format!("{field} needs a prefab")))?;
    set_place(graph, node, place);
    graph.update_hierarchical_data_for_descendants(node);
    Ok(node)
}

/// A room and its fight are at the world's origin, so within them no transform is needed.
fn set_place(graph: &mut Graph, node: Handle<Node>, place: Vec2) {
    if graph[node].local_transform().position().xy() != place {
        graph[node]
            .local_transform_mut()
            .set_position(place.push(0.0));
    }
}

/// How many frames and rows a picture's sheet has.
fn sheet_of(graph: &Graph, picture: Handle<Node>) -> [u32; 2] {
    let picture = graph.try_get_of_type::<Rectangle>(picture);
    picture.map_or([1, 1], |picture| {
        let shares = picture.uv_rect().size;
        [shares.x, shares.y].map(|share| ((1.0 / share).round() as u32).max(1))
    })
}
