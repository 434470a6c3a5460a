//! A course as plain data, and the designer's numbers that it is laid out by.

use crate::{Floorplan, Height, Legs, Shuttle};
use rules::grid::Cell;
use serde::{Deserialize, Serialize};

/// A place on the floor, in tiles rightwards and upwards from the room's corner.
pub type Point = [f32; 2];

/// How something goes back and forth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// In tiles per second.
    pub speed: f32,
    /// At each end, in seconds.
    pub wait: f32,
}

/// The designer's numbers. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub legs: Legs,
    /// The least time that an early course takes.
    pub seconds: f32,
    pub seconds_per_depth: f32,
    /// Tiles added to the widest gap that the legs allow.
    pub extra_gap: u8,
    pub platform: Pace,
    pub lift: Pace,
    pub boulder: Pace,
    pub crack_seconds: f32,
    pub spring_seconds: f32,
    pub lone_spare_seconds: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            legs: Legs::default(),
            seconds: 21.0,
            seconds_per_depth: 3.0,
            extra_gap: 0,
            platform: Pace {
                speed: 3.0,
                wait: 1.2,
            },
            lift: Pace {
                speed: 1.5,
                wait: 1.2,
            },
            boulder: Pace {
                speed: 3.5,
                wait: 0.4,
            },
            crack_seconds: 0.8,
            spring_seconds: 2.5,
            lone_spare_seconds: 1.5,
        }
    }
}

/// Times are in ticks, and a phase is a share of a beat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piece {
    Platform(Shuttle),
    Lift(Shuttle),
    CrackedTile {
        cell: Cell,
        floor: Height,
        holds: u32,
    },
    Spikes {
        cell: Cell,
        phase: f32,
    },
    FlameJet {
        cell: Cell,
        phase: f32,
    },
    Boulder(Shuttle),
    Lever {
        cell: Cell,
    },
    SprungLever {
        cell: Cell,
        holds: u32,
        /// For when all but one of a party have left.
        holds_alone: u32,
    },
}

impl Piece {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Platform(_) => "platform",
            Self::Lift(_) => "lift",
            Self::CrackedTile { .. } => "cracked tile",
            Self::Spikes { .. } => "spikes",
            Self::FlameJet { .. } => "flame jet",
            Self::Boulder(_) => "boulder",
            Self::Lever { .. } => "lever",
            Self::SprungLever { .. } => "sprung lever",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    Run,
    /// Over one gap.
    Leap,
    /// Up or down one ledge.
    Ledge,
    /// On a platform or a lift.
    Ride,
}

/// One straight part of the way through. Nothing can hurt a hero that waits at either end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub from: Point,
    pub to: Point,
    pub gait: Gait,
    /// On the way to a lever, or back from one.
    pub is_aside: bool,
}

impl Step {
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self
        }
    }

    pub fn length(&self) -> f32 {
        distance(self.from, self.to)
    }
}

pub(super) fn distance([x, y]: Point, [to_x, to_y]: Point) -> f32 {
    ((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)).sqrt()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub plan: Floorplan,
    pub pieces: Vec<Piece>,
    /// From just inside the entrance, by every lever, to just inside the exit. Each step can be
    /// taken backwards too.
    pub route: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoCourse {
    #[error(
        "the hero's jump clears no gap that it cannot walk over; raise its run speed or air time"
    )]
    JumpTooShort,
    #[error("a course needs one exit, on another side than its entrance")]
    Exits,
    #[error("no course fits these numbers; bring the hero's and the course kit's back into range")]
    NothingFits,
}
