//! The editor's palette and warnings. The clear check needs nothing: its search plays any mode.

use crate::{level::FloeLevel, mode::Floe, penguin::Penguin};
use check::palette::{Ground, Palette, Part};
use check::warnings::{Warning, WarningKind, Watchful};
use check::{content::Content, toolbox::ModeTools};
use rules::sketch::Mark;
use sim::declared::Role;
use sim::mode::Mode;
use sim::space::{place_of, tile_at};

/// The editor offers every prefab in the mode's folder. Parts are those that a level must have.
pub const PALETTE: Palette = Palette::of::<FloeLevel>("floe", "Floe", Ground::Floor)
    .with_parts(&[
        Part::one::<Penguin>("start", "floe/penguin"),
        Part::goal("floe/fish"),
        Part::CAMERA,
    ])
    .with_marks(&[
        (Mark::Start, "floe/penguin"),
        (Mark::Goal, "floe/fish"),
        (Mark::Spike, "floe/hole"),
    ]);

pub struct FloeTools;

impl ModeTools for FloeTools {
    fn mode(&self) -> &'static dyn Mode {
        &Floe
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn warnings(&self) -> Option<&'static dyn Watchful> {
        Some(&Self)
    }
}

/// This runs in the editor, so it asks nodes for their roles and never casts to a script's type.
impl Watchful for FloeTools {
    fn of_level(&self, content: Content, _: &Palette) -> Vec<Warning> {
        let tile = |node| tile_at(place_of(node));
        let holes = content.with_role(|role| matches!(role, Role::Hazard(_)));
        let holes: Vec<_> = holes.map(tile).collect();
        let fish = content.with_role(|role| role == Role::Goal);
        let message = "This fish lies on a hole. Move one of them.";
        let warn = |node| Warning::on(node, WarningKind::Own("fish_on_hole"), message);
        fish.filter(|&it| holes.contains(&tile(it)))
            .map(warn)
            .collect()
    }
}
