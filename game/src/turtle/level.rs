//! A Turtle Run level's root, which also holds the state of the run.

use super::{Lane, Scenery, Shell, Spawner, Turtle, TurtleSettings};
use crate::scripts::{self, Sprite, prelude::*};
use crate::sim::{Carry, Run, hit_areas};
use crate::space::{move_to, place_of};
use fyrox::resource::texture::TextureResource;
use rules::run::Aid;
use rules::tick::TICK_SECONDS;
use rules::turtle::{self, ShellId, Swim, Turn, payout};
use serde::{Deserialize, Serialize};

/// The sea never moves further in one tick, in tiles. By then everything crosses the whole screen
/// between two ticks, so more would look and play the same and only cost the sweep its precision.
const LONGEST_STRIDE: f64 = 127.0;

/// On a scene's root node, makes the scene a Turtle Run level.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "70de9e8f-a8a6-4843-8bc0-1dd63e67f0b9")]
#[visit(optional)]
pub struct TurtleLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice, shown as the run starts.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    swim: Swim,
    turtle: Handle<Node>,
    spawner: Handle<Node>,
    settings: Handle<Node>,
    /// The high score before this run, and of which kind of run. Only a window sets it.
    score_to_beat: Option<(u64, Aid)>,
    is_new_best: bool,
}

impl TurtleLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
    }

    pub fn swim(&self) -> &Swim {
        &self.state.swim
    }

    pub fn turtle(&self) -> Handle<Node> {
        self.state.turtle
    }

    pub fn spawner(&self) -> Handle<Node> {
        self.state.spawner
    }

    pub fn settings<'a>(&self, graph: &'a Graph) -> Result<&'a TurtleSettings, GameError> {
        scripts::of(graph, self.state.settings)
    }

    /// In the shop's order.
    pub(super) fn shells<'a>(
        &self,
        graph: &'a Graph,
    ) -> Result<Vec<(&'a Shell, turtle::Shell)>, GameError> {
        let children = graph.try_get_node(self.state.settings)?.children().iter();
        Ok(Shell::all_among(children.map(|&child| &graph[child])))
    }

    /// Whether this run has passed the high score.
    pub fn is_new_best(&self) -> bool {
        self.state.is_new_best
    }

    /// What the run pays if it ends now.
    pub fn coins(&self, graph: &Graph) -> Result<u64, GameError> {
        let percent = *self.settings(graph)?.payout_percent;
        Ok(payout(self.swim().score(), percent))
    }

    /// How far the sea moves on this tick, in tiles. `None` once everything stands still.
    pub fn stride(&self, graph: &Graph, run: &Run) -> Result<Option<f32>, GameError> {
        let at_first = f64::from(*self.settings(graph)?.speed * TICK_SECONDS);
        let stride = (at_first * self.swim().multiplier()).min(LONGEST_STRIDE);
        Ok((!self.swim().is_hit() && !run.is_over()).then_some(stride as f32))
    }
}

impl ScriptTrait for TurtleLevel {}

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
    Scenery::arrange_all(graph);
    // The sweep reads the colliders by itself, and nothing here is dynamic. Left on, rapier 0.32's
    // broad phase panics now and then when so few colliders come and go.
    *graph.physics2d.enabled = false;
    let mut ready = || -> GameResult {
        *TurtleLevel::of_mut(graph)?.state = State {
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
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*TurtleLevel::of(carry.old)?.state;
    let state = &mut *TurtleLevel::of_mut(graph)?.state;
    state.swim = old.swim.clone();
    (state.score_to_beat, state.is_new_best) = (old.score_to_beat, old.is_new_best);
    let (turtle, spawner) = (state.turtle, state.spawner);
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
        let height = lanes[Lane::nearest(known_lanes, place.y)];
        move_to(graph, thing, Vec2::new(place.x, height));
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

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = TurtleLevel::of(graph)?;
    let (turtle, spawner) = (level.turtle(), level.spawner());
    let (pace, stride) = (level.settings(graph)?.pace(), level.stride(graph, run)?);
    run.set_focus(place_of(graph.try_get_node(turtle)?));
    if let Some(stride) = stride {
        run.scroll(stride);
        Spawner::spawn_if_due(graph, spawner, run.setup())?;
    }
    let swim = &mut TurtleLevel::of_mut(graph)?.state.swim;
    match swim.live_tick(run.events(), pace) {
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
    for picture in scripts::of::<Turtle>(graph, level.turtle())?.pictures() {
        Sprite::show_row(graph, picture, row);
    }
    let state = &mut *TurtleLevel::of_mut(graph)?.state;
    (state.score_to_beat, state.is_new_best) = (Some((to_beat, run.aid())), is_new_best);
    Ok(())
}
