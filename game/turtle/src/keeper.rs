//! What stays of a run: coins, high scores, goals and shells.

use crate::level::TurtleLevel;
use crate::screens;
use rules::level::LevelKey;
use rules::loadout::Loadout;
use rules::run::Aid;
use rules::save::{Change, Save, SaveFormat};
use shell::presented::{Keeper, LevelRecord};
use shell::showing::Showing;
use turtle_rules::{FinishedRun, TurtleChange, TurtleProgress, figure};

pub struct TurtleKeeper;

impl Keeper for TurtleKeeper {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<TurtleProgress>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        let line = match Aid::first(|aid| save.part::<TurtleProgress>().record(level, aid)) {
            None => return LevelRecord::untried(),
            Some((Aid::Unaided, score)) => format!("High score {}", figure(score)),
            Some((aid, score)) => aid.marked(figure(score)),
        };
        LevelRecord::new(line, false)
    }

    fn loadout(&self, save: &Save, _level: &LevelKey) -> Loadout {
        Loadout::of(&save.part::<TurtleProgress>().loadout())
    }

    fn milestone(&self, showing: &Showing) -> Option<Change> {
        let shells = TurtleLevel::of(showing.graph)
            .ok()?
            .shells(showing.graph)
            .ok()?;
        let shells: Vec<_> = shells.into_iter().map(|(_, terms)| terms).collect();
        let progress = showing.save.part::<TurtleProgress>();
        let is_due = shells.iter().any(|it| progress.knows_by_row(it));
        is_due.then(|| Change::of::<TurtleProgress>(&TurtleChange::Identify(shells)))
    }

    fn keepsake(&self, showing: &Showing) -> Option<Change> {
        let level = TurtleLevel::of(showing.graph).ok()?;
        let run = FinishedRun {
            level: showing.level.clone(),
            coins: level.coins(showing.graph).ok()?,
            score: (!showing.run.is_tuned()).then(|| level.swim().score()),
            aid: showing.run.aid(),
            feats: level.feats(showing.graph).ok()?,
        };
        Some(Change::of::<TurtleProgress>(&TurtleChange::Run(run)))
    }

    fn purchase(&self, button: &str, showing: &Showing) -> Option<Change> {
        screens::purchase(button, showing)
    }
}
