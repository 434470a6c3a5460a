//! The switches for what is drawn over the level.

use crate::tab::OWN_FOLDER;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overlay {
    /// One word, by which its switch is remembered.
    key: &'static str,
    pub(crate) label: &'static str,
    /// One that keeps the processor busy is off until it is asked for.
    is_costly: bool,
}

impl Overlay {
    pub const GRID: Self = Self::new("Grid", "Grid");
    pub const HIT_AREAS: Self = Self::new("HitAreas", "Hit areas");
    pub const PATHS: Self = Self::new("Paths", "Paths");
    pub const LINKS: Self = Self::new("Links", "Links");
    pub const CAMERA: Self = Self::new("Camera", "Camera frame");
    pub const CHECKPOINTS: Self = Self::new("Checkpoints", "Checkpoints");
    pub const LANES: Self = Self::new("Lanes", "Lanes");
    pub const JUMP_ARC: Self = Self::new("JumpArc", "Jump arc");
    pub const LAST_RUN: Self = Self::new("LastRun", "Last run");
    pub(crate) const REACH: Self = Self::costly("Reach");
    pub(crate) const DIFFICULTY: Self = Self::costly("Difficulty");

    pub(crate) const OF_LEVELS: [Self; 9] = [
        Self::GRID,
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
        Self {
            key,
            label,
            is_costly: false,
        }
    }

    const fn costly(name: &'static str) -> Self {
        Self {
            is_costly: true,
            ..Self::new(name, name)
        }
    }
}

/// Which overlays are on. They stay so until the next time.
pub(crate) struct Switches {
    off: BTreeSet<String>,
    /// Of the costly ones.
    on: BTreeSet<String>,
}

impl Switches {
    fn file() -> PathBuf {
        Path::new(OWN_FOLDER).join("overlays.ron")
    }

    /// The text is like `(off:[Paths,Links],on:[Reach])`. Its keys may be any mode's, so no enum can
    /// read it.
    fn parse(text: &str) -> Self {
        let [off, on] = [1, 3].map(|part| {
            let list = text.split(['[', ']']).nth(part).unwrap_or_default();
            let keys = list.split(',').map(str::trim).filter(|key| !key.is_empty());
            keys.map(Into::into).collect()
        });
        Self { off, on }
    }

    fn text(&self) -> String {
        let [off, on] =
            [&self.off, &self.on].map(|it| Vec::from_iter(it.iter().cloned()).join(","));
        match on.is_empty() {
            true => format!("(off:[{off}])"),
            false => format!("(off:[{off}],on:[{on}])"),
        }
    }

    pub fn read() -> Self {
        Self::parse(&std::fs::read_to_string(Self::file()).unwrap_or_default())
    }

    pub fn is_on(&self, overlay: Overlay) -> bool {
        match overlay.is_costly {
            true => self.on.contains(overlay.key),
            false => !self.off.contains(overlay.key),
        }
    }

    pub fn set(&mut self, overlay: Overlay, is_on: bool) -> std::io::Result<()> {
        let unusual = match overlay.is_costly {
            true => &mut self.on,
            false => &mut self.off,
        };
        if is_on == overlay.is_costly {
            unusual.insert(overlay.key.into());
        } else {
            unusual.remove(overlay.key);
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

    #[test]
    fn a_costly_overlay_is_off_unless_it_was_left_on() {
        let costly =
            |text| [Overlay::REACH, Overlay::DIFFICULTY].map(|it| Switches::parse(text).is_on(it));
        let stored = "(off:[],on:[Reach])";
        assert_eq!(costly("(off:[Camera])"), [false, false]);
        assert_eq!(costly(stored), [true, false]);
        assert_eq!(Switches::parse(stored).text(), stored);
    }
}
