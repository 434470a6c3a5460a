//! The challenges of a key room.

use dungeon_rules::challenge::{Chase, ChaseTerms, Seeker, Shuffle, ShuffleTerms, Turn};
use rules::grid::{Cell, Grid, WallGrid};
use rules::seed::Seed;

const HOME: Cell = Cell { x: 8, y: 5 };

fn floor(width: usize) -> WallGrid {
    Grid::filled(width, 11, false).unwrap()
}

fn at(cell: Cell, is_striking: bool) -> [Seeker; 1] {
    let place = cell.centre();
    [Seeker { place, is_striking }]
}

#[test]
fn a_key_is_won_by_catching_it_in_a_row_and_flies_home_when_it_is_not() {
    let terms = ChaseTerms {
        catches: 3,
        hop: 8.0,
        flight_seconds: 0.2,
        spare_seconds: 0.5,
        run_speed: 5.0,
    };
    let mut chase = Chase::new(Seed(1), &floor(17), HOME, terms);
    let next = |chase: &mut Chase, is_followed: bool| {
        let hero = at(chase.perch(), false);
        (0..600).find_map(|_| chase.tick(&hero[..is_followed.into()]))
    };
    assert_eq!(next(&mut chase, false), None);
    assert_eq!(next(&mut chase, true), Some(Turn::Gained));
    assert_ne!(chase.perch(), HOME);
    assert_eq!(next(&mut chase, false), Some(Turn::Lost));
    assert_eq!((chase.perch(), chase.score()), (HOME, (0, 3)));
    let turns = [(); 3].map(|()| next(&mut chase, true).unwrap());
    assert_eq!(turns, [Turn::Gained, Turn::Gained, Turn::Won]);
}

#[test]
fn the_key_is_in_the_chest_that_an_eye_follows_and_a_wrong_one_costs_a_round() {
    let terms = ShuffleTerms {
        rounds: 2,
        swaps: 5,
        show_seconds: 0.5,
        swap_seconds: 0.5,
        haste: 0.2,
    };
    assert_eq!(
        Shuffle::new(Seed(0), &floor(6), HOME.step(-5, 0), terms),
        None
    );
    for seed in (0..20).map(Seed) {
        let mut shuffle = Shuffle::new(seed, &floor(17), HOME, terms).unwrap();
        let turns = [true, false, true, true].map(|is_right| {
            let mut eye = shuffle.key_at().unwrap();
            while shuffle.answer().is_none() {
                // Striking does nothing until they stand still.
                assert_eq!(shuffle.tick(&at(HOME, true)), None);
                let apart = |it: &[f32; 2]| (it[0] - eye[0]).abs() + (it[1] - eye[1]).abs();
                let chests = shuffle.chests().map(|it| it.0).into_iter();
                eye = chests.min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap();
            }
            let mut chests = shuffle.chests().map(|it| it.0).into_iter();
            let chest = Cell::containing(chests.find(|&it| (it == eye) == is_right).unwrap());
            assert_eq!(shuffle.tick(&at(chest, false)), None);
            shuffle.tick(&at(chest, true)).unwrap()
        });
        assert_eq!(turns, [Turn::Gained, Turn::Lost, Turn::Gained, Turn::Won]);
    }
}
