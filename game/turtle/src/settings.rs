use rules::tick::ticks_in;
use sim::scripts::prelude::*;
use turtle_rules::Pace;

/// Speed, score and pay. Every level has one, from the settings prefab.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ddca97da-cb2d-4ddf-ab9b-f42fbb2ad616")]
#[visit(optional)]
pub struct TurtleSettings {
    /// How fast the sea streams past at a multiplier of 1, in tiles per second.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// The factor by which the multiplier grows each time.
    #[reflect(min_value = 1.0, max_value = 2.0, step = 0.01)]
    pub growth: InheritableVariable<f32>,
    /// How often the multiplier grows, in seconds.
    #[reflect(min_value = 0.5, max_value = 60.0, step = 0.5)]
    pub growth_seconds: InheritableVariable<f32>,
    /// The score for one second at a multiplier of 1, in points.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub points_per_second: InheritableVariable<u32>,
    /// How long everything stands still between a hit and the game-over screen, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub freeze_seconds: InheritableVariable<f32>,
    /// How much of the score is paid in coins, in percent.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub payout_percent: InheritableVariable<u32>,
    /// How long the level's hint stays up, in seconds.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub hint_seconds: InheritableVariable<f32>,
    /// The effect prefab shown when the multiplier grows.
    pub faster_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when the score passes the high score.
    pub new_best_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for TurtleSettings {
    fn default() -> Self {
        Self {
            speed: 12.5.into(),
            growth: 1.1.into(),
            growth_seconds: 6.0.into(),
            points_per_second: 10.into(),
            freeze_seconds: 0.8.into(),
            payout_percent: 10.into(),
            hint_seconds: 4.0.into(),
            faster_effect: None.into(),
            new_best_effect: None.into(),
        }
    }
}

impl TurtleSettings {
    /// `top` is the multiplier at which it stops growing, if it does.
    pub fn pace(&self, top: Option<f64>) -> Pace {
        Pace {
            points_per_second: *self.points_per_second,
            growth: (*self.growth).into(),
            growth_ticks: ticks_in(*self.growth_seconds),
            top: top.unwrap_or(f64::INFINITY),
            freeze_ticks: ticks_in(*self.freeze_seconds),
        }
    }
}

impl Declared for TurtleSettings {}

impl ScriptTrait for TurtleSettings {}
