//! What a player can do, and why it may be refused.

use super::Letter;
use rules::choice::Choice;
use rules::input::Input;
use serde::{Deserialize, Serialize};

/// Slots count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Type(Letter),
    /// Adds a tile of the hand to the word, or takes it out.
    Pick(u8),
    Backspace,
    Clear,
    Play,
    /// Swaps the word's tiles, or the whole hand if there are none.
    Refresh,
    Upgrade {
        upgrade: u8,
        tile: u8,
    },
    Scrap(u8),
    Reorder {
        from: u8,
        to: u8,
    },
    Sell(u8),
    Take(u8),
    Reroll,
    NextRound,
    /// Spends a play to swap the whole hand, for a player who finds no word and has no refresh.
    Pass,
}

impl From<Move> for Input {
    fn from(choice: Move) -> Self {
        Choice::of(&choice)
            .expect("every move is short enough to be a choice")
            .into()
    }
}

/// As a player would say it.
impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let nth = |slot: &u8| u16::from(*slot) + 1;
        match self {
            Self::Type(letter) => write!(f, "Type {letter}"),
            Self::Pick(tile) => write!(f, "Pick tile {}", nth(tile)),
            Self::Upgrade { tile, .. } => write!(f, "Upgrade tile {}", nth(tile)),
            Self::Scrap(slot) => write!(f, "Scrap upgrade {}", nth(slot)),
            Self::Reorder { from, to } => write!(f, "Move modifier {} to {}", nth(from), nth(to)),
            Self::Sell(slot) => write!(f, "Sell modifier {}", nth(slot)),
            Self::Take(offer) => write!(f, "Take perk {}", nth(offer)),
            Self::NextRound => f.write_str("Next round"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

/// A refused move costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("{0} is not in the dictionary.")]
    NotAWord(String),
    #[error("A word needs at least {0} letters.")]
    TooShort(u64),
    #[error("A word can have at most {0} letters.")]
    TooLong(u64),
    #[error("You have no {0} left.")]
    NoTile(Letter),
    #[error("You have no refreshes left.")]
    NoRefreshes,
    #[error("You need {0} more to pay for that.")]
    ShortOfCoins(u64),
    #[error("Sell a modifier to make room.")]
    ModifiersFull,
    #[error("Use or scrap an upgrade to make room.")]
    UpgradesFull,
    #[error("That gift would add no tiles just now.")]
    EmptyGift,
    #[error("That upgrade does nothing to that tile.")]
    DoesNotFit,
    #[error("There is nothing there.")]
    NothingThere,
    #[error("That cannot be done now.")]
    NotNow,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_moves_travel_in_an_input() {
        let most = u8::MAX;
        for choice in [
            Move::Upgrade {
                upgrade: most,
                tile: most,
            },
            Move::Reorder {
                from: most,
                to: most,
            },
        ] {
            assert_eq!(Input::from(choice).choice.unwrap().read(), Some(choice));
        }
    }
}
