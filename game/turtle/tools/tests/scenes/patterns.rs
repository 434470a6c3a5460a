use super::*;
use rules::input::Input;
use turtle::{Current, Swerve};
use turtle_rules::Deed;

const TRENCH: &str = "data/levels/turtle/2_midnight_trench.rgs";

fn alone(pattern: &str) -> Playground {
    Playground::of_file(format!("data/patterns/{pattern}.rgs"))
}

fn count(run: &Simulation, deed: Deed) -> u64 {
    level(run.graph()).deeds().count(deed)
}

/// How far the nose of the turtle is from the next hazard at its height, in tiles.
fn room(run: &Simulation) -> f32 {
    let (graph, level) = (run.graph(), level(run.graph()));
    let height = place_of(&graph[level.turtle()]).y;
    let hazards = level.hazards(graph).into_iter();
    let ahead = hazards.filter(|it| it.spans(height, height) && it.left > 0.0);
    ahead.map(|it| it.left - 0.9375).fold(f32::MAX, f32::min)
}

/// Leaves the lane so many tiles before the first hazard in it, and swims past that.
fn dodge(run: &mut Simulation, tiles: f32) {
    while room(run) > tiles {
        run.step(STILL).unwrap();
    }
    run.hold(Input::toward(0, 1), 40);
    assert!(!swim(run).is_hit());
}

#[test]
fn the_screen_is_as_full_at_the_top_speed_as_at_first() {
    let mut sea = Playground::of_file(TRENCH);
    let (mut run, mut bot) = (sea.start(), turtle_tools::bot::bot());
    let mut hazards_seen = |ticks: u32| {
        let mut seen = 0;
        for _ in 0..ticks {
            run.step(bot(run.graph())).unwrap();
            let (graph, level) = (run.graph(), level(run.graph()));
            let hazards = level.hazards(graph).into_iter();
            seen += hazards
                .filter(|it| it.right > -5.0 && it.left < 25.0)
                .count();
            assert!(things(&run).len() <= 4 && !level.swim().is_hit());
        }
        (seen as f32 / ticks as f32, swim(&run).multiplier())
    };
    let [(first, _), _, (last, speed)] = [1_800, 4_200, 1_800].map(&mut hazards_seen);
    assert_eq!(speed, 3.0);
    assert!(first > 2.0 && last > 0.9 * first, "{first} {last}");
}

#[test]
fn a_late_dodge_pays_in_the_trench_and_an_early_one_does_not() {
    let mut sea = alone("hop_over");
    let [early, late] = [(6.0, 0), (1.5, 1)].map(|(tiles, near_misses)| {
        [0, 20].map(|points| {
            *tweak::<Current>(&mut sea).near_miss_points = points;
            let mut run = sea.start();
            dodge(&mut run, tiles);
            assert_eq!(count(&run, Deed::NearMisses), near_misses);
            swim(&run).score()
        })
    });
    assert_eq!([early[1] - early[0], late[1] - late[0]], [0, 20]);
}

#[test]
fn a_late_dodge_in_the_open_sea_is_counted_and_scores_nothing() {
    let mut sea = sea();
    only(&mut sea, "urchin");
    let mut run = sea.start();
    dodge(&mut run, 1.5);
    let counts = [Deed::NearMisses, Deed::LaneChanges].map(|it| count(&run, it));
    let mut calm = calm_sea();
    let mut without = calm.start();
    without.hold(STILL, run.run().tick() as usize);
    assert_eq!(
        (counts, swim(&run).score()),
        ([1, 1], swim(&without).score())
    );
}

#[test]
fn only_every_star_of_a_trail_earns_its_reward() {
    for (pattern, stars, trails) in [("avenue", 6, 1), ("star_wave", 6, 0)] {
        let mut sea = alone(pattern);
        let mut run = sea.start();
        while count(&run, Deed::Stars) < stars {
            run.step(STILL).unwrap();
        }
        let swum = u64::from(run.run().tick()) / 6;
        let seen = (count(&run, Deed::Trails), swim(&run).score());
        assert_eq!(seen, (trails, swum + 5 * stars + 50 * trails));
    }
}

#[test]
fn an_angler_comes_from_the_lane_above_and_has_settled_in_time_to_be_dodged() {
    let mut sea = alone("first_angler");
    let mut run = sea.seeded(1);
    let heights = [28.0, 0.4 * 12.5 * 1.9].map(|tiles| {
        while room(&run) > tiles {
            run.step(STILL).unwrap();
        }
        let (picture, _) = scripts::all::<Swerve>(run.graph()).next().unwrap();
        on_canvas(&run, picture).1
    });
    assert_eq!(heights, [87, 151]);
}

#[test]
fn a_run_in_the_trench_goes_on_just_the_same_when_its_level_is_saved() {
    let Playground { mut engine, level } = Playground::of_file(TRENCH);
    let [plain, carried] = [false, true].map(|is_carried| {
        let mut run = engine.start(&level, Setup::default()).unwrap();
        let mut bot = turtle_tools::bot::bot();
        for tick in 1..900 {
            run.step(bot(run.graph())).unwrap();
            if is_carried && tick % 47 == 0 {
                *run.graph_mut() = level.carry_on(run.graph()).unwrap().graph;
            }
        }
        let counts = [Deed::Stars, Deed::Trails].map(|it| count(&run, it));
        (counts, swim(&run).is_hit())
    });
    assert_eq!(plain, carried);
    assert!(plain.0[1] > 0 && !plain.1);
}
