//! What is noted as a run is played.

use crate::input::Seat;
use crate::run::StateHash;
use serde::{Deserialize, Serialize};

/// Ticks from one point of a ghost's path to the next.
pub const PATH_STEP: u32 = 5;

/// Further than this from one point to the next, in art pixels, is a leap and is not smoothed.
const LONGEST_GLIDE: i32 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Log {
    pub checkpoints: Vec<Checkpoint>,
    pub splits: Vec<Split>,
    #[serde(default, skip_serializing_if = "GhostPath::is_empty")]
    pub path: GhostPath,
    /// Whether its level was so large that the physics held only part of it. That changes the
    /// rounding, so it is played back in the same way.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub crowded: bool,
}

/// The state after so many ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint(pub u32, pub StateHash);

/// The clock when a part of a run was done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Split {
    pub name: String,
    pub ticks: u32,
}

/// Where a hero is drawn, in art pixels of the world.
pub type Spot = [i32; 2];

/// Where the heroes are at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// Which part of its level the run is in, where the parts share one place, as rooms do.
    pub stage: u8,
    /// For each seat.
    pub heroes: [Option<Spot>; Seat::ALL.len()],
}

/// A pose at tick 0, and after every [`PATH_STEP`] ticks. It needs no rules to be played back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GhostPath(Vec<Pose>);

impl GhostPath {
    pub fn push(&mut self, pose: Pose) {
        self.0.push(pose);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// After so many ticks. `None` once the path has ended.
    pub fn at(&self, tick: u32) -> Option<Pose> {
        let (index, share) = ((tick / PATH_STEP) as usize, (tick % PATH_STEP) as i32);
        let mut pose = *self.0.get(index)?;
        let next = self.0.get(index + 1).filter(|it| it.stage == pose.stage);
        let pairs = pose
            .heroes
            .iter_mut()
            .zip(next.map_or([None; 4], |it| it.heroes));
        for (from, to) in pairs.filter_map(|(from, to)| from.as_mut().zip(to)) {
            let way = [0, 1].map(|axis| to[axis].saturating_sub(from[axis]));
            if way.iter().all(|way| way.saturating_abs() <= LONGEST_GLIDE) {
                *from = [0, 1].map(|axis| from[axis] + way[axis] * share / PATH_STEP as i32);
            }
        }
        Some(pose)
    }
}

/// A path as its file has it: each seat's steps from point to point, which repeat where places do not.
#[derive(Serialize, Deserialize)]
pub(super) struct Steps {
    stages: Vec<u8>,
    /// `None` for each point at which a seat is empty, but for those at the end.
    seats: [Vec<Option<Spot>>; Seat::ALL.len()],
}

impl Steps {
    pub fn of(GhostPath(poses): &GhostPath) -> Self {
        let steps_of = |seat: Seat| {
            let spots = poses.iter().map(|pose| pose.heroes[seat.index()]);
            let length = spots.clone().rposition(|spot| spot.is_some());
            let mut last = [0; 2];
            let step = |spot: Option<Spot>| {
                let from = std::mem::replace(&mut last, spot?);
                Some([0, 1].map(|axis| last[axis].wrapping_sub(from[axis])))
            };
            spots
                .take(length.map_or(0, |last| last + 1))
                .map(step)
                .collect()
        };
        Self {
            stages: poses.iter().map(|pose| pose.stage).collect(),
            seats: Seat::ALL.map(steps_of),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.stages.len().saturating_sub(1) as u64 * u64::from(PATH_STEP)
    }

    pub fn path(&self) -> GhostPath {
        let mut last = [[0i32; 2]; Seat::ALL.len()];
        let pose = |(index, &stage): (usize, &u8)| Pose {
            stage,
            heroes: Seat::ALL.map(Seat::index).map(|seat| {
                let step = (*self.seats[seat].get(index)?)?;
                last[seat] = [0, 1].map(|axis| last[seat][axis].wrapping_add(step[axis]));
                Some(last[seat])
            }),
        };
        GhostPath(self.stages.iter().enumerate().map(pose).collect())
    }
}
