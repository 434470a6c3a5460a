use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::{collider::BitMask, dim2::rigidbody::RigidBody};
use gauntlet_rules::{Closeness, Knack, Knacks, NearMisses};
use rules::input::{Input, Switch, Switches};
use rules::tick::{TICK_SECONDS, ticks_in};
use serde::{Deserialize, Serialize};
use sim::animation::{self, Layout};
use sim::declared::{harm_of, has_role};
use sim::scripts::prelude::*;
use sim::scripts::{set_faint, set_visible};
use sim::space::{mirror, move_to, place_of};
use sim::{Area, Carry, Walker, hit_areas};

static LAYOUT: Layout = Layout::new(include_str!("../layouts/hero.ron"));
/// What a sheet calls each direction that [`facing_of`] gives.
const FACINGS: [&str; 8] = [
    "east",
    "south east",
    "south",
    "south west",
    "west",
    "north west",
    "north",
    "north east",
];

/// Gauntlet's screens and manual give lengths in px, at this many to the tile.
pub const PX_PER_TILE: f32 = 48.0;

/// Whatever the Inspector says, a tick takes no more looks than this.
const MOST_LOOKS: u32 = 1_000;
/// No script throws or carries it further in a tick, in tiles, because the walls there may be asleep.
const LONGEST_SHOVE: f32 = 2.0;

/// How the mode wants the hero shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    #[default]
    Plain,
    Blinking,
    Fallen,
}

/// Gauntlet's hero. Where it stands is the level's start, and its collider is its hit area.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "eeec26c8-6e40-43e2-a593-bb9ed98ed948")]
#[visit(optional)]
pub struct Hero {
    /// Walking speed, in tiles per second. 4.1667 is 200 px/s.
    #[reflect(min_value = 0.5, max_value = 200.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// What each boost adds, in tiles per second. 0.8333 is 40 px/s.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub boost_speed: InheritableVariable<f32>,
    /// How many hearts it has before buying any.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub hearts: InheritableVariable<u32>,
    /// How long nothing can hurt it after a hit, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub safe_seconds: InheritableVariable<f32>,
    /// The longest way between two looks for coins and hazards, in tiles. 0.4167 is 20 px.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub longest_hop: InheritableVariable<f32>,
    /// How far it steps aside by itself to get past a wall's corner, in tiles.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub corner_slide: InheritableVariable<f32>,
    /// How quickly it stops sliding when a script has thrown it, in tiles per second squared.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 5.0)]
    pub braking: InheritableVariable<f32>,
    /// How close a hazard must come to its hit area for a near miss, in tiles. 0.25 is 12 px.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.05)]
    pub near_miss_gap: InheritableVariable<f32>,
    /// How many boosts the lab's speed switch gives.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub lab_boosts: InheritableVariable<u32>,
    /// The time between footsteps, in seconds.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub step_seconds: InheritableVariable<f32>,
    /// How long it is shown and then hidden while it is safe, in seconds.
    #[reflect(min_value = 0.02, max_value = 0.5, step = 0.01)]
    pub blink_seconds: InheritableVariable<f32>,
    /// Shown while it stands. Its clip is idle, and faces eight ways.
    pub standing_picture: InheritableVariable<Handle<Node>>,
    /// Shown while it walks. Its clip is walk, and faces the same ways.
    pub walking_picture: InheritableVariable<Handle<Node>>,
    /// Shown when it has died. Its clip is die.
    pub fallen_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as the run starts.
    pub start_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at each footstep.
    pub step_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown at a hazard that has just missed it, if it has perks.
    pub near_miss_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it loses a heart and lives.
    pub hurt_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it dies.
    pub death_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it reaches the goal.
    pub goal_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
    /// How far its hit area reached from its node on the latest tick, in tiles.
    #[reflect(hidden)]
    #[visit(skip)]
    reach: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    boosts: u32,
    facing: u32,
    pose: Pose,
    ticks_walked: u32,
    looks: Vec<Vec2>,
    /// `None` with no perks.
    knacks: Option<Knacks>,
    close_hazards: NearMisses<Handle<Node>>,
    near_misses: u32,
    /// What is left of a throw, in tiles per second.
    slide: Vec2,
}

