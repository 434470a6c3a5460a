//! The rules that a designer's room must keep, and which rooms a seed gets.

use dungeon_rules::layout::{Entry, Layout, Mark, Picks, Purpose, gaps};
use dungeon_rules::plan::Plan;
use dungeon_rules::{Depth, Height, Order, PuzzleKind, Side, Tile, look};
use rand::{Rng, seq::IndexedRandom};
use rules::grid::{Cell, Grid};
use rules::party::PartySize;
use rules::seed::Seed;

const ROOM: &str = "
    #######D#######
    #.............#
    #.e.........e.#
    #.............#
    D......f......D
    #.............#
    #.e.........e.#
    #.............#
    #######D#######";

fn draw(layout: &mut Layout, cell: Cell, letter: char) {
    let tile = match letter {
        '#' | 'D' | 'M' => Tile::Wall,
        '~' => Tile::Pit,
        '1' | '2' => Tile::Floor(Height(letter as u8 - b'0')),
        _ => Tile::Floor(Height(0)),
    };
    layout.tiles.set(cell, tile);
    layout.solids.extend((letter == 'I').then_some(cell));
    layout.traps.extend((letter == '^').then_some(cell));
    if let Some(index) = "DeBfbMprP".find(letter) {
        layout.markers.push((Mark::ALL[index].0, cell));
    }
}

/// [`ROOM`], with letters written over it from some cells rightwards.
fn room(purpose: Purpose, edits: &[(i32, i32, &str)]) -> Layout {
    let mut layout = Layout {
        tiles: Grid::filled(15, 9, Tile::Pit).unwrap(),
        purposes: vec![purpose],
        depths: vec![Depth::Early],
        ..Layout::default()
    };
    let rows = (0..).zip(ROOM.split_whitespace().rev());
    for (x, y, letters) in rows
        .map(|(y, row)| (0, y, row))
        .chain(edits.iter().copied())
    {
        (x..)
            .zip(letters.chars())
            .for_each(|(x, letter)| draw(&mut layout, Cell { x, y }, letter));
    }
    layout
}

#[track_caller]
fn assert_flaw(layout: &Layout, words: &str, at: Option<(i32, i32)>) {
    let (flaws, cell) = (layout.flaws(), at.map(|(x, y)| Cell { x, y }));
    let is_it =
        |flaw: &dungeon_rules::layout::Flaw| flaw.advice.contains(words) && flaw.cell == cell;
    assert!(flaws.iter().any(is_it), "{flaws:#?}");
}

#[test]
fn a_plain_room_serves_as_any_hall() {
    for purpose in [Purpose::Start, Purpose::Fight, Purpose::Rest, Purpose::Side] {
        assert_eq!(room(purpose, &[(1, 7, "12"), (3, 3, "I^~")]).flaws(), []);
    }
}

#[test]
fn each_flaw_of_the_ground_is_told_with_its_cell() {
    let cases: [(&[_], _, _); 10] = [
        (&[(3, 0, ".")], "outer wall has a gap", (3, 0)),
        (&[(5, 5, "D")], "not on the outer wall", (5, 5)),
        (&[(0, 0, "D")], "not on the outer wall", (0, 0)),
        (&[(7, 7, "I")], "floor just inside", (7, 8)),
        (&[(2, 2, "#")], "enemy marker is in a wall", (2, 2)),
        (&[(2, 2, "~")], "enemy marker is over a pit", (2, 2)),
        (&[(2, 2, "^")], "in a prop or a trap", (2, 2)),
        (&[(7, 1, "e")], "where the heroes come in", (7, 1)),
        (&[(5, 4, "1")], "ledge stands out in the open", (5, 4)),
        (&[(1, 2, "#"), (2, 1, "#")], "could not walk back", (1, 1)),
    ];
    for (edits, words, at) in cases {
        assert_flaw(&room(Purpose::Fight, edits), words, Some(at));
    }
}

#[test]
fn no_way_may_lead_over_a_pit_a_ledge_a_prop_or_a_trap() {
    for bar in ["~", "1", "I", "^"] {
        let around = [(6, 7, bar), (7, 6, bar), (8, 7, bar)];
        assert_flaw(
            &room(Purpose::Start, &around),
            "socket cannot be reached",
            Some((7, 8)),
        );
        let around = [(6, 4, bar), (8, 4, bar), (7, 3, bar), (7, 5, bar)];
        assert_flaw(
            &room(Purpose::Side, &around),
            "find marker cannot be reached",
            Some((7, 4)),
        );
    }
}

#[test]
fn a_hollow_behind_high_ledges_would_strand_a_hero() {
    let hollow = |step| room(Purpose::Start, &[(1, 1, step), (1, 2, "2"), (3, 1, "1")]);
    assert_flaw(&hollow(".2"), "could not walk back", Some((1, 1)));
    assert_eq!(hollow("12").flaws(), []);
}

#[test]
fn each_kind_of_room_needs_its_markers() {
    for (purpose, name) in Purpose::ALL.into_iter().skip(1) {
        let mut layout = room(purpose, &[]);
        layout.markers.retain(|&(mark, _)| mark == Mark::Socket);
        assert_flaw(&layout, &format!("A {name} room needs"), None);
    }
    let mut layout = room(Purpose::Start, &[]);
    layout.markers.truncate(1);
    assert_flaw(&layout, "socket on two sides", None);
    layout.tiles = Grid::filled(31, 9, Tile::Wall).unwrap();
    assert_flaw(&layout, "Make it smaller", None);
}

