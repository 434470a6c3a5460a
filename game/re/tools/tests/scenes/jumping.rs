use super::*;

const FLAT: &str =
    "#G.@........................................#\n#############################################";

/// How high the hero gets while holding `input`.
fn peak(run: &mut Simulation, input: impl Fn(u32) -> Input) -> f32 {
    let heights = (0..45).map(|tick| {
        run.step(input(tick)).unwrap();
        run.square().y
    });
    heights.fold(f32::MIN, f32::max)
}

#[test]
fn running_tumbles_the_square_at_full_speed_with_no_snag_and_it_stops_where_it_is_left() {
    // The teeth split the floor into many blocks.
    let mut playground = level(&format!("{FLAT}\n{}#", "#.".repeat(22)));
    let mut run = playground.start();
    run.hold(STILL, 20);
    run.hold(RIGHT, 15);
    let mut turned = 0.0;
    for _ in 0..300 {
        let before = run.square().x;
        run.step(RIGHT).unwrap();
        assert!(run.square().x - before > 5.0 / 60.0, "snagged at {before}");
        assert!(
            run.ticks_off_ground().is_some_and(|ticks| ticks <= 12),
            "a tumble outlasted the grace at {before}"
        );
        turned += run.body(run.level().hero()).ang_vel() / 60.0;
    }
    assert!(turned > 2.0 * std::f32::consts::TAU, "it turned {turned}");

    let released = run.square().x;
    run.hold(STILL, 60);
    assert_near(run.square().x - released, 0.4, 0.25);
    assert_near(run.square().y, 1.5 + 0.4375, 0.02);
}

#[test]
fn a_full_jump_reaches_its_height_and_a_short_press_jumps_lower() {
    let mut playground = level(FLAT);
    for (held_ticks, height) in [(45, 2.3), (3, 1.1)] {
        let mut run = playground.start();
        run.hold(STILL, 20);
        let ground = run.square().y;
        assert_near(
            peak(
                &mut run,
                |tick| if tick < held_ticks { JUMP } else { STILL },
            ) - ground,
            height,
            0.1,
        );
    }
}

#[test]
fn a_jump_is_allowed_at_0_19_s_after_the_last_touch_of_ground_but_not_at_0_21_s() {
    let mut playground = level(&format!(
        "#.@..\n#####\n{}#G..........#\n#############",
        "#\n".repeat(9)
    ));
    for (seconds, jumps) in [(0.19, true), (0.21, false)] {
        let mut run = playground.start();
        // The ledge ends at 4.5, so past 5.2 no corner can touch it again.
        let ticks = rules::tick::ticks_in(seconds);
        hold_until(&mut run, RIGHT, |run| {
            run.square().x > 5.2 && run.ticks_off_ground() == Some(ticks - 1)
        });
        run.step(JUMP).unwrap();
        assert_eq!(run.rising() > 0.0, jumps, "after {seconds} s");
    }
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let mut playground = level(FLAT);
    for second_press in 2..30 {
        let mut run = playground.start();
        run.hold(STILL, 20);
        run.hold(JUMP, second_press - 1);
        run.step(STILL).unwrap();
        let before = run.rising();
        run.step(JUMP).unwrap();
        assert!(
            run.rising() < before,
            "a press on tick {second_press} jumped again"
        );
    }
}

#[test]
fn holding_against_a_tall_wall_and_mashing_jump_never_climbs_it() {
    let mut playground = level(&format!("{}#@#G\n####", "#.#\n".repeat(8)));
    let mut run = playground.start();
    for tick in 0..600 {
        run.step(if tick % 24 < 22 {
            RIGHT.with(Button::Jump)
        } else {
            RIGHT
        })
        .unwrap();
        assert!(run.square().y < 4.0, "it climbed to {}", run.square().y);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_counts() {
    let mut playground = level(FLAT);
    let landing = {
        let mut run = playground.start();
        run.hold(STILL, 20);
        run.hold(JUMP, 25);
        hold_until(&mut run, STILL, |run| run.ticks_off_ground().is_some());
        run.run().tick() as usize
    };
    for (ticks_early, jumps) in [(5, true), (6, false)] {
        let mut run = playground.start();
        run.hold(STILL, 20);
        run.hold(JUMP, 25);
        run.hold(STILL, landing - 46 - ticks_early);
        run.hold(JUMP, ticks_early + 2);
        assert_eq!(run.rising() > 10.0, jumps, "{ticks_early} ticks early");
    }
}

#[test]
fn no_run_up_hooks_the_hero_over_a_ledge_three_tiles_high() {
    let mut playground =
        level("#.........G#\n#........###\n#........###\n#@.......###\n############");
    for run_up in 30..80 {
        let mut run = playground.start();
        run.hold(RIGHT, run_up);
        for tick in 0..150 {
            run.step(if tick < 20 || tick % 2 == 1 {
                RIGHT.with(Button::Jump)
            } else {
                RIGHT
            })
            .unwrap();
        }
        assert!(run.square().x < 8.5, "a jump after {run_up} ticks got over");
    }
}