impl Default for Hero {
    fn default() -> Self {
        Self {
            speed: (200.0 / PX_PER_TILE).into(),
            boost_speed: (40.0 / PX_PER_TILE).into(),
            hearts: 1.into(),
            safe_seconds: 0.8.into(),
            longest_hop: (20.0 / PX_PER_TILE).into(),
            corner_slide: 0.5.into(),
            braking: 40.0.into(),
            near_miss_gap: (12.0 / PX_PER_TILE).into(),
            lab_boosts: 120.into(),
            step_seconds: 0.25.into(),
            blink_seconds: 0.07.into(),
            standing_picture: Default::default(),
            walking_picture: Default::default(),
            fallen_picture: Default::default(),
            start_effect: None.into(),
            step_effect: None.into(),
            near_miss_effect: None.into(),
            hurt_effect: None.into(),
            death_effect: None.into(),
            goal_effect: None.into(),
            state: Kept::default(),
            reach: 0.0,
        }
    }
}

impl Hero {
    /// The lab switch that gives the speed of [`Self::lab_boosts`].
    pub const FAST: Switch = Switch::First;
    /// The lab switch that takes one look per tick, however far the hero went.
    pub const ONE_LOOK: Switch = Switch::Second;

    pub fn boosts(&self) -> u32 {
        self.state.boosts
    }

    pub(super) fn set_boosts(&mut self, boosts: u32) {
        self.state.boosts = boosts;
    }

    pub(super) fn set_knacks(&mut self, knacks: Option<Knacks>) {
        self.state.knacks = knacks;
    }

    /// On the latest tick. Only a hero with perks watches for them.
    pub(super) fn near_misses(&self) -> u32 {
        self.state.near_misses
    }

    pub(super) fn find_hazards_again(&mut self, carry: &Carry) {
        self.state.close_hazards = (self.state.close_hazards).renamed(|old| carry.counterpart(old));
    }

    /// So that what it remembers does not grow in an endless level.
    pub(super) fn forget_removed_hazards(graph: &mut Graph, hero: Handle<Node>) -> GameResult {
        let known = &sim::scripts::of::<Self>(graph, hero)?.state.close_hazards;
        let left = known.renamed(|it| graph.is_valid_handle(it).then_some(it));
        sim::scripts::of_mut::<Self>(graph, hero)?
            .state
            .close_hazards = left;
        Ok(())
    }

    /// The row of the sprite sheet: 0 is right, and each next one is an eighth turn clockwise.
    pub fn facing(&self) -> u32 {
        self.state.facing
    }

    pub(super) fn set_pose(&mut self, pose: Pose) {
        self.state.pose = pose;
    }

    pub fn is_walking(&self) -> bool {
        self.state.ticks_walked > 0
    }

    /// Where it looked for coins and hazards on the latest tick.
    pub fn looks(&self) -> &[Vec2] {
        &self.state.looks
    }

    /// In tiles per second.
    pub fn speed_with(&self, boosts: u32) -> f32 {
        *self.speed + boosts as f32 * *self.boost_speed
    }

    /// How far one tick takes it, in tiles.
    pub fn stride(&self, switches: Switches) -> f32 {
        let boosts = if switches.is_on(Self::FAST) {
            *self.lab_boosts
        } else {
            self.state.boosts
        };
        self.speed_with(boosts) * TICK_SECONDS
    }

    /// How far from its node it may walk or touch on the next tick, whatever the input, in tiles.
    fn sight(&self) -> f32 {
        let speeds = [self.state.boosts, *self.lab_boosts].map(|it| self.speed_with(it).abs());
        let knacks = self.state.knacks.unwrap_or_default();
        let factor = |knack| (f64::from(knacks.of(knack)) as f32).max(1.0);
        (speeds[0].max(speeds[1]) + self.state.slide.norm()) * TICK_SECONDS
            + self.reach * factor(Knack::CoinReach).max(factor(Knack::HitArea))
            + *self.near_miss_gap * factor(Knack::NearMissGap)
    }

