//! What the check finds amiss in a level that it has cleared.

use super::*;
use check::content::Content;
use check::meant::{self, Marks};
use check::prove::{Hints, Inquiry, Scope};
use re::{Gate, Graveyard};
use rules::finding::{Certainty, Finding, FindingKind};
use rules::grid::Cell;
use rules::run::Outcome;
use sim::Run;
use sim::space::Vec2;

/// With no corpses, and a par of none.
fn plain(drawing: &str, edit: impl FnOnce(&mut Draft)) -> Playground {
    Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
        (
            *inspect::<Graveyard>(draft).most_corpses,
            *inspect::<ReLevel>(draft).par,
        ) = (0, 0);
        edit(draft);
    })
}

/// Each replay must play just as it claims.
#[track_caller]
fn findings_of(playground: &mut Playground) -> Vec<Finding> {
    let check = playground.examine();
    assert!(
        matches!(check.answer, Answer::Cleared { .. }),
        "{:?}",
        check.answer
    );
    for replay in check.findings.iter().filter_map(|it| it.replay.as_ref()) {
        playground.verify(replay);
    }
    check.findings
}

fn in_short(findings: &[Finding]) -> Vec<(FindingKind, Certainty, [i32; 2])> {
    let short = |it: &Finding| {
        (
            it.kind,
            it.certainty,
            tile(it.place).map(|it| it.round() as i32).into(),
        )
    };
    findings.iter().map(short).collect()
}

/// Where the hero is at the end of a finding's replay.
fn end_of(playground: &mut Playground, finding: &Finding) -> Vec2 {
    let replay = finding.replay.as_ref().unwrap();
    let mut run = playground.begin(replay.setup.clone());
    run.play(replay.inputs.inputs()).unwrap();
    mirror(Run::of(run.graph()).unwrap().focus())
}

#[test]
fn a_sound_level_has_none() {
    let drawing = "\
        ################\n\
        #o......o..#####\n\
        ##.........#####\n\
        #..k.@.....#####\n\
        #######^##.LC.G#\n\
        ################";
    let mut playground = plain(drawing, |_| {});
    assert_eq!(in_short(&findings_of(&mut playground)), []);
}

#[test]
fn what_is_walled_in_is_certainly_out_of_reach_and_what_is_too_high_is_not_found() {
    let drawing = format!(
        "####o#####\n{}#@..o...G#\n##########\n#.o..C...#\n##########",
        "#........#\n".repeat(5)
    );
    let found = in_short(&findings_of(&mut plain(&drawing, |draft| {
        draft
            .place("re/plate", "Machines", Cell { x: 7, y: 1 })
            .unwrap();
    })));
    let out = |certainty, place| (FindingKind::OutOfReach, certainty, place);
    let expected = [
        out(Certainty::Certain, [2, 1]),
        out(Certainty::Certain, [5, 1]),
        out(Certainty::Certain, [7, 1]),
        out(Certainty::NotFound, [4, 9]),
    ];
    assert!(
        found.len() == 4 && expected.iter().all(|it| found.contains(it)),
        "{found:?}"
    );
}

#[test]
fn a_coin_beyond_a_teleporter_is_within_reach() {
    let mut playground = plain("###########\n#T.@.G#o.T#\n###########", |_| {});
    assert_eq!(in_short(&findings_of(&mut playground)), []);
}

#[test]
fn a_lantern_in_a_pit_is_a_dead_end_unless_there_is_a_way_out() {
    let level = |depth: usize| {
        let pit = "##..######\n".repeat(depth - 1);
        plain(
            &format!("#.....@.G#\n##..######\n{pit}#C..######\n##########"),
            |_| {},
        )
    };
    let mut deep = level(5);
    let found = findings_of(&mut deep);
    assert_eq!(
        in_short(&found),
        [(FindingKind::DeadEnd, Certainty::NotFound, [1, 1])]
    );
    assert!((end_of(&mut deep, &found[0]) - Vec2::new(1.0, 1.0)).norm() < 1.5);
    // It is then only a lantern that a way can skip.
    assert_eq!(
        in_short(&findings_of(&mut level(1))),
        [(FindingKind::Shortcut, Certainty::Certain, [1, 1])]
    );
}

#[test]
fn a_lantern_that_can_be_lit_without_the_key_is_a_dead_end() {
    let shaft = "######.####\n".repeat(14);
    let mut playground = plain(
        &format!("###########\n#k..@..####\n{shaft}######C.L.G\n###########"),
        |_| {},
    );
    assert_eq!(
        in_short(&findings_of(&mut playground)),
        [(FindingKind::DeadEnd, Certainty::NotFound, [6, 1])]
    );
}

