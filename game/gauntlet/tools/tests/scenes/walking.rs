use fyrox::scene::dim2::rectangle::Rectangle;
use gauntlet::{Hero, PX_PER_TILE};
use proving_ground::playground::*;
use rand::Rng;
use rules::grid::Cell;
use rules::input::{Input, Switches};
use rules::seed::Seed;
use sim::Terrain;
use sim::scripts;
use sim::scripts::{FollowCamera, Sprite};
use sim::space::{Vec2, place_of};

fn open_field() -> String {
    let row = ".".repeat(61);
    let rows = format!("{row}\n").repeat(30);
    format!(
        "G{}\n{rows}{}@{}\n{rows}",
        &row[1..],
        &row[..30],
        &row[..30]
    )
}

#[test]
fn the_hero_walks_200_px_a_second_in_all_eight_directions_and_faces_that_way() {
    let mut playground = Playground::drawn(&open_field());
    let clockwise = [
        (1, 0),
        (1, -1),
        (0, -1),
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, 1),
        (1, 1),
    ];
    for (row, (x, y)) in clockwise.into_iter().enumerate() {
        let mut run = playground.start();
        let start = run.hero_px();
        run.hold(Input::toward(x, y), 60);
        let expected = Vec2::new(x as f32, y as f32).normalize() * 200.0;
        assert_near((run.hero_px() - start - expected).norm(), 0.0, 0.05);

        run.hold(STILL, 2);
        let picture = run.graph()[*run.hero().standing_picture]
            .cast::<Rectangle>()
            .unwrap();
        assert!(picture.visibility());
        assert_eq!(picture.uv_rect().position.y, row as f32 / 8.0);
    }
}

#[test]
fn each_boost_adds_40_px_a_second_up_to_twenty() {
    let mut playground = Playground::drawn(&open_field());
    for (boosts, speed) in [(1, 240.0), (20, 1000.0), (99, 1000.0)] {
        let mut run = playground.start_with(0, boosts);
        let start = run.hero_px();
        run.hold(RIGHT, 60);
        assert_near(run.hero_px().x - start.x, speed, 0.05);
    }
}

#[test]
fn no_speed_passes_through_a_wall() {
    let mut playground = Playground::drawn(
        "..........G\n\
         .#########.\n\
         .#..#....#.\n\
         .#@...#..#.\n\
         .#.#.##.##.\n\
         .#.......#.\n\
         .#########.\n\
         ...........",
    );
    for seed in 0..30 {
        let mut chance = Seed(seed).stream("keys");
        let mut run = playground.start_with(0, seed as u32 % 21);
        let terrain = Terrain::read(run.graph()).unwrap();
        for _ in 0..60 {
            let switches = [Hero::FAST, Hero::ONE_LOOK]
                .into_iter()
                .filter(|_| chance.random())
                .fold(Switches::default(), Switches::flipped);
            let keys = Input::toward(chance.random_range(-1..=1), chance.random_range(-1..=1));
            let stick = Input {
                x: chance.random(),
                y: chance.random(),
                switches,
                ..STILL
            };
            let input = if chance.random() {
                Input { switches, ..keys }
            } else {
                stick
            };
            for _ in 0..chance.random_range(1..12) {
                run.step(input).unwrap();
                let [x, y] = terrain.to_grid(run.run().focus());
                assert!(
                    (2.0..9.0).contains(&x) && (2.0..6.0).contains(&y),
                    "seed {seed}: out at {x}, {y}"
                );
                for (dx, dy) in Cell::AROUND {
                    let rim = Vec2::new(x, y) + Vec2::new(dx as f32, dy as f32).normalize() * 0.29;
                    assert!(
                        !terrain.walls.is_wall(Cell::containing(rim.into())),
                        "seed {seed}: in a wall at {x}, {y}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_level_with_no_outer_wall_still_holds_the_hero() {
    let mut playground = Playground::drawn("G..@..");
    let mut run = playground.start();
    run.hold(Input::toward(1, 1), 200);
    assert_near(
        (run.hero_px() - Vec2::new(5.2, 0.2) * PX_PER_TILE).norm(),
        0.0,
        0.5,
    );
}

#[test]
fn sliding_along_a_wall_of_many_blocks_snags_nowhere() {
    // The teeth split the floor into a block for each tile.
    let mut playground = Playground::drawn(
        "....................G\n@....................\n#####################\n#.#.#.#.#.#.#.#.#.#.#",
    );
    let mut run = playground.start();
    for _ in 0..300 {
        let before = run.hero_px().x;
        run.step(Input::toward(1, -1)).unwrap();
        assert_near(run.hero_px().x - before, 200.0 / 60.0 / 2f32.sqrt(), 0.1);
    }
}

#[test]
fn a_clipped_corner_is_slid_around_but_a_wall_met_squarely_stops_the_hero() {
    let mut playground = Playground::drawn("G.......\n........\n@..#....\n........");
    for (ticks_up, gets_past) in [(0, false), (3, false), (5, true), (9, true)] {
        let mut run = playground.start();
        run.hold(Input::toward(0, 1), ticks_up);
        run.hold(RIGHT, 90);
        assert_eq!(
            run.hero_px().x > 4.0 * PX_PER_TILE,
            gets_past,
            "after {ticks_up} ticks up"
        );
    }
}

#[test]
fn the_hero_and_camera_move_evenly_at_any_frame_rate() {
    let mut playground = Playground::drawn(&open_field());
    for frame_rate in [30, 60, 144] {
        let mut run = playground.start();
        run.hold(RIGHT, 5);
        let mut shown = Vec::new();
        for frame in 0..frame_rate {
            let ticks = 5.0 + (frame * 60) as f32 / frame_rate as f32;
            let owed = ticks as u32 - run.run().tick();
            run.hold(RIGHT, owed as usize);
            let picture = *run.hero().walking_picture;
            let hero = scripts::of::<Sprite>(run.graph(), picture)
                .unwrap()
                .place_between_ticks(place_of(&run.graph()[picture]), ticks.fract());
            shown.push((
                hero.x,
                FollowCamera::place_between_ticks(run.graph(), ticks.fract()).x,
            ));
        }
        for frames in shown.windows(2) {
            assert_near(
                (frames[0].0 - frames[1].0) * PX_PER_TILE,
                200.0 / frame_rate as f32,
                0.01,
            );
            assert_near(
                (frames[0].1 - frames[1].1) * PX_PER_TILE,
                200.0 / frame_rate as f32,
                0.01,
            );
        }
    }
}
