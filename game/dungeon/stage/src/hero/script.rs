use crate::level::DungeonLevel;
use crate::room::middle_of;
use crate::stance::Ground;
use dungeon_rules::boon::Knacks;
use dungeon_rules::{Health, Height, Legs, Side};
use rules::grid::Cell;
use rules::input::{Input, Seat};
use rules::party::Difficulty;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::{Area, Run, hit_areas, scripts};

/// The dungeon's hero, of which each player gets a copy. Its ball collider is its body. Jump courses
/// are laid out from its numbers.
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
    /// Its hearts on the relaxed difficulty.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub relaxed_hearts: InheritableVariable<u32>,
    /// Its hearts on the normal difficulty.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub normal_hearts: InheritableVariable<u32>,
    /// Its hearts on the hard difficulty.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub hard_hearts: InheritableVariable<u32>,
    /// How many hearts a fall costs. It never takes the last.
    #[reflect(min_value = 0.0, max_value = 12.0)]
    pub fall_cost: InheritableVariable<u32>,
    /// How far a blow throws it, in tiles.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub knockback: InheritableVariable<f32>,
    /// How fast a blow throws it, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub knockback_speed: InheritableVariable<f32>,
    /// How near its middle an enemy's attack must come, in tiles. It is less than its body, so that
    /// a graze is a miss.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub hurt_radius: InheritableVariable<f32>,
    /// How near a friend must stand to help it up, in tiles.
    #[reflect(min_value = 0.5, max_value = 4.0, step = 0.1)]
    pub revive_reach: InheritableVariable<f32>,
    /// How long a friend must stand there, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub revive_seconds: InheritableVariable<f32>,
    /// How many hearts it gets up with, and has at least on entering a new room.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub revive_hearts: InheritableVariable<u32>,
    /// The prefabs that it fights with.
    pub weapons: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The child that holds its picture, and is shown at its height.
    pub figure: InheritableVariable<Handle<Node>>,
    /// Its clips are idle, run, rise, fall, strike, shoot and down. Its rows face south, north,
    /// east and west, for each player.
    pub picture: InheritableVariable<Handle<Node>>,
    /// How long each idle frame shows, in seconds, if the clip has no speed of its own.
    #[reflect(min_value = 0.02, max_value = 2.0, step = 0.01)]
    pub idle_frame_seconds: InheritableVariable<f32>,
    /// The same for running.
    #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01)]
    pub run_frame_seconds: InheritableVariable<f32>,
    /// The same for a strike or a shot.
    #[reflect(min_value = 0.02, max_value = 1.0, step = 0.01)]
    pub action_frame_seconds: InheritableVariable<f32>,
    /// The picture that tells the heroes of a party apart, with a frame for each player.
    pub mark: InheritableVariable<Handle<Node>>,
    /// The picture whose clip fill plays as a friend helps it up.
    pub revive_ring: InheritableVariable<Handle<Node>>,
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
    /// The effect prefab shown as it gains a heart.
    pub heal_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it goes down.
    pub down_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it gets up.
    pub revived_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as it is brought along to its friends, or leaves them.
    pub brought_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    pub(super) state: Kept<State>,
    /// What the party's perks make of the rules.
    #[reflect(hidden)]
    pub knacks: Kept<Knacks>,
    /// While its player chooses a boon, it neither acts nor can be hurt.
    #[reflect(hidden)]
    pub is_choosing: Kept<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Strike,
    Shoot,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub(super) seat: Seat,
    pub(super) health: Health,
    pub(super) place: Vec2,
    pub(super) stride: Vec2,
    /// For how many ticks a friend has been helping it up.
    pub(super) helped: u32,
    /// What a blow has yet to throw it by.
    pub(super) thrown: Vec2,
    /// With the tick on which it began.
    pub(super) action: Option<(Action, u32)>,
    pub(super) height: f32,
    /// Upwards, in tiles per second.
    pub(super) rise: f32,
    pub(super) ground: Option<Ground>,
    /// The height of the ground that it was last on.
    pub(super) last_ground: f32,
    /// The tick until which it can still jump from that.
    pub(super) can_jump: Option<u32>,
    /// The tick until which a press waits for the ground.
    pub(super) wants_jump: Option<u32>,
    pub(super) held_jump: bool,
    /// The tick on which it is put back, while it drops into a pit.
    pub(super) lost_until: Option<u32>,
    pub(super) safe_cell: Cell,
    pub(super) safe_until: u32,
    pub(super) facing: Option<Side>,
    pub(super) heading: Vec2,
    pub(super) jumps: u32,
    pub(super) falls: u32,
    pub(super) hits: u32,
    pub(super) downs: u32,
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
            relaxed_hearts: 8.into(),
            normal_hearts: 6.into(),
            hard_hearts: 5.into(),
            fall_cost: 1.into(),
            knockback: 0.8.into(),
            knockback_speed: 12.0.into(),
            hurt_radius: 0.2.into(),
            revive_reach: 1.5.into(),
            revive_seconds: 1.5.into(),
            revive_hearts: 3.into(),
            weapons: Default::default(),
            idle_frame_seconds: 0.5.into(),
            run_frame_seconds: 0.1.into(),
            action_frame_seconds: 0.08.into(),
            mark: Default::default(),
            revive_ring: Default::default(),
            heal_effect: None.into(),
            down_effect: None.into(),
            revived_effect: None.into(),
            brought_effect: None.into(),
            figure: Default::default(),
            picture: Default::default(),
            shadow: Default::default(),
            jump_effect: None.into(),
            land_effect: None.into(),
            fall_effect: None.into(),
            hurt_effect: None.into(),
            state: Kept::default(),
            knacks: Kept::default(),
            is_choosing: Kept::default(),
        }
    }
}

