//! Naming what blocks a level, and the edit that opens it.

use super::*;
use check::advice::{Survey, edited, spots_of};
use check::bot::Patience;
use check::prove::{Inquiry, Scope};
use props::Pulse;
use re::{Gate, Graveyard};
use rules::finding::{Blocker, LevelEdit, Remedy};
use rules::grid::Cell;
use rules::input::Button;
use rules::playtest::Trail;
use rules::proof::ClearCheck;
use rules::run::{Outcome, Setup};
use sim::space::Vec2;
use sim::{Leap, Level, LevelSource};

fn without_bodies(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Playground {
    Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
        *inspect::<Graveyard>(draft).most_corpses = 0;
        edit(draft);
    })
}

fn plain(drawing: &str) -> Playground {
    without_bodies(drawing, |_| {})
}

fn floor(tile: &str, width: usize) -> String {
    let (air, floor) = (".".repeat(width), tile.repeat(width));
    format!(".@..{air}...G\n####{floor}####")
}

fn cliff(height: usize) -> String {
    let face = "........#####\n".repeat(height - 1);
    format!("............G\n{face}.@......#####\n#############")
}

/// A gate under a roof, with its plate on a tile.
fn gated(x: i32, y: i32) -> Playground {
    let room = "\
        ###.......##########\n\
        ....................\n\
        ....................\n\
        .....@............G.\n\
        ####################";
    let drawing = "..........##########\n".repeat(13) + room;
    without_bodies(&drawing, |draft| {
        let plate = draft.place("re/plate", "Machines", Cell { x, y }).unwrap();
        (draft.place("re/gate", "Machines", Cell { x: 12, y: 1 })).unwrap();
        *inspect::<Gate>(draft).plates = vec![plate];
    })
}

/// After a real run in which the hero makes for the right, with a jump each second.
fn survey(playground: &mut Playground) -> Survey {
    let (mut run, mut trail) = (playground.start(), Trail::default());
    for tick in 0..300 {
        let jumps = tick % 60 >= 40;
        run.step(if jumps {
            RIGHT.with(Button::Jump)
        } else {
            RIGHT
        })
        .unwrap();
        if run.run().is_over() || matches!(run.run().leap(), Some(Leap::Death(_))) {
            break;
        }
        trail.pass(run.run().focus().into());
    }
    drop(run);
    let Playground { engine, level } = playground;
    (game::TOOLBOX.adviser(level.mode.name()))
        .survey(engine, level, &spots_of(&trail), &mut Patience::endless())
        .unwrap()
        .unwrap()
}

#[track_caller]
fn blocker(mut playground: Playground, words: &str) -> Vec2 {
    let Blocker { place, message } = survey(&mut playground).blocker().unwrap();
    assert!(message.contains(words), "{message}");
    tile(place)
}

fn remedy(playground: &mut Playground) -> Option<Remedy> {
    let survey = survey(playground);
    let Playground { engine, level } = playground;
    let mut patience = Patience::endless();
    patience.run_out_in(AMPLE);
    survey.remedy(
        engine,
        level,
        &mut patience,
        &mut |engine, level, limit, progress| {
            game::TOOLBOX.clear_check(engine, level, None, limit, progress)
        },
    )
}

/// Its replay clears the level inside it and the level with its edit, but not the level as it is.
#[track_caller]
fn proven_remedy(mut playground: Playground) -> Remedy {
    let remedy = remedy(&mut playground).unwrap();
    println!("{} {:?}", remedy.message, remedy.edit);
    let Playground { engine, level } = &mut playground;
    let source = LevelSource::from(&*remedy.replay);
    let inside = Level::load(game::ROSTER, &engine.assets(), &source).unwrap();
    let applied = edited(engine, level, &remedy.edit).unwrap();
    let clears = [&inside, &applied, level].map(|level| {
        let mut run = engine.start(level, Setup::default()).unwrap();
        run.play(remedy.replay.inputs.inputs()).unwrap();
        run.result().unwrap().outcome == Outcome::Cleared
    });
    assert_eq!(clears, [true, true, false]);
    remedy
}

