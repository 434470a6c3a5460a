//! Who fills in each screen's panels, and who answers their buttons.

use crate::input::touch;
use crate::keepsakes::shelf::ShelfPage;
use crate::leaderboard::connect;
use crate::leaderboard::standings::{BoardChoice, Table};
use crate::lineup::Lineup;
use crate::menus::level_list::{self, LevelList};
use crate::menus::panels::Panels;
use crate::menus::shared::SharedList;
use crate::menus::{in_browser, of_run, own, problem, questions, title};
use crate::notices;
use crate::options::page as options;
use crate::options::rebind::{self, Capture};
use crate::pages::{Action, Pages};
use crate::place::{Place, Sight};
use crate::presented::Presented;
use crate::replays::replay_list::{self, ReplayList};
use crate::replays::{race, viewer};
use crate::request::{Answer, ForPlayers, ForScreens, Halt, Moment, Request};
use crate::screen::{OptionsPage, Screen};
use fyrox::core::log::Log;
use pixel::ui::{Menu, MenuInput, Reaction};
use pixel::view::MenuSound;
use rules::replay::Library;
use sim::assets::Assets;
use std::path::PathBuf;

/// Each is read when its screen is first shown, and dropped when it may be out of date.
#[derive(Default)]
pub struct Lists {
    pub levels: Option<LevelList>,
    pub replays: Option<ReplayList>,
    pub standings: Option<Table>,
    shared: Option<SharedList>,
    shelf: ShelfPage,
}

pub struct Screens {
    pub place: Place,
    pub panels: Panels,
    pub lists: Lists,
    pub capture: Option<Capture>,
    lineup: Lineup,
    home: PathBuf,
}

impl Screens {
    pub fn new(place: Place, lineup: Lineup, assets: Assets, home: PathBuf) -> Self {
        Self {
            place,
            panels: Panels::new(lineup, assets),
            lists: Lists::default(),
            capture: None,
            lineup,
            home,
        }
    }

    pub fn show(&mut self, screen: Screen) {
        Log::info(format!("Screen: {screen:?}"));
        if let Screen::Panicked(..) = self.place.screen {
            self.panels.unload(problem::PANEL);
        }
        (self.place.screen, self.place.menu, self.capture) = (screen, Menu::default(), None);
    }

