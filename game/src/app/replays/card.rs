//! A replay's card: its result and splits, which need no rules, and the ways to use it.

use crate::app::play::session::Pilot;
use crate::app::{App, Screen};
use crate::mode;
use crate::sim::Level;
use crate::ui::{Menu, Panel};
use fyrox::plugin::error::{GameError, GameResult};
use rules::day::Day;
use rules::replay::{Author, Replay};
use rules::run::Outcome;
use rules::tick::{as_clock, as_exact_clock};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fitness {
    Current,
    /// Its level, content or rules are not what they were.
    Changed,
    /// It was watched, and had gone another way by this tick.
    Diverged(u32),
    NoLevel,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Card {
    pub replay: Box<Replay>,
    pub file: Option<PathBuf>,
    pub fitness: Fitness,
    /// The screen that it was opened from.
    back: Screen,
}

fn is_in_moves(replay: &Replay) -> bool {
    let mode = replay.record.as_ref().and_then(|it| mode::named(&it.mode));
    mode.is_some_and(|mode| mode.board().is_some())
}

/// Such as "Cleared in 3:02.15".
pub fn outcome(replay: &Replay) -> String {
    let verb = match replay.result.outcome {
        Outcome::Cleared => "Cleared in",
        Outcome::Died => "Died after",
        Outcome::Timeout => "Left after",
    };
    match is_in_moves(replay) {
        true => format!("{verb} {} moves", replay.result.ticks),
        false => format!("{verb} {}", as_exact_clock(replay.result.ticks)),
    }
}

/// Such as "25 Dec · hard · 2 players" for a daily game, and otherwise its score.
pub fn details(replay: &Replay) -> String {
    let mode = replay.record.as_ref().and_then(|it| mode::named(&it.mode));
    let mark = if replay.is_assisted() {
        "Assisted · "
    } else {
        ""
    };
    if !mode.is_some_and(|mode| mode.is_daily()) {
        return format!("{mark}Score {}", replay.result.score);
    }
    let (seed, party) = (replay.setup.seed, &replay.setup.loadout.dungeon);
    let day = Day::of_seed(seed).map_or_else(|| format!("Seed {}", seed.0), Day::in_short);
    format!(
        "{mark}{day} · {} · {}",
        party.difficulty.name(),
        party.party
    )
}

impl Card {
    pub fn show(&self, panel: &mut Panel) {
        let (replay, record) = (&self.replay, self.replay.record.as_ref());
        panel.set_text("LevelTitle", replay.title());
        panel.set_text("Summary", outcome(replay));
        panel.set_text("Details", details(replay));
        panel.set_text("Deaths", replay.result.deaths);
        panel.set_visible("ByBot", record.is_some_and(|it| it.author == Author::Bot));

        // The last ones, if there are more than rows.
        let splits = replay.splits();
        let first = splits.len().saturating_sub(panel.child_count("Splits"));
        panel.show_children("Splits", splits.len());
        panel.set_visible("NoSplits", splits.is_empty());
        for (row, index) in (1..).zip(first..splits.len()) {
            let before = index.checked_sub(1).map_or(0, |it| splits[it].ticks);
            let (split, name) = (&splits[index], |part| format!("Split{row}{part}"));
            panel.set_text(&name("Name"), &split.name);
            panel.set_text(
                &name("Spent"),
                as_exact_clock(split.ticks.saturating_sub(before)),
            );
            panel.set_text(&name("Clock"), as_clock(split.ticks));
        }

        let has_level = self.fitness != Fitness::NoLevel;
        panel.set_visible("Changed", self.fitness == Fitness::Changed);
        panel.set_visible("Diverged", matches!(self.fitness, Fitness::Diverged(_)));
        panel.set_visible("NoLevel", !has_level);
        panel.set_visible(
            "CanRace",
            self.fitness == Fitness::Current && replay.ghost().is_some(),
        );
        panel.set_visible(
            "NoGhost",
            self.fitness == Fitness::Current && replay.ghost().is_none(),
        );
        panel.set_visible("GhostPicture", replay.ghost().is_some());
        panel.set_enabled("Retry", has_level);
        panel.set_enabled("Race", has_level && replay.ghost().is_some());
    }
}

impl App<'_, '_, '_> {
    pub fn take_up_card(&mut self, replay: Replay, file: Option<PathBuf>) -> Fitness {
        let level = Level::load(&self.services.assets, &(&replay).into());
        let playable = level
            .ok()
            .filter(|level| level.start(replay.setup.clone()).is_ok());
        let fitness = match (&playable, &replay.record) {
            (None, _) => Fitness::NoLevel,
            (Some(level), Some(record))
                if !record.edition.is_like(level.edition(replay.setup.seed)) =>
            {
                Fitness::Changed
            }
            _ => Fitness::Current,
        };
        self.services.level = playable.map(Into::into);
        self.state.card = Some(Card {
            replay: replay.into(),
            file,
            fitness,
            back: self.state.screen.clone(),
        });
        fitness
    }

    pub fn show_card(&mut self) -> GameResult {
        self.show_backdrop(Screen::Watched)?;
        let is_current =
            (self.state.card.as_ref()).is_some_and(|it| it.fitness == Fitness::Current);
        self.state.menu = Menu::focused_on(if is_current { "Retry" } else { "Race" });
        Ok(())
    }

    /// A file that cannot be read is named, and nothing else happens.
    pub fn open_card(&mut self, file: PathBuf) -> GameResult {
        match Replay::read(&file) {
            Ok(replay) => {
                self.take_up_card(replay, Some(file));
                self.show_card()
            }
            Err(error) => {
                self.warn(format!("{error}."));
                Ok(())
            }
        }
    }

    pub fn watch_card(&mut self) -> GameResult {
        let Some(card) = self
            .state
            .card
            .clone()
            .filter(|it| it.fitness != Fitness::NoLevel)
        else {
            return Ok(());
        };
        self.end_run()?;
        self.state.viewer.rewind();
        self.start_run((&*card.replay).into(), Pilot::Replay(card.replay))
    }

    /// Gives whether the button is the card's.
    pub fn press_card(&mut self, button: &str) -> Result<bool, GameError> {
        let is_up = self.state.screen == Screen::Watched || self.is_watching();
        let Some(back) = (self.state.card.as_ref())
            .filter(|_| is_up)
            .map(|it| it.back.clone())
        else {
            return Ok(false);
        };
        match button {
            "Retry" => self.watch_card()?,
            "Race" => self.race_card()?,
            "Home" if back != Screen::Title => {
                self.end_run()?;
                self.show_backdrop(back)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
