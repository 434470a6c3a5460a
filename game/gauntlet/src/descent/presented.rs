//! The Descent as the window has it, and what stays of its runs.

use super::level::DescentLevel;
use super::mode::Descent;
use super::{decor, pages, screens};
use gauntlet_rules::descent::{FinishedDescent, Records};
use gauntlet_rules::{GauntletChange, Progress};
use pixel::ui::{Needs, Panel};
use rules::day::Day;
use rules::level::LevelKey;
use rules::run::Aid;
use rules::save::{Change, Save, SaveFormat};
use shell::keepsakes::{Measure, Tracker};
use shell::pages::Pages;
use shell::presented::{Keeper, LevelRecord, Presented, Screens};
use shell::showing::{Lab, Showing};
use sim::Run;
use sim::scripts::prelude::*;

impl Presented for Descent {
    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::RESULTS,
            lab: None,
        }
    }

    fn touch_controls(&self) -> Option<&'static str> {
        Some("data/ui/descent/touch.ui")
    }

    fn needs(&self) -> &'static [Needs] {
        screens::NEEDS
    }

    fn show(&self, panel: &mut Panel, showing: &Showing) -> GameResult {
        screens::show(panel, showing)
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*DescentLevel::of(graph)?.settings(graph)?.shop_delay_seconds)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        level: &LevelKey,
        _: Lab,
    ) -> GameResult {
        decor::plant_flag(graph, run, save.part(), level)?;
        decor::show_perks(graph, run)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&Self)
    }

    fn tracker(&self) -> Option<&'static dyn Tracker> {
        Some(&Self)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&pages::Front)
    }
}

/// Whether it sets records and banks its coins.
pub(super) fn counts(run: &Run) -> bool {
    !run.is_tuned() && !run.used_lab()
}

/// Such as "Best 412 m", of one day or of all runs.
pub(super) fn best_in_words(save: &Save, level: &LevelKey, day: Option<Day>) -> Option<String> {
    let (aid, depth) = Aid::first(|aid| save.part::<Records>().best(level, day, aid))?;
    Some(aid.marked(format_args!("Best {depth} m")))
}

impl Keeper for Descent {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<Records>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        let line = best_in_words(save, level, None);
        line.map_or_else(LevelRecord::untried, |it| LevelRecord::new(it, false))
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let run = FinishedDescent {
            level: showing.level.clone(),
            day: Day::of_seed(showing.run.setup().seed),
            depth: DescentLevel::of(showing.graph).ok()?.depth(),
            aid: showing.run.aid(),
        };
        (counts(showing.run) && run.depth > 0).then(|| Change::of::<Records>(&run))
    }

    fn donation(&self, showing: &Showing) -> Option<Change> {
        let coins = DescentLevel::of(showing.graph).ok()?.life().coins();
        counts(showing.run).then(|| Change::of::<Progress>(&GauntletChange::Coins(coins)))
    }
}

/// Its keepsakes are among Gauntlet's.
impl Tracker for Descent {
    fn measures(&self) -> &'static [Measure] {
        &[]
    }

    fn summary(&self, save: &Save, _: Day) -> Option<String> {
        let deepest = crate::tracker::deepest(save);
        (deepest > 0).then(|| format!("{deepest} m"))
    }
}
