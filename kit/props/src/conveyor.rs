use rules::tick::TICK_SECONDS;
use sim::scripts::Sprite;
use sim::scripts::prelude::*;
use sim::space::{TILE_PIXELS, mirror};

/// Its belt's pattern repeats after this many frames, each a pixel further on.
const FRAMES: u32 = 8;

/// Carries the hero, and any loose body, that is in its sensor collider.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7d40e28-61fa-4c39-9a85-2e3f7c1d6a04")]
#[visit(optional)]
pub struct Conveyor {
    /// How fast it runs, in tiles per second rightwards (X) and upwards (Y).
    #[reflect(min_value = -30.0, max_value = 30.0, step = 0.5)]
    pub velocity: InheritableVariable<Vec2>,
    /// Its sheet has eight frames to a row, and rows for right, left, up and down.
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
    fn row(&self) -> u32 {
        match self.velocity.x.abs() >= self.velocity.y.abs() {
            true => u32::from(self.velocity.x < 0.0),
            false => 2 + u32::from(self.velocity.y < 0.0),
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

        // Any faster, and the pattern would seem to stand or to run backwards.
        let pace = (velocity.norm() * TILE_PIXELS * TICK_SECONDS).min(FRAMES as f32 / 4.0);
        let frame = (f64::from(tick.run.tick()) * f64::from(pace)) as u32 % FRAMES;
        Sprite::show_frame(tick.graph, *self.picture, frame, self.row());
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
            Fact::ShowsRow(*self.picture, self.row()),
        ]
    }
}

impl_script!(Conveyor);
