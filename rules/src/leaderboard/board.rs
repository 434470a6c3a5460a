//! Which board a run belongs on.

use crate::day::Day;
use crate::dungeon::{self, Difficulty, PartySize};
use crate::level::AssetId;
use crate::replay::{Contest, Replay};
use crate::run::{Loadout, Outcome, Setup};
use serde::{Deserialize, Serialize};

/// The one level whose runs are ranked, by its first name. Its id is what counts.
pub const DAILY_LEVEL: &str = "dungeon/1_daily";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BoardId {
    pub day: Day,
    pub difficulty: Difficulty,
    pub players: PartySize,
}

/// Why a replay belongs on no board, whether or not it verifies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unranked {
    #[error("it was recorded by an earlier Keepsake")]
    OldFormat,
    #[error("it is not a run of the daily dungeon")]
    OtherLevel,
    #[error("its seed is no day's")]
    NoDay,
    #[error("it is a single room, not the whole dungeon")]
    Part,
    #[error("it was left and resumed")]
    Resumed,
    #[error("it did not clear the dungeon")]
    NotCleared,
    #[error("it used the lab")]
    Lab,
    #[error("it was played at a slower game speed")]
    Assisted,
    #[error("its time is not the length of its inputs")]
    WrongTime,
}

impl BoardId {
    /// By what the replay claims. Only playing it tells whether that is true.
    pub fn of(replay: &Replay) -> Result<Self, Unranked> {
        let loadout = &replay.setup.loadout.dungeon;
        let is_daily = replay.level_mark().and_then(|it| it.id) == AssetId::of_name(DAILY_LEVEL);
        let uses_lab = || replay.inputs.inputs().any(|input| input.switches.any());
        let flaws = [
            (!is_daily, Unranked::OtherLevel),
            (replay.record.is_none(), Unranked::OldFormat),
            (loadout.outing != dungeon::Outing::Whole, Unranked::Part),
            (loadout.resume.is_some(), Unranked::Resumed),
            (
                replay.result.outcome != Outcome::Cleared,
                Unranked::NotCleared,
            ),
            (
                replay.inputs.ticks() != u64::from(replay.result.ticks),
                Unranked::WrongTime,
            ),
            (uses_lab(), Unranked::Lab),
            (replay.is_assisted(), Unranked::Assisted),
        ];
        if let Some((_, flaw)) = flaws.into_iter().find(|(has, _)| *has) {
            return Err(flaw);
        }
        Ok(Self {
            day: Day::of_seed(replay.setup.seed).ok_or(Unranked::NoDay)?,
            difficulty: loadout.difficulty,
            players: loadout.party,
        })
    }

    pub fn setup(self) -> Setup {
        Setup {
            seed: self.day.seed(),
            loadout: Loadout {
                dungeon: dungeon::Loadout {
                    party: self.players,
                    difficulty: self.difficulty,
                    ..Default::default()
                },
                ..Loadout::default()
            },
        }
    }

    /// What its runs have in common in the player's own library.
    pub fn contest(self) -> Option<Contest> {
        let setup = self.setup();
        let terms = setup.loadout.dungeon.terms(setup.seed)?;
        Some(Contest::of(DAILY_LEVEL, &terms))
    }

    /// One for each run of it.
    pub fn file_name(self, replay: &Replay) -> String {
        let board = self.route().replace('/', "_");
        format!("{board}_{}.replay", replay.result.state_hash)
    }

    /// As in a route: `2026-12-25/normal/1`.
    pub fn route(self) -> String {
        let (difficulty, players) = (self.difficulty.name(), self.players.get());
        format!("{}/{difficulty}/{players}", self.day)
    }
}
