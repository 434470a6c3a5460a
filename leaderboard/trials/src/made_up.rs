//! Replays that only the stand-in verifier will pass.

use anyhow::Result;
use dungeon_rules::board::{DAILY_LEVEL, contest_of, setup_of};
use rules::input::Input;
use rules::leaderboard::{BoardId, Verification};
use rules::replay::{
    Author, Edition, Log, Merit, RULES_VERSION, Record, Replay, ReplayLevel, Split,
};
use rules::run::{Outcome, RunResult, StateHash};
use serde_json::json;

pub fn board(day: &str, difficulty: &str, players: u8) -> Result<BoardId> {
    let board = json!({"day": day, "difficulty": difficulty, "players": players});
    Ok(serde_json::from_value(board)?)
}

/// A clear in so many ticks. Each `style` has inputs of its own.
pub fn made_up(board: BoardId, ticks: u32, style: u16) -> Result<Replay> {
    let [x, y] = style.to_le_bytes().map(|byte| byte as i8);
    let first = Input {
        x,
        y,
        ..Input::default()
    };
    let result = RunResult {
        outcome: Outcome::Cleared,
        ticks,
        score: 3,
        deaths: 0,
        state_hash: StateHash(1),
    };
    let split = |name: &str, ticks| Split {
        name: name.into(),
        ticks,
    };
    let record = Record {
        edition: Edition {
            rules: RULES_VERSION,
            level: StateHash(2),
            content: StateHash(3),
            names: None,
        },
        author: Author::Player,
        mode: "dungeon".into(),
        title: "Daily dungeon".into(),
        level_id: None,
        contest: contest_of(board),
        merit: Merit::by_time(result),
        assisted: false,
        log: Log {
            splits: vec![
                split("Course", ticks / 4),
                split("Puzzle", ticks / 2),
                split("Boss", ticks),
            ],
            ..Log::default()
        },
    };
    Ok(Replay {
        level: ReplayLevel::Named(
            DAILY_LEVEL
                .to_owned()
                .try_into()
                .map_err(anyhow::Error::msg)?,
        ),
        setup: setup_of(board),
        result,
        inputs: vec![(1, first), (ticks - 1, Input::toward(1, 0))].into(),
        record: Some(record.into()),
    })
}

/// What the verifier prints about a replay that is all true.
pub fn report(replay: &Replay) -> Verification {
    Verification {
        result: replay.result,
        verified: true,
        diverges_at: None,
        changed: Vec::new(),
        splits: replay.splits().to_vec(),
    }
}
