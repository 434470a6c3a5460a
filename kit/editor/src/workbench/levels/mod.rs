//! The Levels window: each mode's levels in the menu's order, and those that have been deleted.

mod cards;
mod list;
mod retitling;
mod shelf;
mod window;

use super::runs::{Runs, Verdict};
use super::share::Share;
use crate::modes::Modes;
use crate::reloading::Reloader;
use crate::switchboard::{Opener, bin::Deleted};
use crate::tab;
use crate::widgets::{Status, colour};
use anyhow::Context;
use cards::{Card, Cards, Title};
use fyrox::gui::{message::UiMessage, widget::WidgetMessage};
use fyroxed_base::{Editor, Message};
use list::{Entry, Touch};
use rules::level::{ORDER_FILE, Order};
use shelf::{Shelf, tab_of};
use sim::mode::{Mode, level_files, levels_folder};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use window::{Bar, LevelsWindow, Page, Request};

/// How often the files are looked at again while the editor is awake. A change in `data/` wakes it
/// later than this, so none is missed.
const LOOK_AGAIN: Duration = Duration::from_millis(150);

pub struct Levels {
    modes: Modes,
    opener: Opener,
    window: LevelsWindow,
    share: Share,
    cards: Cards,
    page: Page,
    /// The page's, where they are now.
    files: Vec<PathBuf>,
    /// Those of [`Page::Deleted`], in the same order.
    deleted: Vec<Deleted>,
    selected: Option<PathBuf>,
    /// If so, `files` has the order that letting go would store.
    is_dragging: bool,
    is_naming: bool,
    /// `None` if there is something new to show.
    looked: Option<Instant>,
}

fn verdict_on(file: &Path, card: &Card, editor: &Editor, runs: &mut Runs) -> Status {
    let Some(verdict) = Verdict::read(file) else {
        let text = match rules::proof::file_for(file).exists() {
            true => "Not checked here yet. It has a stored proof.",
            false => "Not checked here yet.",
        };
        return Status::new(text, colour::FAINT);
    };
    let is_same = match tab_of(editor, file).filter(|tab| tab.has_unsaved_changes) {
        Some(tab) => runs.record(tab.id).is_verdict_current(),
        None => verdict.basis.level == Some(card.digest),
    };
    let change = match is_same {
        false => "It has changed",
        true if !verdict.basis.has_same_prefabs() => "A prefab has changed",
        true => return verdict.in_brief(),
    };
    let text = format!("{change} since: {}", verdict.in_brief().text);
    Status::new(text, colour::CAUTION)
}

impl Levels {
    pub fn new(editor: &mut Editor, modes: Modes) -> Self {
        let share = Share::new(editor);
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        Self {
            modes,
            share,
            window: LevelsWindow::new(ctx, modes.toolbox.lineup.roster.modes),
            opener: editor.plugins.get::<Reloader>().opener().clone(),
            cards: Cards::default(),
            page: Page::Mode(0),
            files: Vec::new(),
            deleted: Vec::new(),
            selected: None,
            is_dragging: false,
            is_naming: false,
            looked: None,
        }
    }

