use gauntlet::PX_PER_TILE;
use props::{Coin, Hazard, Patrol, Pulse};
use proving_ground::playground::*;
use rules::grid::Cell;
use rules::run::Outcome;
use sim::hit_areas;
use sim::scripts;

#[test]
fn coins_are_24_px_wide_spikes_40_and_the_hero_at_most_32() {
    let mut playground = Playground::drawn("@.o.^.G");
    let run = playground.start();
    let width = |node| hit_areas(run.graph(), node).next().unwrap().reach * 2.0 * PX_PER_TILE;
    let (coin, coin_script) = scripts::all::<Coin>(run.graph()).next().unwrap();
    let (spike, spike_script) = scripts::all::<Hazard>(run.graph()).next().unwrap();
    assert_near(width(coin), 24.0, 0.001);
    assert_near(width(spike), 40.0, 0.001);
    assert!(width(run.hero_node()) <= 32.0);
    assert_eq!(
        (
            *coin_script.value,
            *spike_script.damage,
            run.life().hearts()
        ),
        (1, 1, 1)
    );
}

#[test]
fn a_coin_pays_its_value_once() {
    let mut playground = Playground::edited("@oo....G", |draft| *inspect::<Coin>(draft).value = 7);
    let mut run = playground.start();
    run.hold(RIGHT, 29);
    run.hold(STILL, 30);
    assert_eq!(run.life().coins(), 8);
}

#[test]
fn two_coins_on_one_spike_are_all_touched_at_once() {
    let mut playground = Playground::edited("@.^..G", |draft| {
        for _ in 0..2 {
            draft
                .place("gauntlet/coin", "Coins", Cell { x: 2, y: 0 })
                .unwrap();
        }
    });
    let mut run = playground.start_with(1, 20);
    run.hold(RIGHT, 5);
    assert_eq!((run.life().coins(), run.life().hearts()), (2, 1));
}

#[test]
fn after_a_hit_the_hero_is_safe_and_blinks_for_48_ticks() {
    let mut playground = Playground::drawn("@^...G");
    let mut run = playground.start_with(2, 0);
    while run.life().hearts() == 3 {
        run.step(RIGHT).unwrap();
    }
    let mut seen = Vec::new();
    while run.life().hearts() == 2 {
        run.step(STILL).unwrap();
        seen.push(run.graph()[*run.hero().standing_picture].visibility());
    }
    assert_eq!(seen.len(), 48);
    assert!(seen.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 8);
}

#[test]
fn heavy_damage_leaves_zero_hearts_and_a_hero_that_stays_down() {
    let mut playground = Playground::edited("@^o..G", |draft| *inspect::<Hazard>(draft).damage = 5);
    let mut run = playground.start_with(2, 0);
    run.hold(RIGHT, 10);
    let (result, place) = (run.result().unwrap(), run.hero_px());
    run.hold(RIGHT, 200);
    assert_eq!(
        (result.outcome, result.deaths, run.life().hearts()),
        (Outcome::Died, 1, 0)
    );
    assert_eq!((run.result().unwrap(), run.hero_px()), (result, place));
    assert!(run.graph()[*run.hero().fallen_picture].visibility());
}

#[test]
fn a_run_ends_once_when_death_and_the_goal_fall_on_one_tick() {
    let mut playground = Playground::edited("@G", |draft| {
        draft
            .place("gauntlet/spike", "Hazards", Cell { x: 0, y: 0 })
            .unwrap();
    });
    let mut run = playground.start();
    run.step(STILL).unwrap();
    assert_eq!(run.run().events().len(), 2);
    run.hold(STILL, 100);
    let result = run.result().unwrap();
    assert_eq!(
        (result.outcome, result.ticks, result.deaths),
        (Outcome::Cleared, 1, 0)
    );
}

#[test]
fn a_trap_warns_before_it_hurts() {
    let mut playground = Playground::edited("@....G", |draft| {
        draft
            .place("gauntlet/trap", "Hazards", Cell { x: 1, y: 0 })
            .unwrap();
    });
    let mut run = playground.start();
    run.hold(RIGHT, 14);
    let warning = *scripts::all::<Pulse>(run.graph())
        .next()
        .unwrap()
        .1
        .warning_picture;
    let mut warned_ticks = 0;
    while !run.run().is_over() {
        warned_ticks += u32::from(run.graph()[warning].visibility());
        run.step(STILL).unwrap();
    }
    // It rests for 48 ticks and warns for 24, and the hero feels it on the tick after it springs.
    assert_eq!((warned_ticks, run.result().unwrap().ticks), (24, 74));
}

#[test]
fn a_saw_runs_into_a_hero_who_stands_in_its_way() {
    let mut playground = Playground::drawn("@..G\n....\n....\n*...");
    let mut run = playground.start();
    run.hold(STILL, 100);
    let result = run.result().unwrap();
    // 3 tiles in 60 ticks, less the two radii, plus the tick that it takes to be seen.
    assert_eq!((result.outcome, result.ticks), (Outcome::Died, 48));
}

#[test]
fn a_saw_of_any_speed_hits_a_hero_in_its_way_and_misses_one_beside_it() {
    for (row, outcome) in [(0, Outcome::Died), (1, Outcome::Timeout)] {
        for seconds in [0.1, 0.3, 0.8] {
            let drawing = format!("{0}\n{0}@...G", ".".repeat(41));
            let mut playground = Playground::edited(&drawing, |draft| {
                let cell = Cell { x: 0, y: row };
                draft.place("gauntlet/saw", "Hazards", cell).unwrap();
                let patrol = inspect::<Patrol>(draft);
                (*patrol.travel, *patrol.seconds) = ([100.0, 0.0].into(), seconds);
            });
            let mut run = playground.start();
            run.hold(STILL, rules::tick::ticks_in(seconds) as usize);
            assert_eq!(run.result().unwrap().outcome, outcome, "{seconds} s");
        }
    }
}

#[test]
fn a_failing_script_stops_the_run_and_is_named() {
    let mut playground = Playground::edited("@....G", |draft| {
        draft
            .place("gauntlet/trap", "Hazards", Cell { x: 2, y: 0 })
            .unwrap();
        *inspect::<Pulse>(draft).hit_area = Default::default();
    });
    let problem = playground.start().step(STILL).unwrap_err().to_string();
    assert!(
        problem.contains("level.rgs")
            && problem.contains("\"Trap\"")
            && problem.contains("Hit Area"),
        "{problem}"
    );
}
