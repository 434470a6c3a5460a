//! The clear check. Its limits are far longer than it needs, so that no test depends on speed.

mod gauntlet;
mod new_scripts;
mod random;
mod re;
mod stored;
mod turtle;

use crate::playground::*;
use game::gauntlet::Hero;
use game::re::{ReLevel, SquareHero};
use game::space::{Vec2, mirror};
use rules::playtest::Place;
use rules::proof::{Answer, ClearCheck, Prover};
use rules::replay::Replay;
use std::time::Duration;
use tools::prove::{clear_check, impossibility};
use tools::sketch::{Draft, Kit};

const AMPLE: Duration = Duration::from_secs(120);

fn re_level(drawing: &str) -> Playground {
    Playground::made_with(&Kit::RE, drawing, |_| {})
}

/// In the drawing's columns and rows, from its lower left tile.
fn tile(place: Place) -> Vec2 {
    mirror(place.into())
}

impl Playground {
    fn check_with(&mut self, stored: Option<&Replay>, limit: Duration) -> ClearCheck {
        clear_check(&mut self.engine, &self.level, stored, limit, &mut |_| {}).unwrap()
    }

    fn check(&mut self) -> ClearCheck {
        self.check_with(None, AMPLE)
    }

    /// The bot's clear, which must play again just as it claims.
    #[track_caller]
    fn cleared(&mut self) -> Replay {
        let check = self.check();
        let Answer::Cleared {
            by: Prover::Bot,
            replay,
        } = check.answer
        else {
            panic!("{:?}", check.answer);
        };
        assert!(check.trail.end().is_some());
        self.verify(&replay);
        *replay
    }

    #[track_caller]
    fn verify(&mut self, replay: &Replay) {
        assert_eq!(replay.level, self.level.for_replay());
        let mut run = self.begin(replay.setup.clone());
        run.play(replay.inputs.inputs()).unwrap();
        assert_eq!(run.result().unwrap(), replay.result);
    }

    #[track_caller]
    fn impossible(&mut self, because: &str) -> Option<Vec2> {
        match self.check().answer {
            Answer::Impossible { reason, place } if reason.contains(because) => place.map(tile),
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    fn stuck_at(&mut self) -> Vec2 {
        let check = self.check();
        let Answer::NotFound { stuck_at, .. } = check.answer else {
            panic!("it was not stuck: {:?}", check.trail.deaths);
        };
        assert_eq!(check.trail.end(), Some(stuck_at));
        tile(stuck_at)
    }

    fn might_be_cleared(&mut self) -> bool {
        impossibility(&mut self.engine, &self.level)
            .unwrap()
            .is_none()
    }
}

#[test]
fn a_level_with_no_goal_is_impossible_and_one_with_no_hero_is_an_error() {
    for kit in [&Kit::GAUNTLET, &Kit::RE] {
        assert_eq!(
            Playground::made_with(kit, "@...\n####", |_| {}).impossible("no goal"),
            None
        );
        let Playground { mut engine, level } = Playground::made_with(kit, "...G\n####", |_| {});
        let problem = clear_check(&mut engine, &level, None, AMPLE, &mut |_| {}).unwrap_err();
        assert!(problem.cause.contains("no hero"), "{problem}");
    }
}

#[test]
fn with_no_time_the_bot_is_stuck_at_the_start() {
    for kit in [&Kit::GAUNTLET, &Kit::RE] {
        let check =
            Playground::made_with(kit, ".@...G\n######", |_| {}).check_with(None, Duration::ZERO);
        assert_eq!(
            check.answer,
            Answer::NotFound {
                stuck_at: [-1.0, 1.0],
                unsure: None
            }
        );
    }
}

#[test]
fn progress_runs_from_nothing_to_the_whole_way() {
    let (Playground { mut engine, level }, mut reports) =
        (Playground::of_file(LEVELS[0]), Vec::new());
    clear_check(&mut engine, &level, None, Duration::MAX, &mut |report| {
        reports.push(report)
    })
    .unwrap();
    assert!(reports.is_sorted_by_key(|report| report.share));
    assert!(reports.is_sorted_by_key(|report| report.seconds));
    assert_eq!(
        [reports[0].share, reports[reports.len() - 1].share],
        [0.0, 1.0]
    );
}

#[test]
fn the_bot_clears_every_shipped_level() {
    let mut engine = engine();
    for file in game::MODES
        .iter()
        .flat_map(|&mode| game::mode::level_files(mode))
    {
        let level = engine.load(&file).unwrap();
        let check = clear_check(&mut engine, &level, None, AMPLE, &mut |_| {}).unwrap();
        assert!(
            matches!(check.answer, Answer::Cleared { .. }),
            "{}: {:?}",
            file.display(),
            check.answer
        );
    }
}

#[test]
fn absurd_tuning_gets_an_answer_or_an_error() {
    let tunings: [fn(&mut Draft, f32); 6] = [
        |draft, value| *inspect::<SquareHero>(draft).speed = value,
        |draft, value| *inspect::<SquareHero>(draft).acceleration = value,
        |draft, value| *inspect::<SquareHero>(draft).jump_height = value,
        |draft, value| *inspect::<SquareHero>(draft).grace_seconds = value,
        |draft, value| *inspect::<ReLevel>(draft).gravity = value,
        |draft, value| *inspect::<Hero>(draft).speed = value,
    ];
    for (index, tune) in tunings.into_iter().enumerate() {
        let kit = if index < 5 { &Kit::RE } else { &Kit::GAUNTLET };
        for value in [0.0, -3.0, 1e9, f32::NAN] {
            let Playground { mut engine, level } =
                Playground::made_with(kit, "@.......G\n##^^^^^##", |draft| tune(draft, value));
            _ = clear_check(
                &mut engine,
                &level,
                None,
                Duration::from_millis(100),
                &mut |_| {},
            );
            _ = tools::jump_arc::measure(&mut engine, &level);
        }
    }
}
