use dungeon_stage::party;
use rules::tick::ticks_in;
use sim::scripts::prelude::*;

/// Heals the heroes who stand near it, a heart at a time.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a4be0c7-61d3-4f28-b5a9-3e7c10d2f003")]
#[visit(optional)]
pub struct Fountain {
    /// How near a hero must be to its middle, in tiles.
    #[reflect(min_value = 1.0, max_value = 30.0, step = 0.5)]
    pub reach: InheritableVariable<f32>,
    /// The time from one heart to the next, in seconds.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
    pub seconds_per_heart: InheritableVariable<f32>,
}

impl Default for Fountain {
    fn default() -> Self {
        Self {
            reach: 3.0.into(),
            seconds_per_heart: 0.4.into(),
        }
    }
}

impl Behaviour for Fountain {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if !tick
            .run
            .tick()
            .is_multiple_of(ticks_in(*self.seconds_per_heart).max(1))
        {
            return Ok(());
        }
        let near = party::standing(tick.graph)
            .filter(|(_, hero)| (hero.place() - tick.place()).norm() <= *self.reach);
        for hero in near.map(|(node, _)| node).collect::<Vec<_>>() {
            party::heal(tick.graph, tick.run, hero, 1);
        }
        Ok(())
    }
}

impl_script!(Fountain);