    fn roster(&self) -> &'static [&'static dyn Mode] {
        self.modes.toolbox.lineup.roster.modes
    }

    /// Its mode's place in the roster.
    fn mode_of(&self, level: &Path) -> Option<usize> {
        let has_it = |mode: &&dyn Mode| level.parent() == Some(&levels_folder(*mode));
        let is_scene = level.extension() == Some("rgs".as_ref());
        self.roster().iter().position(has_it).filter(|_| is_scene)
    }

    fn place(&self) -> Option<usize> {
        (self.files.iter()).position(|file| Some(file) == self.selected.as_ref())
    }

    /// It opens on the level in front.
    pub fn open(&mut self, editor: &mut Editor) {
        let front = editor.scenes.current_scene_entry_ref().path.clone();
        let mode = front.as_ref().and_then(|file| self.mode_of(file));
        self.cards.doubt_all();
        self.is_naming = false;
        self.turn(mode.map_or(self.page, Page::Mode), front, editor);
        let ui = editor.engine.user_interfaces.first();
        self.window.open(ui);
        self.window.say(ui, self.advice());
        ui.send(self.window.list.pad, WidgetMessage::Focus);
    }

    fn read_page(&mut self, editor: &Editor) {
        self.files = match self.page {
            Page::Mode(at) => level_files(self.roster()[at]),
            Page::Deleted => {
                let mut all = Deleted::all();
                all.retain(|it| self.mode_of(&it.file).is_some());
                self.deleted = all;
                self.deleted.iter().map(Deleted::kept).collect()
            }
        };
        (self.window.list).set_count(editor.engine.user_interfaces.first(), self.files.len());
    }

    /// Selects `level` if the page has it, and otherwise the first.
    fn turn(&mut self, page: Page, level: Option<PathBuf>, editor: &Editor) {
        (self.page, self.selected) = (page, level);
        self.read_page(editor);
        self.select(self.place().unwrap_or(0), editor);
    }

    fn select(&mut self, place: usize, editor: &Editor) {
        let place = place.min(self.files.len().saturating_sub(1));
        self.selected = self.files.get(place).cloned();
        (self.window.list).bring_into_sight(editor.engine.user_interfaces.first(), place);
        self.looked = None;
    }

    fn advice(&self) -> Status {
        if let Page::Mode(at) = self.page
            && let folder = levels_folder(self.roster()[at])
            && let Err(error) = Order::read(&folder)
        {
            let file = folder.join(ORDER_FILE);
            let text = format!("{}: {error}. Mend it or delete it.", file.display());
            return Status::new(text, colour::BAD);
        }
        let text = match (self.page, self.files.is_empty()) {
            _ if self.is_naming => "The file is named after the title.",
            (Page::Mode(_), false) => {
                "This is the order of the game's menu. Drag a level to move it."
            }
            (Page::Mode(_), true) => "This mode has no levels. Press New level to make one.",
            (Page::Deleted, false) => {
                "A level comes back with its proof, its marks and its records."
            }
            (Page::Deleted, true) => "No level has been deleted.",
        };
        Status::new(text, colour::FAINT)
    }

    fn shelf<'a>(&self, level: &Path, editor: &'a mut Editor) -> anyhow::Result<Shelf<'a>> {
        Ok(Shelf {
            mode: self.roster()[self.mode_of(level).context("That is no mode's level.")?],
            assets: self.modes.assets(editor),
            editor,
        })
    }

    /// As its tab has it, or else its file.
    fn title_of(&self, file: &Path, editor: &Editor) -> Option<String> {
        let level = tab_of(editor, file).and_then(|tab| tab::content_of(editor, tab.id));
        (level.map(|level| Title::shown(&level.graph[level.root], file)))
            .or_else(|| Some(self.cards.get(file)?.as_ref().ok()?.title.clone()))
    }

    /// Gives what to say of it, if there is anything.
    fn grant(
        &mut self,
        request: Request,
        editor: &mut Editor,
        runs: &mut Runs,
    ) -> anyhow::Result<Option<String>> {
        self.is_naming &= request == Request::Rename;
        let place = self.place();
        let (file, place) = match (request, self.selected.clone().zip(place)) {
            (Request::Turn(page), _) => {
                self.turn(page, None, editor);
                return Ok(None);
            }
            (Request::Select(step), _) => {
                self.select(place.unwrap_or(0).saturating_add_signed(step), editor);
                return Ok(None);
            }
            (Request::KeepName, _) | (_, None) => return Ok(None),
            (_, Some(selected)) => selected,
        };
        let (level, news) = match request {
            Request::Open => {
                let open = tab_of(editor, &file).map(|tab| Message::SetCurrentScene(tab.id));
                (editor.message_sender).send(open.unwrap_or(Message::LoadScene(file)));
                self.window.close(editor.engine.user_interfaces.first());
                return Ok(None);
            }
            Request::Share => {
                let (title, mut modes) = (self.title_of(&file, editor), self.roster().to_vec());
                modes[..=self.mode_of(&file).unwrap_or(0)].rotate_right(1);
                let title = title.unwrap_or_else(|| Title::from_name(&file));
                self.window.close(editor.engine.user_interfaces.first());
                self.share.open(editor, &modes, &file, &title);
                return Ok(None);
            }
            Request::AskForName => {
                let title = match self.title_of(&file, editor) {
                    Some(title) => title,
                    None => Card::read(&self.modes.assets(editor), &file)?.title,
                };
                (self.window).ask_for_name(editor.engine.user_interfaces.first(), title);
                self.is_naming = true;
                return Ok(None);
            }
            Request::Rename if self.is_naming => {
                let title = self.window.name(editor.engine.user_interfaces.first());
                let mut shelf = self.shelf(&file, editor)?;
                let new = shelf.rename(&file, &title, &self.opener.versions, runs)?;
                self.is_naming = false;
                let news = format!("Its file is now {}.", new.display());
                (new, Some(news))
            }
            Request::Move(step) => {
                (self.shelf(&file, editor)?).reorder(&file, place.saturating_add_signed(step))?;
                (file, None)
            }
            Request::Duplicate => {
                let copy = self.shelf(&file, editor)?.duplicate(&file)?;
                let news = format!("The copy is {}.", copy.display());
                (copy, Some(news))
            }
            Request::Delete => {
                let work = match tab_of(editor, &file).is_some_and(|tab| tab.has_unsaved_changes) {
                    true => ", with its unsaved changes",
                    false => "",
                };
                self.shelf(&file, editor)?.delete(&file)?;
                // So a key that is held down deletes no more.
                self.selected = None;
                let name = file.file_name().unwrap_or_default().display();
                let news =
                    format!("{name} is under Deleted{work}. It can be brought back from there.");
                return Ok(Some(news));
            }
            Request::BringBack => {
                let deleted = self.deleted.get(place).context("That level has gone.")?;
                let back = self.shelf(&deleted.file, editor)?.bring_back(deleted)?;
                let news = format!("It is back as {}.", back.display());
                (back, Some(news))
            }
            _ => return Ok(None),
        };
        let page = self.mode_of(&level).map_or(self.page, Page::Mode);
        self.turn(page, Some(level), editor);
        Ok(news)
    }

    fn request_by(&mut self, touch: Touch, editor: &Editor) -> Option<Request> {
        let is_live = self.page != Page::Deleted;
        match touch {
            Touch::Pressed(place) => {
                self.select(place, editor);
                return self.is_naming.then_some(Request::KeepName);
            }
            Touch::Opened => return is_live.then_some(Request::Open),
            Touch::Dragged(to) if is_live => {
                let level = self.files.remove(self.place()?);
                self.files.insert(to, level);
                self.is_dragging = true;
                self.select(to, editor);
            }
            Touch::Dropped if std::mem::take(&mut self.is_dragging) => {
                return Some(Request::Move(0));
            }
            _ => self.looked = None,
        }
        None
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor, runs: &mut Runs) {
        self.share.on_ui_message(message, editor, runs);
        let ui = editor.engine.user_interfaces.first_mut();
        if self.window.has_closed(message) {
            self.window.list.let_go(ui);
            self.is_dragging = false;
            return ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        let request = match self.window.list.touched(message, ui) {
            Some(touch) => self.request_by(touch, editor),
            None if self.is_dragging => None,
            None => self.window.asked(message, ui, self.page),
        };
        let Some(request) = request else {
            return;
        };
        let news = match self.grant(request, editor, runs) {
            Ok(Some(news)) => Status::new(news, colour::PLAIN),
            Ok(None) => self.advice(),
            Err(error) => Status::new(format!("{error:#}"), colour::BAD),
        };
        let ui = editor.engine.user_interfaces.first();
        self.window.say(ui, news);
        if !self.is_naming {
            ui.send(self.window.list.pad, WidgetMessage::Focus);
        }
        self.looked = None;
    }

    fn entry(&self, place: usize, editor: &Editor, runs: &mut Runs) -> Entry {
        let file = &self.files[place];
        let title = (self.title_of(file, editor)).unwrap_or_else(|| Title::from_name(file));
        let (title, name) = match self.page {
            Page::Mode(_) => (
                format!("{}. {title}", place + 1),
                file.file_name().map(Path::new),
            ),
            Page::Deleted => (title, Some(&*self.deleted[place].file)),
        };
        let reading = self.cards.get(file);
        let card = reading.and_then(|it| it.as_ref().ok());
        let details = [
            card.and_then(|card| Some(format!("Par {}", card.par?))),
            name.map(|name| name.display().to_string()),
            tab_of(editor, file).map(|tab| match tab.has_unsaved_changes {
                true => "open, with unsaved changes".into(),
                false => "open".into(),
            }),
        ];
        Entry {
            picture: card.and_then(|card| card.picture.clone()),
            title,
            details: Vec::from_iter(details.into_iter().flatten()).join("  ·  "),
            verdict: match reading {
                Some(Ok(card)) => verdict_on(file, card, editor, runs),
                Some(Err(problem)) => Status::new(
                    format!("It cannot be read: {}.", problem.cause),
                    colour::BAD,
                ),
                None => Status::new("Reading…", colour::FAINT),
            },
            is_selected: Some(file) == self.selected.as_ref(),
        }
    }

    /// Once a frame.
    pub fn tend(&mut self, editor: &mut Editor, runs: &mut Runs) {
        self.share.tend(editor);
        let is_due = self.cards.take_in() || self.looked.is_none_or(|it| it.elapsed() > LOOK_AGAIN);
        if !is_due || !self.window.is_open(editor.engine.user_interfaces.first()) {
            return;
        }
        self.looked = Some(Instant::now());
        if !self.is_dragging {
            self.read_page(editor);
        }
        let in_sight = self.window.list.in_sight();
        (self.cards).send_for(
            &self.files[in_sight.clone()],
            editor,
            self.modes,
            &self.opener,
        );
        let entries = in_sight.map(|at| self.entry(at, editor, runs)).collect();
        let (ui, has_selection) = (
            editor.engine.user_interfaces.first(),
            self.place().is_some(),
        );
        self.window.list.show(ui, entries);
        self.is_naming &= has_selection;
        let bar = match self.page {
            Page::Deleted => Bar::Deleted,
            Page::Mode(_) if self.is_naming => Bar::Naming,
            Page::Mode(_) => Bar::Level,
        };
        self.window.show(ui, self.page, bar, has_selection);
    }
}