    /// How many looks it takes over a way of `length` tiles.
    pub fn looks_over(&self, length: f32, switches: Switches) -> u32 {
        if switches.is_on(Self::ONE_LOOK) {
            1
        } else {
            ((length / *self.longest_hop).ceil() as u32).clamp(1, MOST_LOOKS)
        }
    }

    /// The move that an input asks for, in world coordinates.
    pub fn step_for(&self, input: Input) -> Vec2 {
        mirror(input.direction().into()) * self.stride(input.switches)
    }

    /// How far scripts that throw or carry it take it on this tick.
    fn shove(&mut self, tick: &Tick) -> Vec2 {
        let handling = tick.run.handling_of(tick.node);
        let slide = handling.launch.unwrap_or(self.state.slide);
        self.state.slide = slide - slide.cap_magnitude(self.braking.max(0.0) * TICK_SECONDS);
        let drift = Vec2::from(handling.drift().map(|it| it.unwrap_or(0.0)));
        ((slide + drift) * TICK_SECONDS).cap_magnitude(LONGEST_SHOVE)
    }

    fn walk(&mut self, tick: &mut Tick) -> GameResult {
        let input = tick.run.input();
        let step = match self.shove(tick) {
            shove if shove == Vec2::zeros() => self.step_for(input),
            shove => self.step_for(input) + shove,
        };
        if !step.norm().is_finite() {
            return Err(GameError::str("its speed is not a number"));
        }
        let mut area = hit_areas(tick.graph, tick.node)
            .next()
            .ok_or_else(|| GameError::str("it has no hit area"))?;
        let offset = tick.place() - area.centre;
        self.reach = area.reach + offset.norm();
        if let Some(place) = moved_by_another(tick) {
            area.centre = place - offset;
        }

        // The way is found first, so that the number of looks cannot change where it ends.
        let way = Walker {
            graph: tick.graph,
            area: &area,
            corner_slide: *self.corner_slide,
            groups: None,
        }
        .walk(step);
        self.state.looks = way.looks(self.looks_over(way.length(), input.switches));
        match self.state.knacks {
            Some(knacks) => self.touch_with(knacks, tick, &area),
            None => tick.touch(&area, &self.state.looks),
        }

        let place = way.end() + offset;
        move_to(tick.graph, tick.node, place);
        tick.run.set_focus(place);

        let Some(facing) = facing_of(input) else {
            self.state.ticks_walked = 0;
            return Ok(());
        };
        if self
            .state
            .ticks_walked
            .is_multiple_of(ticks_in(*self.step_seconds).max(1))
        {
            tick.run.cue(&self.step_effect, tick.place(), None);
        }
        self.state.facing = facing;
        self.state.ticks_walked += 1;
        Ok(())
    }

    fn touch_with(&mut self, knacks: Knacks, tick: &mut Tick, area: &Area) {
        let factor = |knack| f64::from(knacks.of(knack)) as f32;
        let for_coins = area.scaled(factor(Knack::CoinReach));
        let for_hazards = area.scaled(factor(Knack::HitArea));
        let hurts = |body: Handle<Node>| {
            harm_of(&tick.graph[body]).is_some_and(|harm| harm.damage > 0 || harm.destroys_bodies)
        };
        let touched = tick.touch_each(BitMask::all(), &self.state.looks, |body| match body {
            _ if hurts(body) => &for_hazards,
            _ if has_role(&tick.graph[body], |role| matches!(role, Role::Coin(_))) => &for_coins,
            _ => area,
        });

        let gap = *self.near_miss_gap * factor(Knack::NearMissGap);
        let near = tick.bodies_within(gap, &for_hazards, &self.state.looks);
        let close: Vec<_> = (near.into_iter().map(|body| (body, Closeness::Near)))
            .chain(touched.into_iter().map(|body| (body, Closeness::Touching)))
            .filter(|&(body, _)| hurts(body))
            .collect();
        self.state.near_misses = 0;
        for missed in self.state.close_hazards.watch(&close) {
            // One that a perk has destroyed has not missed.
            if let Ok(hazard) = tick.graph.try_get_node(missed)
                && hazard.is_enabled()
            {
                self.state.near_misses += 1;
                tick.run.cue(&self.near_miss_effect, place_of(hazard), None);
            }
        }
    }

