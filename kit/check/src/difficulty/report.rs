//! The modelled player's figures.

use rules::playtest::{Place, Trail};
use serde::{Deserialize, Serialize};
use sim::space::tile_at;
use std::fmt;

/// The text names this many of the deadliest places.
const DEADLIEST: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The route dies there too.
    Needed,
    Mistake,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deaths {
    /// The tile's centre.
    pub place: Place,
    /// The same tile, counted rightwards and upwards.
    pub cell: [i32; 2],
    pub cause: Cause,
    /// The mean.
    pub per_player: f32,
}

/// From one checkpoint to the next, or some seconds of the route in a mode that has none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub start: Place,
    pub end: Place,
    /// With no errors.
    pub route_seconds: f32,
    /// From first entering it to first leaving it, or to giving up.
    pub median_seconds: f32,
    pub slowest_seconds: f32,
    pub needed_deaths: u32,
    /// The deaths in it that were not meant, as a mean for each player.
    pub mistakes: f32,
    /// How many of the players.
    pub gave_up: u32,
}

impl Section {
    /// Such as "12 s, 1.4 mistakes".
    pub fn summary(&self) -> String {
        let summary = format!(
            "{:.0} s, {:.1} mistakes",
            self.median_seconds, self.mistakes
        );
        match self.gave_up {
            0 => summary,
            count => format!("{summary}, {count} gave up"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Difficulty {
    pub players: u32,
    pub sections: Vec<Section>,
    pub deaths: Vec<Deaths>,
    /// The clear that they follow.
    pub route: Trail,
}

impl Difficulty {
    pub const CAVEAT: &str = "These are a model's figures, not people's.";

    /// The places of deaths that were not meant, with the deadliest first.
    pub fn mistakes(&self) -> Vec<Deaths> {
        let mut mistakes = self.deaths.clone();
        mistakes.retain(|it| it.cause == Cause::Mistake);
        mistakes.sort_by(|a, b| b.per_player.total_cmp(&a.per_player));
        mistakes
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |place: Place| tile_at(place.into());
        writeln!(
            f,
            "How long each section takes {} modelled players who know the way:",
            self.players
        )?;
        writeln!(
            f,
            "section        from    route   median  slowest  needed deaths  mistakes  gave up"
        )?;
        for (number, it) in (1..).zip(&self.sections) {
            writeln!(
                f,
                "{number:>7} {:>11} {:>6.1} s {:>6.1} s {:>6.1} s {:>14} {:>9.1} {:>8}",
                cell(it.start),
                it.route_seconds,
                it.median_seconds,
                it.slowest_seconds,
                it.needed_deaths,
                it.mistakes,
                it.gave_up
            )?;
        }
        let mistakes = self.mistakes();
        match mistakes.is_empty() {
            true => writeln!(f, "None of them died by mistake.")?,
            false => writeln!(f, "Where they die by mistake most often:")?,
        }
        for deaths in mistakes.iter().take(DEADLIEST) {
            let (place, count) = (cell(deaths.place), deaths.per_player);
            writeln!(f, "  at {place}: {count:.2} times each")?;
        }
        write!(f, "{}", Self::CAVEAT)
    }
}
