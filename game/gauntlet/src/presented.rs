//! Gauntlet as the window has it.

use crate::keeper::Bank;
use crate::level::{self, GauntletLevel};
use crate::mode::Gauntlet;
use crate::{screens, stall};
use gauntlet_rules::Progress;
use pixel::ui::{Needs, Panel};
use rules::level::LevelKey;
use rules::save::Save;
use shell::pages::StallPage;
use shell::presented::{Keeper, Presented, Screens};
use shell::showing::{Lab, Showing};
use sim::Run;
use sim::scripts::prelude::*;

impl Presented for Gauntlet {
    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::SHOP,
            lab: Some(screens::LAB),
        }
    }

    fn touch_controls(&self) -> Option<&'static str> {
        Some("data/ui/gauntlet/touch.ui")
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        let settings = GauntletLevel::of(graph)?.settings(graph)?;
        Ok(if Run::of(graph)?.used_lab() {
            *settings.lab_shop_delay_seconds
        } else {
            *settings.shop_delay_seconds
        })
    }

    fn needs(&self) -> &'static [Needs] {
        crate::widgets::NEEDS
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        lab: Lab,
    ) -> GameResult {
        level::decorate(
            graph,
            run,
            save.part::<Progress>().best(level, run.aid()),
            lab,
        )
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn tracker(&self) -> Option<&'static dyn shell::keepsakes::Tracker> {
        Some(&Self)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&Bank)
    }

    fn annex(&self) -> Option<&'static dyn Presented> {
        Some(&crate::Descent)
    }

    fn stall(&self) -> Option<&'static dyn StallPage> {
        Some(&stall::PerkStall)
    }
}
