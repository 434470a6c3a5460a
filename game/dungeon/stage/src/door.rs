use dungeon_rules::Side;
use serde::{Deserialize, Serialize};
use sim::animation::{self, Beat, Layout, Moment, Pose};
use sim::scripts::prelude::*;

static LAYOUT: Layout = Layout::new(include_str!("../layouts/door.ron"));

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
    /// Its clips are shut, locked and open. Its rows are front, and side for an east or west wall.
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
        let pose = Pose::of(match now {
            DoorState::Shut => "shut",
            DoorState::Locked => "locked",
            DoorState::Open => "open",
        });
        let pose = pose.facing(if self.state.row == 0 { "front" } else { "side" });
        let moment = Moment::Looping(Beat::at(tick.run.tick()));
        animation::show(tick.graph, *self.picture, &LAYOUT, pose.at(moment));
        let before = self.state.shown.replace(now);
        if before == Some(now) {
            return Ok(());
        }
        let bar = tick.graph.try_get_node_mut(*self.bar);
        bar.map_err(|_| GameError::str("Door has no Bar; assign its collider"))?
            .set_enabled(now != DoorState::Open);
        if now == DoorState::Open && before.is_some() {
            tick.run.cue(&self.effect, tick.place(), None);
        }
        Ok(())
    }
}

impl_script!(Door);
