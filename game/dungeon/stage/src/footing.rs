use crate::height;
use dungeon_rules::{Shuttle, Spot};
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to};

/// Something other than the floor to stand on. Where it is follows from the clock, so it carries
/// its riders exactly, whichever script runs first.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30004")]
#[visit(optional)]
pub struct Footing {
    /// The width of its square top, in tiles.
    #[reflect(min_value = 1.0, max_value = 4.0, step = 0.25)]
    pub size: InheritableVariable<f32>,
    /// The child that holds its pictures, and is shown at its height.
    pub figure: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    shuttle: Shuttle,
    /// From the first of these ticks until the second.
    gone: (u32, u32),
}

impl Default for Footing {
    fn default() -> Self {
        Self {
            size: 2.0.into(),
            figure: Default::default(),
            state: Kept::default(),
        }
    }
}

impl Footing {
    pub fn shuttle(&self) -> &Shuttle {
        &self.state.shuttle
    }

    pub fn set_shuttle(&mut self, shuttle: Shuttle) {
        self.state.shuttle = shuttle;
    }

    pub fn take_away(&mut self, from_tick: u32, until_tick: u32) {
        self.state.gone = (from_tick, until_tick);
    }

    pub fn is_there(&self, tick: u32) -> bool {
        !(self.state.gone.0..self.state.gone.1).contains(&tick)
    }

    /// Its middle in the world, and the height of its top.
    pub fn top_at(&self, tick: u32) -> (Vec2, f32) {
        let Spot { x, y, height } = self.state.shuttle.spot_at(tick);
        (mirror(Vec2::new(x, y)), height)
    }
}

impl Behaviour for Footing {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let (place, top) = self.top_at(tick.run.tick());
        if place != tick.place() {
            move_to(tick.graph, tick.node, place);
        }
        let depth = height::depth_of_footing(place, top);
        height::hold_at(tick.graph, *self.figure, top, Some(depth));
        Ok(())
    }
}

impl_script!(Footing);