#[test]
fn a_gap_and_a_live_floor_are_measured_against_the_jump() {
    let at = blocker(
        plain(&floor(".", 9)),
        "A gap is 9 tiles wide, and a jump covers 4.",
    );
    assert_eq!(at, Vec2::new(8.0, 1.0));
    blocker(
        plain(&floor("^", 8)),
        "is 8 tiles wide, and a jump covers 4.",
    );
    let saws = plain(".@................G\n####********#######");
    blocker(saws, "hazards that begins with \"Saw\" is 8 tiles wide");
    let slow = without_bodies(&floor(".", 5), |draft| {
        *inspect::<SquareHero>(draft).speed = 3.5
    });
    blocker(slow, "A gap is 5 tiles wide, and a jump covers 2.");
}

#[test]
fn a_wall_and_a_ledge_are_measured_against_the_jump() {
    let at = blocker(
        plain(&cliff(4)),
        "A wall is 4 tiles high, and a jump rises 2.3.",
    );
    assert_eq!(at.x, 8.0);
    blocker(re_level(&cliff(12)), "A wall is 12 tiles high");
    let ledge = "......G\n.....###\n.\n.\n.\n@\n############";
    blocker(plain(ledge), "ledge is 5 tiles above the nearest ground");
}

#[test]
fn a_wall_that_closes_the_way_is_measured_by_its_thickness() {
    let words = "A wall 2 tiles thick closes the way.";
    assert_eq!(blocker(Playground::drawn("@..##..G"), words).x, 3.0);
    blocker(re_level("#########\n@..##..G#\n#########"), words);
    let cellar = "@......\n#######\n#.....#\n#..G..#\n#######";
    blocker(re_level(cellar), "A floor 1 tile thick");
}

#[test]
fn a_hazard_is_named() {
    let spikes = Playground::drawn(".....^...\n@....^..G\n.....^...");
    assert_eq!(blocker(spikes, "\"Spike 2\" hurts"), Vec2::new(5.0, 1.0));
    let vent = Playground::edited("@.......G", |draft| {
        (draft.place("gauntlet/vent", "Hazards", Cell { x: 5, y: 0 })).unwrap();
        let pulse = inspect::<Pulse>(draft);
        (*pulse.safe_seconds, *pulse.warning_seconds) = (0.0, 0.0);
    });
    blocker(vent, "\"Vent\" guards the way");
}

#[test]
fn a_gate_is_named_with_its_plate() {
    let never = "The gate \"Gate\" stays shut, because the plate \"Plate\" was never reached.";
    assert_eq!(blocker(gated(1, 5), never).x, 12.0);
    blocker(gated(6, 1), "reached the plate \"Plate\", but nothing kept");
}

#[test]
fn an_open_way_has_no_blocker_and_needs_no_edit() {
    for mut playground in [re_level(&floor(".", 3)), Playground::drawn("G..@\n.^..")] {
        assert_eq!(survey(&mut playground).blocker(), None);
        assert_eq!(remedy(&mut playground), None);
    }
}

#[test]
fn a_gap_gets_one_stepping_stone_and_a_cliff_one_step() {
    for drawing in [floor(".", 8), floor("^", 6), cliff(4)] {
        let LevelEdit::Walls { add, remove } = proven_remedy(plain(&drawing)).edit else {
            panic!("a thing was moved in\n{drawing}");
        };
        assert_eq!(add.len() + remove.len(), 1, "{drawing}");
    }
}

#[test]
fn two_gaps_get_a_stone_each() {
    let drawing = ".@.......................G\n####........####........###";
    let remedy = proven_remedy(plain(drawing));
    assert_eq!(remedy.message, "Add 2 wall tiles to stand on.");
}

