//! Where a modelled party's time and hearts go in the dungeon.

mod boons;

use crate::bot::{Skill, bot_with};
use crate::prove::dungeons::{self, Expedition, GivingUp, Toll};
use anyhow::ensure;
use check::command::{BalanceOrder, Balanced, Console, Verdict, with_progress};
use check::headless::on_every_core;
use dungeon_rules::Loadout;
use dungeon_rules::plan::RoomKind;
use rules::party::Difficulty;
use rules::run::Outcome;
use rules::tick::TICK_SECONDS;
use serde::Serialize;
use serde_json::json;
use sim::Level;
use std::fmt::{self, Write};

const KINDS: [RoomKind; 7] = {
    use RoomKind::{Boss, Fight, Jump, Puzzle, Rest, Side, Start};
    [Start, Jump, Puzzle, Fight, Rest, Side, Boss]
};

/// The means of one room of a kind.
#[derive(Clone, Debug, Serialize)]
pub struct RoomFigures {
    pub kind: RoomKind,
    pub rooms: usize,
    pub seconds: f32,
    /// Of the time of all runs, from 0 to 1, for all rooms of the kind together.
    pub share: f32,
    /// How often a hero went down.
    pub deaths: f32,
    /// How often all were down at once.
    pub wipes: f32,
    pub falls: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub difficulty: Difficulty,
    pub runs: usize,
    pub cleared: usize,
    /// Of the cleared runs: the shortest, the first quartile, the median, the third and the longest.
    pub minutes: Option<[f32; 5]>,
    /// Of the time of all runs: fight rooms and the boss's from door to door, and a key's guards.
    pub fight_share: f32,
    pub by_kind: Vec<RoomFigures>,
}

impl Figures {
    /// Of those runs that were on this difficulty.
    pub fn of(difficulty: Difficulty, all: &[Expedition]) -> Self {
        let runs: Vec<_> = all
            .iter()
            .filter(|run| Loadout::of(&run.replay.setup).difficulty == difficulty)
            .collect();
        let results = runs.iter().map(|run| run.replay.result);
        let mut ticks: Vec<_> = results
            .filter(|result| result.outcome == Outcome::Cleared)
            .map(|result| result.ticks)
            .collect();
        ticks.sort_unstable();
        let quartile = |last: usize, quarter: usize| {
            ticks[(last * quarter + 2) / 4] as f32 * TICK_SECONDS / 60.0
        };
        let all_tolls = || runs.iter().flat_map(|run| &run.tolls);
        let share = |part: &dyn Fn(RoomKind, &Toll) -> u32| {
            let ticks = all_tolls().map(|(room, toll)| part(room.kind, toll) as f32);
            ticks.sum::<f32>()
                / all_tolls()
                    .map(|it| it.1.ticks as f32)
                    .sum::<f32>()
                    .max(1.0)
        };
        let of_kind = |kind| {
            let tolls: Vec<_> = all_tolls()
                .filter(|(room, toll)| room.kind == kind && toll.ticks > 0)
                .map(|(_, toll)| toll)
                .collect();
            let mean = |part: fn(&Toll) -> u32| {
                tolls.iter().map(|toll| part(toll) as f32).sum::<f32>() / tolls.len() as f32
            };
            (!tolls.is_empty()).then(|| RoomFigures {
                kind,
                rooms: tolls.len(),
                seconds: mean(|toll| toll.ticks) * TICK_SECONDS,
                share: share(&|of, toll| toll.ticks * u32::from(of == kind)),
                deaths: mean(|toll| toll.downs),
                wipes: mean(|toll| toll.wipes),
                falls: mean(|toll| toll.falls),
            })
        };
        Self {
            difficulty,
            runs: runs.len(),
            cleared: ticks.len(),
            minutes: ticks
                .len()
                .checked_sub(1)
                .map(|last| [0, 1, 2, 3, 4].map(|quarter| quartile(last, quarter))),
            fight_share: share(&|kind, toll| match kind {
                RoomKind::Fight | RoomKind::Boss => toll.ticks,
                _ => toll.fighting,
            }),
            by_kind: KINDS.into_iter().filter_map(of_kind).collect(),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {} of {} cleared",
            self.difficulty.name(),
            self.cleared,
            self.runs
        )?;
        if let Some([shortest, low, median, high, longest]) = self.minutes {
            write!(
                f,
                " in a median of {median:.1} min; half took {low:.1} to {high:.1}, and all {shortest:.1} to {longest:.1}"
            )?;
        }
        write!(
            f,
            "\n  Fights take {:.0}% of the time.",
            self.fight_share * 100.0
        )?;
        write!(
            f,
            "\n  each room  rooms  seconds  deaths  wipes  falls  share"
        )?;
        self.by_kind.iter().try_for_each(|room| {
            let RoomFigures {
                rooms,
                seconds,
                deaths,
                wipes,
                falls,
                ..
            } = room;
            let kind = format!("{:?}", room.kind).to_lowercase();
            write!(
                f,
                "\n  {kind:<9}{rooms:>7}{seconds:>9.0}{deaths:>8.2}{wipes:>7.2}{falls:>7.2}{:>6.0}%",
                room.share * 100.0
            )
        })
    }
}

pub struct ModelledParties;

impl Balanced for ModelledParties {
    fn balance(
        &self,
        console: &Console,
        level: &Level,
        order: BalanceOrder,
    ) -> anyhow::Result<Verdict> {
        ensure!(order.plot.is_none(), "the dungeon's report has no plot");
        let BalanceOrder {
            first_seed,
            count,
            party,
            ..
        } = order;
        let difficulties = party
            .difficulty
            .map_or(Difficulty::ALL.to_vec(), |given| vec![given]);
        let (players, total) = (
            party.players.unwrap_or_default(),
            count * difficulties.len() as u32,
        );
        let runs = with_progress(total.into(), |bar| {
            on_every_core(
                console.lineup,
                &level.file,
                total,
                |headless, level, index| {
                    let seed = dungeons::seed_after(first_seed, index % count);
                    let setup =
                        dungeons::setup(seed, players, difficulties[(index / count) as usize]);
                    let run = dungeons::play(
                        headless,
                        level,
                        setup,
                        bot_with(Skill::Human(seed)),
                        GivingUp::Never,
                    );
                    bar.inc(1);
                    Ok(run?)
                },
            )
        })?;
        let figures: Vec<_> = difficulties
            .into_iter()
            .map(|difficulty| Figures::of(difficulty, &runs))
            .collect();
        let mut text = format!(
            "A party of {}, played by bots with human reaction times:",
            players.get()
        );
        figures
            .iter()
            .try_for_each(|figures| write!(text, "\n\n{figures}"))?;
        let boons = boons::measure(console, level, &order)?;
        let alone = Vec::from_iter(boons.iter().filter(|it| it.wins_alone()).map(|it| &it.id));
        boons::describe(&boons, &mut text)?;
        let report = json!({"players": players, "difficulties": figures, "boons": boons, "win_alone": alone});
        console.output.print(&report, text);
        Ok(Verdict::of(alone.is_empty()))
    }

    fn measures_perks(&self) -> bool {
        true
    }
}
