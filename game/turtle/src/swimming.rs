//! A run, from readying its level to the hit that ends it.

use crate::current::{Current, Sea};
use crate::deeds;
use crate::hero::Turtle;
use crate::lane::Lane;
use crate::level::{State, TurtleLevel};
use crate::pattern::{Pattern, below, is_star};
use crate::scenery::Scenery;
use crate::settings::TurtleSettings;
use crate::spawner::Spawner;
use crate::stock::Stock;
use sim::animation::{self, Layout, Pose};
use sim::scripts::Sprite;
use sim::scripts::prelude::*;
use sim::space::{move_to, place_of};
use sim::{Carry, Run, hit_areas, scripts};
use turtle_rules::{ShellId, Swim, Turn};

static LAYOUT: Layout = Layout::none();

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> Result<(), String> {
    let (turtle, _) = scripts::the_one::<Turtle>(graph, "turtle/turtle")?;
    let (spawner, _) = scripts::the_one::<Spawner>(graph, "turtle/spawner")?;
    let (settings, _) = scripts::the_one::<TurtleSettings>(graph, "turtle/settings")?;
    if Lane::heights(graph).len() < 2 {
        return Err("it needs at least two lanes; drag in data/prefabs/turtle/lane.rgs".into());
    }
    if hit_areas(graph, turtle).next().is_none() {
        return Err("the turtle has no hit area; give it a capsule collider".into());
    }
    if scripts::all::<Current>(graph).count() > 1 {
        return Err("it has more than one current; delete all but one".into());
    }
    Scenery::arrange_all(graph);
    // The sweep reads the colliders by itself, and nothing here is dynamic. Left on, rapier 0.32's
    // broad phase panics now and then when so few colliders come and go.
    *graph.physics2d.enabled = false;
    let mut ready = || -> GameResult {
        let (root, seed) = (graph.get_root(), run.setup().seed);
        let sea = Sea::of(graph, root);
        let (current, top) = sea.as_ref().map(|it| (it.current, it.waters.top)).unzip();
        let on_trial = scripts::of_mut::<Stock>(graph, root)?.ready(sea, seed);
        *TurtleLevel::of_mut(graph)?.state = State {
            swim: on_trial.map_or_else(Swim::default, Swim::at),
            current,
            top: on_trial.or(top),
            turtle,
            spawner,
            settings,
            ..State::default()
        };
        let place = place_of(&graph[turtle]);
        put_turtle(graph, run, place)
    };
    ready().map_err(|error| error.kind.to_string())
}

/// Puts the turtle in the lane that is nearest to `place`. It stays as far across as it is.
pub(super) fn put_turtle(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let (turtle, lanes) = (TurtleLevel::of(graph)?.turtle(), Lane::heights(graph));
    let lane = Lane::nearest(&lanes, place.y);
    let place = Vec2::new(place_of(&graph[turtle]).x, lanes[lane]);
    move_to(graph, turtle, place);
    run.set_focus(place);
    scripts::of_mut::<Turtle>(graph, turtle)?.start_in(lane);
    TurtleLevel::of_mut(graph)?.state.tally.lane = lane;
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*TurtleLevel::of(carry.old)?.state;
    let state = &mut *TurtleLevel::of_mut(graph)?.state;
    (state.swim, state.tally) = (old.swim.clone(), old.tally.clone());
    (state.score_to_beat, state.is_new_best) = (old.score_to_beat, old.is_new_best);
    let (turtle, spawner) = (state.turtle, state.spawner);
    if let Some((from, to)) = old.current.zip(state.current) {
        carry.node(graph, from, to)?;
    }
    carry.node(graph, old.turtle, turtle)?;
    carry.node(graph, old.spawner, spawner)?;
    graph.update_hierarchical_data();

    // Things go with their lane when that is moved, and to the nearest one when lanes come or go.
    let (old_lanes, lanes) = (Lane::heights(carry.old), Lane::heights(graph));
    let has_same_lanes = old_lanes.len() == lanes.len();
    let known_lanes = if has_same_lanes { &old_lanes } else { &lanes };
    let old_things = carry.old.try_get_node(old.spawner)?.children();
    for (thing, &old_thing) in graph[spawner]
        .children()
        .to_vec()
        .into_iter()
        .zip(old_things)
    {
        let place = place_of(&carry.old[old_thing]);
        let height = match graph[thing].has_script::<Pattern>() {
            true => place.y,
            false => lanes[Lane::nearest(known_lanes, place.y)],
        };
        move_to(graph, thing, Vec2::new(place.x, height));
        keep_caught(graph, thing, carry.old, old_thing);
    }

    // It swims on from its old height to wherever its lane now is.
    let height = place_of(carry.old.try_get_node(old.turtle)?).y;
    let place = Vec2::new(place_of(&graph[turtle]).x, height);
    move_to(graph, turtle, place);
    run.set_focus(place);
    if !has_same_lanes {
        scripts::of_mut::<Turtle>(graph, turtle)?.start_in(Lane::nearest(&lanes, height));
    }
    Scenery::arrange_all(graph);
    if old.swim.is_hit() {
        freeze(graph, run, turtle)?;
    }
    Ok(())
}

