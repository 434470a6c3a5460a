//! Far things sleep, so that a tick's cost follows what moves or is near the hero.
//!
//! A thing that only waits for a touch leaves the graph, and comes back under the same handles when
//! the camera or a dynamic body is near. [`Whole`] reads it meanwhile. Nothing sleeps before two
//! ticks have run.
//!
//! In an ordinary level the physics keeps a sleeper's colliders, so it cannot tell. In a crowded one
//! that would cost too much, so the physics never gets such sensors, and gets many walls only while
//! they are near. Its rounding depends on what it holds, so a replay says if its run was crowded.

mod bed;
mod sleepers;
mod things;
mod whole;

pub use sleepers::Nap;
pub(crate) use sleepers::{Crowding, MARGIN, Sleepers};
pub use whole::Whole;

use crate::run::{Bounds, Run};
use fyrox::core::dyntype::{DynTypeContainer, DynTypeWrapper};
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::scene::{graph::Graph, node::Node};
use std::fmt;

/// Holds a run's sleepers. It stays with the graph while the run is lent, and a clone is empty.
#[derive(Default, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "5d0f3c1e-8a47-4b52-9c63-2e7b1a9d40f6")]
struct Dormitory {
    #[reflect(hidden)]
    #[visit(skip)]
    sleepers: Option<Box<Sleepers>>,
}

impl Clone for Dormitory {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Dormitory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Dormitory")
    }
}

pub(crate) fn lodge(sleepers: Sleepers) -> DynTypeContainer {
    let sleepers = Some(Box::new(sleepers));
    DynTypeContainer(Some(DynTypeWrapper(Box::new(Dormitory { sleepers }))))
}

fn sleepers(graph: &Graph) -> Option<&Sleepers> {
    let holder = Run::of_if_any(graph).map_or(&graph.user_data, |run| &run.sleepers);
    holder.data_ref::<Dormitory>().ok()?.sleepers.as_deref()
}

fn dormitory(graph: &mut Graph) -> Option<&mut Dormitory> {
    let holder = match Run::of_if_any(graph) {
        Some(_) => &mut graph.user_data.data_mut::<Run>().ok()?.sleepers,
        None => &mut graph.user_data,
    };
    holder.data_mut().ok()
}

/// Does nothing in a level in which nothing sleeps.
pub(crate) fn with(graph: &mut Graph, work: impl FnOnce(&mut Sleepers, &mut Graph)) {
    if let Some(mut sleepers) = dormitory(graph).and_then(|it| it.sleepers.take()) {
        let outcome = crate::panics::defer(|| work(&mut sleepers, graph));
        if let Some(dormitory) = dormitory(graph) {
            dormitory.sleepers = Some(sleepers);
        }
        outcome.resume();
    }
}

/// Brings back the thing that a node belongs to, for a few ticks at least.
pub fn wake(graph: &mut Graph, node: Handle<Node>) {
    with(graph, |sleepers, graph| sleepers.wake_node(graph, node));
}

/// The same for every thing that reaches into `bounds`.
pub fn wake_within(graph: &mut Graph, bounds: Bounds) {
    with(graph, |sleepers, graph| sleepers.wake_within(graph, bounds));
}

/// The same for every thing.
pub fn wake_all(graph: &mut Graph) {
    with(graph, Sleepers::wake_all);
}

/// Wakes every thing for the rest of the run.
pub fn keep_awake(graph: &mut Graph) {
    wake_all(graph);
    if let Some(dormitory) = dormitory(graph) {
        dormitory.sleepers = None;
    }
}
