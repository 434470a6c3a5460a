use gauntlet::{Gauntlet, Hero, PX_PER_TILE};
use proving_ground::playground::*;
use rules::input::{Input, Switches};
use rules::level::LevelKey;
use shell::presented::Presented;
use shell::showing::Lab;

fn hopping() -> Input {
    Input {
        switches: Switches::default().flipped(Hero::FAST),
        ..RIGHT
    }
}

fn one_look() -> Input {
    Input {
        switches: hopping().switches.flipped(Hero::ONE_LOOK),
        ..RIGHT
    }
}

#[test]
fn at_5000_px_a_second_one_look_skips_coins_and_hops_miss_none_and_land_in_the_same_place() {
    let mut playground = Playground::drawn(&format!("@{}{}G", "o".repeat(50), ".".repeat(10)));
    let mut dash = |input| {
        let mut run = playground.start();
        run.hold(input, 30);
        (
            run.life().coins(),
            run.hero_px().x,
            run.hero().looks().len(),
        )
    };
    let (hopped, looked) = (dash(hopping()), dash(one_look()));
    assert_near(hopped.1, 2500.0, 0.05);
    assert_eq!(hopped, (50, looked.1, 5));
    // A look is 83.3 px on from the last and reaches 26.4 px, so one of the 28 that fall among the
    // coins may take two, and most coins lie between looks.
    let reachable = (1..=50)
        .filter(|coin| {
            (1..=30).any(|look| (*coin as f32 * 48.0 - look as f32 * 250.0 / 3.0).abs() < 26.4)
        })
        .count();
    assert_eq!((looked.0, looked.2), (reachable as u64, 1));
    assert!(looked.0 < 35);
}

#[test]
fn one_look_jumps_some_spikes_and_hops_jump_none() {
    let mut jumped = Vec::new();
    for tile in 1..=12 {
        let mut playground =
            Playground::drawn(&format!("@{}^{}G", ".".repeat(tile - 1), ".".repeat(30)));
        let mut survives = |input| {
            let mut run = playground.start();
            run.hold(input, 10);
            run.life().hearts() == 1
        };
        assert!(!survives(hopping()), "hops missed the spike on tile {tile}");
        jumped.extend(survives(one_look()).then_some(tile));
    }
    // The looks fall on tiles 1.74, 3.47, 5.21, 6.94 and so on, and reach 0.72 to a spike.
    assert_eq!(jumped, [1, 6]);
}

#[test]
fn normal_play_hops_at_most_20_px_whatever_the_speed() {
    let mut playground = Playground::edited(&format!("@{}G", ".".repeat(40)), |draft| {
        *inspect::<Hero>(draft).speed = 170.0
    });
    let mut run = playground.start();
    let start = run.run().focus();
    run.step(RIGHT).unwrap();
    let looks: Vec<_> = [start]
        .into_iter()
        .chain(run.hero().looks().iter().copied())
        .collect();
    assert_eq!(looks.len(), 8);
    assert!(
        looks
            .windows(2)
            .all(|pair| (pair[1] - pair[0]).norm() * PX_PER_TILE <= 20.0)
    );
}

#[test]
fn a_switch_works_in_mid_run_and_that_run_banks_nothing() {
    let mut playground = Playground::drawn(&format!("@oo{}G", ".".repeat(40)));
    let level = LevelKey::of_path(&playground.level.file);
    let mut run = playground.start();
    let keepsake = |run: &check::headless::Simulation| {
        Gauntlet
            .keeper()
            .unwrap()
            .keepsake(&run.showing(&new_save(), &level))
    };
    run.hold(RIGHT, 30);
    assert!(keepsake(&run).is_some());
    run.hold(hopping(), 3);
    assert_near(run.hero_px().x, 100.0 + 250.0, 0.05);

    let cues = sim::Run::with(run.graph_mut(), |graph, run| {
        run.take_cues();
        Gauntlet.decorate(graph, run, &new_save(), &level, Lab::Open)?;
        Ok(run.take_cues())
    });
    let drawn: Vec<_> = cues.unwrap().iter().map(|cue| cue.place).collect();
    assert_eq!(drawn, run.hero().looks());

    run.hold(RIGHT, 30);
    assert_near(run.hero_px().x, 450.0, 0.05);
    assert_eq!((run.life().coins(), keepsake(&run)), (2, None));
}