/// Takes the stars that had been caught out of a pattern that has been made again, unless it has
/// gained or lost a node.
fn keep_caught(graph: &mut Graph, thing: Handle<Node>, old: &Graph, old_thing: Handle<Node>) {
    let nodes = Vec::from_iter(below(graph, thing).map(|it| it.handle()));
    if nodes.len() == below(old, old_thing).count() {
        for (node, was) in nodes.into_iter().zip(below(old, old_thing)) {
            if is_star(was) && !was.is_enabled() && is_star(&graph[node]) {
                graph[node].set_enabled(false);
            }
        }
    }
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = TurtleLevel::of(graph)?;
    let (turtle, spawner, current) = (level.turtle(), level.spawner(), level.current());
    let (pace, stride) = (level.pace(graph)?, level.stride(graph, run)?);
    run.set_focus(place_of(graph.try_get_node(turtle)?));
    if let Some(stride) = stride {
        run.scroll(stride);
        match current {
            Some(current) => Current::send_if_due(graph, current, run.setup(), stride)?,
            None => Spawner::spawn_if_due(graph, spawner, run.setup())?,
        }
    }
    let swim = &mut TurtleLevel::of_mut(graph)?.state.swim;
    let turn = swim.live_tick(run.events(), pace);
    if let Some(stride) = stride.filter(|_| !swim.is_hit()) {
        deeds::count(graph, run, stride)?;
    }
    match turn {
        Some(Turn::Faster) => {
            let settings = TurtleLevel::of(graph)?.settings(graph)?;
            run.cue(&settings.faster_effect, run.focus(), None);
        }
        Some(Turn::Hit) => freeze(graph, run, turtle)?,
        None => {}
    }
    Ok(())
}

/// Knocks the turtle out and stops every animation. Whatever moves stops with the stride.
fn freeze(graph: &mut Graph, run: &mut Run, turtle: Handle<Node>) -> GameResult {
    let turtle = scripts::of::<Turtle>(graph, turtle)?;
    run.cue(&turtle.hit_effect, run.focus(), None);
    let [swimming, knocked_out] = turtle.pictures();
    scripts::set_visible(graph, swimming, false);
    scripts::set_visible(graph, knocked_out, true);
    graph
        .linear_iter_mut()
        .filter_map(|node| node.try_get_script_mut::<Sprite>())
        .for_each(|sprite| sprite.set_pace(0.0));
    Ok(())
}

pub(super) fn decorate(graph: &mut Graph, run: &mut Run, best: u64, worn: &ShellId) -> GameResult {
    let level = TurtleLevel::of(graph)?;
    let known = level
        .state
        .score_to_beat
        .filter(|&(_, aid)| aid == run.aid());
    let to_beat = known.map_or(best, |(score, _)| score);
    let shell = level.shells(graph)?.into_iter().find(|(_, it)| it.is(worn));
    let row = shell.map_or(0, |(_, shell)| shell.row);
    let is_new_best = level.swim().score() > to_beat && !run.is_tuned();
    if is_new_best && to_beat > 0 && !level.is_new_best() {
        run.cue(&level.settings(graph)?.new_best_effect, run.focus(), None);
    }
    let pictures = scripts::of::<Turtle>(graph, level.turtle())?.pictures();
    for (picture, clip) in pictures.into_iter().zip(["swim", "knocked out"]) {
        animation::show(graph, picture, &LAYOUT, Pose::of(clip).variant(row));
    }
    let state = &mut *TurtleLevel::of_mut(graph)?.state;
    (state.score_to_beat, state.is_new_best) = (Some((to_beat, run.aid())), is_new_best);
    Ok(())
}
