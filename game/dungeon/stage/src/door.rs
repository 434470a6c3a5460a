use dungeon_rules::Side;
use serde::{Deserialize, Serialize};
use sim::scripts::Sprite;
use sim::scripts::prelude::*;

/// In the order of the picture's frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DoorState {
    /// It opens when the room is solved.
    #[default]
    Shut,
    Locked,
    Open,
}

/// Bars a doorway until it is opened.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c7a30-8e42-4b6f-9c15-d0a1b2c30003")]
#[visit(optional)]
pub struct Door {
    /// The solid collider that is on unless it is open.
    pub bar: InheritableVariable<Handle<Node>>,
    /// Its frames are shut, locked and open. The second row is for an east or west wall.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown as it opens.
    pub effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    state: Kept<State>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    now: DoorState,
    shown: Option<DoorState>,
    row: u32,
}

impl Door {
    pub fn state(&self) -> DoorState {
        self.state.now
    }

    /// Takes effect on its next tick.
    pub fn set_state(&mut self, state: DoorState) {
        self.state.now = state;
    }

    pub(crate) fn hang(&mut self, side: Side) {
        self.state.row = matches!(side, Side::East | Side::West).into();
    }
}

impl Behaviour for Door {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let now = self.state.now;
        let before = self.state.shown.replace(now);
        if before == Some(now) {
            return Ok(());
        }
        let bar = tick.graph.try_get_node_mut(*self.bar);
        bar.map_err(|_| GameError::str("Door has no Bar; assign its collider"))?
            .set_enabled(now != DoorState::Open);
        Sprite::show_frame(tick.graph, *self.picture, now as u32, self.state.row);
        if now == DoorState::Open && before.is_some() {
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl_script!(Door);
