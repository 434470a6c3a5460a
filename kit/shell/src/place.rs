//! Where the player is in the menus, and which panels that shows.

use crate::director::Play;
use crate::input::players::{Players, Venue};
use crate::input::touch;
use crate::keepsakes::{Catalogue, shelf};
use crate::leaderboard::connect::{self, Form};
use crate::leaderboard::post::Post;
use crate::leaderboard::standings::{self, BoardChoice};
use crate::lineup::Lineup;
use crate::menus::{level_list, of_run, problem, questions, shared, title};
use crate::options::page as options;
use crate::pages::{Desk, Notes, Pages};
use crate::presented::Presented;
use crate::profile::Profile;
use crate::replays::{card, race, replay_list, viewer};
use crate::run::session::Current;
use crate::screen::Screen;
use crate::showing::Lab;
use pixel::ui::Menu;
use rules::day::Day;
use rules::seating::Device;
use serde::{Deserialize, Serialize};
use sim::assets::Assets;

/// A reload keeps it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub screen: Screen,
    pub menu: Menu,
    pub form: Form,
    pub notes: Notes,
    pub board: Option<BoardChoice>,
}

/// What screens can look at. They change none of it.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub assets: &'a Assets,
    pub profile: &'a Profile,
    pub keepsakes: &'a Catalogue,
    pub players: &'a Players,
    pub post: &'a Post,
    pub play: &'a Play,
    pub now: Option<Current<'a>>,
    /// What an input method has not confirmed yet.
    pub composing: &'a str,
}

impl Place {
    /// The mode in hand, if it has pages.
    pub fn pages(
        &self,
        lineup: Lineup,
        now: Option<Current>,
    ) -> Option<(&'static dyn Presented, &'static dyn Pages)> {
        let mode = match &self.screen {
            Screen::Page { mode, .. } => lineup.named(mode)?,
            _ => now?.mode,
        };
        Some((mode, mode.pages()?))
    }

    pub fn desk<'a>(&'a self, sight: Sight<'a>) -> Desk<'a> {
        let save = sight.profile.save();
        Desk {
            assets: sight.assets,
            save,
            home: &sight.profile.home,
            today: Day::today(),
            seating: &sight.players.seating,
            bindings: &sight.profile.options().bindings,
            notes: &self.notes,
            focus: self.menu.chosen(),
            showing: sight.now.map(|now| now.showing(save)),
            awaits_name: sight.post.awaits_name(),
        }
    }

    pub fn venue(&self, lineup: Lineup, now: Option<Current>) -> Venue {
        match (&self.screen, self.pages(lineup, now)) {
            (Screen::Page { file, .. }, Some((_, pages))) if pages.is_lobby(file) => Venue::Lobby,
            (Screen::Paused, Some((_, pages))) if pages.pause().is_some() => Venue::OwnPause,
            (Screen::Paused, _) => Venue::SharedPause,
            _ => Venue::Elsewhere,
        }
    }

    pub fn has_keypad(&self, lineup: Lineup) -> bool {
        let pages = self.pages(lineup, None);
        matches!((&self.screen, pages), (Screen::Page { file, .. }, Some((_, it))) if it.has_keypad(file))
    }

    /// The button that has the focus, while the form is on show.
    pub fn focus_in_form(&self) -> Option<String> {
        (self.menu.chosen().map(str::to_owned)).filter(|_| self.screen == Screen::Connect)
    }

    /// The panel whose buttons can be pressed.
    pub fn front(&self, lineup: Lineup, now: Option<Current>) -> Option<&'static str> {
        let pages = self.pages(lineup, now).map(|(_, pages)| pages);
        Some(match &self.screen {
            Screen::Title => title::PANEL,
            Screen::Levels(_) => level_list::PANEL,
            Screen::Page { file, .. } => pages?.files().iter().find(|&own| own == file)?,
            Screen::Intro => now?.mode.screens().intro?,
            Screen::Playing => {
                now.filter(|it| it.session.lab == Lab::Open)?
                    .mode
                    .screens()
                    .lab?
            }
            Screen::Paused => {
                let own = pages.filter(|_| !now.is_some_and(Current::is_watched));
                own.and_then(|pages| pages.pause()).unwrap_or(of_run::PAUSE)
            }
            Screen::Results => now?.mode.screens().results,
            Screen::Stall => now?.mode.stall()?.file(),
            Screen::Watched => card::PANEL,
            Screen::Replays(_) => replay_list::PANEL,
            Screen::Keepsakes => shelf::PANEL,
            Screen::Standings => standings::PANEL,
            Screen::Connect => connect::PANEL,
            Screen::Shared => shared::PANEL,
            Screen::Options(page) => options::file(*page),
            Screen::Asking(question) => questions::file(question),
            Screen::Problem(_) | Screen::Panicked(..) => problem::PANEL,
        })
    }

    /// That one and those around it, back to front.
    pub fn layers(&self, front: Option<&'static str>, sight: Sight) -> Vec<&'static str> {
        let Some(now) = sight.now else {
            return Vec::from_iter(front);
        };
        let (is_playing, play) = (self.screen == Screen::Playing, sight.play);
        let hud = is_playing.then(|| match now.mode.board() {
            Some(board) => board.file(now.graph),
            None => now.mode.screens().hud,
        });
        let overlay = match play.viewer(&self.screen) {
            Some(viewer) => (!viewer.is_hidden()).then_some(viewer::PANEL),
            None => (is_playing && play.race().is_some()).then_some(race::PANEL),
        };
        // An open lab has the mark's place.
        let is_of_run = (is_playing && front.is_none()) || self.screen == Screen::Results;
        let mark = (is_of_run && now.is_assisted()).then_some(of_run::ASSISTED);
        let is_touched = is_playing && sight.players.controls.device() == Device::Touch;
        let controls = touch::file(now).filter(|_| is_touched);
        let layers = [hud, overlay, controls, front, mark];
        layers.into_iter().flatten().collect()
    }
}
