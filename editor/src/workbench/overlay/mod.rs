//! What is drawn over the level.

mod canvas;
mod jump;
mod room;
mod survey;

pub use canvas::{Canvas, Shape};
pub use jump::jump_shapes;
pub use survey::{Survey, Way};

use crate::tab::OWN_FOLDER;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Overlay {
    HitAreas,
    Paths,
    Links,
    Camera,
    Checkpoints,
    Lanes,
    JumpArc,
    Sockets,
    Markers,
    Reach,
    LastRun,
}

impl Overlay {
    pub const ALL: [(Self, &str); 11] = [
        (Self::HitAreas, "Hit areas"),
        (Self::Paths, "Paths"),
        (Self::Links, "Links"),
        (Self::Camera, "Camera frame"),
        (Self::Checkpoints, "Checkpoints"),
        (Self::Lanes, "Lanes"),
        (Self::JumpArc, "Jump arc"),
        (Self::Sockets, "Sockets"),
        (Self::Markers, "Markers"),
        (Self::Reach, "Reach"),
        (Self::LastRun, "Last run"),
    ];

    /// The dungeon's rooms have some of their own, and no use for some others.
    pub fn is_offered(self, is_room: bool) -> bool {
        match self {
            Self::Links | Self::Checkpoints | Self::Lanes | Self::JumpArc => !is_room,
            Self::Sockets | Self::Markers | Self::Reach => is_room,
            Self::HitAreas | Self::Paths | Self::Camera | Self::LastRun => true,
        }
    }
}

/// Which overlays are on. They stay so until the next time.
#[derive(Default, Serialize, Deserialize)]
pub struct Switches {
    off: BTreeSet<Overlay>,
}

impl Switches {
    fn file() -> PathBuf {
        Path::new(OWN_FOLDER).join("overlays.ron")
    }

    pub fn read() -> Self {
        let text = std::fs::read_to_string(Self::file()).unwrap_or_default();
        ron::from_str(&text).unwrap_or_default()
    }

    pub fn is_on(&self, overlay: Overlay) -> bool {
        !self.off.contains(&overlay)
    }

    pub fn set(&mut self, overlay: Overlay, is_on: bool) -> anyhow::Result<()> {
        if is_on {
            self.off.remove(&overlay);
        } else {
            self.off.insert(overlay);
        }
        Ok(rules::files::write_atomically(
            &Self::file(),
            ron::to_string(self)?.as_bytes(),
        )?)
    }
}
