//! `keepsake bot-times`.

use crate::bot::{Skill, bot_with};
use crate::prove::dungeons::{self, GivingUp};
use crate::rooms::scheduling::read_schedule;
use anyhow::{Context, ensure};
use check::command::{Console, PartyArgs, Verdict, with_progress};
use check::headless::on_every_core;
use dungeon_rules::board::setup_of;
use dungeon_rules::bot_times::{BOT_TIMES_FILE, BotTimes};
use rules::day::Day;
use rules::leaderboard::{BoardId, RankedBy};
use rules::party::{Difficulty, PartySize};
use rules::run::Outcome;
use rules::tick::as_exact_clock;
use serde_json::json;

/// Each board of each day that a party's size and a difficulty, if given, leave.
fn boards(from: Day, days: u16, party: PartyArgs) -> Vec<BoardId> {
    let mut boards = Vec::new();
    for day in std::iter::successors(Some(from), |day| day.next()).take(days.into()) {
        for difficulty in Difficulty::ALL {
            boards.extend(PartySize::ALL.map(|players| BoardId {
                day,
                difficulty,
                players,
                by: RankedBy::Time,
            }));
        }
    }
    boards.retain(|board| {
        party.players.is_none_or(|it| it == board.players)
            && party.difficulty.is_none_or(|it| it == board.difficulty)
    });
    boards
}

pub fn bot_times(
    console: &Console,
    from: Day,
    days: u16,
    party: PartyArgs,
) -> anyhow::Result<Verdict> {
    let mut times = BotTimes::read(BOT_TIMES_FILE.as_ref()).context(BOT_TIMES_FILE)?;
    times.periods = Vec::from_iter(read_schedule()?.periods().iter().map(|it| it.from));
    let (boards, file) = (boards(from, days, party), console.find("dungeon".as_ref())?);
    let total = 2 * boards.len() as u32;
    let ticks = with_progress(total.into(), |bar| {
        on_every_core(console.lineup, &file, total, |headless, level, index| {
            let board = boards[index as usize / 2];
            let skill = [Skill::Perfect, Skill::Human(board.day.seed())][index as usize % 2];
            let (setup, bot) = (setup_of(board), bot_with(skill));
            let run = dungeons::play(headless, level, setup, bot, GivingUp::Never)?;
            let (result, route) = (run.replay.result, board.route());
            ensure!(
                result.outcome == Outcome::Cleared,
                "a bot got stuck on {route}"
            );
            bar.inc(1);
            Ok(result.ticks)
        })
    })?;
    let (mut report, mut text) = (Vec::new(), String::new());
    for (&board, ticks) in boards.iter().zip(ticks.chunks(2)) {
        times.note(board, [ticks[0], ticks[1]]);
        let (route, [perfect, human]) = (board.route(), [ticks[0], ticks[1]].map(as_exact_clock));
        text += &format!("{route:<22}{perfect:>10}{human:>10}\n");
        report.push(json!({"board": route, "perfect": ticks[0], "human": ticks[1]}));
    }
    (times.write(BOT_TIMES_FILE.as_ref())).context(BOT_TIMES_FILE)?;
    (console.output).print(&report, format_args!("{text}They are in {BOT_TIMES_FILE}."));
    Ok(Verdict::Holds)
}
