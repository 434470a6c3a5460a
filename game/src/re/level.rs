//! A /re/ level's root, which also holds the state of the run.

use super::support::body_mut;
use super::{BotHint, Graveyard, SquareHero};
use crate::scripts::{self, Checkpoint, Goal, prelude::*};
use crate::sim::{Run, Terrain, hit_areas};
use crate::space::{TILE_PIXELS, place_of, tile_at};
use fyrox::resource::texture::TextureResource;
use fyrox::scene::dim2::rigidbody::RigidBody;
use fyrox::scene::rigidbody::RigidBodyType;
use rules::grid::Cell;
use rules::input::Button;
use rules::re::{Journey, Par};
use serde::{Deserialize, Serialize};

/// On a scene's root node, makes the scene a /re/ level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4ec31dc4-7a47-431b-8b81-6224d13dc833")]
#[visit(optional)]
pub struct ReLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice about the first section.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// The most deaths that earn gold.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub par: InheritableVariable<u32>,
    /// The most deaths that earn silver. Any other clear earns bronze.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub silver: InheritableVariable<u32>,
    /// The pull downwards, in tiles per second squared.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub gravity: InheritableVariable<f32>,
    /// The time between the goal and the results, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub results_delay_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    journey: Journey,
    coins: u64,
    is_cleared: bool,
    hero: Handle<Node>,
    graveyard: Handle<Node>,
    /// None until the first is reached.
    checkpoint: Handle<Node>,
    start: Vec2,
    sections: usize,
    give_up_held: bool,
}

impl Default for ReLevel {
    fn default() -> Self {
        Self {
            title: Default::default(),
            hint: Default::default(),
            picture: None.into(),
            par: 5.into(),
            silver: 10.into(),
            gravity: 40.0.into(),
            results_delay_seconds: 1.2.into(),
            state: Kept::default(),
        }
    }
}

impl ReLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub fn par(&self) -> Par {
        Par {
            gold: *self.par,
            silver: *self.silver,
        }
    }

    pub fn journey(&self) -> &Journey {
        &self.state.journey
    }

    pub fn coins(&self) -> u64 {
        self.state.coins
    }

    pub fn is_cleared(&self) -> bool {
        self.state.is_cleared
    }

    pub fn hero(&self) -> Handle<Node> {
        self.state.hero
    }

    pub fn graveyard(&self) -> Handle<Node> {
        self.state.graveyard
    }

    /// One more than there are checkpoints.
    pub fn sections(&self) -> usize {
        self.state.sections
    }

    /// The advice for the current section.
    pub fn advice<'a>(&'a self, graph: &'a Graph) -> &'a str {
        scripts::of::<Checkpoint>(graph, self.state.checkpoint)
            .map_or(&self.hint, |checkpoint| &checkpoint.hint)
    }

    /// Where the current section starts.
    pub fn section_start(&self, graph: &Graph) -> Vec2 {
        graph
            .try_get_node(self.state.checkpoint)
            .map_or(self.state.start, place_of)
    }
}

impl ScriptTrait for ReLevel {}

fn state_mut(graph: &mut Graph) -> Result<&mut State, GameError> {
    Ok(&mut scripts::of_mut::<ReLevel>(graph, graph.get_root())?.state)
}

