use sim::scripts::prelude::*;
use sim::scripts::set_visible;

/// Throws the hero, or any loose body, that is in its sensor collider. Turn its node to aim it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c1e7a90-3b64-4d2f-8e17-a94c06d2b531")]
#[visit(optional)]
pub struct Spring {
    /// How high it throws when it stands upright, in tiles.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 0.5)]
    pub height: InheritableVariable<f32>,
    /// How long its thrown picture is shown, in seconds.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.05)]
    pub recoil_seconds: InheritableVariable<f32>,
    /// The picture shown while it waits.
    pub resting_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown when it has thrown something.
    pub thrown_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown at a throw.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// In ticks. Only its looks and its sound depend on it.
    #[reflect(hidden)]
    #[visit(skip)]
    recoil: u32,
}

impl Default for Spring {
    fn default() -> Self {
        Self {
            height: 6.0.into(),
            recoil_seconds: 0.3.into(),
            resting_picture: Default::default(),
            thrown_picture: Default::default(),
            effect: None.into(),
            recoil: 0,
        }
    }
}

impl Behaviour for Spring {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        self.recoil = self.recoil.saturating_sub(1);
        for body in tick.bodies_inside() {
            let aim = tick.graph[tick.node].up_vector().xy().try_normalize(0.0);
            let aim = aim.unwrap_or(Vec2::y());
            let speed = (2.0 * tick.graph.physics2d.gravity.norm() * self.height.max(0.0)).sqrt();
            let across = body.velocity - aim * body.velocity.dot(&aim);
            tick.launch(&body, across + aim * speed);
            if self.recoil == 0 {
                self.recoil = rules::tick::ticks_in(*self.recoil_seconds);
                tick.run.cue(&self.effect, tick.place(), None);
            }
        }
        set_visible(tick.graph, *self.resting_picture, self.recoil == 0);
        set_visible(tick.graph, *self.thrown_picture, self.recoil > 0);
        Ok(())
    }
}

impl Declared for Spring {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Pushes]
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor]
    }
}

impl_script!(Spring);
