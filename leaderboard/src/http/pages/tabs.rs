//! The buttons that lead to boards.

use crate::store::BoardSize;
use rules::day::Day;
use rules::leaderboard::{BoardId, RankedBy};
use rules::party::{Difficulty, PartySize};

pub struct Tab {
    pub label: String,
    pub route: String,
    pub entries: u64,
    pub is_chosen: bool,
}

impl Tab {
    pub fn of(&BoardSize { board, entries }: &BoardSize) -> Self {
        Self {
            label: board_label(board),
            route: board.route(),
            entries,
            is_chosen: false,
        }
    }
}

fn party_label(party: PartySize) -> String {
    match party.get() {
        1 => "1 hero".into(),
        heroes => format!("{heroes} heroes"),
    }
}

pub fn board_label(board: BoardId) -> String {
    if board.by == RankedBy::Depth {
        return "The Descent".into();
    }
    format!(
        "{}, {}",
        board.difficulty.title(),
        party_label(board.players)
    )
}

/// The other difficulties, the other party sizes and the Descent, with the size of the board that each leads to.
pub fn beside(chosen: BoardId, sizes: &[BoardSize]) -> [Vec<Tab>; 3] {
    let by = RankedBy::Time;
    let (timed, deep) = (BoardId { by, ..chosen }, BoardId::of_depth(chosen.day));
    let tab = |label, board: BoardId| Tab {
        label,
        route: board.route(),
        entries: (sizes.iter().find(|it| it.board == board)).map_or(0, |it| it.entries),
        is_chosen: board == chosen,
    };
    let difficulties = Difficulty::ALL.map(|difficulty| {
        tab(
            difficulty.title().into(),
            BoardId {
                difficulty,
                ..timed
            },
        )
    });
    let parties =
        PartySize::ALL.map(|players| tab(party_label(players), BoardId { players, ..timed }));
    let descent = vec![tab(board_label(deep), deep)];
    [difficulties.into(), parties.into(), descent]
}

/// The board to show when an address names only a day, or a day and a difficulty.
pub fn largest(day: Day, difficulty: Option<Difficulty>, sizes: &[BoardSize]) -> BoardId {
    let usual = BoardId {
        day,
        difficulty: difficulty.unwrap_or_default(),
        players: PartySize::default(),
        by: RankedBy::Time,
    };
    (sizes.iter().filter(|it| it.board.by.is_time()))
        .filter(|it| difficulty.is_none_or(|wanted| wanted == it.board.difficulty))
        .max_by_key(|it| (it.entries, it.board == usual))
        .map_or(usual, |it| it.board)
}
