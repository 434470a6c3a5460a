//! What each boon is worth when a party has it and no other.

use crate::bot::fight::{self, Reflexes};
use crate::bot::{Skill, bot_with, walk};
use crate::prove::dungeons::seed_after;
use crate::rooms::scheduling::read_schedule;
use check::bot::Bot;
use check::command::{BalanceOrder, Console, with_progress};
use check::headless::{Headless, on_every_core};
use dungeon::{Dungeon, DungeonLevel, party};
use dungeon_rules::{Loadout, Outing};
use rules::input::Seat;
use rules::perk::PerkId;
use rules::run::Setup;
use rules::seed::Seed;
use rules::tick::TICKS_PER_SECOND;
use serde::Serialize;
use sim::mode::Perked;
use sim::{Level, Run};
use std::fmt::{self, Write};

/// Each boon is tried on one day for every so many of `--count`.
const RUNS_PER_TRIAL: u32 = 4;
/// A fight that is not over by then is lost.
const LONGEST_FIGHT: u32 = 10 * 60 * TICKS_PER_SECOND;

/// One day's fights, with one boon or none.
#[derive(Clone, Copy, Debug)]
struct Trial {
    /// That the modelled party takes over the day's first fight and its boss, on the tries that it
    /// wins. A wipe is mostly luck, and would drown the rest.
    ticks: u32,
    /// How often it is hit in those.
    hits: u32,
    /// Whether a party that never dodges beats the boss at the first try.
    is_won_recklessly: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Worth {
    pub id: PerkId,
    pub days: usize,
    /// How long the fights take, as a share of how long they do with no boon.
    pub time: f32,
    /// How many more times a day the party is hit in them.
    pub hits: f32,
    /// The days on which a party that never dodges loses to the boss with no boon.
    pub reckless_losses: usize,
    /// Those of them on which it wins with this one.
    pub reckless_wins: usize,
}

impl Worth {
    fn of(id: &PerkId, with: &[Trial], without: &[Trial]) -> Self {
        let sum = |all: &[Trial], part: fn(&Trial) -> u32| all.iter().map(part).sum::<u32>() as f32;
        let lost = || (with.iter().zip(without)).filter(|(_, bare)| !bare.is_won_recklessly);
        Self {
            id: id.clone(),
            days: with.len(),
            time: sum(with, |it| it.ticks) / sum(without, |it| it.ticks).max(1.0),
            hits: (sum(with, |it| it.hits) - sum(without, |it| it.hits)) / with.len().max(1) as f32,
            reckless_losses: lost().count(),
            reckless_wins: lost().filter(|(it, _)| it.is_won_recklessly).count(),
        }
    }

