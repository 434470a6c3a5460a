//! Drawing a plan from a seed. Each decision has a stream of its own, so that a change to one
//! leaves the others as they were.

use super::layout::lay_out;
use super::rooms::{Door, KeyId, Plan, Room, RoomId, RoomKind};
use super::solver::solve;
use crate::{Depth, PuzzleKind};
use rand::Rng;
use rand::seq::SliceRandom;
use rules::seed::{Seed, Stream};
use serde::{Deserialize, Serialize};

/// Every dungeon has these between its start and its boss.
const STAPLES: [RoomKind; 3] = [RoomKind::Jump, RoomKind::Puzzle, RoomKind::Fight];
/// Its other rooms are dealt from this deck.
const EXTRAS: [RoomKind; 8] = {
    use RoomKind::{Fight, Jump, Puzzle, Rest, Side};
    [Jump, Jump, Puzzle, Fight, Rest, Side, Side, Side]
};
const MOST_EXTRAS: u32 = 2;

/// The rooms of a day that has a charter: courses, puzzles, a fight, and one more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    /// One or two, as are the puzzles.
    pub courses: u32,
    pub puzzles: u32,
    /// How many days in a hundred the one more is a side room.
    pub side_percent: u32,
    /// How many of the others it is a fight, and not a quiet room.
    pub fight_percent: u32,
    /// How many side rooms in a hundred hold a key.
    pub key_percent: u32,
}

impl Plan {
    /// Of a seed that has no charter.
    pub fn of(seed: Seed) -> Self {
        Self::joined(seed, deal(seed), (2, 3))
    }

    pub fn dealt(seed: Seed, deck: &Deck) -> Self {
        let (mut chance, mut middle) = (seed.stream("dungeon deck"), STAPLES.to_vec());
        middle.extend((deck.courses > 1).then_some(RoomKind::Jump));
        middle.extend((deck.puzzles > 1).then_some(RoomKind::Puzzle));
        let [is_side, is_fight] =
            [deck.side_percent, deck.fight_percent].map(|it| chance.random_ratio(it.min(100), 100));
        middle.push(match (is_side, is_fight) {
            (true, _) => RoomKind::Side,
            (_, true) => RoomKind::Fight,
            _ => RoomKind::Rest,
        });
        Self::joined(
            seed,
            in_order(seed, middle),
            (deck.key_percent.min(100), 100),
        )
    }

    /// A side room holds a key so many times out of so many.
    fn joined(seed: Seed, (kinds, has_side_room): (Vec<RoomKind>, bool), keys: (u32, u32)) -> Self {
        let (mut locks, mut layout) = (seed.stream("dungeon locks"), seed.stream("dungeon layout"));
        let has_key = locks.random_ratio(keys.0, keys.1);
        // A side room off the start, with the start's other door locked, always passes.
        loop {
            let mut plan = Self::in_a_row(seed, &kinds);
            if has_side_room {
                plan.add_side_room(has_key, &mut locks);
            }
            if lay_out(&mut plan, &mut layout).is_some() && solve(&plan).is_ok() {
                return plan;
            }
        }
    }

    fn in_a_row(seed: Seed, kinds: &[RoomKind]) -> Self {
        let [mut jumps, mut enemies, mut puzzles, mut halls] =
            ["jumps", "enemies", "puzzles", "halls"]
                .map(|purpose| seed.stream(&format!("dungeon {purpose}")));
        let mut unused_puzzles = PuzzleKind::ALL;
        unused_puzzles.shuffle(&mut puzzles);
        let mut unused_puzzles = unused_puzzles.into_iter();
        let last_trial = kinds
            .iter()
            .rposition(|kind| STAPLES.contains(kind))
            .unwrap_or(0);
        let room = |(id, &kind): (u8, &RoomKind)| Room {
            id: RoomId(id),
            kind,
            cell: [0, 0],
            key: None,
            puzzle: (kind == RoomKind::Puzzle)
                .then(|| unused_puzzles.next())
                .flatten(),
            depth: match usize::from(id) {
                0 | 1 => Depth::Early,
                index if index < last_trial => Depth::Middle,
                _ => Depth::Late,
            },
            seed: Seed(match kind {
                RoomKind::Jump => jumps.random(),
                RoomKind::Fight | RoomKind::Boss => enemies.random(),
                RoomKind::Puzzle => puzzles.random(),
                RoomKind::Start | RoomKind::Rest | RoomKind::Side => halls.random(),
            }),
        };
        let rooms: Vec<_> = (0..).zip(kinds).map(room).collect();
        let door = |pair: &[Room]| Door {
            from: pair[0].id,
            to: pair[1].id,
            lock: None,
        };
        Self {
            seed,
            doors: rooms.windows(2).map(door).collect(),
            rooms,
        }
    }

    /// Puts it and its lock anywhere at all, and leaves the judging to the solver.
    fn add_side_room(&mut self, has_key: bool, chance: &mut Stream) {
        // It takes the boss's number, so that the boss stays last.
        let (id, key) = (RoomId(self.doors.len() as u8), has_key.then_some(KeyId(0)));
        let [host, locked] = [(); 2].map(|()| usize::from(chance.random_range(0..id.0)));
        let (index, boss) = (usize::from(id.0), RoomId(id.0 + 1));
        (self.rooms[index].id, self.doors[index - 1].to) = (boss, boss);
        self.doors[locked].lock = key;
        let host = self.rooms[host].clone();
        self.doors.push(Door {
            from: host.id,
            to: id,
            lock: None,
        });
        let seed = Seed(self.seed.stream("dungeon side room").random());
        self.rooms.insert(
            index,
            Room {
                id,
                kind: RoomKind::Side,
                key,
                puzzle: None,
                seed,
                ..host
            },
        );
    }
}

/// The rooms from the start to the boss, and whether there is a side room too.
fn deal(seed: Seed) -> (Vec<RoomKind>, bool) {
    let mut rooms = seed.stream("dungeon rooms");
    let (mut deck, mut middle) = (EXTRAS.to_vec(), STAPLES.to_vec());
    deck.shuffle(&mut rooms);
    // The better of two draws, so that the shortest dungeons are the rarest.
    let extras = [(); 2].map(|()| rooms.random_range(0..=MOST_EXTRAS));
    for _ in 0..extras[0].max(extras[1]) {
        middle.extend(deck.pop());
        deck.retain(|kind| Some(kind) != middle.last());
    }
    in_order(seed, middle)
}

fn in_order(seed: Seed, mut middle: Vec<RoomKind>) -> (Vec<RoomKind>, bool) {
    let mut order = seed.stream("dungeon order");
    let has_side_room = middle
        .extract_if(.., |kind| *kind == RoomKind::Side)
        .count()
        > 0;
    middle.shuffle(&mut order);
    while middle[0] == RoomKind::Rest || middle.windows(2).any(|pair| pair[0] == pair[1]) {
        middle.shuffle(&mut order);
    }
    (
        [vec![RoomKind::Start], middle, vec![RoomKind::Boss]].concat(),
        has_side_room,
    )
}
