use super::stance::{Ground, ground_under};
use super::{DungeonLevel, Footing, cell_at, height, middle_of};
use crate::scripts::{self, Sprite, prelude::*, set_visible};
use crate::sim::{Area, Leap, Run, Walker, hit_areas};
use crate::space::{mirror, move_to};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::dim2::collider::Collider;
use rules::dungeon::{Height, Legs, Side};
use rules::grid::Cell;
use rules::input::Button;
use rules::tick::{TICK_SECONDS, ticks_in};
use serde::{Deserialize, Serialize};

/// Ticks for which each frame of the picture shows, and for which a hurt hero blinks off.
const IDLE_FRAME: u32 = 30;
const RUN_FRAME: u32 = 6;
const BLINK: u32 = 4;

/// The dungeon's hero. Its ball collider is its body. Jump courses are laid out from its numbers.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30002")]
#[visit(optional)]
pub struct DungeonHero {
    /// Its speed on the ground and in the air, in tiles per second.
    #[reflect(min_value = 3.0, max_value = 10.0, step = 0.1)]
    pub run_speed: InheritableVariable<f32>,
    /// How high a full jump goes, in tiles. A ledge is 0.5.
    #[reflect(min_value = 0.3, max_value = 2.0, step = 0.05)]
    pub jump_height: InheritableVariable<f32>,
    /// How long a full jump on level ground lasts, in seconds.
    #[reflect(min_value = 0.4, max_value = 1.2, step = 0.05)]
    pub air_time: InheritableVariable<f32>,
    /// How high the shortest press jumps, as a share of a full jump.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub short_jump: InheritableVariable<f32>,
    /// How long before it lands a press still counts, in seconds.
    #[reflect(min_value = 0.0, max_value = 0.3, step = 0.01)]
    pub early_jump_seconds: InheritableVariable<f32>,
    /// How long after running off an edge it can still jump, in seconds.
    #[reflect(min_value = 0.0, max_value = 0.3, step = 0.01)]
    pub late_jump_seconds: InheritableVariable<f32>,
    /// How far it steps aside by itself to get past a corner, in tiles.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub corner_slide: InheritableVariable<f32>,
    /// How long it drops into a pit before it is put back, in seconds.
    #[reflect(min_value = 0.1, max_value = 2.0, step = 0.05)]
    pub fall_seconds: InheritableVariable<f32>,
    /// How long nothing can hurt it after a hit or a fall, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub safe_seconds: InheritableVariable<f32>,
    /// The child that holds its picture, and is shown at its height.
    pub figure: InheritableVariable<Handle<Node>>,
    /// Two idle frames, four running, rising and falling, in rows for south, north, east and west.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The picture shown on whatever is under it.
    pub shadow: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as it jumps.
    pub jump_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it lands.
    pub land_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it drops into a pit.
    pub fall_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it is hit.
    pub hurt_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    height: f32,
    /// Upwards, in tiles per second.
    rise: f32,
    ground: Option<Ground>,
    /// The last ground's height, and the tick until which it can still jump from that.
    foothold: Option<(f32, u32)>,
    /// The tick until which a press waits for the ground.
    wants_jump: Option<u32>,
    held_jump: bool,
    /// The tick on which it is put back, while it drops into a pit.
    lost_until: Option<u32>,
    safe_cell: Cell,
    safe_until: u32,
    facing: Option<Side>,
    heading: Vec2,
    jumps: u32,
    falls: u32,
    hits: u32,
}