#[test]
fn pieces_must_leave_their_puzzles_fair() {
    let [braziers, plates, runes, blocks] = PuzzleKind::ALL.map(Purpose::Puzzle);
    let four = [(3, 5, "b.b"), (9, 5, "b.b")];
    let cases: [(_, &[_], _); 7] = [
        (Purpose::Rest, &[(6, 3, "I")], "3 by 3"),
        (braziers, &[four[0], four[1], (6, 8, "M")], "A mural goes"),
        (
            braziers,
            &[four[0], four[1], (3, 8, "M"), (3, 4, "~")],
            "all four sides",
        ),
        (plates, &[(1, 1, "p..p"), (3, 7, "p.....p")], "Two plates"),
        (runes, &[(3, 5, "r.r.r"), (3, 3, "r.r.r")], "this has 6"),
        (runes, &[(3, 5, "r.r.r.r.r")], "not the two nearest"),
        (blocks, &[(7, 5, "P")], "A pen needs"),
    ];
    for (purpose, edits, words) in cases {
        let flaws = room(purpose, edits).flaws();
        assert!(
            flaws.iter().any(|flaw| flaw.advice.contains(words)),
            "{flaws:#?}"
        );
    }
}

#[test]
fn no_scribble_makes_the_rules_panic() {
    let mut chance = Seed(0).stream("scribbles");
    for _ in 0..2000 {
        let mut layout = room(Purpose::ALL.choose(&mut chance).unwrap().0, &[]);
        for _ in 0..chance.random_range(0..12) {
            let [x, y] = [0; 2].map(|_| match chance.random_ratio(1, 40) {
                true => *[i32::MIN, i32::MAX].choose(&mut chance).unwrap(),
                false => chance.random_range(-1..16),
            });
            let letter = *b"#~12I^DeBfbMprrrrP".choose(&mut chance).unwrap();
            draw(&mut layout, Cell { x, y }, letter.into());
        }
        layout.flaws();
    }
    assert!(!Layout::default().flaws().is_empty());
}

#[test]
fn only_the_sockets_in_use_are_opened() {
    let layout = room(Purpose::Start, &[]);
    let order = Order::by_itself(Seed(1), PartySize::ALONE);
    let plan = layout.floorplan(&order).unwrap();
    for socket in layout.sockets() {
        let is_used = order.sides().any(|side| side == socket.side);
        assert_eq!(plan.floor_at(socket.cell).is_some(), is_used);
    }
}

#[test]
fn a_wall_is_tall_only_where_nobody_can_be_behind_it() {
    let layout = room(
        Purpose::Start,
        &[(4, 4, "##"), (9, 3, "#"), (9, 4, "#"), (3, 7, "#")],
    );
    let faces = look::back_walls(&layout.tiles);
    assert_eq!(faces.len(), 2 * 13);
    for (cell, _) in faces {
        assert!(cell.y >= 7 && layout.tiles.get(cell).is_none_or(|tile| tile == Tile::Wall));
    }
}

fn entries(style: &str, each: usize) -> Vec<Entry> {
    let entry = |(purpose, name), number| Entry {
        file: format!("{style}/{name}_{number}"),
        style: style.into(),
        purposes: vec![purpose],
        depths: Depth::ALL.into(),
        sides: Side::ALL.into(),
    };
    let all = (0..each).flat_map(|number| Purpose::ALL.map(|kind| entry(kind, number)));
    all.collect()
}

fn files(seed: u64, entries: &[Entry]) -> Vec<&str> {
    let picks = Picks::of(&Plan::of(Seed(seed)), entries).rooms.into_iter();
    picks.flatten().map(|index| &*entries[index].file).collect()
}

#[test]
fn a_dungeon_has_one_style_and_no_layout_twice() {
    let mut all = [entries("cave", 2), entries("stone", 2)].concat();
    let mut caves = 0;
    for seed in 0..400 {
        let picked: Vec<_> = files(seed, &all).into_iter().map(String::from).collect();
        let rooms = Plan::of(Seed(seed)).rooms;
        assert_eq!(picked.len(), rooms.iter().filter_map(Purpose::of).count());
        for (index, file) in picked.iter().enumerate() {
            assert!(file[..4] == picked[0][..4] && !picked[..index].contains(file));
        }
        caves += u32::from(picked[0].starts_with("cave"));
        all.reverse();
        assert_eq!(files(seed, &all), picked);
    }
    assert!((160..240).contains(&caves), "{caves}");
}

#[test]
fn a_new_room_changes_only_the_dungeons_that_get_it() {
    let before = entries("cave", 2);
    let after = [&before[..], &entries("cave", 3)[19..20]].concat();
    let changed = (0..200).filter(|&seed| files(seed, &before) != files(seed, &after));
    let changed: Vec<_> = changed.collect();
    assert!(!changed.is_empty());
    assert!((changed.iter()).all(|&seed| files(seed, &after).contains(&"cave/fight_2")));
}

#[test]
fn a_style_that_lacks_a_room_is_told_and_passed_over() {
    let mut all = [entries("cave", 1), entries("stone", 1)].concat();
    assert_eq!(gaps(&all), []);
    all[1].sides.pop();
    let told = gaps(&all);
    assert_eq!(
        (told.len(), &*told[0].style, told[0].purpose),
        (1, "cave", Purpose::Fight)
    );
    assert!(told[0].sides.contains(&Side::West));
    assert!((0..50).all(|seed| files(seed, &all)[0].starts_with("stone")));
}
