use dungeon_stage::party;
use rules::tick::ticks_in;
use sim::scripts::prelude::*;
use sim::scripts::{set_faint, set_visible};

/// How many ticks each blink takes.
const BLINK: u32 = 6;

/// Heals the first hero who comes by and needs it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f16a7c52-3b90-4e1d-8a64-7c25d0e10007")]
#[visit(optional)]
pub struct Heart {
    /// How many hearts it gives.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub hearts: InheritableVariable<u32>,
    /// How near a hero must come, in tiles.
    #[reflect(min_value = 0.25, max_value = 4.0, step = 0.05)]
    pub reach: InheritableVariable<f32>,
    /// How long it lies there, in seconds.
    #[reflect(min_value = 1.0, max_value = 600.0, step = 1.0)]
    pub seconds: InheritableVariable<f32>,
    /// How long it blinks before it goes, in seconds.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub fade_seconds: InheritableVariable<f32>,
    /// The picture that blinks before it goes.
    pub picture: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    age: Kept<u32>,
}

impl Default for Heart {
    fn default() -> Self {
        Self {
            hearts: 1.into(),
            reach: 0.8.into(),
            seconds: 20.0.into(),
            fade_seconds: 2.5.into(),
            picture: Default::default(),
            age: Kept::default(),
        }
    }
}

impl Heart {
    /// In ticks.
    pub(super) fn age(&self) -> u32 {
        *self.age
    }
}

impl Behaviour for Heart {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        *self.age += 1;
        let left = ticks_in(*self.seconds).saturating_sub(*self.age);
        let (blinks, fading) = (tick.run.allows_flashes(), ticks_in(*self.fade_seconds));
        set_visible(
            tick.graph,
            *self.picture,
            left > fading || !blinks || left / BLINK % 2 == 1,
        );
        set_faint(tick.graph, *self.picture, left <= fading && !blinks);
        let place = tick.place();
        let near = party::standing(tick.graph)
            .filter(|(_, hero)| (hero.place() - place).norm() <= *self.reach);
        let neediest = near
            .min_by_key(|(_, hero)| (hero.hearts() == hero.most_hearts(), hero.hearts()))
            .map(|(node, _)| node);
        if neediest.is_some_and(|hero| party::heal(tick.graph, tick.run, hero, *self.hearts))
            || left == 0
        {
            tick.graph.remove_node(tick.node);
        }
        Ok(())
    }
}

impl_script!(Heart);