impl Default for DungeonHero {
    fn default() -> Self {
        let legs = Legs::default();
        Self {
            run_speed: legs.run_speed.into(),
            jump_height: legs.jump_height.into(),
            air_time: legs.air_time.into(),
            short_jump: 0.5.into(),
            early_jump_seconds: 0.1.into(),
            late_jump_seconds: legs.late_jump.into(),
            corner_slide: 0.5.into(),
            fall_seconds: 0.4.into(),
            safe_seconds: 1.0.into(),
            figure: Default::default(),
            picture: Default::default(),
            shadow: Default::default(),
            jump_effect: None.into(),
            land_effect: None.into(),
            fall_effect: None.into(),
            hurt_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl DungeonHero {
    /// The hero of a run.
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, DungeonLevel::of(graph)?.hero())
    }

    /// The numbers that the hero of a run moves by.
    pub fn legs_in(graph: &Graph) -> Result<Legs, GameError> {
        Self::of(graph)?.legs(&body(graph, DungeonLevel::of(graph)?.hero())?)
    }

    fn legs(&self, body: &Area) -> Result<Legs, GameError> {
        let legs = Legs {
            run_speed: *self.run_speed,
            jump_height: *self.jump_height,
            air_time: *self.air_time,
            radius: body.reach,
            late_jump: *self.late_jump_seconds,
        };
        legs.is_sound()
            .then_some(legs)
            .ok_or_else(|| GameError::str("the hero's speed, jump or size is out of range"))
    }

    /// Of its feet above the lowest floor, in tiles.
    pub fn height(&self) -> f32 {
        self.state.height
    }

    pub fn is_on_ground(&self) -> bool {
        self.state.ground.is_some()
    }

    pub fn is_rising(&self) -> bool {
        self.state.rise > 0.0
    }

    pub fn facing(&self) -> Side {
        self.state.facing.unwrap_or(Side::South)
    }

    /// Where it tries to go, even against a wall: in world coordinates, and no longer than one.
    pub fn heading(&self) -> Vec2 {
        self.state.heading
    }

    pub fn jumps(&self) -> u32 {
        self.state.jumps
    }

    pub fn falls(&self) -> u32 {
        self.state.falls
    }

    pub fn hits(&self) -> u32 {
        self.state.hits
    }

    pub(super) fn digest(&self) -> impl Serialize {
        &*self.state
    }

    pub(super) fn face(&mut self, side: Side) {
        self.state.facing = Some(side);
    }

    /// The caller moves its node.
    pub(super) fn stand_on(&mut self, cell: Cell, floor: Height) {
        let (state, height) = (&mut *self.state, floor.tiles());
        (state.height, state.rise, state.safe_cell) = (height, 0.0, cell);
        state.ground = Some(Ground {
            height,
            footing: None,
        });
        (state.lost_until, state.wants_jump) = (None, None);
    }

    pub(super) fn hurt(&mut self, run: &mut Run) {
        if run.tick() >= self.state.safe_until {
            self.state.hits += 1;
            self.state.safe_until = run.tick().saturating_add(ticks_in(*self.safe_seconds));
            run.cue(&self.hurt_effect, self.seen_at(run.focus()), None);
        }
    }

    fn seen_at(&self, place: Vec2) -> Vec2 {
        place + Vec2::y() * self.state.height
    }

    fn steer(&mut self, run: &Run) {
        let input = if run.is_over() {
            Default::default()
        } else {
            run.input()
        };
        let state = &mut *self.state;
        state.heading = mirror(input.direction().into());
        if input.holds(Button::Jump) && !state.held_jump {
            state.wants_jump = Some(
                run.tick()
                    .saturating_add(ticks_in(*self.early_jump_seconds)),
            );
        }
        state.held_jump = input.holds(Button::Jump);

        let along =
            |side: Side| i32::from(input.x) * side.step().0 + i32::from(input.y) * side.step().1;
        // On a diagonal it keeps the side that it faced already.
        let sides = Side::ALL.into_iter().chain(state.facing);
        state.facing = sides.max_by_key(|&side| along(side));
    }

    fn jump(&mut self, tick: &mut Tick, legs: Legs) {
        let (state, now) = (&mut *self.state, tick.run.tick());
        if let Some(ground) = state.ground {
            state.foothold = Some((ground.height, now.saturating_add(ticks_in(legs.late_jump))));
        }
        if let (Some((height, until)), Some(wanted_until)) = (state.foothold, state.wants_jump)
            && now <= until.min(wanted_until)
        {
            (state.height, state.rise) = (height, legs.take_off_speed());
            (state.ground, state.foothold, state.wants_jump) = (None, None, None);
            state.jumps += 1;
            tick.run
                .cue(&self.jump_effect, self.seen_at(tick.place()), None);
        }
    }

    /// Gives where it gets to, among the solids that are too high for it to step onto.
    fn run(&mut self, tick: &mut Tick, body: &Area, legs: Legs) -> Vec2 {
        let now = tick.run.tick();
        let mut step = self.state.heading * legs.run_speed * TICK_SECONDS;
        if let Some(node) = self.state.ground.and_then(|ground| ground.footing)
            && let Ok(footing) = scripts::of::<Footing>(tick.graph, node)
        {
            let (middle, top) = footing.top_at(now);
            step += middle - footing.top_at(now.saturating_sub(1)).0;
            self.state.height = top;
        }
        let met = height::groups_above(self.state.height + Legs::STEP_UP);
        let groups = InteractionGroups::new(BitMask::all(), met);
        for child in tick.graph[tick.node].children().to_vec() {
            if let Some(collider) = tick.graph[child].cast_mut::<Collider>()
                && collider.collision_groups() != groups
            {
                collider.set_collision_groups(groups);
            }
        }
        let walker = Walker {
            graph: tick.graph,
            area: body,
            // In the air, a side step could take it off the ledge that it is aiming for.
            corner_slide: if self.is_on_ground() {
                *self.corner_slide
            } else {
                0.0
            },
            groups: Some(groups),
        };
        walker.walk(step).end() + (tick.place() - body.centre)
    }

    /// Rises or drops for a tick, and gives what is under it.
    fn settle(
        &mut self,
        tick: &mut Tick,
        place: Vec2,
        legs: Legs,
    ) -> Result<Option<Ground>, GameError> {
        let state = &mut *self.state;
        let under = ground_under(
            tick.graph,
            tick.run.tick(),
            (place, legs.radius),
            state.height,
        )?;
        let is_cut_short = state.rise > 0.0 && !state.held_jump;
        let gravity = legs.gravity()
            / if is_cut_short {
                self.short_jump.clamp(0.1, 1.0)
            } else {
                1.0
            };
        let rise = state.rise - gravity * TICK_SECONDS;
        state.height += (state.rise + rise) / 2.0 * TICK_SECONDS;
        state.rise = rise;

        let was_on_ground = state.ground.is_some();
        state.ground = under.filter(|ground| rise <= 0.0 && state.height <= ground.height);
        if let Some(ground) = state.ground {
            (state.height, state.rise) = (ground.height, 0.0);
            if DungeonLevel::of(tick.graph)?.room().is_safe(cell_at(place)) {
                state.safe_cell = cell_at(place);
            }
            if !was_on_ground {
                tick.run.cue(&self.land_effect, self.seen_at(place), None);
            }
        } else if state.height < -Legs::STEP_UP
            && state
                .foothold
                .is_none_or(|(_, until)| tick.run.tick() >= until)
        {
            state.falls += 1;
            state.lost_until = Some(tick.run.tick().saturating_add(ticks_in(*self.fall_seconds)));
            tick.run.cue(&self.fall_effect, place, None);
        }
        Ok(under)
    }

    /// Goes on down a pit, and gives where it is after that.
    fn drop(&mut self, tick: &mut Tick, until: u32) -> Result<Vec2, GameError> {
        let (now, cell) = (tick.run.tick(), self.state.safe_cell);
        if now < until {
            self.state.height += self.state.rise.min(-2.0) * TICK_SECONDS;
            return Ok(tick.place());
        }
        let floor = DungeonLevel::of(tick.graph)?.room().plan().floor_at(cell);
        self.stand_on(cell, floor.unwrap_or_default());
        self.state.safe_until = now.saturating_add(ticks_in(*self.safe_seconds));
        tick.run.note_leap(Leap::Death(tick.place()));
        Ok(middle_of(cell))
    }

    fn show(&self, tick: &mut Tick, place: Vec2, under: Option<Ground>) {
        let (state, now) = (&*self.state, tick.run.tick());
        let depth = match state.lost_until {
            Some(_) => height::FALLING_DEPTH,
            None => height::depth_at(place),
        };
        height::hold_at(tick.graph, *self.figure, state.height, Some(depth));
        // Over a pit the shadow stays, as the only sign of where the hero will come down.
        let shadow = under.map_or(0.0, |ground| ground.height);
        height::hold_at(tick.graph, *self.shadow, shadow, None);
        set_visible(tick.graph, *self.shadow, state.lost_until.is_none());

        let column = match state.ground {
            None if state.rise > 0.0 => 6,
            None => 7,
            Some(_) if state.heading == Vec2::zeros() => now / IDLE_FRAME % 2,
            Some(_) => 2 + now / RUN_FRAME % 4,
        };
        let row = [1, 2, 0, 3][self.facing() as usize];
        Sprite::show_frame(tick.graph, *self.picture, column, row);
        let blinks = now < state.safe_until && now / BLINK % 2 == 1;
        set_visible(tick.graph, *self.picture, !blinks);
    }
}

fn body(graph: &Graph, hero: Handle<Node>) -> Result<Area, GameError> {
    hit_areas(graph, hero)
        .next()
        .ok_or_else(|| GameError::str("the hero has no body; give it a ball collider"))
}

impl Behaviour for DungeonHero {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let body = body(tick.graph, tick.node)?;
        let legs = self.legs(&body)?;
        self.steer(tick.run);
        let (place, under) = if let Some(until) = self.state.lost_until {
            (self.drop(tick, until)?, self.state.ground)
        } else {
            self.jump(tick, legs);
            let place = self.run(tick, &body, legs);
            let under = self.settle(tick, place, legs)?;
            tick.touch_among(height::groups_above(self.state.height), &body, &[place]);
            (place, under)
        };
        move_to(tick.graph, tick.node, place);
        tick.run.set_focus(place);
        self.show(tick, place, under);
        Ok(())
    }
}

impl_script!(DungeonHero);
