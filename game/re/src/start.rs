//! Readying a /re/ level for its first tick.

use crate::crumble::Crumble;
use crate::graveyard::Graveyard;
use crate::hero::SquareHero;
use crate::hint::BotHint;
use crate::keepsake;
use crate::keys;
use crate::lanterns;
use crate::level::ReLevel;
use crate::level::{State, state_mut};
use crate::lives::respawn;
use crate::one_way::OneWay;
use fyrox::scene::dim2::collider::{Collider, ColliderShape};
use sim::declared::with_role;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{half_view, place_of};
use sim::{Run, Terrain, room_near};

/// The sky kept above the start, the goal and each checkpoint, in tiles.
const HEADROOM: f32 = 5.0;

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> Result<(), String> {
    let (hero, _) = scripts::the_one::<SquareHero>(graph, "re/hero")?;
    let (graveyard, _) = scripts::the_one::<Graveyard>(graph, "re/graveyard")?;
    if with_role(graph, Role::Goal).next().is_none() {
        return Err("it has no goal; drag in data/prefabs/re/goal.rgs".into());
    }
    let start = place_of(&graph[hero]);
    let checkpoints: Vec<_> = lanterns::checkpoints(graph).map(|(node, _)| node).collect();
    let stops: Vec<_> = with_role(graph, Role::Goal)
        .chain(checkpoints.iter().copied())
        .collect();
    let terrain = terrain_with_sky(graph, stops.iter().copied().chain([hero]))?;
    terrain.install_over_abyss(graph, run);
    stops
        .iter()
        .for_each(|&stop| keep_under_ceiling(graph, stop, &terrain));
    if let Some(&node) = [hero]
        .iter()
        .chain(&checkpoints)
        .find(|&&node| terrain.is_wall_at(place_of(&graph[node])))
    {
        return Err(format!(
            "\"{}\" stands in a wall; move it into the open",
            graph[node].name()
        ));
    }
    let state = State {
        hero,
        graveyard,
        start,
        sections: checkpoints.len() + 1,
        lying: keepsake::all(graph),
        ..State::default()
    };
    ready(graph, run, state).map_err(|error| error.kind.to_string())
}

fn ready(graph: &mut Graph, run: &mut Run, mut state: State) -> GameResult {
    *graph.physics2d.gravity = Vec2::new(0.0, -*ReLevel::of(graph)?.gravity);
    for hint in scripts::all::<BotHint>(graph)
        .map(|(node, _)| node)
        .collect::<Vec<_>>()
    {
        graph[hint].set_visibility(false);
    }
    OneWay::join_rows(graph)?;
    Crumble::join_rows(graph)?;
    graph.update_hierarchical_data();
    lanterns::resume(graph, run, &mut state);
    if !state.reached.is_empty() {
        keys::resume(graph, &run.setup().loadout.get());
        state.journey.keys = keys::taken(graph);
    }
    *state_mut(graph)? = state;
    respawn(graph, run)
}

/// The hero comes back there too, until it reaches a checkpoint.
pub(super) fn move_start(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let start = room_near(graph, run, ReLevel::of(graph)?.hero(), place)?;
    let state = state_mut(graph)?;
    (state.start, state.is_displaced) = (start, true);
    respawn(graph, run)
}

/// The sky has no tiles, so the level grows to a screen's height, and to give each of `things` room.
pub fn terrain_with_sky(
    graph: &Graph,
    things: impl Iterator<Item = Handle<Node>>,
) -> Result<Terrain, String> {
    let tiles = Terrain::read(graph)?;
    let top_of_screen = tiles.to_world([0.5, 2.0 * half_view().y]);
    let around_things =
        things.flat_map(|thing| [0.0, HEADROOM].map(|up| place_of(&graph[thing]) + Vec2::y() * up));
    Terrain::read_with_room(
        graph,
        &around_things.chain([top_of_screen]).collect::<Vec<_>>(),
    )
}

/// A checkpoint's or a goal's sensor is tall, so that no jump misses it. It must not be reached
/// from the floor above, though.
fn keep_under_ceiling(graph: &mut Graph, stop: Handle<Node>, terrain: &Terrain) {
    let foot = place_of(&graph[stop]);
    let open_tiles = (1..u16::MAX)
        .take_while(|&up| !terrain.is_wall_at(foot + Vec2::y() * f32::from(up)))
        .count();
    let ceiling = foot.y + open_tiles as f32 + 0.5;
    for child in graph[stop].children().to_vec() {
        let Some(sensor) = graph[child].cast_mut::<Collider>() else {
            continue;
        };
        let ColliderShape::Cuboid(cuboid) = sensor.shape() else {
            continue;
        };
        let half = cuboid.half_extents;
        let cut = ((sensor.global_position().y + half.y - ceiling) / 2.0).min(half.y);
        if cut > 0.0 {
            sensor.set_shape(ColliderShape::cuboid(half.x, half.y - cut));
            sensor
                .local_transform_mut()
                .offset(Vec2::new(0.0, -cut).push(0.0));
        }
    }
}