impl DungeonHero {
    /// The first hero who is still in the party.
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, DungeonLevel::of(graph)?.hero())
    }

    /// The numbers that the hero of a run moves by.
    pub fn legs_in(graph: &Graph) -> Result<Legs, GameError> {
        Self::of(graph)?.legs(&body(graph, DungeonLevel::of(graph)?.hero())?)
    }

    pub(super) fn legs(&self, body: &Area) -> Result<Legs, GameError> {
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

    pub fn seat(&self) -> Seat {
        self.state.seat
    }

    /// Where its latest tick left it.
    pub fn place(&self) -> Vec2 {
        self.state.place
    }

    /// How far that tick moved it.
    pub fn stride(&self) -> Vec2 {
        self.state.stride
    }

    /// Whether it is neither down nor dropping into a pit.
    pub fn is_able(&self) -> bool {
        !self.is_down() && self.state.lost_until.is_none()
    }

    /// Its player's stick and buttons, or nothing while it cannot act.
    pub fn input(&self, run: &Run) -> Input {
        if run.is_over() || !self.is_able() || *self.is_choosing {
            return Input::default();
        }
        run.input().of(self.state.seat)
    }

    /// The last floor that it stood on which no hazard reaches.
    pub fn safe_cell(&self) -> Cell {
        self.state.safe_cell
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

    pub fn digest(&self) -> impl Serialize {
        &*self.state
    }

    pub(crate) fn take_seat(&mut self, seat: Seat, difficulty: Difficulty) {
        let hearts = [*self.relaxed_hearts, *self.normal_hearts, *self.hard_hearts];
        (self.state.seat, self.state.health) = (seat, Health::full(difficulty.pick(hearts)));
    }

    pub fn face(&mut self, side: Side) {
        self.state.facing = Some(side);
    }

    /// The caller moves its node.
    pub(crate) fn stand_on(&mut self, cell: Cell, floor: Height) {
        let (state, height) = (&mut *self.state, floor.tiles());
        (state.height, state.rise, state.safe_cell) = (height, 0.0, cell);
        state.ground = Some(Ground {
            height,
            footing: None,
        });
        (state.lost_until, state.wants_jump) = (None, None);
        (state.place, state.thrown) = (middle_of(cell), Vec2::zeros());
    }

    pub(super) fn seen_at(&self, place: Vec2) -> Vec2 {
        place + Vec2::y() * self.state.height
    }
}

pub(super) fn body(graph: &Graph, hero: Handle<Node>) -> Result<Area, GameError> {
    hit_areas(graph, hero)
        .next()
        .ok_or_else(|| GameError::str("the hero has no body; give it a ball collider"))
}

impl Declared for DungeonHero {
    fn role(&self) -> Option<Role> {
        Some(Role::Hero)
    }
}
