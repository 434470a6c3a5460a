//! One board, and the rules of pushing.

use crate::{Direction, Move, Moves, Orientation, Square};
use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::str::FromStr;

/// Keeps a few bytes of run-length text from asking for gigabytes.
pub(crate) const MAX_SQUARES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("line {line}, column {column}: {found:?} is no part of a board")]
    Character {
        line: usize,
        column: usize,
        found: char,
    },
    #[error("line {0}: a run-length count or bracket is left unfinished")]
    RunLength(usize),
    #[error("it is over the limit of {MAX_SQUARES} squares")]
    TooLarge,
    #[error("it has {0} players, and needs one")]
    Players(usize),
    #[error("it has no boxes")]
    NoBlocks,
    #[error("its boxes ({blocks}) and goals ({goals}) differ in number")]
    Unmatched { blocks: usize, goals: usize },
    #[error("its wall is open: the player can walk off at row {}, column {}", .0.y + 1, .0.x + 1)]
    Open(Square),
    #[error("there are {0} boards where one was expected")]
    Count(usize),
}

/// A position with one player, walled in, and as many goals as blocks. It reads and prints as XSB.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    width: i32,
    height: i32,
    ground: Vec<Ground>,
    blocks: Vec<Square>,
    goals: Vec<Square>,
    player: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Ground {
    Floor,
    Wall,
    Outside,
}

