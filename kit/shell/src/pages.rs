//! A mode's own menus. The mode fills them in and says what each button asks for; the shell does it.

use crate::showing::Showing;
use fyrox::plugin::error::{GameError, GameResult};
use pixel::ui::Panel;
use rules::day::Day;
use rules::input::Seat;
use rules::leaderboard::BoardId;
use rules::options::Bindings;
use rules::run::Setup;
use rules::save::{Change, Save};
use rules::seating::Seating;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sim::assets::Assets;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

/// What a mode's pages remember until the player goes back to the title, such as the month that a
/// calendar is open at. It is held as text, so that a reload keeps it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes(RefCell<String>);

impl Notes {
    pub fn read<T: DeserializeOwned + Default>(&self) -> T {
        ron::from_str(&self.0.borrow()).unwrap_or_default()
    }

    pub fn write(&self, notes: &impl Serialize) {
        self.0.replace(ron::to_string(notes).unwrap_or_default());
    }

    pub(crate) fn restore(&self, earlier: Self) {
        self.0.swap(&earlier.0);
    }
}

/// All that a page can see.
pub struct Desk<'a> {
    pub assets: &'a Assets,
    pub save: &'a Save,
    /// The player's folder.
    pub home: &'a Path,
    pub today: Day,
    pub seating: &'a Seating,
    pub bindings: &'a Bindings,
    pub notes: &'a Notes,
    /// The button that the player has moved to.
    pub focus: Option<&'a str>,
    /// `None` between runs.
    pub showing: Option<Showing<'a>>,
    /// The board that the finished run goes on, as soon as the player gives a name.
    pub awaits_name: Option<BoardId>,
}

impl Desk<'_> {
    pub fn run(&self) -> Result<&Showing<'_>, GameError> {
        (self.showing.as_ref()).ok_or_else(|| GameError::str("there is no run"))
    }

    /// The game's own, and then those of the player's packs.
    pub fn levels(&self, mode: &dyn sim::mode::Mode) -> Vec<PathBuf> {
        crate::menus::packs::playable_levels(mode, self.home)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Ends any run, and shows one of [`Pages::files`] over the title's backdrop.
    Open(&'static str),
    Focus(String),
    /// Ends any run, and starts one in the same level, or else in the mode's first.
    Play(Setup),
    /// The same in the level of this file.
    PlayLevel(PathBuf, Setup),
    /// Ends any run, and starts the level of this file as its card in the list of levels does.
    Enter(PathBuf),
    /// Ends any run, and shows the list of levels, at this one or else at the first not cleared.
    Levels(Option<PathBuf>),
    /// Ends any run, and shows a leaderboard.
    Standings(BoardId),
    /// The same, but first asks for the name to put on it.
    Join(BoardId),
    Save(Change),
    /// Takes a player out of the run.
    Leave(Seat),
    /// Writes a line to a file of this name in the home folder.
    Write(&'static str, String),
    Copy(String),
}

pub type Actions = Result<Vec<Action>, GameError>;

/// A second page of a mode's results. Their `Stall` button opens it, and its `Back` button leaves it.
pub trait StallPage: Sync {
    fn file(&self) -> &'static str;

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult;

    /// `None` leaves the button its usual meaning.
    fn press(&self, button: &str, desk: &Desk) -> Option<Vec<Action>>;
}

/// Like a [`Mode`](sim::mode::Mode), it holds no state.
pub trait Pages: Sync {
    /// The `.ui` files that [`Action::Open`] may name.
    fn files(&self) -> &'static [&'static str];

    /// Its own pause screen, in place of the shared one.
    fn pause(&self) -> Option<&'static str> {
        None
    }

    /// Whether players take and give up seats on this page.
    fn is_lobby(&self, _file: &str) -> bool {
        false
    }

    /// Whether a number is typed on this page. The digit keys then press its buttons `Digit0` to
    /// `Digit9`, Backspace presses `Erase`, and either gives `Done` the focus.
    fn has_keypad(&self, _file: &str) -> bool {
        false
    }

    /// What the mode's button on the title does.
    fn open(&self, desk: &Desk) -> Actions;

    /// What a link to a day does, in a daily mode. The day is not in the future.
    fn open_day(&self, _day: Day, desk: &Desk) -> Actions {
        self.open(desk)
    }

    /// What a card in the [list of levels](Action::Levels) does. `None` starts its level.
    fn open_level(&self, _file: &Path, _desk: &Desk) -> Option<Vec<Action>> {
        None
    }

    /// Fills in a page, the pause screen, the HUD or the results.
    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult;

    /// `None` leaves the button its usual meaning. Escape presses `Home`.
    fn press(&self, file: &str, button: &str, desk: &Desk) -> Option<Vec<Action>>;

    /// A player's run is ready for its first tick.
    fn begin(&self, _desk: &Desk) -> Actions {
        Ok(Vec::new())
    }

    /// A player's run has had a tick, and goes on.
    fn follow(&self, _desk: &Desk) -> Actions {
        Ok(Vec::new())
    }

    /// A player's run is over or has been left. This comes once, and can only save and write.
    fn end(&self, _desk: &Desk) -> Actions {
        Ok(Vec::new())
    }
}
