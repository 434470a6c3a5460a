//! The switches for what is drawn over the level.

use crate::tab::OWN_FOLDER;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlay {
    /// One word, by which its switch is remembered.
    key: &'static str,
    pub(crate) label: &'static str,
}

impl Overlay {
    pub const HIT_AREAS: Self = Self::new("HitAreas", "Hit areas");
    pub const PATHS: Self = Self::new("Paths", "Paths");
    pub const LINKS: Self = Self::new("Links", "Links");
    pub const CAMERA: Self = Self::new("Camera", "Camera frame");
    pub const CHECKPOINTS: Self = Self::new("Checkpoints", "Checkpoints");
    pub const LANES: Self = Self::new("Lanes", "Lanes");
    pub const JUMP_ARC: Self = Self::new("JumpArc", "Jump arc");
    pub const LAST_RUN: Self = Self::new("LastRun", "Last run");

    pub(crate) const OF_LEVELS: [Self; 8] = [
        Self::HIT_AREAS,
        Self::PATHS,
        Self::LINKS,
        Self::CAMERA,
        Self::CHECKPOINTS,
        Self::LANES,
        Self::JUMP_ARC,
        Self::LAST_RUN,
    ];

    pub const fn new(key: &'static str, label: &'static str) -> Self {
        Self { key, label }
    }
}

/// Which overlays are on. They stay so until the next time.
pub(crate) struct Switches {
    off: BTreeSet<String>,
}

impl Switches {
    fn file() -> PathBuf {
        Path::new(OWN_FOLDER).join("overlays.ron")
    }

    /// The text is like `(off:[Paths,Links])`. Its keys may be any mode's, so no enum can read it.
    fn parse(text: &str) -> Self {
        let list = text.split(['[', ']']).nth(1).unwrap_or_default();
        let keys = list.split(',').map(str::trim).filter(|key| !key.is_empty());
        Self {
            off: keys.map(Into::into).collect(),
        }
    }

    fn text(&self) -> String {
        format!(
            "(off:[{}])",
            Vec::from_iter(self.off.iter().cloned()).join(",")
        )
    }

    pub fn read() -> Self {
        Self::parse(&std::fs::read_to_string(Self::file()).unwrap_or_default())
    }

    pub fn is_on(&self, overlay: Overlay) -> bool {
        !self.off.contains(overlay.key)
    }

    pub fn set(&mut self, overlay: Overlay, is_on: bool) -> std::io::Result<()> {
        if is_on {
            self.off.remove(overlay.key);
        } else {
            self.off.insert(overlay.key.into());
        }
        rules::files::write_atomically(&Self::file(), self.text().as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_modes_own_switch_is_remembered_beside_the_kits() {
        let stored = "(off:[Camera,Exits])";
        let switches = Switches::parse(stored);
        let overlays = [
            Overlay::CAMERA,
            Overlay::new("Exits", "Exits"),
            Overlay::PATHS,
        ];
        assert_eq!(overlays.map(|it| switches.is_on(it)), [false, false, true]);
        assert_eq!(switches.text(), stored);
        assert!(Switches::parse("damaged").off.is_empty());
    }
}
