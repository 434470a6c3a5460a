//! The dungeon in replays: splits by room, and a ghost for each hero.

use dungeon_rules::Loadout;
use dungeon_rules::board::DailyBoards;
use dungeon_screens as screens;
use dungeon_stage::{Progress, party};
use fyrox::scene::graph::Graph;
use rules::leaderboard::Ranked;
use rules::replay::{Merit, Pose, Split};
use rules::run::{RunResult, Setup};
use sim::Run;
use sim::recorded::{Recorded, spot_of};
use sim::space::Vec2;

/// From a hero's feet up to its middle, in tiles.
const HALF_A_HERO: f32 = 0.5;

pub struct Replays;

impl Recorded for Replays {
    fn terms(&self, setup: &Setup) -> Option<String> {
        Loadout::of(setup).terms(setup.seed)
    }

    fn merit(&self, _: &Graph, result: RunResult) -> Merit {
        Merit::by_time(result)
    }

    fn splits(&self, graph: &Graph) -> Vec<Split> {
        let Some(progress) = Progress::of(graph) else {
            return Vec::new();
        };
        let named = progress.splits.iter().filter_map(|split| {
            Some(Split {
                name: screens::room_name(progress.plan.room(split.room)?.kind).into(),
                ticks: split.ticks,
            })
        });
        named.collect()
    }

    fn pose(&self, graph: &Graph, _: &Run) -> Option<Pose> {
        let mut pose = Pose {
            stage: Progress::of(graph).map_or(0, |progress| progress.room.0),
            ..Pose::default()
        };
        for (_, hero) in party::heroes(graph) {
            let middle = hero.place() + Vec2::new(0.0, hero.height() + HALF_A_HERO);
            pose.heroes[hero.seat().index()] = Some(spot_of(middle));
        }
        Some(pose)
    }

    /// The same rooms on the same difficulty, for whoever is playing.
    fn race_setup(&self, own: Setup, ghost: &Setup) -> Setup {
        let loadout = Loadout {
            party: Loadout::of(&own).party,
            ..Loadout::of(ghost)
        };
        loadout.setup(ghost.seed)
    }

    fn ranked(&self) -> Option<&'static dyn Ranked> {
        Some(&DailyBoards)
    }
}
