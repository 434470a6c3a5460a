//! A solution, and its LURD notation.

use crate::{Direction, Orientation};
use std::fmt::{self, Write};

const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub direction: Direction,
    pub pushes: bool,
}

/// The player's steps. They are written as `lurd`, in capitals where a block moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub Vec<Move>);

impl Moves {
    pub fn parse(lurd: &str) -> Option<Self> {
        let read = |letter: char| {
            let small = letter.to_ascii_lowercase();
            Some(Move {
                direction: Direction::ALL[LETTERS.iter().position(|&known| known == small)?],
                pushes: letter != small,
            })
        };
        lurd.chars().map(read).collect::<Option<_>>().map(Self)
    }

    pub fn pushes(&self) -> u32 {
        self.0.iter().filter(|step| step.pushes).count() as u32
    }

    /// How often the player leaves one block to push another.
    pub fn switches(&self) -> u32 {
        let (mut player, mut last, mut switches) = (crate::Square::default(), None, 0);
        for step in &self.0 {
            player = player.step(step.direction);
            if step.pushes {
                switches += u32::from(last.is_some_and(|block| block != player));
                last = Some(player.step(step.direction));
            }
        }
        switches
    }

    pub fn oriented(&self, orientation: Orientation) -> Self {
        let turn = |step: &Move| Move {
            direction: orientation.direction(step.direction),
            ..*step
        };
        Self(self.0.iter().map(turn).collect())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|step| {
            let letter = LETTERS[step.direction as usize];
            out.write_char(if step.pushes {
                letter.to_ascii_uppercase()
            } else {
                letter
            })
        })
    }
}
