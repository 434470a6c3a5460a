use sim::declared::Custody;
use sim::scripts::prelude::*;
use sim::scripts::set_visible;
use sim::space::{move_to, place_of};

/// Opens the locks that list it. The hero takes it, or a loose body does for the hero, by touching
/// its sensor collider. No death loses it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2f86c3d7-94ab-4e50-a1c8-5d7b39e0f642")]
#[visit(optional)]
pub struct Key {
    /// It follows the hero from when the key is taken until it is used.
    pub picture: InheritableVariable<Handle<Node>>,
    /// How far from the hero its picture floats, in tiles.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.25)]
    pub leash: InheritableVariable<f32>,
    /// The effect prefab shown when it is taken.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    custody: Kept<Custody>,
}

impl Default for Key {
    fn default() -> Self {
        Self {
            picture: Default::default(),
            leash: 1.0.into(),
            effect: None.into(),
            custody: Kept::default(),
        }
    }
}

impl Behaviour for Key {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if *self.custody == Custody::Lying && tick.bodies_inside().iter().any(|it| !it.is_hero) {
            self.touched(tick)?;
        }
        if *self.custody == Custody::Held
            && let Ok(picture) = tick.graph.try_get_node(*self.picture)
        {
            let (place, hand) = (
                place_of(picture),
                tick.run.focus() + Vec2::y() * *self.leash / 2.0,
            );
            let wanted = hand + (place - hand).cap_magnitude(self.leash.max(0.0));
            move_to(tick.graph, *self.picture, place.lerp(&wanted, 0.25));
        }
        set_visible(tick.graph, *self.picture, *self.custody != Custody::Used);
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if *self.custody == Custody::Lying {
            *self.custody = Custody::Held;
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl Declared for Key {
    fn powers(&self) -> Vec<Power> {
        Vec::new()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsSensor,
            Fact::OnTheWay("key"),
            Fact::Trigger("key"),
            Fact::Opens("lock"),
        ]
    }

    fn custody(&self) -> Option<Custody> {
        Some(*self.custody)
    }

    fn set_custody(&mut self, custody: Custody) {
        *self.custody = custody;
    }
}

impl_script!(Key);
