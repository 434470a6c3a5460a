use gauntlet::{GauntletLevel, PX_PER_TILE};
use gauntlet_tools::balance::{Report, career};
use props::{Hazard, Patrol, Pulse};
use proving_ground::playground::*;
use rules::run::{Outcome, Setup};
use rules::seed::Seed;
use sim::scripts;
use sim::scripts::FollowCamera;
use sim::space::{half_view, place_of};

#[test]
fn the_first_level_is_3456_px_long_and_each_next_one_is_longer_and_busier() {
    let figures = LEVELS.map(|file| {
        let mut playground = Playground::of_file(file);
        let mut run = playground.start();
        run.step(STILL).unwrap();
        let graph = run.graph();
        assert!(
            scripts::all::<Patrol>(graph).count() >= 5 && scripts::all::<Pulse>(graph).count() >= 5,
            "{file}"
        );
        (
            GauntletLevel::of(graph).unwrap().length().unwrap() * PX_PER_TILE,
            scripts::all::<Hazard>(graph).count(),
        )
    });
    assert_eq!(figures[0].0, 3456.0);
    assert!(
        figures
            .windows(2)
            .all(|pair| pair[0].0 < pair[1].0 && pair[0].1 < pair[1].1),
        "{figures:?}"
    );
}

#[test]
fn the_bot_clears_every_level_without_a_hit_and_the_camera_never_leaves_it() {
    for file in LEVELS {
        let mut playground = Playground::of_file(file);
        for boosts in [0, 20] {
            let mut run = playground.start_with(5, boosts);
            for input in gauntlet_tools::bot::plan(&run).unwrap().take(6_000) {
                run.step(input).unwrap();
                let (camera, _) = scripts::all::<FollowCamera>(run.graph()).next().unwrap();
                let (camera, bounds) = (place_of(&run.graph()[camera]), run.run().bounds());
                assert!(
                    (camera - half_view() - bounds.min).min() > -1e-4
                        && (bounds.max - half_view() - camera).min() > -1e-4,
                    "{file}: {camera}"
                );
                assert!(
                    ((run.run().focus() - camera).abs() - half_view()).max() < 0.0,
                    "{file}: the hero is out of view"
                );
                if run.run().is_over() {
                    break;
                }
            }
            assert_eq!(
                (run.result().unwrap().outcome, run.life().hearts()),
                (Outcome::Cleared, 6),
                "{file} with {boosts} boosts"
            );
        }
    }
}

#[test]
fn holding_right_earns_a_first_purchase_and_dies_early() {
    let mut playground = Playground::of_file(LEVELS[0]);
    let mut run = playground.start();
    run.hold(RIGHT, 300);
    assert_eq!(
        (
            run.life().outcome(),
            run.life().coins(),
            run.life().furthest().percent()
        ),
        (Some(Outcome::Died), 5, 17)
    );
}

#[test]
fn a_modelled_newcomer_dies_early_and_clears_the_first_level_in_five_to_ten_runs() {
    let Playground { mut engine, level } = Playground::of_file(LEVELS[0]);
    let report = Report::of(
        (0..11)
            .map(|seed| career(&mut engine, &level, Seed(seed)).unwrap())
            .collect(),
    );
    assert!(report.mean_percent_by_run[0] < 50, "{report:?}");
    assert!(
        matches!(report.median_runs_to_clear, Some(5..=10)),
        "{report:?}"
    );
}

#[test]
fn the_state_hash_follows_from_level_seed_and_inputs_alone() {
    let hash = |playground: &mut Playground, seed, last_input| {
        let mut run = playground.begin(Setup::of_seed(Seed(seed)));
        run.hold(RIGHT, 100);
        run.step(last_input).unwrap();
        run.result().unwrap().state_hash
    };
    let (mut used, mut fresh) = (
        Playground::of_file(LEVELS[0]),
        Playground::of_file(LEVELS[0]),
    );
    let expected = hash(&mut used, 0, RIGHT);
    assert_ne!(hash(&mut used, 1, RIGHT), expected);
    assert_ne!(hash(&mut used, 0, STILL), expected);
    assert_eq!(
        (hash(&mut used, 0, RIGHT), hash(&mut fresh, 0, RIGHT)),
        (expected, expected)
    );
}
