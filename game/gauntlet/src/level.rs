//! A Gauntlet level's root, which also holds the state of the run.

use super::aftermath::{self, Firings};
use super::{GauntletSettings, Hero};
use fyrox::resource::texture::TextureResource;
use gauntlet_rules::{CarriedPerks, Happenings, Life, MedalTimes, Runner, Upgrades};
use rules::course::{Course, Distance};
use rules::perk::{Catalogue, PerkId};
use rules::run::Aid;
use rules::tick::{TICKS_PER_SECOND, ticks_in};
use serde::{Deserialize, Serialize};
use shell::showing::Lab;
use sim::declared::with_role;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{move_to, place_of};
use sim::{Carry, Run, Terrain, hit_areas, room_near};
use std::collections::BTreeMap;
use std::sync::Arc;

/// On a scene's root node, makes the scene a Gauntlet level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4af52780-8ebb-4085-840e-35c34e92aece")]
#[visit(optional)]
pub struct GauntletLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// A line of advice, shown as the level starts.
    pub hint: InheritableVariable<String>,
    /// Its picture in the level list, 112 by 56 pixels.
    pub picture: InheritableVariable<Option<TextureResource>>,
    /// A clear with no gear wins bronze within this time, in seconds. With 0, there is no such medal.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    pub bronze_seconds: InheritableVariable<u32>,
    /// The same for silver.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    pub silver_seconds: InheritableVariable<u32>,
    /// The same for gold.
    #[reflect(min_value = 0.0, max_value = 3600.0)]
    pub gold_seconds: InheritableVariable<u32>,
    #[reflect(hidden)]
    state: Kept<State>,
    /// Follows from the scene, so it is measured again after a reload.
    #[reflect(hidden)]
    #[visit(skip)]
    route: Option<Arc<Route>>,
}

impl Default for GauntletLevel {
    fn default() -> Self {
        // A level's file has only the times that it sets.
        let unset = || InheritableVariable::new_non_modified(0);
        Self {
            title: Default::default(),
            hint: Default::default(),
            picture: Default::default(),
            bronze_seconds: unset(),
            silver_seconds: unset(),
            gold_seconds: unset(),
            state: Kept::default(),
            route: None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    runner: Runner,
    firings: BTreeMap<PerkId, Firings>,
    /// Whether it has been given a perk that the player has not bought.
    has_lent_perks: bool,
    hero: Handle<Node>,
    settings: Handle<Node>,
    start: Vec2,
    distance: Distance,
    /// The best distance before this run. Only a window sets it.
    flag: Option<Distance>,
    /// Whose best the flag is.
    flag_aid: Aid,
    passed_flag: bool,
}

#[derive(Debug)]
struct Route {
    terrain: Terrain,
    course: Course,
}

impl Route {
    fn measure(graph: &Graph, start: Vec2) -> Result<Self, GameError> {
        let terrain = Terrain::read(graph).map_err(GameError::str)?;
        let goals: Vec<_> = with_role(graph, Role::Goal)
            .map(|goal| terrain.to_grid(place_of(&graph[goal])))
            .collect();
        Ok(Self {
            course: Course::new(&terrain.walls, terrain.to_grid(start), &goals),
            terrain,
        })
    }
}

impl GauntletLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
    }

    pub fn life(&self) -> &Life {
        self.state.runner.life()
    }

    pub fn runner(&self) -> &Runner {
        &self.state.runner
    }

    /// Of each perk that has fired.
    pub fn firings(&self) -> &BTreeMap<PerkId, Firings> {
        &self.state.firings
    }

    pub fn has_lent_perks(&self) -> bool {
        self.state.has_lent_perks
    }

    /// The run as it is banked, even if it is being given up.
    pub fn settled(&self, run: &Run) -> Runner {
        self.runner().settled(&self.catalogue(run))
    }

    pub(super) fn catalogue(&self, run: &Run) -> Arc<Catalogue> {
        aftermath::catalogue(self.runner(), run)
    }

    pub fn medal_times(&self) -> MedalTimes {
        let seconds = [
            *self.bronze_seconds,
            *self.silver_seconds,
            *self.gold_seconds,
        ];
        MedalTimes(seconds.map(|it| it.saturating_mul(TICKS_PER_SECOND)))
    }

    pub fn hero(&self) -> Handle<Node> {
        self.state.hero
    }

    pub fn settings<'a>(&self, graph: &'a Graph) -> Result<&'a GauntletSettings, GameError> {
        scripts::of(graph, self.state.settings)
    }

    /// How far along the hero is now.
    pub fn distance(&self) -> Distance {
        self.state.distance
    }

    /// Whether this run has got further than the flag.
    pub fn passed_flag(&self) -> bool {
        self.state.passed_flag
    }

    /// The way from the start to the goal, in tiles, once a tick has run.
    pub fn length(&self) -> Option<f32> {
        self.route.as_ref()?.course.length()
    }

    fn route(graph: &mut Graph) -> Result<Arc<Route>, GameError> {
        let level = Self::of(graph)?;
        let route = match &level.route {
            Some(route) => return Ok(route.clone()),
            None => Arc::new(Route::measure(graph, level.state.start)?),
        };
        Ok(Self::of_mut(graph)?.route.insert(route).clone())
    }
}

