//! A prefab for the palette, from a picture and what it does.

mod figure;
mod hit_area;
mod make;
mod variant;

pub use figure::{Cutting, Figure};
pub use hit_area::HitArea;

use super::Studio;
use crate::content::root_of;
use crate::palette::{Ground, Palette};
use fyrox::core::Uuid;
use fyrox::scene::node::Node;
use sim::scripts::Parallax;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doing {
    Hurts,
    HurtsAndMoves,
    IsCollected,
    IsSolid,
    /// It is solid too, and carries what stands on it.
    Moves,
    Decorates,
    Script(Uuid),
    /// It is an instance of this prefab, and follows it in all that it does not override.
    Variant(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewThing {
    pub name: String,
    /// It may lie anywhere. Only a variant can do without.
    pub picture: Option<PathBuf>,
    pub cutting: Cutting,
    pub doing: Doing,
}

/// Whether its palette offers whatever lies in its mode's folder of prefabs.
pub fn suits(palette: &Palette) -> bool {
    matches!(
        palette.ground,
        Ground::Floor | Ground::Platforms | Ground::Open
    )
}

impl Studio {
    /// Every script, by its name in the Inspector.
    pub fn scripts(&self) -> Vec<(String, Doing)> {
        let constructors = self.scripts.script_constructors.map();
        let mut all = Vec::from_iter(
            constructors
                .iter()
                .map(|(&id, it)| (it.name.clone(), Doing::Script(id))),
        );
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }

    /// The things that can have a variant, by their names. A level has only one of some, such as its hero.
    pub fn originals(&self, palette: &Palette) -> Vec<(String, Doing)> {
        let is_unique = |root: &Node| {
            palette
                .parts
                .iter()
                .any(|it| *it.count.end() == 1 && it.fits(root))
        };
        let original = |file: PathBuf| {
            let prefab = self.assets.prefab(&file).ok()?;
            let name = root_of(&prefab, |root| {
                (!is_unique(root)).then(|| root.name_owned())
            })??;
            let data = prefab.data_ref();
            let is_backdrop = data
                .get_scene()
                .graph
                .linear_iter()
                .any(crate::content::has::<Parallax>);
            (!is_backdrop).then_some((name, Doing::Variant(file)))
        };
        let mut all = Vec::from_iter(palette.prefabs().into_iter().filter_map(original));
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }
}