#[test]
fn a_room_behind_a_belt_that_is_too_fast_is_a_dead_end() {
    let level = |speed: f32| {
        Playground::edited("...#######\n...<<<.@.G\n...#######", |draft| {
            let belts: Vec<_> = sim::scripts::all::<props::Conveyor>(&draft.scene.graph)
                .map(|it| it.0)
                .collect();
            for belt in belts {
                let belt =
                    sim::scripts::of_mut::<props::Conveyor>(&mut draft.scene.graph, belt).unwrap();
                *belt.velocity = Vec2::new(-speed, 0.0);
            }
        })
    };
    let mut fast = level(20.0);
    let found = findings_of(&mut fast);
    assert!(
        matches!(
            in_short(&found)[..],
            [(FindingKind::DeadEnd, _, [0..=3, _])]
        ),
        "{found:?}"
    );
    assert!(end_of(&mut fast, &found[0]).x < 5.0);
    assert_eq!(in_short(&findings_of(&mut level(1.0))), []);
}

#[test]
fn par_is_held_against_the_fewest_deaths_of_each_section() {
    let drawing = "######################\n#....................#\n#....................#\n#....................#\n#@..C...............G#\n#######^^^^^^#########";
    let level = |par| {
        Playground::made_with(&re_tools::PALETTE, drawing, |draft| {
            *inspect::<ReLevel>(draft).par = par
        })
    };
    for (par, certainty) in [(0, Certainty::NotFound), (3, Certainty::Certain)] {
        let found = findings_of(&mut level(par));
        assert_eq!(in_short(&found), [(FindingKind::Par, certainty, [1, 1])]);
        assert_eq!(found[0].fewest_deaths, [0, 1]);
        assert_eq!(found[0].replay.as_ref().unwrap().result.deaths, 1);
    }
    assert_eq!(in_short(&findings_of(&mut level(1))), []);
}

#[test]
fn a_section_is_held_to_its_own_par_even_where_the_sum_is_right() {
    let pit = "######################\n#....................#\n#....................#\n#....................#\n#@..C...............G#\n#######^^^^^^#########";
    let flat = "########\n#@..C.G#\n########";
    let found = |drawing, par, first, second| {
        findings_of(&mut Playground::made_with(
            &re_tools::PALETTE,
            drawing,
            |draft| {
                let level = inspect::<ReLevel>(draft);
                (*level.par, *level.first_section_par) = (par, first);
                *inspect::<props::Checkpoint>(draft).par = second;
            },
        ))
    };
    let swapped = found(pit, 1, Some(1), Some(0));
    assert_eq!(
        in_short(&swapped),
        [(FindingKind::Par, Certainty::Certain, [1, 1])]
    );
    assert_eq!(
        swapped[0].message,
        "Section 1 has par 1, but can be cleared with 0 deaths. \
         Section 2 has par 0, but the best clear found has 1 death."
    );
    let lacking = found(flat, 0, Some(0), None);
    assert_eq!(
        in_short(&lacking),
        [(FindingKind::Par, Certainty::NotFound, [4, 1])]
    );
    assert_eq!(lacking[0].checkpoints, [lacking[0].place]);
    assert_eq!(in_short(&found(flat, 0, Some(0), Some(0))), []);
}

#[test]
fn a_keepsake_must_be_within_reach_and_is_no_part_of_the_way() {
    let found = |x| {
        let drawing = "###########\n#.#...@..G#\n###########";
        findings_of(&mut Playground::made_with(
            &re_tools::PALETTE,
            drawing,
            |draft| {
                *inspect::<ReLevel>(draft).par = 0;
                (draft.place("re/keepsake", "Machines", rules::grid::Cell { x, y: 1 })).unwrap();
            },
        ))
    };
    assert_eq!(in_short(&found(3)), []);
    let [sealed] = &found(1)[..] else {
        panic!("there should be just one");
    };
    assert!(sealed.kind == FindingKind::OutOfReach && sealed.message.contains("this keepsake"));
}

/// The check of a level that needs no deaths, given a proof with two.
fn check_of_a_wasteful_proof(par: u32) -> (Playground, rules::proof::ClearCheck) {
    let mut playground = Playground::made_with(
        &re_tools::PALETTE,
        "############\n#..........#\n#..........#\n#@...C....G#\n############",
        |draft| *inspect::<ReLevel>(draft).par = par,
    );
    let waste = [
        STILL,
        STILL.with(rules::input::Button::GiveUp),
        STILL.with(rules::input::Button::Restart),
    ];
    let inputs = [
        &[STILL; 10][..],
        &waste,
        &[RIGHT; 50],
        &waste,
        &[RIGHT; 100],
    ]
    .concat();
    let Playground { engine, level } = &mut playground;
    let mut run = engine.start(level, Default::default()).unwrap();
    let inputs = run.play(inputs).unwrap();
    let proof = run
        .replay(level, inputs, rules::replay::Author::Bot)
        .unwrap();
    drop(run);
    assert_eq!(
        (proof.result.outcome, proof.result.deaths),
        (Outcome::Cleared, 2)
    );

    let check =
        game::TOOLBOX.clear_check(engine, level, Some(&proof), whole(AMPLE * 10), &mut |_| {});
    (playground, check.unwrap())
}