    fn show(&self, tick: &mut Tick) {
        let blink_off = (tick.run.tick() / ticks_in(*self.blink_seconds).max(1)) % 2 == 1;
        let is_safe = self.state.pose == Pose::Blinking && !tick.run.is_over();
        for picture in [*self.standing_picture, *self.walking_picture] {
            set_faint(tick.graph, picture, is_safe && !tick.run.allows_flashes());
        }
        let upright = match self.state.pose {
            Pose::Plain => true,
            Pose::Blinking => !(blink_off && is_safe && tick.run.allows_flashes()),
            Pose::Fallen => false,
        };
        set_visible(
            tick.graph,
            *self.fallen_picture,
            self.state.pose == Pose::Fallen,
        );
        if self.state.pose == Pose::Fallen {
            let pose = animation::Pose::of("die");
            animation::show(tick.graph, *self.fallen_picture, &LAYOUT, pose);
        }
        let facing = FACINGS[self.state.facing as usize % FACINGS.len()];
        for (picture, clip, is_walking) in [
            (*self.standing_picture, "idle", false),
            (*self.walking_picture, "walk", true),
        ] {
            set_visible(
                tick.graph,
                picture,
                upright && is_walking == self.is_walking(),
            );
            let pose = animation::Pose::of(clip).facing(facing);
            animation::show(tick.graph, picture, &LAYOUT, pose);
        }
    }
}

/// Where a script that has run before the hero's has put it on this tick.
fn moved_by_another(tick: &Tick) -> Option<Vec2> {
    /// Less than this is rounding, in tiles.
    const HAIR: f32 = 1e-3;
    let hero = &tick.graph[tick.node];
    let above = tick
        .graph
        .try_get_node(hero.parent())
        .ok()?
        .global_transform();
    let place = (above * hero.local_transform().matrix()).column(3).xy();
    ((place - tick.place()).norm() > HAIR).then_some(place)
}

/// The nearest of the eight directions, or `None` when standing still.
fn facing_of(input: Input) -> Option<u32> {
    const CLOCKWISE_FROM_RIGHT: [(i32, i32); 8] = [
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ];
    let (x, y) = (i32::from(input.x), i32::from(input.y));
    // An axis counts once the direction is over 22 degrees away from the other one.
    let counted = |along: i32, across: i32| {
        if 5 * along.abs() > 2 * across.abs() {
            along.signum()
        } else {
            0
        }
    };
    CLOCKWISE_FROM_RIGHT
        .iter()
        .position(|&way| way == (counted(x, y), counted(y, x)))
        .map(|row| row as u32)
}

impl Behaviour for Hero {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if tick.run.tick() == 0 {
            tick.run.cue(&self.start_effect, tick.place(), None);
        }
        if tick.run.is_over() {
            self.state.ticks_walked = 0;
        } else {
            self.walk(tick)?;
            tick.ask_for_last_word();
        }
        self.show(tick);
        Ok(())
    }

    /// The physics ignores the velocity of a body like this one, so a script that sets it throws it.
    fn last_word(&mut self, tick: &mut Tick) -> GameResult {
        if let Some(body) = tick.graph[tick.node].cast_mut::<RigidBody>()
            && body.body_type() == RigidBodyType::KinematicPositionBased
            && body.lin_vel() != Vec2::zeros()
        {
            self.state.slide = body.set_lin_vel(Vec2::zeros());
        }
        Ok(())
    }
}

impl Declared for Hero {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Plays]
    }

    fn attention(&self) -> Attention {
        Attention::Around(self.sight())
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Hero)
    }
}

impl_script!(Hero);
