//! The parts that any mode can use, one to a file. No mode depends on this crate: each asks a script
//! what it [declares](sim::declared). So a change here builds nothing else again.

mod checkpoint;
mod coin;
mod conveyor;
mod goal;
mod hazard;
mod key;
mod lock;
mod patrol;
mod pulse;
mod spring;
mod teleporter;

pub use checkpoint::Checkpoint;
pub use coin::Coin;
pub use conveyor::Conveyor;
pub use goal::Goal;
pub use hazard::Hazard;
pub use key::Key;
pub use lock::Lock;
pub use patrol::Patrol;
pub use pulse::Pulse;
pub use spring::Spring;
pub use teleporter::Teleporter;

pub fn register(scripts: &sim::declared::ScriptList) {
    scripts
        .add_declared::<Checkpoint>("Checkpoint")
        .add_declared::<Coin>("Coin")
        .add_declared::<Conveyor>("Conveyor")
        .add_declared::<Goal>("Goal")
        .add_declared::<Hazard>("Hazard")
        .add_declared::<Key>("Key")
        .add_declared::<Lock>("Lock")
        .add_declared::<Patrol>("Patrol")
        .add_declared::<Pulse>("Pulse")
        .add_declared::<Spring>("Spring")
        .add_declared::<Teleporter>("Teleporter");
}
