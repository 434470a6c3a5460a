//! What stays of a run, and what it buys.

use crate::level::GauntletLevel;
use crate::medals;
use crate::screens::ITEMS;
use gauntlet_rules::{FinishedRun, GauntletChange, Progress};
use rules::course::Distance;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::run::Aid;
use rules::save::{Change, Save, SaveFormat};
use rules::tick::as_exact_clock;
use shell::presented::{Keeper, LevelRecord};
use shell::showing::Showing;

pub struct Bank;

impl Keeper for Bank {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<Progress>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        if let Some((aid, won)) = Aid::first(|aid| save.part::<Progress>().medals_of(level, aid)) {
            return LevelRecord {
                badges: medals::badges(won),
                ..LevelRecord::new(aid.marked(as_exact_clock(won.ticks)), true)
            };
        }
        let record = |aid| save.part::<Progress>().record(level, aid);
        let clear = Aid::first(|aid| record(aid).filter(|&best| best >= Distance::GOAL));
        match (clear, Aid::first(record)) {
            (Some((aid, _)), _) => LevelRecord::new(aid.marked("Cleared"), true),
            (_, Some((aid, best))) => {
                LevelRecord::new(aid.marked(format_args!("Best {}%", best.percent())), false)
            }
            _ => LevelRecord::untried(),
        }
    }

    fn loadout(&self, save: &Save, _level: &LevelKey) -> Loadout {
        save.part::<Progress>().loadout()
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = GauntletLevel::of(showing.graph).ok()?;
        if showing.run.used_lab() || level.has_lent_perks() {
            return None;
        }
        let settled = level.settled(showing.run);
        let life = settled.life();
        let distance = if showing.run.is_tuned() {
            Distance::default()
        } else {
            life.furthest()
        };
        let run = FinishedRun {
            level: showing.level.clone(),
            coins: life.coins(),
            distance,
            aid: showing.run.aid(),
        };
        let perks = settled.keepsakes(&level.catalogue(showing.run));
        Some(Change::of::<Progress>(
            &match medals::of_run(level, showing.run) {
                Some(won) => GauntletChange::MedalRun(run, won),
                None => GauntletChange::Run(run, perks),
            },
        ))
    }

    fn purchase(&self, button: &str, showing: &Showing) -> Option<Change> {
        if button == "Gear" {
            let flip = GauntletChange::WithoutGear(!showing.save.part::<Progress>().without_gear);
            return Some(Change::of::<Progress>(&flip));
        }
        let (_, item) = ITEMS.into_iter().find(|&(name, _)| name == button)?;
        let settings = GauntletLevel::of(showing.graph)
            .ok()?
            .settings(showing.graph)
            .ok()?;
        Some(Change::of::<Progress>(&GauntletChange::Purchase(
            item,
            settings.prices(),
        )))
    }
}
