//! A search that needs no model of a level, in the manner of Go-Explore.
//!
//! It plays the real scene at random in a [`Sandbox`] on each core, remembers the situations that
//! are new, goes back to them and plays on. What scripts keep is part of a situation, so it finds
//! out by itself what a mechanic is good for. A way counts once a real run has followed it.

mod archive;
mod compass;
mod crew;
mod expedition;
mod follow;
mod gestures;
mod habits;
mod landmarks;
mod lane;
mod niche;
mod outing;
mod quest;
mod roam;
mod rota;
mod sandbox;
mod scout;
mod search;
mod situation;
mod trace;
mod track;
mod words;

pub use gestures::{Controls, Stick};
pub use roam::{Roamed, roam};
pub use sandbox::{Moment, SETTLING_TICKS, Sandbox};

pub(crate) use archive::Visit;
pub(crate) use expedition::{Expedition, Quarry, Way};
pub(crate) use follow::{Ending, Intent, Plan};
pub(crate) use habits::is_loose;
pub(crate) use landmarks::{Landmark, LandmarkId, Landmarks, Pickups, Purpose};
pub(crate) use quest::{MOST_DEATHS, Quest, Range, Target};
pub(crate) use search::Search;
pub(crate) use situation::{Footing, Stance};
pub(crate) use track::{Sample, Track};
