//! What /re/ brings to the editor, the clear check and the command line.

mod bot;
mod jump_arc;
mod obstacle;
mod palette;
mod reach;

pub use palette::PALETTE;

use bot::Relay;
use check::bot::{BotMaker, Patience};
use check::command::Balanced;
use check::content::Content;
use check::difficulty::{Build, OnlyDifficulty};
use check::explore::{Controls, Stick};
use check::palette::Palette;
use check::prove::{Attempts, Powers, Provable, Reason};
use check::reach::ReachModel;
use check::toolbox::{JumpMeter, ModeTools};
use fyrox::scene::graph::Graph;
use rules::input::Button;
use rules::run::Setup;
use sim::mode::Mode;
use sim::problem::FileProblem;

pub struct ReTools;

impl ModeTools for ReTools {
    fn mode(&self) -> &'static dyn Mode {
        &re::Re
    }

    fn palettes(&self) -> &'static [Palette] {
        &[PALETTE]
    }

    fn bot(&self) -> Option<BotMaker> {
        Some(|_| Ok(bot::bot()))
    }

    fn suits_bot(&self, level: Content) -> bool {
        level.with::<re::BotHint>().next().is_some()
    }

    fn clear_check(&self) -> &'static dyn Provable {
        &Self
    }

    fn jump_arc(&self) -> Option<JumpMeter> {
        Some(jump_arc::measure)
    }

    fn reach(&self) -> Option<ReachModel> {
        Some(bot::range)
    }

    fn modelled_player(&self) -> Option<Build> {
        Some(Build {
            stick: Stick::Sideways,
            has_footing: |graph| {
                let hero = re::ReLevel::of(graph).map(re::ReLevel::hero);
                let hero = hero.and_then(|it| sim::scripts::of::<re::SquareHero>(graph, it));
                hero.is_ok_and(|it| it.ticks_off_ground() == Some(0))
            },
            hearts: |_| 1,
        })
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        Some(&OnlyDifficulty)
    }
}

impl Provable for ReTools {
    fn controls(&self) -> Option<Controls> {
        Some(Controls {
            stick: Stick::Sideways,
            buttons: &[Button::Jump, Button::GiveUp, Button::Restart],
        })
    }

    fn attempt(&self, attempts: &mut Attempts) -> Result<(), FileProblem> {
        let mut hopeless = 0;
        while attempts.goes_on() && hopeless < Relay::OUTLOOKS {
            let mut relay = Relay::new(attempts.count(), attempts.hints());
            attempts.play(Setup::default(), |graph, patience| {
                relay.input(graph, patience)
            })?;
            hopeless = if relay.sees_no_way() { hopeless + 1 } else { 0 };
        }
        Ok(())
    }

    fn needs_goal(&self) -> bool {
        true
    }

    fn obstacle(&self, graph: &Graph, powers: &Powers, patience: &mut Patience) -> Option<Reason> {
        obstacle::find(graph, powers, patience)
    }
}