impl Declared for GauntletLevel {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

impl ScriptTrait for GauntletLevel {}

pub(super) fn start(graph: &mut Graph, run: &mut Run) -> Result<(), String> {
    let terrain = Terrain::read(graph)?;
    terrain.install(graph, run);
    let (hero, hero_script) = scripts::the_one::<Hero>(graph, "gauntlet/hero")?;
    let (settings, settings_script) =
        scripts::the_one::<GauntletSettings>(graph, "gauntlet/settings")?;
    if with_role(graph, Role::Goal).next().is_none() {
        return Err("it has no goal; drag in data/prefabs/gauntlet/goal.rgs".into());
    }
    if hit_areas(graph, hero).next().is_none() {
        return Err("the hero has no hit area; give it a ball collider".into());
    }
    let start = place_of(&graph[hero]);
    if terrain.is_wall_at(start) {
        return Err(
            "the hero stands in a wall or outside the level; move it onto the floor".into(),
        );
    }
    let upgrades = run.setup().loadout.get::<Upgrades>();
    let CarriedPerks(mut perks) = run.setup().loadout.get();
    perks.truncate(settings_script.stall().slots);
    let runner = Runner::new(hero_script.hearts.saturating_add(upgrades.hearts), perks);
    let boosts = upgrades.boosts.min(*settings_script.most_boosts);
    run.set_focus(start);
    let mut ready = || -> GameResult {
        scripts::of_mut::<Hero>(graph, hero)?.set_boosts(boosts);
        *GauntletLevel::of_mut(graph)?.state = State {
            runner: runner.clone(),
            hero,
            settings,
            start,
            ..State::default()
        };
        Ok(())
    };
    ready().map_err(|error| error.kind.to_string())
}

pub(super) fn lend(graph: &mut Graph, run: &Run, perk: &PerkId) -> GameResult {
    let slots = GauntletLevel::of(graph)?.settings(graph)?.stall().slots;
    let state = &mut *GauntletLevel::of_mut(graph)?.state;
    state.has_lent_perks = true;
    (state.runner).lend(&run.perks().catalogue(), perk.clone().into(), slots);
    Ok(())
}

/// Distances are still measured from the level's own start.
pub(super) fn put_hero(graph: &mut Graph, run: &mut Run, place: Vec2) -> GameResult {
    let hero = GauntletLevel::of(graph)?.hero();
    let place = room_near(graph, run, hero, place)?;
    move_to(graph, hero, place);
    run.set_focus(place);
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, run: &mut Run, carry: &Carry) -> GameResult {
    let old = &*GauntletLevel::of(carry.old)?.state;
    let state = &mut *GauntletLevel::of_mut(graph)?.state;
    (state.runner, state.distance) = (old.runner.clone(), old.distance);
    (state.firings, state.has_lent_perks) = (old.firings.clone(), old.has_lent_perks);
    // Otherwise the flag is put up again, on the new course.
    if run.is_over() {
        (state.flag, state.passed_flag) = (old.flag, old.passed_flag);
        state.flag_aid = old.flag_aid;
    }
    let hero = state.hero;
    carry.node(graph, old.hero, hero)?;
    scripts::of_mut::<Hero>(graph, hero)?.find_hazards_again(carry);
    graph.update_hierarchical_data_for_descendants(hero);
    put_hero(graph, run, place_of(carry.old.try_get_node(old.hero)?))
}

pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let route = GauntletLevel::route(graph)?;
    let hero = GauntletLevel::of(graph)?.hero();
    let place = place_of(graph.try_get_node(hero)?);
    let script = scripts::of::<Hero>(graph, hero)?;
    let happenings = Happenings {
        events: run.events(),
        near_misses: script.near_misses(),
        distance: route.course.distance_at(route.terrain.to_grid(place)),
        safe_ticks: ticks_in(*script.safe_seconds),
    };
    let catalogue = GauntletLevel::of(graph)?.catalogue(run);

    let state = &mut *GauntletLevel::of_mut(graph)?.state;
    state.distance = happenings.distance;
    // On a copy, because a tuned run goes on after a perk has panicked in the middle of it.
    let mut runner = state.runner.clone();
    let aftermath = runner.live_tick(&catalogue, happenings);
    aftermath::note(&mut state.firings, &aftermath.pings, run.tick());
    let settings = state.settings;
    aftermath::show_on_hero(
        scripts::of_mut(graph, hero)?,
        run,
        &runner,
        &aftermath,
        place,
    );
    GauntletLevel::of_mut(graph)?.state.runner = runner;
    aftermath::play_out(graph, run, settings, &aftermath, place)
}

pub(super) fn decorate(graph: &mut Graph, run: &mut Run, best: Distance, lab: Lab) -> GameResult {
    let route = GauntletLevel::route(graph)?;
    let level = GauntletLevel::of(graph)?;
    let (settings, hero) = (
        level.settings(graph)?,
        scripts::of::<Hero>(graph, level.hero())?,
    );
    // A run that is slowed on the way races the assisted best from then on.
    let planted = level
        .state
        .flag
        .filter(|_| level.state.flag_aid == run.aid());
    let flag = planted.unwrap_or(best);
    let has_flag = flag.percent() > 0;
    if planted.is_none()
        && has_flag
        && let Some(place) = route.course.place_at(flag)
    {
        run.cue(&settings.flag, route.terrain.to_world(place), None);
    }
    let passed_flag = level.life().furthest() > flag && !run.used_lab() && !run.is_tuned();
    if passed_flag && has_flag && !level.state.passed_flag {
        run.cue(&settings.new_best_effect, run.focus(), None);
    }
    if lab == Lab::Open && hero.is_walking() {
        hero.looks()
            .iter()
            .for_each(|&look| run.cue(&settings.look_effect, look, None));
    }
    let state = &mut *GauntletLevel::of_mut(graph)?.state;
    (state.flag, state.passed_flag) = (Some(flag), passed_flag);
    state.flag_aid = run.aid();
    Ok(())
}
