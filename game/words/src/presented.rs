//! Wordsmith as the window has it.

use crate::files::{RESULTS, ROUND};
use crate::mode::Wordsmith;
use crate::{board, screens};
use pixel::ui::Needs;
use rules::level::LevelKey;
use rules::save::{Save, SaveFormat};
use shell::board::Board;
use shell::pages::Pages;
use shell::presented::{Keeper, LevelRecord, Presented, Screens};
use shell::showing::Lab;
use sim::Run;
use sim::scripts::prelude::*;
use words_rules::progress::Progress;

impl Presented for Wordsmith {
    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: ROUND,
            results: RESULTS,
            lab: None,
        }
    }

    fn needs(&self) -> &'static [Needs] {
        crate::widgets::NEEDS
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        _level: &LevelKey,
        _lab: Lab,
    ) -> GameResult {
        board::advance(graph, run, save)
    }

    fn tracker(&self) -> Option<&'static dyn shell::keepsakes::Tracker> {
        Some(&Self)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&Wordsmith)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&screens::WordsPages)
    }

    fn board(&self) -> Option<&'static dyn Board> {
        Some(&board::WordsBoard)
    }
}

/// Its pages save each move, and choose what a run starts with.
impl Keeper for Wordsmith {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<Progress>()
    }

    fn record(&self, save: &Save, level: &LevelKey) -> LevelRecord {
        match save.part::<Progress>().bests.get(level) {
            None => LevelRecord::untried(),
            Some(bests) => LevelRecord::new(format!("Best: round {}", bests.round), bests.wins > 0),
        }
    }
}
