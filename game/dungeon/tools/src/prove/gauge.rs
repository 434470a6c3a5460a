use check::prove::Gauge;
use dungeon::{DungeonLevel, Progress};

/// A run is as far along as the rooms that it has seen.
pub const ROOMS_SEEN: Gauge = Gauge {
    share: Some(|graph| {
        Progress::of(graph).map_or(0.0, |progress| {
            progress.visited.len() as f32 / (progress.plan.rooms.len() + 1) as f32
        })
    }),
    places_entered: |graph| DungeonLevel::of(graph).map_or(1, DungeonLevel::rooms_entered),
    ..Gauge::USUAL
};
