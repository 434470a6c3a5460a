//! A plan as plain data.

use crate::{Depth, Order, PuzzleKind, Side};
use rules::party::PartySize;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomKind {
    Start,
    Jump,
    Fight,
    Puzzle,
    Rest,
    /// It holds a key, or else treasure.
    Side,
    Boss,
}

impl RoomKind {
    /// A course or a puzzle is passed once, and its doors shut behind the party.
    pub fn is_one_way(self) -> bool {
        matches!(self, Self::Jump | Self::Puzzle)
    }
}

/// A room's place in [`Plan::rooms`]. The start is 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct RoomId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KeyId(pub u8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub id: RoomId,
    pub kind: RoomKind,
    /// Eastwards and northwards of the start.
    pub cell: [i32; 2],
    pub key: Option<KeyId>,
    pub puzzle: Option<PuzzleKind>,
    pub depth: Depth,
    /// Decides what is in it.
    pub seed: Seed,
}

/// It leads away from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Door {
    pub from: RoomId,
    pub to: RoomId,
    pub lock: Option<KeyId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: Seed,
    /// The start comes first and the boss last.
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
}

/// A door as it is seen from one of its rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub side: Side,
    pub to: RoomId,
    pub lock: Option<KeyId>,
    /// Whether it leads back towards the start.
    pub is_back: bool,
    /// Whether it can be taken at all.
    pub is_usable: bool,
}

impl Plan {
    pub fn room(&self, id: RoomId) -> Option<&Room> {
        self.rooms.get(usize::from(id.0))
    }

    /// The way back comes first, if there is one.
    pub fn passages(&self, id: RoomId) -> Vec<Passage> {
        let seen = |door: &Door, is_back: bool| {
            let (from, to) = if is_back {
                (door.to, door.from)
            } else {
                (door.from, door.to)
            };
            let (here, there) = (self.room(from).filter(|_| from == id)?, self.room(to)?);
            let step = (there.cell[0] - here.cell[0], there.cell[1] - here.cell[1]);
            Some(Passage {
                side: Side::ALL.into_iter().find(|side| side.step() == step)?,
                to,
                lock: door.lock,
                is_back,
                is_usable: !(is_back && (here.kind.is_one_way() || there.kind.is_one_way())),
            })
        };
        let ways = [true, false].into_iter();
        ways.flat_map(|is_back| {
            self.doors
                .iter()
                .filter_map(move |door| seen(door, is_back))
        })
        .collect()
    }

    /// The start is entered from outside, and the boss's room leads out, each by a side that has
    /// no other door.
    pub fn order(&self, id: RoomId, party: PartySize) -> Option<Order> {
        let (room, passages) = (self.room(id)?, self.passages(id));
        let mut sides: Vec<_> = passages.iter().map(|passage| passage.side).collect();
        let facing = sides.first()?.opposite();
        let outside = [facing]
            .into_iter()
            .chain(Side::ALL)
            .find(|side| !sides.contains(side))?;
        match room.kind {
            RoomKind::Start => sides.insert(0, outside),
            RoomKind::Boss => sides.push(outside),
            _ => {}
        }
        Some(Order {
            seed: room.seed,
            entrance: sides.remove(0),
            exits: sides,
            depth: room.depth,
            party,
        })
    }
}
