//! The daily run's records, and the line that a player shares.

use super::{Game, Phase, Played};
use rules::day::Day;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a day's first run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DayRecord {
    pub round: u64,
    /// Those that were left. With any, it was won.
    pub lives: u64,
    pub points: u64,
    pub word: Option<Played>,
}

impl DayRecord {
    /// Such as "lost in round 9".
    pub fn ending(&self) -> String {
        match self.lives {
            0 => format!("lost in round {}", self.round),
            1 => "won with 1 life".into(),
            lives => format!("won with {lives} lives"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Daily {
    pub days: BTreeMap<Day, DayRecord>,
    /// The unfinished daily run. It has a place of its own, so it puts no other run out.
    pub left: Option<Game>,
}

impl Daily {
    /// Later runs of a day are practice, since its tiles are known by then.
    pub(super) fn note(&mut self, day: Day, game: &Game) {
        if !game.is_over() {
            self.left = Some(game.clone());
            return;
        }
        self.left.take_if(|left| left.terms.day == Some(day));
        self.days.entry(day).or_insert_with(|| DayRecord {
            round: game.table.round.number,
            lives: if game.phase == Phase::Won {
                game.table.lives
            } else {
                0
            },
            points: game.table.tally.points,
            word: game.best_word().cloned(),
        });
    }

    fn streak_up_to(&self, last: Day) -> usize {
        std::iter::successors(Some(last), |day| day.previous())
            .take_while(|day| self.days.contains_key(day))
            .count()
    }

    /// Days in a row whose run was played to an ending. It is not over while today's can be.
    pub fn streak(&self, today: Day) -> usize {
        let to_yesterday = today.previous().map_or(0, |day| self.streak_up_to(day));
        self.streak_up_to(today).max(to_yesterday)
    }

    pub fn longest_streak(&self) -> usize {
        let is_last = |day: &&Day| day.next().is_none_or(|next| !self.days.contains_key(&next));
        let streaks = (self.days.keys().filter(is_last)).map(|&day| self.streak_up_to(day));
        streaks.max().unwrap_or(0)
    }

    /// It gives no word away.
    pub fn line(&self, day: Day) -> Option<String> {
        let record = self.days.get(&day)?;
        Some(format!(
            "Keepsake Wordsmith {day} · {} · {} points · best word {} · streak {}",
            record.ending(),
            record.points,
            record.word.as_ref().map_or(0, |word| word.score),
            self.streak_up_to(day)
        ))
    }
}
