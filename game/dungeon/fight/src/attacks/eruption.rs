use super::plan::{Aim, MOST, Pattern, Plan, Strike};
use dungeon_stage::{Gait, cell_at, lacking};
use sim::scripts::prelude::*;

/// The floor bursts under a hero, even behind a pillar, and then along the way that it was running.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10026")]
#[visit(optional)]
pub struct Eruption {
    /// The prefab of one burst, with the Dungeon Threat script.
    pub threat: InheritableVariable<Option<ModelResource>>,
    /// How near a hero must be, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.25)]
    pub range: InheritableVariable<f32>,
    /// How many bursts follow one another.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub count: InheritableVariable<u32>,
    /// How far apart they are, in tiles.
    #[reflect(min_value = 0.5, max_value = 6.0, step = 0.25)]
    pub spacing: InheritableVariable<f32>,
    /// How long after the one before each comes, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub seconds_apart: InheritableVariable<f32>,
    /// Under every hero at once, instead of one.
    pub under_everyone: InheritableVariable<bool>,
}

impl Default for Eruption {
    fn default() -> Self {
        Self {
            threat: None.into(),
            range: 9.0.into(),
            count: 1.into(),
            spacing: 1.75.into(),
            seconds_apart: 0.15.into(),
            under_everyone: false.into(),
        }
    }
}

impl Pattern for Eruption {
    fn threat(&self) -> Option<&Option<ModelResource>> {
        Some(&self.threat)
    }

    fn plan(&self, aim: &Aim) -> Option<Plan> {
        let heroes = if *self.under_everyone {
            aim.party
        } else {
            std::slice::from_ref(&aim.target)
        };
        let bursts = heroes.iter().flat_map(|hero| {
            let way = hero.heading.try_normalize(0.1).unwrap_or(aim.direction);
            (0..(*self.count).clamp(1, MOST)).map(move |burst| Strike {
                delay: burst as f32 * *self.seconds_apart,
                ..aim.strike(
                    &self.threat,
                    hero.place + way * burst as f32 * *self.spacing,
                )
            })
        });
        let in_the_room = |burst: &Strike| aim.arena.allows(cell_at(burst.place), Gait::Fly);
        (aim.distance() <= *self.range).then(|| Plan::of(bursts.filter(in_the_room)))
    }
}

impl ScriptTrait for Eruption {}

impl Declared for Eruption {
    fn facts(&self) -> Vec<Fact> {
        lacking!(self: threat)
    }
}
