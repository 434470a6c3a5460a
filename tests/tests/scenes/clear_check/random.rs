//! Seeded random sketches. `KEEPSAKE_SKETCHES=500` tries more of them.

use super::*;
use rand::{Rng, seq::SliceRandom};
use re::Graveyard;
use rules::run::Outcome;
use rules::seed::{Seed, Stream};

/// Rows from the bottom up.
struct Canvas(Vec<Vec<char>>);

impl Canvas {
    fn filled(width: usize, height: usize, mark: char) -> Self {
        Self(vec![vec![mark; width]; height])
    }

    fn drawing(&self, is_mirrored: bool) -> String {
        let line = |row: &Vec<char>| match is_mirrored {
            true => row.iter().rev().collect::<String>(),
            false => row.iter().collect(),
        };
        self.0.iter().rev().map(line).collect::<Vec<_>>().join("\n")
    }
}

/// One column of a /re/ course.
#[derive(Clone, Copy)]
struct Column {
    height: usize,
    /// Its top tile; a pit has none.
    top: char,
    thing: char,
    headroom: Option<usize>,
}

/// Gaps, live floors, walls, drops, saws and tunnels, with ground and perhaps a checkpoint between.
fn course(chance: &mut Stream) -> Canvas {
    let mut ground = Column {
        height: 6,
        top: '#',
        thing: '.',
        headroom: None,
    };
    let mut columns = vec![
        ground,
        Column {
            thing: '@',
            ..ground
        },
        ground,
    ];
    for _ in 0..5 {
        let mut add = |column, count| columns.extend(std::iter::repeat_n(column, count));
        match chance.random_range(0..9u32) {
            0 => add(Column { top: '.', ..ground }, chance.random_range(1..=5)),
            1 => add(Column { top: '^', ..ground }, chance.random_range(1..=14)),
            2 => {
                let height = ground.height - chance.random_range(0..=2);
                add(
                    Column {
                        top: '^',
                        height,
                        ..ground
                    },
                    chance.random_range(4..=10),
                );
                ground.height += chance.random_range(0..=2);
            }
            3 => ground.height += chance.random_range(1..=5),
            4 => ground.height += chance.random_range(3..=5),
            5 => {
                ground.height = ground
                    .height
                    .saturating_sub(chance.random_range(1..=6))
                    .max(4)
            }
            6 => {
                add(ground, 1);
                add(
                    Column {
                        thing: '*',
                        ..ground
                    },
                    1,
                );
                add(ground, 1);
            }
            7 => {
                let tiles = chance.random_range(1..=4);
                let headroom = Some(tiles);
                add(Column { headroom, ..ground }, 2);
                let width = [
                    0,
                    0,
                    1,
                    chance.random_range(2..=8),
                    chance.random_range(2..=8),
                ][tiles];
                add(
                    Column {
                        headroom,
                        top: '^',
                        ..ground
                    },
                    width,
                );
                add(Column { headroom, ..ground }, 2);
            }
            _ => {
                for _ in 0..chance.random_range(1..=3u32) {
                    add(Column { top: '.', ..ground }, chance.random_range(2..=3));
                    ground.height += chance.random_range(0..=1);
                    add(ground, 1);
                }
            }
        }
        add(ground, 1);
        add(
            Column {
                thing: if chance.random_ratio(1, 3) { 'C' } else { '.' },
                ..ground
            },
            1,
        );
        add(ground, chance.random_range(1..=4));
    }
    columns.extend([
        Column {
            thing: 'G',
            ..ground
        },
        ground,
    ]);
    let height = columns.iter().map(|column| column.height).max().unwrap() + 7;
    let mut canvas = Canvas::filled(columns.len(), height, '.');
    // The level ends at its highest tile.
    canvas.0[height - 1][0] = '#';
    for (x, column) in columns
        .iter()
        .enumerate()
        .filter(|(_, column)| column.top != '.')
    {
        let ceiling = column.headroom.map_or(height, |room| column.height + room);
        (0..column.height)
            .chain(ceiling..height)
            .for_each(|y| canvas.0[y][x] = '#');
        (canvas.0[column.height - 1][x], canvas.0[column.height][x]) = (column.top, column.thing);
    }
    canvas
}

/// Floors with a way up at alternate ends, to be climbed or descended.
fn tower(chance: &mut Stream) -> Canvas {
    let (width, floors) = (chance.random_range(16..24), chance.random_range(2..=4u32));
    let (mut canvas, mut y) = (Canvas::filled(width, 32, '.'), 1);
    canvas.0[0].fill('#');
    let [low, high] = if chance.random_bool(0.7) {
        ['@', 'G']
    } else {
        ['G', '@']
    };
    canvas.0[2][1] = low;
    for floor in 0..floors {
        let along = |x: usize| {
            if floor.is_multiple_of(2) {
                x
            } else {
                width - 1 - x
            }
        };
        let first = if floor == 0 { 0 } else { 4 };
        (first..width).for_each(|x| canvas.0[y][along(x)] = '#');
        let live = chance.random_range(0..=width - 14);
        (7..7 + live).for_each(|x| canvas.0[y][along(x)] = '^');
        if floor > 0 && chance.random_bool(0.3) {
            canvas.0[y + 1][along(5)] = 'C';
        }
        if floor + 1 == floors {
            canvas.0[y + 1][along(width - 2)] = high;
            break;
        }
        canvas.0[y + 2][along(width - 1)] = '#';
        canvas.0[y + 2][along(width - 2)] = '#';
        canvas.0[y + 4][along(width - 4)] = '#';
        y += chance.random_range(5..=6);
    }
    canvas.0.truncate(y + 6);
    canvas
}