#[test]
fn a_run_that_meets_par_takes_the_place_of_a_wasteful_proof() {
    let (_playground, check) = check_of_a_wasteful_proof(0);
    assert_eq!(in_short(&check.findings), []);
    assert!(matches!(check.answer, Answer::Cleared { replay, .. } if replay.result.deaths == 0));
}

#[test]
fn the_search_goes_on_to_beat_a_wasteful_proof() {
    let (mut playground, check) = check_of_a_wasteful_proof(2);
    let [par] = &check.findings[..] else {
        panic!("there should be just one");
    };
    let best = par.replay.as_ref().unwrap();
    assert_eq!(
        (par.kind, &par.fewest_deaths[..]),
        (FindingKind::Par, &[0, 0][..])
    );
    assert_eq!(
        (best.result.outcome, best.result.deaths),
        (Outcome::Cleared, 0)
    );
    playground.verify(best);
}

fn whole(limit: Duration) -> Inquiry {
    Inquiry {
        limit,
        hints: Hints::Followed,
        scope: Scope::Findings,
    }
}

#[test]
fn a_way_over_the_roof_skips_a_lantern_a_key_and_a_lock() {
    let level = |roof: &str| {
        plain(
            &format!(
                "##############\n#..{roof}....#\n#...#######..#\n#@....C.k.L.G#\n##############"
            ),
            |_| {},
        )
    };
    let mut open = level("......");
    let found = findings_of(&mut open);
    let mut skipped = in_short(&found);
    skipped.sort_by_key(|it| it.2);
    assert_eq!(
        skipped,
        [6, 8, 10].map(|x| (FindingKind::Shortcut, Certainty::Certain, [x, 1]))
    );
    assert!(
        found
            .iter()
            .all(|it| it.replay.as_ref().unwrap().result.outcome == Outcome::Cleared)
    );
    assert_eq!(in_short(&findings_of(&mut level("...#.."))), []);
}

#[test]
fn a_door_of_several_blocks_is_skipped_once() {
    let found = findings_of(&mut plain(
        "##########\n#..##.L..#\n#.@kG.L..#\n##########",
        |_| {},
    ));
    assert_eq!(
        in_short(&found),
        [(FindingKind::Shortcut, Certainty::Certain, [6, 1])]
    );
}

#[test]
fn going_through_one_block_of_a_door_skips_none() {
    let mut playground = Playground::drawn("########\n#...L..#\n#...L..#\n#@k.L.G#\n########");
    assert_eq!(in_short(&findings_of(&mut playground)), []);
}

#[test]
fn a_gate_that_can_be_climbed_round_is_a_shortcut() {
    let level = |top: &str| {
        let drawing = format!(
            "############\n#.....{top}....#\n#.....{top}....#\n#...###....#\n#..........#\n#.#........#\n#..........#\n#@........G#\n############"
        );
        plain(&drawing, |draft| {
            let plate = draft
                .place("re/plate", "Machines", Cell { x: 5, y: 1 })
                .unwrap();
            draft
                .place("re/gate", "Machines", Cell { x: 6, y: 1 })
                .unwrap();
            let gate = inspect::<Gate>(draft);
            (*gate.plates, *gate.travel, *gate.seconds) = (vec![plate], Vec2::new(0.0, -4.0), 0.3);
        })
    };
    assert_eq!(
        in_short(&findings_of(&mut level("."))),
        [(FindingKind::Shortcut, Certainty::Certain, [6, 1])]
    );
    assert_eq!(in_short(&findings_of(&mut level("#"))), []);
}

/// With little time this cannot fail for want of speed, since a finding needs its evidence.
#[test]
fn no_shipped_level_has_a_finding_that_is_not_meant() {
    for mode in ["gauntlet", "re", "floe"].map(|name| game::ROSTER.named(name).unwrap()) {
        for file in sim::mode::level_files(mode) {
            let Playground { mut engine, level } = Playground::of_file(&file);
            let proof = Replay::read(&rules::proof::file_for(&file)).ok();
            let inquiry = whole(Duration::from_secs(if suits_bot(&level) { 10 } else { 3 }));
            let check = game::TOOLBOX.clear_check(
                &mut engine,
                &level,
                proof.as_ref(),
                inquiry,
                &mut |_| {},
            );
            let (mut findings, par) = (
                check.unwrap().findings,
                meant::par_of(Content::of(&level.scene.graph)),
            );
            Marks::read(&meant::file_for(&file))
                .unwrap()
                .apply(&mut findings, par);
            findings.retain(|it| !it.is_meant);
            assert_eq!(in_short(&findings), [], "{file:?}");
        }
    }
}