    /// Fills in the screen's panels. Gives the one whose buttons can be pressed.
    pub fn fill(&mut self, sight: Sight) -> Result<Option<&'static str>, Halt> {
        let front = self.place.front(self.lineup, sight.now);
        let layers = self.place.layers(front, sight);
        let prompts = sight.players.prompts(sight.profile.options());
        for &file in &layers {
            self.panels.fetch(file)?.set_prompts(&prompts);
            let filled = sight.assets.attempt(|| self.fill_panel(file, sight));
            let panel = self.panels.fetch(file)?;
            panel.lay_out();
            filled??;
            if front == Some(file) {
                let focus = self.place.menu.focus(panel).map(str::to_owned);
                let takes_keys =
                    self.place.screen != Screen::Playing && !sight.players.lull.is_awaited();
                panel.show_focus(focus.as_deref().filter(|_| takes_keys));
                panel.lay_out();
            }
        }
        self.panels.showing = layers;
        Ok(front)
    }

    fn fill_panel(&mut self, file: &'static str, sight: Sight) -> Result<(), Halt> {
        let (lineup, place, lists, home) = (self.lineup, &self.place, &mut self.lists, &self.home);
        let Sight {
            assets,
            profile,
            post,
            play,
            now,
            ..
        } = sight;
        let panel = self.panels.fetch(file)?;
        match (file, &place.screen, now) {
            (of_run::ASSISTED, screen, Some(now)) => of_run::show_assisted(panel, screen, now),
            (_, _, Some(now)) if touch::file(now) == Some(file) => {
                touch::show(panel, now, &sight.players.controls.fingers);
            }
            (viewer::PANEL, _, Some(now)) => play.viewer.show(panel, now),
            (race::PANEL, _, Some(now)) => {
                (play.race.iter()).try_for_each(|race| race.show(lineup, panel, now))?;
            }
            (problem::PANEL, screen, _) => problem::show(panel, screen),
            (_, Screen::Title, _) => title::show(panel, lineup, sight.keepsakes, profile.save()),
            (_, Screen::Keepsakes, _) => {
                (lists.shelf).show(panel, sight.keepsakes, profile.save(), place.menu.chosen());
            }
            (_, Screen::Asking(_), _) => {}
            (_, Screen::Watched, _) => play.card.iter().for_each(|card| card.show(lineup, panel)),
            (_, Screen::Options(page), _) => {
                let (focus, all) = (
                    place.menu.focus(panel).map(str::to_owned),
                    profile.options(),
                );
                match page {
                    OptionsPage::Controls => {
                        rebind::show(panel, focus.as_deref(), &all.bindings, self.capture)
                    }
                    _ => options::show(panel, focus.as_deref(), all, now.is_some()),
                }
            }
            (_, Screen::Levels(name), _) => {
                if let Some(mode) = lineup.named(name) {
                    let list = lists
                        .levels
                        .get_or_insert_with(|| LevelList::read(mode, home));
                    list.show(panel, lineup, assets, profile.save());
                }
            }
            (_, Screen::Shared, _) => {
                let list = lists.shared.get_or_insert_with(|| SharedList::read(home));
                list.show(lineup, panel, assets, place.menu.chosen());
            }
            (_, &Screen::Replays(shelf), _) => {
                let read = || ReplayList::read(&Library::in_home(home), shelf);
                lists.replays.get_or_insert_with(read).show(lineup, panel);
            }
            (_, Screen::Standings, _) => {
                if let Some(BoardChoice { board, .. }) = place.board {
                    lists.standings.take_if(|table| !table.is_of(board));
                    let read = || Table::read(lineup, board, home, post);
                    lists.standings.get_or_insert_with(read).show(panel, post);
                }
            }
            (_, Screen::Connect, _) => {
                (place.form).show(panel, place.menu.chosen(), sight.composing, post);
            }
            (_, Screen::Stall, Some(now)) => {
                if let Some(stall) = now.mode.stall() {
                    own::ask(&place.desk(sight), |desk| stall.show(panel, desk))??;
                }
            }
            _ => {
                if let Some((_, pages)) = place.pages(lineup, now).filter(|_| file != of_run::PAUSE)
                {
                    own::ask(&place.desk(sight), |desk| pages.show(panel, desk))??;
                }
                if let Some(now) = now {
                    of_run::show(panel, lineup, now, profile.save())?;
                }
            }
        }
        Ok(())
    }

    pub fn perform(&mut self, request: &ForScreens, sight: Sight) -> Answer {
        let place = &mut self.place;
        Ok(match request {
            ForScreens::Work(input) => return self.work(*input, sight),
            ForScreens::Press(button) => {
                Log::info(format!("Pressed: {button}"));
                let pressed = ForScreens::Pressed(button.clone());
                vec![Request::Sound(MenuSound::Press), Request::Screens(pressed)]
            }
            ForScreens::Pressed(button) => return self.answer(button, sight),
            ForScreens::Focus(button) => {
                place.menu = Menu::focused_on(button);
                Vec::new()
            }
            &ForScreens::FocusIfShown(button) => {
                let panel = self.fill(sight)?.and_then(|file| self.panels.get(file));
                let is_shown = panel.is_some_and(|it| it.is_visible(button));
                Vec::from_iter(is_shown.then(|| Request::focus(button)))
            }
            &ForScreens::FocusUncleared(mode) => {
                let panel = self.panels.fetch(level_list::PANEL)?;
                let list = self.lists.levels.insert(LevelList::read(mode, &self.home));
                let button = list.turn_to_uncleared(panel, sight.profile.save());
                Vec::from_iter(button.as_deref().map(Request::focus))
            }
            &ForScreens::OpenMode(mode, day) => {
                let Some(pages) = mode.pages() else {
                    return Ok(title::open_levels(mode, &self.home));
                };
                let actions = own::ask(&place.desk(sight), |desk| match day {
                    Some(day) => pages.open_day(day, desk),
                    None => pages.open(desk),
                })?;
                let mut requests = own::requests(mode, actions?);
                requests.push(Request::Players(ForPlayers::SeatOpener));
                requests
            }
            &ForScreens::OpenLevels(mode, None) => title::open_levels(mode, &self.home),
            ForScreens::OpenLevels(mode, Some(level)) => {
                let panel = self.panels.fetch(level_list::PANEL)?;
                let list = self.lists.levels.insert(LevelList::read(*mode, &self.home));
                Request::show_at(
                    Screen::Levels(mode.name().into()),
                    &list.turn_to(panel, level),
                )
            }
            ForScreens::ReadListsAgain => {
                self.lists = Lists::default();
                Vec::new()
            }
            ForScreens::Tell(moment) => {
                let Some((mode, pages)) = self.players_pages(sight) else {
                    return Ok(Vec::new());
                };
                let actions = own::ask(&self.place.desk(sight), |desk| match moment {
                    Moment::Begin => pages.begin(desk),
                    Moment::Follow => pages.follow(desk),
                    Moment::End => pages.end(desk),
                });
                own::requests(mode, actions??)
            }
            &ForScreens::Standings(mode, board) => {
                place.board = Some(BoardChoice {
                    mode: mode.name().into(),
                    board,
                });
                self.lists.standings = None;
                Request::show_at(Screen::Standings, "Home")
            }
            ForScreens::Copy(text) => {
                let answer = self.panels.copy(text.clone());
                vec![Request::Log(answer.into()), Request::Aside(answer.into())]
            }
            ForScreens::Restore(screen, menu) => {
                (place.screen, place.menu) = (screen.clone(), menu.clone());
                Vec::new()
            }
            // Otherwise every mode that has been visited would stay in memory.
            ForScreens::Forget => {
                (place.notes, self.lists) = Default::default();
                self.panels.keep_only(&[title::PANEL, notices::PANEL]);
                Vec::new()
            }
        })
    }

    /// A replay is nothing to a mode's pages.
    fn players_pages(&self, sight: Sight) -> Option<(&'static dyn Presented, &'static dyn Pages)> {
        (self.place.pages(self.lineup, sight.now)).filter(|_| !sight.play.is_watched())
    }

    fn work(&mut self, input: MenuInput, sight: Sight) -> Answer {
        // A key may come before the first frame of a new screen, or straight after a purchase.
        let Some(panel) = self.fill(sight)?.and_then(|file| self.panels.get(file)) else {
            return Ok(Vec::new());
        };
        let Place {
            screen, menu, form, ..
        } = &mut self.place;
        if *screen == Screen::Options(OptionsPage::Main)
            && let Some(requests) = options::adjust(panel, menu.focus(panel), input)
        {
            return Ok(requests);
        }
        Ok(match menu.react(panel, input) {
            Some(Reaction::Moved) => {
                Log::info(format!("Focus: {}", menu.chosen().unwrap_or_default()));
                vec![Request::Sound(MenuSound::Move)]
            }
            Some(Reaction::Denied) => vec![Request::Sound(MenuSound::Denied)],
            // A click on a field only puts the caret there.
            Some(Reaction::Pressed(button))
                if *screen == Screen::Connect
                    && matches!(input, MenuInput::Click(_))
                    && form.click(&button, sight.players.controls.device()) =>
            {
                Vec::new()
            }
            Some(Reaction::Pressed(button)) => vec![Request::press(&button)],
            None => Vec::new(),
        })
    }

    fn answer(&mut self, button: &str, sight: Sight) -> Answer {
        let (place, lists, now) = (&mut self.place, &mut self.lists, sight.now);
        if let Some(requests) = in_browser::press(button) {
            return Ok(requests);
        }
        Ok(match (&place.screen, button) {
            (Screen::Standings, "Server") => place.form.open(sight.post),
            (Screen::Standings, _) => {
                lists.standings.take_if(|_| button == "Refresh");
                let chosen = (place.board.as_mut()).and_then(|it| it.press(self.lineup, button));
                (chosen.or_else(|| Some(lists.standings.as_ref()?.press(button))))
                    .unwrap_or_default()
            }
            (Screen::Connect, _) => {
                let (device, panel) = (
                    sight.players.controls.device(),
                    self.panels.get(connect::PANEL),
                );
                Vec::from_iter(place.form.press(button, device, panel))
            }
            (&Screen::Options(page), _) => {
                self.capture = Capture::of_button(button).filter(|_| page == OptionsPage::Controls);
                options::press(page, button, now.is_some())
            }
            (Screen::Asking(question), _) => questions::press(question, button, now),
            (_, "Options") => vec![Request::Show(Screen::Options(OptionsPage::Main))],
            (
                Screen::Levels(_)
                | Screen::Shared
                | Screen::Replays(_)
                | Screen::Problem(_)
                | Screen::Panicked(..),
                "Home",
            ) => vec![Request::Home],
            (Screen::Keepsakes, "Home") => Request::show_at(Screen::Title, "Keepsakes"),
            (Screen::Keepsakes, _) => {
                lists.shelf.press(button);
                Vec::new()
            }
            (Screen::Title, _) => {
                *lists = Lists::default();
                title::press(self.lineup, button).unwrap_or_default()
            }
            (Screen::Levels(name), _) => {
                let request = lists.levels.as_mut().and_then(|it| it.press(button));
                match request.zip(self.lineup.named(name)) {
                    Some((request, mode)) => own::of_card(mode, request, &place.desk(sight))?,
                    None => Vec::new(),
                }
            }
            (Screen::Shared, _) => {
                lists.shared.take_if(|_| button == "Refresh");
                let list = lists.shared.as_mut();
                (list.map(|it| it.press(button, sight.assets.perks()))).unwrap_or_default()
            }
            (Screen::Replays(_), _) => match replay_list::shelf_of(button) {
                Some(shelf) => {
                    lists.replays = None;
                    replay_list::open(shelf)
                }
                None => Vec::from_iter(lists.replays.as_mut().and_then(|it| it.press(button))),
            },
            _ => return self.answer_for_mode(button, sight),
        })
    }

    /// A replay's card has the first say, then the mode's own menus, and then the usual meanings.
    fn answer_for_mode(&mut self, button: &str, sight: Sight) -> Answer {
        let is_of_replay = self.place.screen == Screen::Watched || sight.play.is_watched();
        let card = sight.play.card.as_ref().filter(|_| is_of_replay);
        if let Some(requests) = card.and_then(|card| card.press(button)) {
            return Ok(requests);
        }
        if let Some((mode, pages)) = self.players_pages(sight) {
            let file = self.fill(sight)?.unwrap_or(mode.screens().hud);
            if let Some(actions) =
                own::ask(&self.place.desk(sight), |it| pages.press(file, button, it))?
            {
                return Ok(own::requests(mode, actions));
            }
        }
        let (screen, save) = (&self.place.screen, sight.profile.save());
        if let Some(now) = sight
            .now
            .filter(|_| *screen == Screen::Stall && button != "Back")
            && let Some(stall) = now.mode.stall()
            && let Some(actions) = own::ask(&self.place.desk(sight), |it| stall.press(button, it))?
        {
            let buys = actions
                .iter()
                .any(|action| matches!(action, Action::Save(_)));
            let sound = buys.then_some(Request::Sound(MenuSound::Buy));
            return Ok(sound
                .into_iter()
                .chain(own::requests(now.mode, actions))
                .collect());
        }
        Ok(match (button, sight.now) {
            ("Home", _) => match self.lineup.host_of(screen) {
                Some(host) => vec![Request::Screens(ForScreens::OpenMode(host, None))],
                None => vec![Request::Home],
            },
            ("Quit", _) => vec![Request::Quit],
            (_, Some(now)) => of_run::press(button, screen, now, save).unwrap_or_default(),
            (_, None) => Vec::new(),
        })
    }
}
