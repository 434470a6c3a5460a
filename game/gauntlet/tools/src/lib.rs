//! What Gauntlet brings to the editor, the clear check and the command line.

pub mod balance;
pub mod bot;
mod clear_check;
pub mod descent;

pub use descent::DescentTools;

use check::bot::BotMaker;
use check::command::Balanced;
use check::difficulty::Build;
use check::explore::Stick;
use check::palette::{Ground, Palette, Part};
use check::prove::Provable;
use check::reach::ReachModel;
use check::toolbox::ModeTools;
use gauntlet::{Gauntlet, GauntletLevel, GauntletSettings, Hero};
use rules::sketch::Mark;
use sim::mode::Mode;

pub const PALETTE: Palette = Palette::of::<GauntletLevel>("gauntlet", "Gauntlet", Ground::Floor)
    .with_parts(&[
        Part::one::<Hero>("start", "gauntlet/hero"),
        Part::goal("gauntlet/goal"),
        Part::one::<GauntletSettings>("settings node", "gauntlet/settings"),
        Part::CAMERA,
    ])
    .with_marks(&[
        (Mark::Start, "gauntlet/hero"),
        (Mark::Goal, "gauntlet/goal"),
        (Mark::Coin, "gauntlet/coin"),
        (Mark::Spike, "gauntlet/spike"),
        (Mark::Saw, "gauntlet/saw"),
        (Mark::ConveyorRight, "gauntlet/conveyor_right"),
        (Mark::ConveyorLeft, "gauntlet/conveyor_left"),
        (Mark::ConveyorUp, "gauntlet/conveyor_up"),
        (Mark::ConveyorDown, "gauntlet/conveyor_down"),
        (Mark::Teleporter, "gauntlet/teleporter"),
        (Mark::Key, "gauntlet/key"),
        (Mark::Lock, "gauntlet/lock"),
    ]);

pub struct GauntletTools;

impl ModeTools for GauntletTools {
    fn mode(&self) -> &'static dyn Mode {
        &Gauntlet
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|run| {
            let mut plan = bot::plan(run)?;
            Ok(Box::new(move |_| plan.next().unwrap_or_default()))
        })
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &clear_check::GauntletCheck
    }

    fn reach(&self) -> Option<ReachModel> {
        Some(bot::range)
    }

    fn modelled_player(&self) -> Option<Build> {
        Some(Build {
            stick: Stick::AllWays,
            has_footing: |_| true,
            hearts: |graph| GauntletLevel::of(graph).map_or(0, |it| it.life().hearts()),
        })
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        Some(&balance::GauntletBalance)
    }
}
