use rules::tick::TICK_SECONDS;
use sim::animation::{self, Layout, Moment, Pose};
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, mirror};

static LAYOUT: Layout = Layout::new(include_str!("../layouts/conveyor.ron"));

/// Carries the hero, and any loose body, that is in its sensor collider.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d40e28-61fa-4c39-9a85-2e3f7c1d6a04")]
#[visit(optional)]
pub struct Conveyor {
    /// How fast it runs, in tiles per second rightwards (X) and upwards (Y).
    #[reflect(min_value = -30.0, max_value = 30.0, step = 0.5)]
    pub velocity: InheritableVariable<Vec2>,
    /// Each frame of its clip run is a pixel further on. Its rows face east, west, north and south.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown when something gets onto it.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// Only its sound depends on it.
    #[reflect(hidden)]
    #[visit(skip)]
    was_loaded: bool,
}

impl Default for Conveyor {
    fn default() -> Self {
        Self {
            velocity: Vec2::new(3.0, 0.0).into(),
            picture: Default::default(),
            effect: None.into(),
            was_loaded: false,
        }
    }
}

impl Conveyor {
    fn facing(&self) -> &'static str {
        match self.velocity.x.abs() >= self.velocity.y.abs() {
            true if self.velocity.x < 0.0 => "west",
            true => "east",
            false if self.velocity.y < 0.0 => "south",
            false => "north",
        }
    }
}

impl Behaviour for Conveyor {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let (load, velocity) = (tick.bodies_inside(), *self.velocity);
        for body in &load {
            tick.carry(body, mirror(velocity));
        }
        if !std::mem::replace(&mut self.was_loaded, !load.is_empty()) && self.was_loaded {
            tick.run.cue(&self.effect, tick.place(), None);
        }

        let (ticks, pace) = (
            tick.run.tick(),
            velocity.norm() * TILE_PIXELS * TICK_SECONDS,
        );
        let pose = (Pose::of("run").facing(self.facing())).at(Moment::Rolling { ticks, pace });
        animation::show(tick.graph, *self.picture, &LAYOUT, pose);
        Ok(())
    }
}

impl Declared for Conveyor {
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
        vec![
            Fact::NeedsSensor,
            Fact::Heads(field!(self.velocity), *self.velocity),
            Fact::ShowsRow(*self.picture, LAYOUT.row(self.facing())),
        ]
    }
}

impl_script!(Conveyor);
