//! No height or speed skips a solid or a touch. `KEEPSAKE_SKETCHES=500` tries more seeds.

use super::*;
use fyrox::scene::dim2::collider::{Collider, ColliderShape, SegmentShape};
use props::Patrol;
use rand::Rng;
use rules::grid::Cell;
use rules::seed::{Seed, Stream};
use std::ops::RangeInclusive;

fn seeds(usual: u64) -> impl Iterator<Item = (u64, Stream)> {
    let count = std::env::var("KEEPSAKE_SKETCHES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Seed(seed).stream("speed")))
}

/// Each order of magnitude is as likely, and either end comes one time in six.
fn any(chance: &mut Stream, range: RangeInclusive<f32>) -> f32 {
    let (low, high) = range.into_inner();
    low * (high / low).powf(chance.random_range(-0.25..1.25f32).clamp(0.0, 1.0))
}

/// Over all that the Inspector allows.
fn tune_hero(draft: &mut Draft, chance: &mut Stream) {
    let hero = inspect::<SquareHero>(draft);
    *hero.speed = any(chance, 1.0..=20.0);
    *hero.acceleration = any(chance, 5.0..=200.0);
    *hero.tumble = any(chance, 1.0..=20.0);
    *hero.jump_height = any(chance, 0.5..=10.0);
}

/// Changes its mind every few ticks.
fn mash(chance: &mut Stream, keys: &mut Input) -> Input {
    if chance.random_ratio(1, 12) {
        *keys = Input::toward(chance.random_range(-1..=1), 0);
        if chance.random_bool(0.5) {
            *keys = keys.with(Button::Jump);
        }
    }
    *keys
}

fn add_mover(
    draft: &mut Draft,
    prefab: &str,
    cell: Cell,
    travel: Vec2,
    seconds: f32,
) -> Handle<Node> {
    let node = draft.place(prefab, "Machines", cell).unwrap();
    let patrol = scripts::of_mut::<Patrol>(&mut draft.scene.graph, node).unwrap();
    (*patrol.travel, *patrol.seconds, *patrol.wait_seconds) = (travel, seconds, 0.5);
    node
}

#[test]
fn a_long_drop_onto_the_bottom_row_is_a_landing() {
    for (drawing, keys) in [
        (include_str!("../fixtures/fall14.txt"), STILL),
        (include_str!("../fixtures/ledge12.txt"), RIGHT),
    ] {
        let mut playground = bare(drawing);
        let mut run = playground.start();
        run.hold(keys, 100);
        run.hold(STILL, 100);
        assert_eq!(run.deaths(), 0);
        assert_near(run.square().y, 0.5 + 0.4375, 0.02);
    }
}

#[test]
fn corpses_land_on_a_live_floor_far_below_and_the_hero_lands_on_them() {
    let mut playground = bare(include_str!("../fixtures/corpse_through.txt"));
    let mut run = playground.start();
    run.hold(STILL, 400);
    assert_eq!((run.deaths(), run.corpses().len()), (1, 1));
    assert_near(run.place(run.corpses()[0]).y, 7.5 + 0.4375, 0.02);
    assert_near(run.square().y, 7.5 + 0.875 + 0.4375, 0.03);
}

#[test]
fn only_leaving_the_level_is_an_abyss_and_it_takes_corpses_too() {
    let mut playground = bare("#@#\n#.#\n#.#\n#o#G");
    let mut run = playground.start();
    let mut lowest = f32::MAX;
    while run.deaths() == 0 {
        lowest = lowest.min(run.square().y);
        run.step(STILL).unwrap();
    }
    assert!((-0.5..-0.2).contains(&lowest), "{lowest}");
    assert_eq!((run.level().coins(), run.corpses().len()), (1, 0));

    run.hold(STILL, 10);
    run.step(GIVE_UP).unwrap();
    assert_eq!(run.corpses().len(), 1);
    run.hold(STILL, 20);
    assert_eq!((run.corpses().len(), run.deaths()), (0, 2));
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bottom {
    Floor,
    Platform,
    /// A solid with no thickness.
    Segment,
    LiveFloor,
    Saws,
    Goal,
    Abyss,
}

/// A shaft with a row of coins and one of lanterns. Under its bottom, which is in row 20, lie more
/// coins and a goal.
fn shaft(bottom: Bottom, height: usize, gravity: f32, chance: &mut Stream) -> Playground {
    let mut rows = vec![".."; height + 20];
    rows[20] = match bottom {
        Bottom::Floor => "##",
        Bottom::LiveFloor => "^^",
        Bottom::Saws => "**",
        Bottom::Goal => "GG",
        Bottom::Platform | Bottom::Segment | Bottom::Abyss => "..",
    };
    rows[chance.random_range(24..28)] = "oo";
    rows[chance.random_range(28..height + 19)] = "CC";
    rows[height + 19] = "@.";
    (rows[17], rows[14], rows[0]) = match bottom {
        Bottom::Abyss => ("..", "..", "..#G"),
        _ => ("oo", "GG", "##"),
    };
    rows.reverse();
    let drawing = rows.join("\n");
    Playground::made_with(&PALETTE, &drawing, |draft| {
        tune_hero(draft, chance);
        *inspect::<ReLevel>(draft).gravity = gravity;
        let middle = Cell { x: 1, y: 20 };
        match bottom {
            Bottom::Platform => _ = add_mover(draft, "re/platform", middle, Vec2::zeros(), 1.0),
            Bottom::Segment => {
                let body = add_mover(draft, "re/platform", middle, Vec2::zeros(), 1.0);
                let graph = &mut draft.scene.graph;
                let shape = sim::colliders(graph, body).next().unwrap().handle();
                let line = SegmentShape {
                    begin: Vec2::x() * -3.0,
                    end: Vec2::x() * 3.0,
                };
                (graph[shape].cast_mut::<Collider>().unwrap())
                    .set_shape(ColliderShape::Segment(line));
            }
            _ => {}
        }
    })
}

fn fall(bottom: Bottom, height: usize, gravity: f32, chance: &mut Stream) {
    println!("{bottom:?} {height} tiles down, with gravity {gravity}");
    let mut playground = shaft(bottom, height, gravity, chance);
    let (mut run, mut keys) = (playground.start(), STILL);
    let (mut ticks_below, mut lowest) = (0, f32::MAX);
    while ticks_below < 200 && run.deaths() == 0 && !run.run().is_over() {
        // Over the abyss, the level is wider than the coins.
        let keys = match bottom {
            Bottom::Abyss => STILL,
            _ => mash(chance, &mut keys),
        };
        run.step(keys).unwrap();
        lowest = lowest.min(run.square().y);
        ticks_below += u32::from(lowest < 22.0 && bottom != Bottom::Abyss);
    }
    let deaths = [Bottom::LiveFloor, Bottom::Saws, Bottom::Abyss].contains(&bottom);
    assert_eq!(run.deaths(), u32::from(deaths));
    assert_eq!(run.level().is_cleared(), bottom == Bottom::Goal);
    assert!((1..=2).contains(&run.level().coins()));
    assert!(!run.level().journey().checkpoints.is_empty());
    if ![Bottom::Saws, Bottom::Goal, Bottom::Abyss].contains(&bottom) {
        assert!(lowest > 20.0, "it got down to {lowest}");
    }
    run.hold(STILL, 10);
    let corpses = run.corpses();
    assert!(corpses.iter().all(|&corpse| run.place(corpse).y > 20.5));
    assert!(bottom == Bottom::LiveFloor || corpses.is_empty());
}

#[test]
fn a_fall_from_any_height_meets_all_in_its_way_and_nothing_beyond() {
    use Bottom::*;
    let bottoms = [Floor, Platform, Segment, LiveFloor, Saws, Goal, Abyss];
    for (seed, mut chance) in seeds(14) {
        let height = any(&mut chance, 12.0..=5_000.0);
        // No fall takes more than 20 s.
        let gravity = any(&mut chance, (height / 200.0).max(1.0)..=200.0);
        fall(
            bottoms[seed as usize % bottoms.len()],
            height as usize,
            gravity,
            &mut chance,
        );
    }
}

#[test]
fn the_longest_and_fastest_fall_that_a_level_allows_ends_on_its_floor() {
    // Nothing may be over 100,000 tiles from the origin.
    let chance = &mut Seed(0).stream("speed");
    fall(Bottom::Floor, 99_900, 200.0, chance);
}

#[test]
fn a_fall_of_any_speed_tips_a_seesaw_and_never_passes_through_it() {
    for (seed, mut chance) in seeds(4) {
        let height = any(&mut chance, 12.0..=3_000.0) as usize;
        let indent = ".".repeat(chance.random_range(3..=7));
        let drawing = format!("{indent}@\n{}###########\n#G#", ".\n".repeat(height));
        let mut plank = Handle::NONE;
        let mut playground = edited(&drawing, |draft| {
            *inspect::<ReLevel>(draft).gravity = any(&mut chance, 100.0..=200.0);
            plank = draft
                .place("re/plank", "Machines", Cell { x: 5, y: 4 })
                .unwrap();
        });
        let (mut run, mut steepest) = (playground.start(), 0.0f32);
        let mut was = Vec2::y();
        for tick in 0..600 {
            // A corpse comes down first, so the hero meets a plank that is swinging.
            run.step(if tick == 8 { GIVE_UP } else { STILL }).unwrap();
            let along = mirror(run.body(plank).side_vector().xy());
            let arm = run.square() - run.place(plank);
            let now = Vec2::new(arm.dot(&along), arm.perp(&along));
            let is_over_it = now.x.abs() < 3.5 && was.x.abs() < 3.5;
            assert!(
                !is_over_it || now.y * was.y > 0.0,
                "seed {seed}, tick {tick}"
            );
            (was, steepest) = (now, steepest.max(along.y.abs()));
        }
        assert!(indent.len() == 5 || steepest > 0.1, "seed {seed}");
    }
}

#[test]
fn a_corpse_from_any_height_lands_on_a_floor_or_is_eaten_by_a_saw() {
    for (seed, mut chance) in seeds(4) {
        let height = any(&mut chance, 30.0..=3_000.0) as usize;
        let (bottom, left) = [("##", 3), ("**", 0)][seed as usize % 2];
        let drawing = format!("@.#G\n{}{bottom}#\n..#\n..#\n###", "..#\n".repeat(height));
        let mut playground = edited(&drawing, |draft| *inspect::<ReLevel>(draft).gravity = 200.0);
        let mut run = playground.start();
        for _ in 0..3 {
            run.hold(STILL, 6);
            run.step(GIVE_UP).unwrap();
        }
        assert_eq!(run.corpses().len(), 3, "seed {seed}");
        run.hold(STILL, 500);
        let heights: Vec<_> = run.corpses().iter().map(|&it| run.place(it).y).collect();
        assert_eq!(heights.len(), left, "seed {seed}");
        assert!(
            heights.iter().all(|y| (3.8..7.0).contains(y)),
            "{heights:?}"
        );
    }
}

#[test]
fn a_platform_of_any_speed_carries_or_crushes_and_never_passes_through() {
    let (mut carried, mut crushed) = (0, 0);
    for (seed, mut chance) in seeds(10) {
        // It fills the shaft, and on even seeds it goes on through the ceiling.
        let drawing = format!(
            "#####\n{}#.@.#\n#...#\n#...#G\n######",
            "#...#\n".repeat(56)
        );
        let travel = Vec2::y() * [100.0, 50.0][seed as usize % 2];
        let mut piston = Handle::NONE;
        let mut playground = edited(&drawing, |draft| {
            tune_hero(draft, &mut chance);
            *inspect::<ReLevel>(draft).gravity = any(&mut chance, 1.0..=200.0);
            let seconds = any(&mut chance, 0.1..=5.0);
            piston = add_mover(draft, "re/platform", Cell { x: 2, y: 1 }, travel, seconds);
        });
        let (mut run, mut keys) = (playground.start(), STILL);
        let (mut highest, mut is_above) = (0.0f32, true);
        for tick in 0..400 {
            let deaths = run.deaths();
            run.step(mash(&mut chance, &mut keys)).unwrap();
            let (hero, middle) = (run.square().y, run.place(piston).y + 0.25);
            let was_above = std::mem::replace(&mut is_above, hero > middle);
            assert!(
                was_above == is_above || run.deaths() > deaths,
                "seed {seed}: it passed the platform on tick {tick}"
            );
            assert!((0.5..59.5).contains(&hero), "seed {seed}: {hero}");
            highest = highest.max(hero);
        }
        carried += u32::from(highest > 50.0);
        crushed += u32::from(run.deaths() > 0);
        assert!(
            seed % 2 == 0 || run.deaths() == 0,
            "seed {seed}: there was room"
        );
        assert!(run.corpses().is_empty());
    }
    assert!(carried > 0 && crushed > 0);
}

#[test]
fn nothing_is_flung_or_pressed_out_of_a_room_whose_walls_meet_only_at_corners() {
    const ROOM: &str = "\
        G######G\n\
        #......#\n\
        #......#\n\
        #......#\n\
        #......#\n\
        #..@...#\n\
        G######G\n\
        ########";
    for (seed, mut chance) in seeds(8) {
        let mut playground = edited(ROOM, |draft| {
            tune_hero(draft, &mut chance);
            *inspect::<ReLevel>(draft).gravity = any(&mut chance, 1.0..=200.0);
            for _ in 0..seed % 4 {
                let [x, y] = [(); 2].map(|()| chance.random_range(1..7));
                let way = Vec2::from_fn(|_, _| chance.random_range(-1..=1) as f32);
                let travel = way * any(&mut chance, 2.0..=100.0);
                add_mover(
                    draft,
                    "re/platform",
                    Cell { x, y },
                    travel,
                    any(&mut chance, 0.1..=3.0),
                );
            }
        });
        let (mut run, mut keys) = (playground.start(), STILL);
        for tick in 1..600 {
            let keys = mash(&mut chance, &mut keys);
            run.step(if tick % 70 == 0 { GIVE_UP } else { keys })
                .unwrap();
            for body in run.corpses().into_iter().chain([run.level().hero()]) {
                let place = run.place(body);
                let is_in = (0.5..6.5).contains(&place.x) && (1.5..6.5).contains(&place.y);
                assert!(is_in, "seed {seed}: at {place} on tick {tick}");
            }
            assert!(!run.level().is_cleared(), "seed {seed}");
        }
    }
}

#[test]
fn a_saw_of_any_speed_hits_the_hero_and_the_corpses_in_its_way() {
    for (seed, mut chance) in seeds(5) {
        let gap = ".".repeat(chance.random_range(40..60));
        let drawing = format!("{gap}@{gap}G\n{}", "#".repeat(125));
        let seconds = any(&mut chance, 0.1..=1.0);
        let mut playground = edited(&drawing, |draft| {
            add_mover(
                draft,
                "re/moving_saw",
                Cell { x: 0, y: 1 },
                Vec2::x() * 100.0,
                seconds,
            );
        });
        let ticks = rules::tick::ticks_in(seconds) as usize + 2;
        let mut run = playground.start();
        run.hold(STILL, ticks);
        assert!(run.deaths() > 0, "seed {seed}");
        drop(run);

        let mut run = playground.start();
        run.step(GIVE_UP).unwrap();
        assert_eq!(run.corpses().len(), 1);
        run.hold(STILL, ticks);
        assert!(run.corpses().is_empty(), "seed {seed}");
    }
}

#[test]
fn a_platform_that_starts_part_way_along_has_not_swept_that_way() {
    let mut playground = edited(
        "#.......@............G#\n#######################",
        |draft| {
            add_mover(
                draft,
                "re/live_platform",
                Cell { x: 3, y: 1 },
                Vec2::x() * 12.0,
                9.0,
            );
            *inspect::<Patrol>(draft).phase = 0.5;
        },
    );
    let mut run = playground.start();
    run.hold(STILL, 10);
    assert_eq!((run.deaths(), run.square().x.round()), (0, 8.0));
}