fn checkpoint_on(graph: &Graph, tile: Cell) -> Option<Handle<Node>> {
    scripts::all::<Checkpoint>(graph)
        .map(|(node, _)| node)
        .find(|&node| tile_at(place_of(&graph[node])) == tile)
}

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> Result<(), String> {
    let terrain = Terrain::install(graph, run)?;
    let (hero, _) = scripts::the_one::<SquareHero>(graph, "re/hero")?;
    let (graveyard, _) = scripts::the_one::<Graveyard>(graph, "re/graveyard")?;
    if scripts::all::<Goal>(graph).next().is_none() {
        return Err("it has no goal; drag in data/prefabs/re/goal.rgs".into());
    }
    let start = place_of(&graph[hero]);
    let checkpoints: Vec<_> = scripts::all::<Checkpoint>(graph)
        .map(|(node, _)| node)
        .collect();
    if let Some(&node) = [hero]
        .iter()
        .chain(&checkpoints)
        .find(|&&node| terrain.is_wall_at(place_of(&graph[node])))
    {
        return Err(format!(
            "\"{}\" stands in a wall or outside the level; move it into the open",
            graph[node].name()
        ));
    }
    let state = State {
        hero,
        graveyard,
        start,
        sections: checkpoints.len() + 1,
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
    // A journey whose checkpoints have been moved cannot be resumed, so it starts over.
    let journey = &run.setup().loadout.re;
    let reached: Option<Vec<_>> = journey
        .checkpoints
        .iter()
        .map(|&tile| checkpoint_on(graph, tile))
        .collect();
    for &checkpoint in reached.iter().flatten() {
        scripts::of_mut::<Checkpoint>(graph, checkpoint)?.mark_reached();
        state.checkpoint = checkpoint;
    }
    if state.checkpoint.is_some() {
        state.journey = journey.clone();
    }
    *state_mut(graph)? = state;
    respawn(graph, run)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Death {
    GaveUp,
    Zapped,
    Shredded,
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    catch_up_with_physics(graph);
    let gives_up = run.input().holds(Button::GiveUp);
    let state = state_mut(graph)?;
    let (hero, graveyard) = (state.hero, state.graveyard);
    let mut death = (!std::mem::replace(&mut state.give_up_held, gives_up) && gives_up)
        .then_some(Death::GaveUp);
    for event in run.events().to_vec() {
        match event {
            GameEvent::CoinTaken { value } => state_mut(graph)?.coins += u64::from(value),
            GameEvent::Hit { damage } => death = death.max((damage > 0).then_some(Death::Zapped)),
            GameEvent::Destroyed => death = Some(Death::Shredded),
            GameEvent::GoalReached => state_mut(graph)?.is_cleared = true,
            GameEvent::CheckpointReached { tile } => {
                let checkpoint = checkpoint_on(graph, tile).unwrap_or_default();
                let state = state_mut(graph)?;
                state.checkpoint = checkpoint;
                state.journey.checkpoints.push(tile);
                Graveyard::clear_where(graph, run, graveyard, |_| true)?;
            }
        }
    }

    let (place, script) = (
        place_of(graph.try_get_node(hero)?),
        scripts::of::<SquareHero>(graph, hero)?,
    );
    run.set_focus(place);
    if ReLevel::of(graph)?.is_cleared() {
        run.cue(&script.goal_effect, place, None);
        return Ok(());
    }
    if let Some(death) = death {
        let effect = match death {
            Death::GaveUp => &script.give_up_effect,
            Death::Zapped => &script.zap_effect,
            Death::Shredded => &script.shred_effect,
        };
        run.cue(effect, place, None);
        let journey = &mut state_mut(graph)?.journey;
        journey.deaths = journey.deaths.saturating_add(1);
        if death != Death::Shredded {
            Graveyard::bury(graph, run, graveyard, hero)?;
        }
    }
    let restarts = run.input().holds(Button::Restart);
    if restarts {
        Graveyard::clear_where(graph, run, graveyard, |_| true)?;
    }
    if death.is_some() || restarts {
        respawn(graph, run)?;
        run.cue(
            &scripts::of::<SquareHero>(graph, hero)?.return_effect,
            run.focus(),
            None,
        );
    }
    Ok(())
}

/// The engine would show where the physics put each body only on the next tick.
fn catch_up_with_physics(graph: &mut Graph) {
    let is_moving =
        |body: &RigidBody| body.body_type() != RigidBodyType::Static && !body.is_sleeping();
    let moved: Vec<_> = graph
        .pair_iter()
        .filter(|(_, node)| node.cast::<RigidBody>().is_some_and(is_moving))
        .map(|(body, _)| body)
        .collect();
    moved
        .into_iter()
        .for_each(|body| graph.update_hierarchical_data_for_descendants(body));
}

/// Puts the hero, upright and still, at the section's start or on top of the corpses there.
fn respawn(graph: &mut Graph, run: &mut Run) -> GameResult {
    let level = ReLevel::of(graph)?;
    let (hero, graveyard, start) = (level.hero(), level.graveyard(), level.section_start(graph));
    let body = body_mut(graph, hero)?;
    body.local_transform_mut().set_rotation(Default::default());
    body.set_lin_vel(Vec2::zeros());
    body.set_ang_vel(0.0);
    graph.set_global_position(hero, start.push(graph[hero].global_position().z));

    let place = match room_above(graph, hero, graveyard) {
        Some(place) => place,
        None => {
            let clearing = *scripts::of::<Graveyard>(graph, graveyard)?.clearing;
            Graveyard::clear_where(graph, run, graveyard, |corpse| {
                (place_of(corpse) - start).norm() <= clearing
            })?;
            start
        }
    };
    graph.set_global_position(hero, place.push(graph[hero].global_position().z));
    scripts::of_mut::<SquareHero>(graph, hero)?.begin_life();
    run.set_focus(place);
    Ok(())
}

/// The lowest place at or above the hero that no corpse takes up, unless a ceiling comes first.
fn room_above(graph: &Graph, hero: Handle<Node>, graveyard: Handle<Node>) -> Option<Vec2> {
    let area = hit_areas(graph, hero).next()?;
    let corpses: Vec<_> = Graveyard::areas(graph, graveyard)
        .map(|(_, corpse)| corpse)
        .collect();
    let is_free = |place: &Vec2| {
        corpses
            .iter()
            .all(|corpse| !area.would_touch(*place, corpse))
    };
    if is_free(&area.centre) {
        return Some(area.centre);
    }
    let walls = graph
        .find_by_name_from_root(Terrain::BODY)
        .map(|(body, _)| hit_areas(graph, body).collect::<Vec<_>>())?;
    let places =
        (1..u16::MAX).map(|pixels| area.centre + Vec2::y() * f32::from(pixels) / TILE_PIXELS);
    places
        .take_while(|&place| walls.iter().all(|wall| !area.would_touch(place, wall)))
        .find(is_free)
}