#[test]
fn a_sealed_goal_is_opened_where_the_wall_is_thinnest_and_not_moved() {
    let remedy = proven_remedy(Playground::drawn("@.###.G\n..###..\n...#..."));
    let (add, remove) = (vec![], vec![[-3.0, 0.0]]);
    assert_eq!(remedy.edit, LevelEdit::Walls { add, remove });
    let remedy = proven_remedy(re_level("......###\n.@....#G#\n#########"));
    assert_eq!(remedy.message, "Remove 1 wall tile.");
}

#[test]
fn one_spike_of_a_row_is_moved_aside() {
    let remedy = proven_remedy(Playground::drawn(".....^...\n@....^..G\n.....^..."));
    let LevelEdit::Move { name, from, to } = remedy.edit else {
        panic!("{:?}", remedy.edit);
    };
    assert!(name.starts_with("Spike") && (tile(to) - tile(from)).norm() < 1.5);
}

#[test]
fn a_level_that_needs_more_than_a_few_tiles_gets_no_edit() {
    let thick = Playground::drawn(&format!("@.{}.G", "#".repeat(12)));
    for mut playground in [thick, plain(&floor(".", 90))] {
        assert_eq!(remedy(&mut playground), None);
    }
}

#[test]
fn no_edit_is_offered_unless_a_run_clears_it_and_none_is_played_past_the_deadline() {
    let mut playground = plain(&floor(".", 8));
    let survey = survey(&mut playground);
    let Playground { engine, level } = &mut playground;
    for (time, is_played) in [(AMPLE, true), (Duration::ZERO, false)] {
        let (mut patience, mut limits) = (Patience::endless(), Vec::new());
        patience.run_out_in(time);
        let remedy = survey.remedy(engine, level, &mut patience, &mut |_, _, limit, _| {
            limits.push(limit);
            Ok::<ClearCheck, _>(check::prove::impossible("No.".into(), None))
        });
        assert_eq!((remedy, !limits.is_empty()), (None, is_played));
        assert!(limits.iter().all(|&limit| limit < time));
    }
}

#[test]
fn a_lock_is_named_with_its_key_and_the_key_is_brought_within_reach() {
    let roof = "..........#####\n".repeat(14);
    let drawing = format!(
        "{roof}.k........#####\n###.......#####\n{}",
        "..........#####\n".repeat(2)
    );
    let level = || plain(&format!("{drawing}.....@.....L..G\n###############"));
    let words = "The lock \"Lock\" stays shut, because the key \"Key\" was never reached.";
    assert_eq!(blocker(level(), words), Vec2::new(11.0, 1.0));
    assert_eq!(
        proven_remedy(level()).message,
        "Add 1 wall tile to stand on, so that the key \"Key\" can be reached."
    );
}

#[test]
fn a_plate_that_nothing_holds_down_is_moved_up_to_its_gate() {
    let message = proven_remedy(gated(6, 1)).message;
    assert_eq!(message, "Move \"Plate\" 5 tiles right.");
}

#[test]
fn the_way_to_a_teleporter_is_mended_and_not_the_wall_that_it_leads_through() {
    let wall = "................####....\n".repeat(16);
    let drawing = format!("{wall}.@............T.####.T.G\n####........############");
    blocker(plain(&drawing), "A gap is 8 tiles wide");
    let message = proven_remedy(plain(&drawing)).message;
    assert_eq!(message, "Add 1 wall tile to stand on.");
}

#[test]
fn the_whole_check_of_an_impossible_level_names_the_blocker_and_proves_an_edit() {
    let Playground { mut engine, level } = plain(&floor(".", 12));
    let inquiry = Inquiry {
        scope: Scope::Findings,
        ..AMPLE.into()
    };
    let check = game::TOOLBOX.clear_check(&mut engine, &level, None, inquiry, &mut |_| {});
    let Answer::Impossible { reason, remedy, .. } = check.unwrap().answer else {
        panic!("it is not impossible");
    };
    assert!(reason.contains("A gap is 12 tiles wide"), "{reason}");
    assert_eq!(remedy.unwrap().replay.result.outcome, Outcome::Cleared);
}
