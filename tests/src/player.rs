//! A player at a mode's own pages, with no window.

use crate::playground::{Playground, Watch, new_save};
use check::headless::Simulation;
use pixel::ui::Panel;
use rules::day::Day;
use rules::level::LevelKey;
use rules::options::Bindings;
use rules::save::Save;
use rules::seating::Seating;
use shell::pages::{Desk, Notes, Pages};
use sim::assets::Assets;

/// What outlasts a run.
pub struct Player {
    pub pages: &'static dyn Pages,
    pub assets: Assets,
    pub home: tempfile::TempDir,
    pub save: Save,
    pub today: Day,
    pub seating: Seating,
    pub bindings: Bindings,
    pub notes: Notes,
    pub level: LevelKey,
}

impl Player {
    /// Its records go by the name of `level`.
    pub fn at(playground: &Playground, level: &str) -> Self {
        Self {
            pages: game::LINEUP
                .named(playground.level.mode.name())
                .unwrap()
                .pages()
                .unwrap(),
            assets: playground.engine.assets(),
            home: tempfile::tempdir().unwrap(),
            save: new_save(),
            today: Day::today(),
            seating: Seating::default(),
            bindings: Bindings::default(),
            notes: Notes::default(),
            level: LevelKey::of_path(level.as_ref()),
        }
    }

    pub fn desk<'a>(&'a self, run: Option<&'a Simulation>) -> Desk<'a> {
        Desk {
            assets: &self.assets,
            save: &self.save,
            home: "".as_ref(),
            today: self.today,
            seating: &self.seating,
            bindings: &self.bindings,
            notes: &self.notes,
            focus: None,
            showing: run.map(|run| run.showing(&self.save, &self.level)),
            awaits_name: None,
        }
    }

    pub fn see(&self, file: &'static str, run: Option<&Simulation>) -> Panel {
        let mut panel = shell::widgets::load(&self.assets, game::LINEUP, file)
            .unwrap()
            .strict();
        self.pages.show(&mut panel, &self.desk(run)).unwrap();
        panel.lay_out();
        panel
    }
}