/// A maze with corridors one or two tiles wide. The wide ones have spikes and saws to get past.
fn maze(chance: &mut Stream) -> Canvas {
    let (rooms, wide) = ((7, 5), chance.random_range(1..=2usize));
    let pitch = wide + 1;
    let mut canvas = Canvas::filled(rooms.0 * pitch + 1, rooms.1 * pitch + 1, '#');
    let mut open = vec![((0, 0), (0, 0))];
    while let Some(((x, y), from)) = open.pop() {
        if x >= rooms.0 || y >= rooms.1 || canvas.0[y * pitch + 1][x * pitch + 1] != '#' {
            continue;
        }
        let span = |a: usize, b: usize| a.min(b) * pitch + 1..a.max(b) * pitch + 1 + wide;
        span(y, from.1).for_each(|row| canvas.0[row][span(x, from.0)].fill('.'));
        let mut next = [
            (x + 1, y),
            (x, y + 1),
            (x.wrapping_sub(1), y),
            (x, y.wrapping_sub(1)),
        ];
        next.shuffle(chance);
        open.extend(next.map(|room| (room, (x, y))));
    }
    for (x, y) in (1..rooms.0).flat_map(|x| (0..rooms.1).map(move |y| (x, y))) {
        if wide == 2 && chance.random_bool(0.6) {
            canvas.0[y * pitch + 1][x * pitch + 1] =
                if chance.random_bool(0.5) { '^' } else { '*' };
        }
    }
    canvas.0[1][1] = '@';
    canvas.0[rooms.1 * pitch - 1][rooms.0 * pitch - 1] = 'G';
    canvas
}

/// Slabs strewn about a room, with the start and the goal anywhere. It may well be impossible.
fn jumble(chance: &mut Stream, marks: &[char], slabs: u32) -> Canvas {
    let (width, height) = (22, 14);
    let mut canvas = Canvas::filled(width, height, '.');
    canvas.0[0].fill('#');
    canvas.0[height - 1].fill('#');
    for _ in 0..slabs {
        let (x, y) = (
            chance.random_range(0..width),
            chance.random_range(0..height - 1),
        );
        let mark = marks[chance.random_range(0..marks.len())];
        let (length, is_upright) = (
            if mark == '*' {
                1
            } else {
                chance.random_range(1..7)
            },
            chance.random_ratio(1, 3),
        );
        for along in 0..length {
            let (x, y) = if is_upright {
                (x, y + along)
            } else {
                (x + along, y)
            };
            canvas.0[y.min(height - 1)][x.min(width - 1)] = mark;
        }
    }
    for (mark, columns) in [('@', 0..7), ('G', 12..width)] {
        let (x, y) = (
            chance.random_range(columns),
            chance.random_range(1..height - 2),
        );
        (canvas.0[y - 1][x], canvas.0[y][x]) = ('#', mark);
    }
    canvas
}

fn count(usual: u64) -> u64 {
    std::env::var("KEEPSAKE_SKETCHES").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn no_bot_clears_a_jumble_that_is_called_impossible() {
    let mut impossible = 0;
    for seed in 0..count(12) {
        let chance = &mut Seed(seed).stream("sketch");
        let drawing = jumble(
            chance,
            &['#', '#', '#', '^', '*'],
            10 + 10 * (seed as u32 % 4),
        )
        .drawing(false);
        let mut playground = match seed % 3 {
            0 => Playground::drawn(&drawing),
            1 => re_level(&drawing),
            _ => Playground::made_with(&re_tools::PALETTE, &drawing, |draft| {
                *inspect::<Graveyard>(draft).most_corpses = 0
            }),
        };
        if !playground.might_be_cleared() {
            impossible += 1;
            let mut run = playground.start();
            let (mut bot, mut ticks) = (game::TOOLBOX.bot(&run).unwrap(), 0..2_000);
            run.steer(|graph| ticks.next().map(|_| bot(graph))).unwrap();
            assert_ne!(run.result().unwrap().outcome, Outcome::Cleared, "{drawing}");
        }
    }
    assert!(impossible > 0);
}

fn all_are_cleared(palette: &Palette, usual_count: u64, draw: fn(&mut Stream) -> Canvas) {
    for seed in 0..count(usual_count) {
        let drawing = draw(&mut Seed(seed).stream("sketch")).drawing(seed % 2 == 1);
        let answer = Playground::made_with(palette, &drawing, |_| {})
            .check()
            .answer;
        assert!(
            matches!(answer, Answer::Cleared { .. }),
            "seed {seed}: {answer:?}\n{drawing}"
        );
    }
}

#[test]
fn random_courses_are_cleared_with_no_hints() {
    all_are_cleared(&re_tools::PALETTE, 8, course);
}

#[test]
fn random_towers_are_cleared_with_no_hints() {
    all_are_cleared(&re_tools::PALETTE, 6, tower);
}

#[test]
fn random_mazes_are_cleared() {
    all_are_cleared(&gauntlet_tools::PALETTE, 6, maze);
}
