use crate::temper::Temper;
use dungeon_rules::Wave;
use dungeon_rules::fight::{Bout, Scale};
use dungeon_stage::{Arena, DungeonHero, DungeonLevel, lacking, party};
use rules::grid::Cell;
use rules::party::Difficulty;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;

/// Names a style's enemies, holds the numbers of its fights, and runs them. A wave is worth so many
/// points, and each enemy has a Cost in points. The numbers are for one hero on normal.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10004")]
#[visit(optional)]
pub struct FightKit {
    /// The prefabs that waves are made of, each with the Dungeon Enemy script.
    pub enemies: InheritableVariable<Vec<Option<ModelResource>>>,
    /// A prefab with the Dungeon Enemy and Dungeon Boss scripts.
    pub boss: InheritableVariable<Option<ModelResource>>,
    /// The prefab that enemies sometimes drop.
    pub heart: InheritableVariable<Option<ModelResource>>,
    /// How many waves there are if the dungeon has no other fight room.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub waves_in_only_fight: InheritableVariable<u32>,
    /// How many there are if it has.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub waves_in_each_fight: InheritableVariable<u32>,
    /// What the first wave is worth.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub first_wave_points: InheritableVariable<f32>,
    /// What the last wave is worth.
    #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
    pub last_wave_points: InheritableVariable<f32>,
    /// The most enemies at once in the first wave.
    #[reflect(min_value = 1.0, max_value = 12.0, step = 0.5)]
    pub first_wave_crowd: InheritableVariable<f32>,
    /// The most enemies at once in the last wave.
    #[reflect(min_value = 1.0, max_value = 12.0, step = 0.5)]
    pub last_wave_crowd: InheritableVariable<f32>,
    /// How much more waves are worth in a late room than in a middle one, as a share.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.05)]
    pub points_per_depth: InheritableVariable<f32>,
    /// How many more enemies come for each hero after the first, as a share.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub numbers_per_friend: InheritableVariable<f32>,
    /// How much more health each has for each hero after the first, as a share.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub health_per_friend: InheritableVariable<f32>,
    /// The same for a boss.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub boss_health_per_friend: InheritableVariable<f32>,
    /// How many points' worth of enemies fall for each heart that drops, on average.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 1.0)]
    pub points_per_heart: InheritableVariable<f32>,
    /// The quiet before each wave, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub pause_seconds: InheritableVariable<f32>,
    /// The least time from one enemy to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub spawn_seconds: InheritableVariable<f32>,
    /// No enemy appears nearer to a hero than this, in tiles, if the room allows it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub elbow_room: InheritableVariable<f32>,
    /// No enemy appears nearer to another than this, in tiles, if the room allows it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.5)]
    pub spawn_gap: InheritableVariable<f32>,
    /// No difficulty or phase brings a wind-up under this, in seconds. It takes about 0.3 to see
    /// something and begin to move.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub shortest_wind_up_seconds: InheritableVariable<f32>,
    /// The child with the Dungeon Temper script for the relaxed difficulty.
    pub relaxed: InheritableVariable<Handle<Node>>,
    /// The same for normal.
    pub normal: InheritableVariable<Handle<Node>>,
    /// The same for hard.
    pub hard: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as the doors shut.
    pub start_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown as a wave begins.
    pub wave_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    pub(super) state: Kept<State>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Stage {
    #[default]
    Entering,
    /// Until a tick.
    Quiet(u32),
    Fighting,
    Won,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub(super) seed: Seed,
    pub(super) bout: Bout,
    pub(super) arena: Arena,
    /// Where the waves come in.
    pub(super) markers: Vec<Cell>,
    pub(super) waves: Vec<Wave>,
    /// Times the kit's points.
    pub(super) worth: f32,
    pub(super) boss: Handle<Node>,
    pub(super) tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    pub(super) stage: Stage,
    pub(super) scale: Scale,
    pub(super) wave: usize,
    /// Enemies and points of this wave.
    pub(super) sent: usize,
    pub(super) spent: u32,
    pub(super) next_on: u32,
    /// Enemies of the whole fight.
    pub(super) serial: u32,
}

impl Default for FightKit {
    fn default() -> Self {
        Self {
            enemies: Default::default(),
            boss: None.into(),
            heart: None.into(),
            waves_in_only_fight: 6.into(),
            waves_in_each_fight: 4.into(),
            first_wave_points: 14.0.into(),
            last_wave_points: 36.0.into(),
            first_wave_crowd: 3.0.into(),
            last_wave_crowd: 5.0.into(),
            points_per_depth: 0.1.into(),
            numbers_per_friend: 0.5.into(),
            health_per_friend: 0.2.into(),
            boss_health_per_friend: 0.85.into(),
            points_per_heart: 30.0.into(),
            pause_seconds: 1.5.into(),
            spawn_seconds: 0.4.into(),
            elbow_room: 4.0.into(),
            spawn_gap: 1.5.into(),
            shortest_wind_up_seconds: 0.3.into(),
            relaxed: Default::default(),
            normal: Default::default(),
            hard: Default::default(),
            start_effect: None.into(),
            wave_effect: None.into(),
            state: Kept::default(),
        }
    }
}

impl FightKit {
    /// The room's fight, even if it is won.
    pub fn find(graph: &Graph) -> Option<(Handle<Node>, &Self)> {
        let room = graph.try_get_node(DungeonLevel::of(graph).ok()?.room().node());
        let mut latest_first = room.ok()?.children().iter().rev();
        latest_first.find_map(|&child| Some((child, graph[child].try_get_script()?)))
    }

    /// The fight that an enemy or a threat is in.
    pub(super) fn above(graph: &Graph, node: Handle<Node>) -> Result<&Self, GameError> {
        scripts::of(graph, graph.try_get_node(node)?.parent())
    }

    pub fn arena(&self) -> &Arena {
        &self.state.arena
    }

    pub fn scale(&self) -> Scale {
        self.state.tally.scale
    }

    pub(super) fn seed(&self) -> Seed {
        self.state.seed
    }

    pub(super) fn digest(&self) -> impl Serialize + use<> {
        self.state.tally
    }

    pub(super) fn scale_for(&self, graph: &Graph, difficulty: Difficulty) -> Scale {
        let temper = difficulty.pick([*self.relaxed, *self.normal, *self.hard]);
        let temper = scripts::of::<Temper>(graph, temper)
            .cloned()
            .unwrap_or_default();
        let friends = f32::from(party::size(graph).get() - 1);
        // Whatever a file says, every enemy can be felled and every wave ends.
        let sound = |number: f32| {
            if number.is_nan() {
                1.0
            } else {
                number.clamp(0.1, 20.0)
            }
        };
        let for_party = |number: f32, per_friend: f32| sound(number * (1.0 + friends * per_friend));
        let knacks = DungeonHero::of(graph).map_or_else(|_| Default::default(), |it| *it.knacks);
        Scale {
            numbers: for_party(*temper.numbers * knacks.crowd, *self.numbers_per_friend),
            health: for_party(
                *temper.health * knacks.enemy_health,
                *self.health_per_friend,
            ),
            boss_health: for_party(*temper.health, *self.boss_health_per_friend),
            wind_up: sound(*temper.wind_up * knacks.wind_up),
            rest: sound(*temper.rest / knacks.fury),
            hearts: *temper.hearts * knacks.luck,
        }
    }
}

impl Declared for FightKit {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: boss, heart)
    }
}
