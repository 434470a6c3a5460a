//! What the plan asks of a room, and the ground that the room's generator gives back.

use rand::seq::{IndexedRandom, SliceRandom};
use rules::grid::{Cell, Grid};
use rules::party::PartySize;
use rules::seed::Seed;
use serde::{Deserialize, Serialize};

/// North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// One cell that way, rightwards and upwards.
    pub fn step(self) -> (i32, i32) {
        Cell::SIDES[self as usize]
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// How far into the dungeon a room lies, which is how hard it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    Early,
    Middle,
    /// Just before the boss.
    Late,
}

impl Depth {
    pub const ALL: [Self; 3] = [Self::Early, Self::Middle, Self::Late];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleKind {
    Braziers,
    Plates,
    Runes,
    Blocks,
}

impl PuzzleKind {
    pub const ALL: [Self; 4] = [Self::Braziers, Self::Plates, Self::Runes, Self::Blocks];
}

/// All that a room's generator is told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The room's own.
    pub seed: Seed,
    pub entrance: Side,
    /// On other sides than the entrance. They open once the room is solved. A course has one.
    pub exits: Vec<Side>,
    pub depth: Depth,
    pub party: PartySize,
}

impl Order {
    /// The entrance, and then the exits.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        std::iter::once(self.entrance).chain(self.exits.iter().copied())
    }

    /// For a room that is played by itself. Its sides and its depth come from the seed.
    pub fn by_itself(seed: Seed, party: PartySize) -> Self {
        let (mut chance, mut sides) = (seed.stream("lone room"), Side::ALL);
        sides.shuffle(&mut chance);
        Self {
            seed,
            entrance: sides[0],
            exits: vec![sides[1]],
            depth: *Depth::ALL.choose(&mut chance).unwrap_or(&Depth::Early),
            party,
        }
    }
}

/// Of a floor, in ledges above the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Height(pub u8);

impl Height {
    /// How high one ledge is, in tiles.
    pub const LEDGE: f32 = 0.5;

    pub fn tiles(self) -> f32 {
        f32::from(self.0) * Self::LEDGE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    #[default]
    Pit,
    Floor(Height),
    Wall,
}

/// A floor tile in the room's outer wall, with floor just inside it. A door stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Doorway {
    pub side: Side,
    pub cell: Cell,
}

impl Doorway {
    /// Where a hero stands on coming in.
    pub fn inside(self) -> Cell {
        let (dx, dy) = self.side.opposite().step();
        self.cell.step(dx, dy)
    }
}

/// A room's ground. Its outermost tiles are walls, apart from its doorways.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Floorplan {
    pub tiles: Grid<Tile>,
    /// The entrance, and then the exits in the order's order.
    pub doorways: Vec<Doorway>,
}

impl Floorplan {
    /// `None` for a pit, a wall or the outside.
    pub fn floor_at(&self, cell: Cell) -> Option<Height> {
        match self.tiles.get(cell)? {
            Tile::Floor(height) => Some(height),
            Tile::Pit | Tile::Wall => None,
        }
    }
}

/// The four cells that share a side with one, clockwise from the north.
pub fn beside(cell: Cell) -> [Cell; 4] {
    Cell::SIDES.map(|(dx, dy)| cell.step(dx, dy))
}