    /// It halves the fights, or it does the dodging.
    pub fn wins_alone(&self) -> bool {
        self.time < 0.5 || 2 * self.reckless_wins > self.reckless_losses
    }
}

fn reckless_bot() -> Bot {
    let mut fighters = Seat::ALL.map(|seat| fight::bot(seat, Reflexes::Reckless));
    Box::new(move |graph| {
        walk::for_each(graph, |guide| {
            Some(fighters[guide.hero.seat().index()](graph))
        })
    })
}

/// Plays one room until it is won, or the party has been wiped out more often than `wipes`. Gives
/// the ticks of its last try, the hits that the party took, and whether it won.
fn play(
    (headless, level): (&mut Headless, &Level),
    (setup, boon): (Setup, Option<&PerkId>),
    (mut bot, wipes): (Bot, u32),
) -> anyhow::Result<(u32, u32, bool)> {
    let mut run = headless.start(level, setup)?;
    if let Some(boon) = boon {
        let given = Run::with(run.graph_mut(), |graph, run| {
            Dungeon.grant(graph, run, boon)
        });
        given.map_err(|error| run.blame(error))?;
    }
    let (mut ticks, mut began, mut is_won) = (0, 0, false);
    run.steer(|graph| {
        let level = DungeonLevel::of(graph).ok()?;
        (ticks, is_won) = (ticks + 1, level.room().is_solved());
        if level.is_wiped() {
            began = ticks;
        }
        (!is_won && level.wipes() <= wipes && ticks < LONGEST_FIGHT).then(|| bot(graph))
    })?;
    let hits = party::heroes(run.graph()).map(|(_, hero)| hero.hits());
    Ok((ticks - began, hits.sum(), is_won))
}

fn try_out(
    (headless, level): (&mut Headless, &Level),
    loadout: &Loadout,
    (seed, boon): (Seed, Option<&PerkId>),
) -> anyhow::Result<Trial> {
    let mut room = |outing, bot| {
        let setup = Loadout {
            outing,
            ..loadout.clone()
        };
        play((headless, level), (setup.setup(seed), boon), bot)
    };
    let human = || (bot_with(Skill::Human(seed)), u32::MAX);
    let (fight, boss) = (room(Outing::Fight, human())?, room(Outing::Boss, human())?);
    Ok(Trial {
        ticks: fight.0 + boss.0,
        hits: fight.1 + boss.1,
        is_won_recklessly: room(Outing::Boss, (reckless_bot(), 0))?.2,
    })
}

/// Of the boons that were asked for, or else of those that the last of the days offers.
pub fn measure(
    console: &Console,
    level: &Level,
    order: &BalanceOrder,
) -> anyhow::Result<Vec<Worth>> {
    let seed = |back: u32| seed_after(order.first_seed, order.count.saturating_sub(back + 1));
    let schedule = read_schedule()?;
    let offered = schedule.charter_of(seed(0)).map_or(&[][..], |it| &it.boons);
    let boons = match order.perks {
        [] => Vec::from_iter(offered.iter().map(|(id, _)| id)),
        asked => asked.iter().collect(),
    };
    if boons.is_empty() {
        return Ok(Vec::new());
    }
    let loadout = Loadout {
        party: order.party.players.unwrap_or_default(),
        difficulty: order.party.difficulty.unwrap_or_default(),
        ..Loadout::default()
    };
    let days = order.count.div_ceil(RUNS_PER_TRIAL).max(1);
    let total = days.saturating_mul(boons.len() as u32 + 1);
    let trials = with_progress(total.into(), |bar| {
        on_every_core(
            console.lineup,
            &level.file,
            total,
            |headless, level, index| {
                let boon = boons.get((index / days) as usize).copied();
                let trial = try_out((headless, level), &loadout, (seed(index % days), boon));
                bar.inc(1);
                trial
            },
        )
    })?;
    let (with, without) = trials.split_at((total - days) as usize);
    let worths = boons.into_iter().zip(with.chunks(days as usize));
    Ok(worths
        .map(|(id, with)| Worth::of(id, with, without))
        .collect())
}

pub fn describe(boons: &[Worth], text: &mut String) -> fmt::Result {
    let Some(Worth { days, .. }) = boons.first() else {
        return Ok(());
    };
    write!(
        text,
        "\n\nEach boon alone, in the first fight and at the boss of the last {days} of those days:\n  boon                 time    hits  wins with no dodging"
    )?;
    for boon in boons {
        let (time, wins, of) = (boon.time * 100.0, boon.reckless_wins, boon.reckless_losses);
        write!(
            text,
            "\n  {:<18}{time:>6.0}%{:>+8.1}  {wins} of {of}",
            boon.id, boon.hits
        )?;
    }
    let alone = Vec::from_iter(
        boons
            .iter()
            .filter(|it| it.wins_alone())
            .map(|it| &*it.id.0),
    );
    match alone[..] {
        [] => write!(text, "\nNo boon wins alone."),
        _ => write!(text, "\nThese win alone: {}.", alone.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boon_wins_alone_if_it_halves_the_fights_or_wins_most_of_those_lost_with_no_dodging() {
        let days = |ticks, wins: [bool; 3]| {
            wins.map(|is_won_recklessly| Trial {
                ticks,
                hits: 0,
                is_won_recklessly,
            })
        };
        let bare = days(100, [true, false, false]);
        let wins_alone = |with: [Trial; 3]| Worth::of(&"it".into(), &with, &bare).wins_alone();
        assert!(!wins_alone(days(51, [true, true, false])));
        assert!(wins_alone(days(49, [true, false, false])));
        assert!(wins_alone(days(100, [false, true, true])));
    }
}
