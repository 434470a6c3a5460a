//! A replay's card: its result and splits, which need no rules, and the ways to use it.

use crate::browser::browser;
use crate::lineup::Lineup;
use crate::request::{CardUse, ForRun, Request, Start};
use crate::screen::Screen;
use fyrox::core::log::Log;
use pixel::ui::Panel;
use rules::day::Day;
use rules::replay::{Author, Replay};
use rules::run::Outcome;
use rules::tick::{as_clock, as_exact_clock};
use serde::{Deserialize, Serialize};
use sim::Level;
use std::path::{Path, PathBuf};

pub const PANEL: &str = "data/ui/watched.ui";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Fitness {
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
    fitness: Fitness,
    /// The screen that it was opened from.
    back: Screen,
}

fn is_in_moves(lineup: Lineup, replay: &Replay) -> bool {
    let mode = replay.record.as_ref().and_then(|it| lineup.named(&it.mode));
    mode.is_some_and(|mode| mode.board().is_some())
}

/// Such as "Cleared in 3:02.15".
pub fn outcome(lineup: Lineup, replay: &Replay) -> String {
    let verb = match replay.result.outcome {
        Outcome::Cleared => "Cleared in",
        Outcome::Died => "Died after",
        Outcome::Timeout => "Left after",
    };
    match is_in_moves(lineup, replay) {
        true => format!("{verb} {} moves", replay.result.ticks),
        false => format!("{verb} {}", as_exact_clock(replay.result.ticks)),
    }
}

/// Such as "25 Dec · hard · 2 players" for a daily game, and otherwise its score.
pub fn details(lineup: Lineup, replay: &Replay) -> String {
    let mode = replay.record.as_ref().and_then(|it| lineup.named(&it.mode));
    let mark = if replay.is_assisted() {
        "Assisted · "
    } else {
        ""
    };
    let Some(mode) = mode.filter(|mode| mode.manner().is_daily) else {
        return match mode.and_then(|it| it.terms_in_words(&replay.setup)) {
            Some(terms) => format!("{mark}{terms}"),
            None => format!("{mark}Score {}", replay.result.score),
        };
    };
    let seed = replay.setup.seed;
    let day = Day::of_seed(seed).map_or_else(|| format!("Seed {}", seed.0), Day::in_short);
    match mode.terms_in_words(&replay.setup) {
        Some(terms) => format!("{mark}{day} · {terms}"),
        None => format!("{mark}{day}"),
    }
}

impl Card {
    pub fn open(file: &Path) -> Request {
        match Replay::read(file) {
            Ok(replay) => Request::Run(ForRun::TakeCard(
                replay.into(),
                Some(file.into()),
                CardUse::Show,
            )),
            Err(error) => Request::Warn(format!("{error}.")),
        }
    }

    /// `level` is the replay's, if that can be played.
    pub fn new(
        replay: &Replay,
        file: Option<PathBuf>,
        level: Option<&Level>,
        back: &Screen,
    ) -> Self {
        let fitness = match (level, &replay.record) {
            (None, _) => Fitness::NoLevel,
            (Some(level), Some(record))
                if !record.edition.is_like(level.edition(replay.setup.seed)) =>
            {
                Fitness::Changed
            }
            _ => Fitness::Current,
        };
        Self {
            replay: replay.clone().into(),
            file,
            fitness,
            back: back.clone(),
        }
    }

    pub fn has_level(&self) -> bool {
        self.fitness != Fitness::NoLevel
    }

    /// It is shown instead if it is not fit for that.
    pub fn put_to(&self, purpose: CardUse) -> Vec<Request> {
        let is_current = self.fitness == Fitness::Current;
        match purpose {
            CardUse::Watch if is_current => vec![Request::start(Start::Watch)],
            CardUse::Race if self.has_level() => vec![Request::start(Start::Race)],
            _ => vec![
                Request::BACKDROP,
                Request::Show(Screen::Watched),
                Request::focus(if is_current { "Retry" } else { "Race" }),
            ],
        }
    }

    pub fn diverge(&mut self, tick: u32) -> Vec<Request> {
        Log::info(format!("Viewer: diverged at tick {tick}"));
        self.fitness = Fitness::Diverged(tick);
        self.put_to(CardUse::Show)
    }

    /// `None` leaves the button its usual meaning.
    pub fn press(&self, button: &str) -> Option<Vec<Request>> {
        Some(match button {
            "Retry" => vec![Request::END_RUN, Request::start(Start::Watch)],
            "Race" => vec![Request::END_RUN, Request::start(Start::Race)],
            "Download" => {
                let name = self.file.as_ref().and_then(|it| it.file_name()?.to_str());
                browser()?.offer_file(name.unwrap_or("run.replay"), &self.replay.to_bytes().ok()?);
                Vec::new()
            }
            "Home" if self.back != Screen::Title => {
                vec![
                    Request::END_RUN,
                    Request::BACKDROP,
                    Request::Show(self.back.clone()),
                ]
            }
            _ => return None,
        })
    }

    pub fn show(&self, lineup: Lineup, panel: &mut Panel) {
        let (replay, record) = (&self.replay, self.replay.record.as_ref());
        panel.set_text("LevelTitle", replay.title());
        panel.set_text("Summary", outcome(lineup, replay));
        let pack = replay.pack().map(|link| format!("From {}", link.pack));
        panel.set_text(
            "Details",
            pack.filter(|_| !self.has_level())
                .unwrap_or_else(|| details(lineup, replay)),
        );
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

        let has_level = self.has_level();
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
