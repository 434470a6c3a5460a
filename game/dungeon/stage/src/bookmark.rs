//! A run's clock, and where it would go on.

use crate::journey::Progress;
use crate::level::DungeonLevel;
use crate::party;
use dungeon_rules::{Bookmark, Outing};
use sim::Run;
use sim::scripts::prelude::*;

/// The ticks of a run, with those from before it was resumed.
pub fn clock(graph: &Graph, run: &Run) -> u32 {
    let earlier = (DungeonLevel::of(graph).ok()).and_then(|it| it.loadout().resume.as_ref());
    run.ticks_played()
        .saturating_add(earlier.map_or(0, |bookmark| bookmark.ticks))
}

/// Where a whole dungeon would go on if it were left now. `None` once it is cleared.
pub fn bookmark(graph: &Graph, run: &Run) -> Option<Bookmark> {
    let level = DungeonLevel::of(graph).ok()?;
    if level.is_cleared() || level.loadout().outing != Outing::Whole {
        return None;
    }
    let heroes = party::heroes(graph).map(|(_, hero)| (hero.seat(), hero.health()));
    Some(Bookmark {
        trail: Progress::of(graph)?.trail.clone(),
        heroes: heroes.collect(),
        ticks: clock(graph, run),
        aid: run.aid(),
    })
}
