//! Reading a level drawn as text, one character to a tile.

use crate::grid::{Cell, Grid, TooLarge, WallGrid};

/// The largest sketch file that is read.
pub const MAX_SKETCH_BYTES: u64 = 2 << 20;

/// The most marks other than walls and empty tiles. A shipped level has under 300.
pub const MAX_THINGS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Wall,
    Start,
    Goal,
    Coin,
    Spike,
    Saw,
    Checkpoint,
    OneWay,
    Spring,
    Crumble,
    ConveyorRight,
    ConveyorLeft,
    ConveyorUp,
    ConveyorDown,
    Teleporter,
    Key,
    Lock,
}

impl Mark {
    /// Each with its character.
    pub const ALL: [(char, Self); 18] = [
        ('.', Self::Empty),
        ('#', Self::Wall),
        ('@', Self::Start),
        ('G', Self::Goal),
        ('o', Self::Coin),
        ('^', Self::Spike),
        ('*', Self::Saw),
        ('C', Self::Checkpoint),
        ('-', Self::OneWay),
        ('S', Self::Spring),
        ('%', Self::Crumble),
        ('>', Self::ConveyorRight),
        ('<', Self::ConveyorLeft),
        ('A', Self::ConveyorUp),
        ('v', Self::ConveyorDown),
        ('T', Self::Teleporter),
        ('k', Self::Key),
        ('L', Self::Lock),
    ];

    fn of(character: char) -> Option<Self> {
        // Word processors and web pages turn runs of spaces into no-break spaces.
        if matches!(character, ' ' | '\u{a0}') {
            return Some(Self::Empty);
        }
        let known = Self::ALL.iter().find(|(own, _)| *own == character);
        known.map(|&(_, mark)| mark)
    }
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SketchError {
    #[error(
        "line {line}, column {column}: unknown character {character:?}; use # . @ G o ^ * C - S % > < A v T k L or a space"
    )]
    UnknownCharacter {
        line: usize,
        column: usize,
        character: char,
    },
    #[error("there is no drawing in it")]
    Empty,
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("it places {0} things, and the limit is {MAX_THINGS}")]
    TooManyThings(usize),
}

/// A drawing, with its last line as row 0. Short lines are padded with empty tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub marks: Grid<Mark>,
}

impl Sketch {
    /// Reads UTF-8, or UTF-16 with a byte order mark, with any line ends.
    pub fn parse(bytes: &[u8]) -> Result<Self, SketchError> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let first = lines
            .iter()
            .position(|line| !line.is_empty())
            .ok_or(SketchError::Empty)?;
        let last = lines
            .iter()
            .rposition(|line| !line.is_empty())
            .unwrap_or(first);
        let width = lines
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);

        let mut marks = Grid::filled(width, last - first + 1, Mark::Empty)?;
        for (row, line) in lines.iter().enumerate() {
            for (column, character) in line.chars().enumerate() {
                let unknown = SketchError::UnknownCharacter {
                    line: row + 1,
                    column: column + 1,
                    character,
                };
                marks.set(
                    Cell {
                        x: column as i32,
                        y: (last - row) as i32,
                    },
                    Mark::of(character).ok_or(unknown)?,
                );
            }
        }
        let things = marks
            .iter()
            .filter(|(_, mark)| !matches!(mark, Mark::Empty | Mark::Wall))
            .count();
        if things > MAX_THINGS {
            return Err(SketchError::TooManyThings(things));
        }
        Ok(Self { marks })
    }

    pub fn walls(&self) -> WallGrid {
        self.marks.map(|mark| mark == Mark::Wall)
    }

    pub fn cells_of(&self, wanted: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.marks
            .iter()
            .filter(move |&(_, mark)| mark == wanted)
            .map(|(cell, _)| cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "#####\n#@oG#\n#^ *\n#####\n";

    fn parse(text: &str) -> Result<Sketch, SketchError> {
        Sketch::parse(text.as_bytes())
    }

    #[test]
    fn each_character_is_one_tile_with_the_last_line_at_the_bottom() {
        let sketch = parse(PLAIN).unwrap();
        assert_eq!((sketch.marks.width(), sketch.marks.height()), (5, 4));
        assert_eq!(
            sketch.cells_of(Mark::Start).collect::<Vec<_>>(),
            [Cell { x: 1, y: 2 }]
        );
        assert_eq!(sketch.marks.get(Cell { x: 3, y: 1 }), Some(Mark::Saw));
        assert_eq!(sketch.marks.get(Cell { x: 4, y: 1 }), Some(Mark::Empty));
    }

    #[test]
    fn the_way_a_file_was_saved_does_not_matter() {
        let utf16: Vec<u8> = format!("\u{feff}{PLAIN}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(Sketch::parse(&utf16), parse(PLAIN));
        for variant in [
            PLAIN.replace('\n', "\r\n"),
            PLAIN.replace('\n', "\r"),
            PLAIN.replace('\n', " \t\n"),
            PLAIN.replace(' ', "\u{a0}"),
            format!("\u{feff}\n  \n{PLAIN}\n\n"),
            PLAIN.trim_end().to_owned(),
        ] {
            assert_eq!(parse(&variant), parse(PLAIN), "{variant:?}");
        }
    }

    #[test]
    fn an_unknown_character_is_named_with_its_line_and_column() {
        let error = SketchError::UnknownCharacter {
            line: 4,
            column: 3,
            character: 'é',
        };
        assert_eq!(parse("\u{feff}\r\n\r\n###\r\n#@é"), Err(error));
    }

    #[test]
    fn empty_and_oversized_drawings_are_refused() {
        assert_eq!(parse(" \n\n"), Err(SketchError::Empty));
        assert!(matches!(
            parse(&("#".repeat(600) + &"\n#".repeat(600))),
            Err(SketchError::TooLarge(_))
        ));
        assert_eq!(
            parse(&"o".repeat(5_001)),
            Err(SketchError::TooManyThings(5_001))
        );
    }
}
