//! The clear check. Its limits are far longer than it needs, so that no test depends on speed.

mod death_loops;
mod findings;
mod mechanics;
mod new_scripts;
mod random;
mod remedies;
mod search;
mod stored;

use check::palette::Palette;
use check::sketch::Draft;
use check::toolbox::ModeTools;
use gauntlet::Hero;
use proving_ground::playground::*;
use proving_ground::proving::*;
use re::{ReLevel, SquareHero};
use rules::proof::{Answer, Prover};
use rules::replay::Replay;
use sim::space::mirror;
use std::time::Duration;

fn re_level(drawing: &str) -> Playground {
    Playground::made_with(&re_tools::PALETTE, drawing, |_| {})
}

#[test]
fn a_level_with_no_goal_is_impossible_and_one_with_no_hero_is_an_error() {
    for palette in [&gauntlet_tools::PALETTE, &re_tools::PALETTE] {
        assert_eq!(
            Playground::made_with(palette, "@...\n####", |_| {}).impossible("no goal"),
            None
        );
        let Playground { mut engine, level } = Playground::made_with(palette, "...G\n####", |_| {});
        let problem = game::TOOLBOX
            .clear_check(&mut engine, &level, None, AMPLE, &mut |_| {})
            .unwrap_err();
        assert!(problem.cause.contains("no hero"), "{problem}");
    }
}

#[test]
fn with_no_time_the_bot_is_stuck_at_the_start() {
    for palette in [&gauntlet_tools::PALETTE, &re_tools::PALETTE] {
        let check = Playground::made_with(palette, ".@...G\n######", |_| {})
            .check_with(None, Duration::ZERO);
        assert_eq!(
            check.answer,
            Answer::NotFound {
                stuck_at: [-1.0, 1.0],
                unsure: None,
                stopped: rules::finding::Stopped::Time,
                blocker: None,
                remedy: None,
            }
        );
    }
}

#[test]
fn progress_runs_from_nothing_to_the_whole_way() {
    let (Playground { mut engine, level }, mut reports) =
        (Playground::of_file(LEVELS[0]), Vec::new());
    game::TOOLBOX
        .clear_check(&mut engine, &level, None, Duration::MAX, &mut |report| {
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

fn suits_bot(level: &sim::Level) -> bool {
    let tools = game::TOOLBOX.named(level.mode.name());
    tools.is_none_or(|it| it.suits_bot(check::content::Content::of(&level.scene.graph)))
}

/// The search takes too long over a level that is beyond the bot, so that one's proof must hold.
#[test]
fn the_bot_clears_every_shipped_level() {
    let mut engine = engine();
    for file in game::ROSTER
        .modes
        .iter()
        .flat_map(|&mode| sim::mode::level_files(mode))
    {
        let level = engine.load(&file).unwrap();
        let read = || rules::replay::Replay::read(&rules::proof::file_for(&file)).unwrap();
        let proof = (!suits_bot(&level)).then(read);
        let check = game::TOOLBOX
            .clear_check(&mut engine, &level, proof.as_ref(), AMPLE, &mut |_| {})
            .unwrap();
        assert!(
            matches!(check.answer, Answer::Cleared { .. }) && check.stale_proof.is_none(),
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
        let palette = if index < 5 {
            &re_tools::PALETTE
        } else {
            &gauntlet_tools::PALETTE
        };
        for value in [0.0, -3.0, 1e9, f32::NAN] {
            let Playground { mut engine, level } =
                Playground::made_with(palette, "@.......G\n##^^^^^##", |draft| tune(draft, value));
            _ = game::TOOLBOX.clear_check(
                &mut engine,
                &level,
                None,
                Duration::from_millis(100),
                &mut |_| {},
            );
            _ = re_tools::ReTools.jump_arc().unwrap()(&mut engine, &level);
        }
    }
}
