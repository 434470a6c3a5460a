//! What the dungeon's HUD and results show. The widgets are found by their names in the `.ui` files.

use super::course::Lever;
use super::{Contents, DungeonHero, DungeonLevel, Journey, Progress, puzzle};
use crate::mode::Showing;
use crate::scripts::{self, prelude::*};
use crate::ui::Panel;
use rules::dungeon::plan::RoomKind;
use rules::tick::TICKS_PER_SECOND;

pub const HUD: &str = "data/ui/dungeon/hud.ui";
pub const RESULTS: &str = "data/ui/dungeon/results.ui";

fn counted(count: u32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn advice(graph: &Graph) -> Result<String, GameError> {
    let (level, journey) = (DungeonLevel::of(graph)?, Journey::of(graph)?);
    let lacks_a_key = |progress: &Progress| {
        let mut locks = progress
            .passages()
            .into_iter()
            .filter_map(|passage| progress.lock_on(passage));
        locks.any(|key| !progress.has(key))
    };
    Ok(
        match (level.stay().map(|stay| stay.contents), Progress::of(graph)) {
            (Some(Contents::Hall), _) if level.rooms_entered() == 1 => {
                (*journey.start_hint).clone()
            }
            (Some(Contents::Hall), Some(progress)) if lacks_a_key(progress) => {
                (*journey.lock_hint).clone()
            }
            _ if level.room().is_solved() => String::new(),
            (Some(Contents::Course), _) => (*journey.course_hint).clone(),
            _ => puzzle::hint(graph).unwrap_or_default().into(),
        },
    )
}

pub fn show(panel: &mut Panel, showing: &Showing) -> GameResult {
    let (graph, progress) = (showing.graph, Progress::of(showing.graph));
    let (hero, seconds) = (
        DungeonHero::of(graph)?,
        showing.run.ticks_played() / TICKS_PER_SECOND,
    );
    panel.set_text("Time", format_args!("{}:{:02}", seconds / 60, seconds % 60));
    let (seen, rooms) = progress.map_or((1, 1), |progress| {
        (progress.visited.len(), progress.plan.rooms.len())
    });
    let mut tally = format!("Rooms: {seen} of {rooms}");
    if panel.file() == HUD {
        let carries_a_key = progress.is_some_and(|progress| {
            let mut keys = progress
                .plan
                .rooms
                .iter()
                .filter(|room| room.kind == RoomKind::Side)
                .filter_map(|room| room.key);
            keys.any(|key| progress.has(key) && !progress.unlocked.contains(&key))
        });
        panel.set_visible("Key", carries_a_key);
        let levers: Vec<_> = scripts::all::<Lever>(graph)
            .map(|(_, lever)| lever)
            .collect();
        let down = levers
            .iter()
            .filter(|lever| lever.is_down(showing.run.tick()))
            .count();
        if !levers.is_empty() && !DungeonLevel::of(graph)?.room().is_solved() {
            tally = format!("Levers: {down} of {}", levers.len());
        }
        panel.set_text("Rooms", tally);
        let advice = advice(graph)?;
        panel.set_visible("Banner", !advice.is_empty() && !showing.run.is_over());
        panel.set_text("Advice", advice);
        return Ok(());
    }
    panel.set_text("Rooms", tally);
    let is_cleared = DungeonLevel::of(graph)?.is_cleared();
    panel.set_visible("Cleared", is_cleared);
    panel.set_visible("Left", !is_cleared);
    panel.set_text(
        "Slips",
        format_args!(
            "{}, {}",
            counted(hero.falls(), "fall"),
            counted(hero.hits(), "hit")
        ),
    );
    Ok(())
}