impl Board {
    /// From rows of plain XSB symbols.
    pub(crate) fn from_rows(rows: &[Vec<u8>]) -> Result<Self, BoardError> {
        let rows: Vec<_> = rows.iter().map(|row| row.trim_ascii_end()).collect();
        let indents = rows
            .iter()
            .filter_map(|row| row.iter().position(|&symbol| symbol != b' '));
        let indent = indents.min().unwrap_or(0);
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) - indent;
        if width.saturating_mul(rows.len()) > MAX_SQUARES {
            return Err(BoardError::TooLarge);
        }
        let find = |symbols: &[u8]| {
            let mut found = Vec::new();
            for (y, row) in (0..).zip(&rows) {
                let row = (0..).zip(row.iter().skip(indent));
                let matches = row.filter(|(_, symbol)| symbols.contains(symbol));
                found.extend(matches.map(|(x, _)| Square::new(x, y)));
            }
            found.sort();
            found
        };
        let (players, blocks, goals) = (find(b"@+"), find(b"$*"), find(b".*+"));
        let [player] = players[..] else {
            return Err(BoardError::Players(players.len()));
        };
        if blocks.is_empty() {
            return Err(BoardError::NoBlocks);
        }
        if blocks.len() != goals.len() {
            let (blocks, goals) = (blocks.len(), goals.len());
            return Err(BoardError::Unmatched { blocks, goals });
        }
        let mut board = Self {
            width: width as i32,
            height: rows.len() as i32,
            ground: vec![Ground::Outside; width * rows.len()],
            blocks,
            goals,
            player,
        };
        for wall in find(b"#") {
            board.set(wall, Ground::Wall);
        }
        // SOK lets a box on a goal stand in for a piece of the outer wall.
        (board.clone().floored(&[])).or_else(|_| {
            let rim = board.rim_among(find(b"*"));
            board.floored(&rim)
        })
    }

    /// Those squares that touch the empty space around the board.
    fn rim_among(&self, mut squares: Vec<Square>) -> Vec<Square> {
        let mut around = self.clone();
        let edge = |at: &Square| {
            Direction::ALL
                .iter()
                .any(|&way| self.index(at.step(way)).is_none())
        };
        let mut open: Vec<_> = self.squares().filter(edge).collect();
        let mut touched = vec![false; squares.len()];
        while let Some(square) = open.pop() {
            if let Ok(index) = squares.binary_search(&square) {
                touched[index] = true;
            } else if around.ground_at(square) == Some(Ground::Outside) {
                around.set(square, Ground::Floor);
                open.extend(Direction::ALL.map(|way| square.step(way)));
            }
        }
        let mut touched = touched.into_iter();
        squares.retain(|_| touched.next() == Some(true));
        squares
    }

    /// Marks as floor all that the player could walk on if there were no blocks.
    fn floored(mut self, fixed: &[Square]) -> Result<Self, BoardError> {
        let mut open = vec![self.player];
        self.set(self.player, Ground::Floor);
        while let Some(square) = open.pop() {
            for next in Direction::ALL.map(|way| square.step(way)) {
                let ground = self.ground_at(next).ok_or(BoardError::Open(square))?;
                if ground == Ground::Outside && fixed.binary_search(&next).is_err() {
                    self.set(next, Ground::Floor);
                    open.push(next);
                }
            }
        }
        Ok(self)
    }

    fn index(&self, Square { x, y }: Square) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn ground_at(&self, square: Square) -> Option<Ground> {
        self.index(square).map(|index| self.ground[index])
    }

    fn set(&mut self, square: Square, ground: Ground) {
        if let Some(index) = self.index(square) {
            self.ground[index] = ground;
        }
    }

    /// Walls included.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Walls included.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Every square, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    pub fn is_wall(&self, square: Square) -> bool {
        self.ground_at(square) == Some(Ground::Wall)
    }

    /// Whether a square is inside the walls, whatever stands on it.
    pub fn is_floor(&self, square: Square) -> bool {
        self.ground_at(square) == Some(Ground::Floor)
    }

    pub fn has_block(&self, square: Square) -> bool {
        self.blocks.binary_search(&square).is_ok()
    }

    pub fn is_goal(&self, square: Square) -> bool {
        self.goals.binary_search(&square).is_ok()
    }

    /// Sorted, so a push can change their order.
    pub fn blocks(&self) -> &[Square] {
        &self.blocks
    }

    pub fn goals(&self) -> &[Square] {
        &self.goals
    }

    pub fn player(&self) -> Square {
        self.player
    }

    pub fn is_solved(&self) -> bool {
        self.blocks == self.goals
    }

    fn is_free(&self, square: Square) -> bool {
        self.is_floor(square) && !self.has_block(square)
    }

    /// Takes one step, pushing any block in the way. Gives `None` if the way is barred.
    pub fn step(&mut self, direction: Direction) -> Option<Move> {
        let to = Some(self.player.step(direction)).filter(|&to| self.is_floor(to))?;
        let block = self.blocks.binary_search(&to).ok();
        if let Some(block) = block {
            self.blocks[block] = Some(to.step(direction)).filter(|&beyond| self.is_free(beyond))?;
            self.blocks.sort();
        }
        self.player = to;
        Some(Move {
            direction,
            pushes: block.is_some(),
        })
    }

    /// Whether every move is legal and marked rightly, and the last leaves the board solved.
    pub fn is_solved_by(&self, moves: &Moves) -> bool {
        let mut board = self.clone();
        moves
            .0
            .iter()
            .all(|&step| board.step(step.direction) == Some(step))
            && board.is_solved()
    }

    /// A shortest walk that pushes nothing.
    pub fn walk_to(&self, target: Square) -> Option<Vec<Direction>> {
        let mut onward = vec![None; self.ground.len()];
        let mut open = VecDeque::from([Some(target).filter(|&to| self.is_free(to))?]);
        let player = self.index(self.player)?;
        while target != self.player && onward[player].is_none() {
            let square = open.pop_front()?;
            for way in Direction::ALL {
                let next = square.step(way);
                let index = self.index(next)?;
                if onward[index].is_none() && self.is_free(next) {
                    onward[index] = Some(way.opposite());
                    open.push_back(next);
                }
            }
        }
        let (mut walk, mut at) = (Vec::new(), self.player);
        while at != target {
            let way = onward[self.index(at)?]?;
            walk.push(way);
            at = at.step(way);
        }
        Some(walk)
    }

    /// Joins pushes, each a block's square and a direction, with the shortest walks between them.
    pub(crate) fn moves_for(
        &self,
        pushes: impl IntoIterator<Item = (Square, Direction)>,
    ) -> Option<Moves> {
        let (mut board, mut moves) = (self.clone(), Vec::new());
        for (block, direction) in pushes {
            let walk = board.walk_to(block.step(direction.opposite()))?;
            for way in walk.into_iter().chain([direction]) {
                moves.push(board.step(way)?);
            }
        }
        Some(Moves(moves))
    }

    /// The same room with its blocks and player on other free squares.
    pub(crate) fn rearranged(&self, mut blocks: Vec<Square>, player: Square) -> Self {
        blocks.sort();
        Self {
            blocks,
            player,
            ..self.clone()
        }
    }

    pub fn oriented(&self, orientation: Orientation) -> Self {
        let place = |square| orientation.square(square, self.width, self.height);
        let place_all = |squares: &[Square]| {
            let mut squares: Vec<_> = squares.iter().copied().map(place).collect();
            squares.sort();
            squares
        };
        let (width, height) = orientation.size(self.width, self.height);
        let mut board = Self {
            width,
            height,
            ground: self.ground.clone(),
            blocks: place_all(&self.blocks),
            goals: place_all(&self.goals),
            player: place(self.player),
        };
        for (square, &ground) in self.squares().zip(&self.ground) {
            board.set(place(square), ground);
        }
        board
    }

    fn symbol(&self, square: Square) -> char {
        let (plain, on_goal) = if self.is_wall(square) {
            ('#', '#')
        } else if square == self.player {
            ('@', '+')
        } else if self.has_block(square) {
            ('$', '*')
        } else {
            (' ', '.')
        };
        if self.is_goal(square) { on_goal } else { plain }
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut boards = crate::read_boards(text.as_bytes());
        match (boards.next(), boards.count()) {
            (Some(board), 0) => board,
            (None, _) => Err(BoardError::Count(0)),
            (_, more) => Err(BoardError::Count(more + 1)),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.height {
            let row: String = (0..self.width)
                .map(|x| self.symbol(Square::new(x, y)))
                .collect();
            if y > 0 {
                out.write_char('\n')?;
            }
            // A blank line would end the board.
            out.write_str(
                Some(row.trim_end())
                    .filter(|row| !row.is_empty())
                    .unwrap_or("-"),
            )?;
        }
        Ok(())
    }
}
