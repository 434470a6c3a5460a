//! The dungeon as the window has it.

use crate::mode::Dungeon;
use crate::widgets;
use dungeon_fight as fight;
use dungeon_rules::Loadout;
use dungeon_rules::bot_times::{BOT_TIMES_FILE, BotTimes};
use dungeon_rules::records::Records;
use dungeon_screens as screens;
use dungeon_screens::sight;
use dungeon_stage::{DungeonLevel, party};
use dungeon_trials::{course, puzzle};
use pixel::ui::Needs;
use rules::input::Seat;
use rules::leaderboard::BoardId;
use rules::level::LevelKey;
use rules::run::Setup;
use rules::save::{Save, SaveFormat};
use shell::pages::Pages;
use shell::presented::{Keeper, LevelRecord, Presented, Screens};
use shell::showing::{Lab, Showing};
use sim::scripts::prelude::*;
use sim::{Run, scripts};

impl Presented for Dungeon {
    fn needs(&self) -> &'static [Needs] {
        widgets::NEEDS
    }

    fn tracker(&self) -> Option<&'static dyn shell::keepsakes::Tracker> {
        Some(&Self)
    }

    fn keeper(&self) -> Option<&'static dyn Keeper> {
        Some(&Self)
    }

    fn terms_in_words(&self, setup: &Setup) -> Option<String> {
        let loadout = Loadout::of(setup);
        Some(format!("{} · {}", loadout.difficulty.name(), loadout.party))
    }

    /// `keepsake check` tells of a file that cannot be read.
    fn times_to_beat(&self, board: BoardId) -> Vec<(String, u32)> {
        let times = BotTimes::read(BOT_TIMES_FILE.as_ref());
        times.unwrap_or_default().to_beat(board)
    }

    fn pages(&self) -> Option<&'static dyn Pages> {
        Some(&screens::Screens {
            mode: &Self,
            outlook,
        })
    }

    fn screens(&self) -> Screens {
        Screens {
            intro: None,
            hud: screens::HUD,
            results: screens::RESULTS,
            lab: None,
        }
    }

    fn touch_controls(&self) -> Option<&'static str> {
        Some("data/ui/dungeon/touch.ui")
    }

    fn results_delay(&self, graph: &Graph) -> Result<f32, GameError> {
        Ok(*DungeonLevel::of(graph)?.results_delay_seconds)
    }

    fn decorate(
        &self,
        graph: &mut Graph,
        run: &mut Run,
        save: &Save,
        _: &LevelKey,
        _: Lab,
    ) -> GameResult {
        screens::dress(graph, save.part());
        sight::show(graph, run)
    }
}

impl Keeper for Dungeon {
    fn format(&self) -> SaveFormat {
        SaveFormat::of::<Records>()
    }

    fn record(&self, _: &Save, _: &LevelKey) -> LevelRecord {
        LevelRecord::new("New every day", false)
    }
}

fn outlook(showing: &Showing) -> screens::Outlook {
    let (graph, now) = (showing.graph, showing.run.tick());
    let levers = || scripts::all::<course::Lever>(graph);
    screens::Outlook {
        fight: fight::status(graph),
        levers: levers().count(),
        levers_down: levers().filter(|(_, lever)| lever.is_down(now)).count(),
        puzzle_hint: puzzle::hint(graph).unwrap_or_default().into(),
        charges: Seat::ALL.map(|seat| fight::charges(graph, party::in_seat(graph, seat)?.0)),
    }
}
