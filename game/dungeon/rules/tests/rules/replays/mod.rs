//! Replays as files, the library that keeps them, and what a leaderboard makes of them.

mod boards;
mod files;
mod library;

use dungeon_rules::board::{DAILY_LEVEL, contest_of, setup_of};
use rand::Rng;
use rules::input::{Button, Input};
use rules::leaderboard::BoardId;
use rules::party::{Difficulty, PartySize};
use rules::replay::*;
use rules::run::{Outcome, RunResult, StateHash};
use rules::seed::Seed;

fn board(players: u8) -> BoardId {
    BoardId {
        day: "2026-12-25".to_owned().try_into().unwrap(),
        difficulty: Difficulty::Hard,
        players: PartySize::try_from(players).unwrap(),
        by: Default::default(),
    }
}

/// A clear by restless players with gamepads: each moves the stick about eight times a second and
/// presses or lets go of a button about six times.
fn clear(players: u8, ticks: u32) -> Replay {
    let (board, mut chance) = (board(players), Seed(ticks.into()).stream("thumbs"));
    let (mut input, mut inputs, mut log) = (Input::default(), Tape::default(), Log::default());
    let mut places = [[0.0f32; 2]; 4];
    for tick in 0..ticks {
        let mut pose = Pose {
            stage: (tick / 8000) as u8,
            ..Pose::default()
        };
        for seat in board.players.seats() {
            let mut pad = input.of(seat);
            if chance.random_ratio(8, 60) {
                [pad.x, pad.y] = [(); 2].map(|()| (chance.random_range(-4..=4) * 127 / 4) as i8);
            }
            if chance.random_ratio(6, 60) {
                let button =
                    [Button::Jump, Button::Strike, Button::Shoot][chance.random_range(0..3)];
                pad.buttons = match pad.buttons == Default::default() {
                    true => pad.with(button).buttons,
                    false => Default::default(),
                };
            }
            input = input.with_seat(seat, pad);
            let place = &mut places[seat.index()];
            *place = [0, 1].map(|axis| place[axis] + 1.6 * pad.direction()[axis]);
            pose.heroes[seat.index()] = Some(place.map(|pixels| pixels as i32));
        }
        inputs.push(input);
        if tick % PATH_STEP == 0 {
            log.path.push(pose);
        }
        if tick % 300 == 299 {
            log.checkpoints
                .push(Checkpoint(tick + 1, StateHash(chance.random())));
        }
    }
    log.splits.push(Split {
        name: "Boss".into(),
        ticks,
    });
    let result = RunResult {
        outcome: Outcome::Cleared,
        ticks,
        score: 4,
        deaths: 1,
        state_hash: StateHash(chance.random()),
    };
    Replay {
        level: ReplayLevel::Named(DAILY_LEVEL.to_owned().try_into().unwrap()),
        setup: setup_of(board),
        result,
        inputs,
        record: Some(Box::new(Record {
            edition: Edition {
                rules: 1,
                level: StateHash(2),
                content: StateHash(3),
                names: None,
            },
            author: Author::Player,
            mode: "dungeon".into(),
            title: "The Daily Dungeon".into(),
            level_id: None,
            contest: contest_of(board),
            merit: Merit::by_time(result),
            assisted: false,
            log,
        })),
    }
}

fn record(replay: &mut Replay) -> &mut Record {
    replay.record.as_mut().unwrap()
}
