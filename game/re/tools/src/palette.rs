//! What /re/'s levels are made of.

use check::content::Content;
use check::palette::{Ground, Palette, Part};
use re::{Graveyard, ReLevel, SquareHero, terrain_with_sky};
use rules::sketch::Mark;
use sim::Terrain;
use sim::declared::Role;

pub const PALETTE: Palette = Palette::of::<ReLevel>("re", "/re/", Ground::Platforms)
    .with_parts(&[
        Part::one::<SquareHero>("start", "re/hero"),
        Part::goal("re/goal"),
        Part::one::<Graveyard>("graveyard", "re/graveyard"),
        Part::CAMERA,
    ])
    .with_marks(&[
        (Mark::Start, "re/hero"),
        (Mark::Goal, "re/goal"),
        (Mark::Coin, "gauntlet/coin"),
        (Mark::Spike, "re/live_block"),
        (Mark::Saw, "re/saw"),
        (Mark::Checkpoint, "re/checkpoint"),
        (Mark::OneWay, "re/one_way"),
        (Mark::Spring, "re/spring"),
        (Mark::Crumble, "re/crumbling_block"),
        (Mark::ConveyorRight, "re/conveyor_right"),
        (Mark::ConveyorLeft, "re/conveyor_left"),
        (Mark::Teleporter, "re/teleporter"),
        (Mark::Key, "re/key"),
        (Mark::Lock, "re/lock"),
    ])
    .with_terrain(terrain);

fn terrain(content: Content) -> Result<Terrain, String> {
    Terrain::read(content.graph)?;
    let stops =
        content.with_role(|role| matches!(role, Role::Goal | Role::Checkpoint(_) | Role::Hero));
    terrain_with_sky(content.graph, stops.map(|stop| stop.handle()))
        .map_err(|cause| format!("with the sky above it, {cause}"))
}
