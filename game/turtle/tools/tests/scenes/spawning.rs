use super::*;
use props::{Coin, Hazard};
use sim::mode::Outfitted;
use std::collections::BTreeSet;
use turtle::{TurtleRun, TurtleSettings};

struct Sighting {
    tick: u32,
    place: (i32, i32),
    name: String,
    is_bonus: bool,
}

/// What spawns past a turtle that nothing can touch.
fn watch(mut run: Simulation, count: usize) -> Vec<Sighting> {
    let turtle = level(run.graph()).turtle();
    for child in run.graph()[turtle].children().to_vec() {
        run.graph_mut().remove_node(child);
    }
    let (mut seen, mut newest) = (Vec::new(), None);
    let at_first = run.graph().node_count();
    while seen.len() < count {
        run.step(STILL).unwrap();
        assert!(run.graph().node_count() <= at_first + 7 * 3);
        if let Some(&thing) = things(&run).last()
            && newest.replace(thing) != Some(thing)
        {
            let node = &run.graph()[thing];
            assert_ne!(node.has_script::<Coin>(), node.has_script::<Hazard>());
            seen.push(Sighting {
                tick: run.run().tick(),
                place: on_canvas(&run, thing),
                name: node.name_owned(),
                is_bonus: node.has_script::<Coin>(),
            });
        }
    }
    seen
}

/// That is nearly three hours, so it also covers every speed, saturation and freeing.
#[test]
fn ten_thousand_spawns_keep_to_the_waits_the_lane_rule_and_the_split() {
    let seen = watch(sea().start(), 10_000);

    let pairs = || seen.iter().zip(&seen[1..]);
    assert!(pairs().all(|(before, next)| before.place.1 != next.place.1));
    let waits: BTreeSet<_> = pairs().map(|(a, b)| b.tick - a.tick).collect();
    assert_eq!(waits, (30..=90).collect());
    let places: BTreeSet<_> = seen.iter().map(|thing| thing.place).collect();
    assert_eq!(places, [(530, 100), (530, 160), (530, 220)].into());

    let (bonuses, obstacles): (Vec<_>, Vec<_>) = seen.iter().partition(|thing| thing.is_bonus);
    assert!((900..=1100).contains(&bonuses.len()), "{}", bonuses.len());
    let kinds: BTreeSet<_> = obstacles.iter().map(|thing| &thing.name).collect();
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn each_seed_and_each_retry_meets_other_things() {
    let mut sea = sea();
    let mut ticks = |seed, earlier_runs| {
        let seen = watch(sea.begin(after_runs(earlier_runs, seed)), 5);
        seen.iter().map(|thing| thing.tick).collect::<Vec<_>>()
    };
    assert_eq!(ticks(1, 0), ticks(1, 0));
    assert_ne!(ticks(1, 0), ticks(2, 0));
    assert_ne!(ticks(1, 0), ticks(1, 1));
}

#[test]
fn a_playtests_retry_has_the_base_loadout_and_another_seed() {
    let retry = TurtleRun.for_playtest(after_runs(2, 0));
    assert_eq!(retry.loadout, Loadout::default());
    assert_ne!(retry.seed, Seed(0));
}

#[test]
fn nothing_tunnels_at_any_speed() {
    let mut sea = sea();
    only(&mut sea, "urchin");
    // The multiplier jumps to each of these on the first tick, and then stays.
    for multiplier in [1.0, 7.0, 30.0, 100.0, 170.0, 1e3, 1e9, f32::MAX] {
        let settings = tweak::<TurtleSettings>(&mut sea);
        (*settings.growth, *settings.growth_seconds) = (multiplier, 0.0);
        for seed in 0..5 {
            let mut run = sea.seeded(seed);
            run.step(STILL).unwrap();
            let (settings, _) = scripts::all::<TurtleSettings>(run.graph()).next().unwrap();
            *scripts::of_mut::<TurtleSettings>(run.graph_mut(), settings)
                .unwrap()
                .growth = 1.0;
            let mut first = None;
            while !swim(&run).is_hit() {
                run.step(STILL).unwrap();
                let mut things_now = things(&run).iter().copied();
                first = first.or(things_now.find(|&thing| on_canvas(&run, thing).1 == 160));
                assert!(
                    first.is_none_or(|first| things(&run).contains(&first)),
                    "at x{multiplier} it went through"
                );
            }
            assert!(first.is_some(), "at x{multiplier} it hit another lane");
        }
    }
}
