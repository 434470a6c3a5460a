//! The parts that any mode can use, one to a file. No mode depends on this crate: each asks a script
//! what it [declares](sim::declared). So a change here builds nothing else again.

mod checkpoint;
mod coin;
mod goal;
mod hazard;
mod patrol;
mod pulse;

pub use checkpoint::Checkpoint;
pub use coin::Coin;
pub use goal::Goal;
pub use hazard::Hazard;
pub use patrol::Patrol;
pub use pulse::Pulse;

pub fn register(scripts: &sim::declared::ScriptList) {
    scripts
        .add_declared::<Checkpoint>("Checkpoint")
        .add_declared::<Coin>("Coin")
        .add_declared::<Goal>("Goal")
        .add_declared::<Hazard>("Hazard")
        .add_declared::<Patrol>("Patrol")
        .add_declared::<Pulse>("Pulse");
}
