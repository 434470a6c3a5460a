//! What screens and services can ask to have done.

use crate::input::commands::Command;
use crate::presented::Presented;
use crate::screen::Screen;
use fyrox::plugin::error::GameError;
use pixel::ui::{Menu, MenuInput};
use pixel::view::MenuSound;
use rules::day::Day;
use rules::input::{Button, Seat, Switch};
use rules::leaderboard::{BoardId, Order};
use rules::options::{Control, Deed, Hand, Setting, Step};
use rules::perk::PerkId;
use rules::replay::Replay;
use rules::run::Setup;
use rules::save::Change;
use sim::assets::StillLoading;
use sim::problem::FileProblem;
use std::path::PathBuf;

/// Why a request has not been done.
pub enum Halt {
    /// It has changed nothing, and is tried again once its files have come.
    Loading,
    Failed(GameError),
}

impl From<StillLoading> for Halt {
    fn from(_: StillLoading) -> Self {
        Self::Loading
    }
}

impl From<GameError> for Halt {
    fn from(error: GameError) -> Self {
        Self::Failed(error)
    }
}

impl From<FileProblem> for Halt {
    fn from(problem: FileProblem) -> Self {
        Self::Failed(problem.into())
    }
}

/// For work that simply comes round again.
pub fn unless_loading<T>(outcome: Result<T, Halt>) -> Result<Option<T>, GameError> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Loading) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// What is to be done next, in order, before anything that was asked for earlier.
pub type Answer = Result<Vec<Request>, Halt>;

pub enum Request {
    Run(ForRun),
    Screens(ForScreens),
    Players(ForPlayers),
    Profile(ForProfile),
    Leaderboard(Order),
    /// Keeps a player's finished run.
    File(Box<Replay>),
    /// Gives the player the keepsakes that the save has earned.
    Award,
    /// A pack, a replay or a save that has been dropped on the game.
    TakeIn(PathBuf),
    /// Does what the program was started for.
    Open,
    /// Goes on after the scripts have been reloaded.
    Resume,
    /// Leaves the screen of a panic, if that is on show.
    GoOn,
    InstallSpeakers,
    Obey(Command),
    Show(Screen),
    /// Ends any run, and goes back to the title.
    Home,
    /// Ends any run, and shows why.
    Problem(String),
    /// Asks first if anything is unsaved.
    Quit,
    Exit,
    Sound(MenuSound),
    Aside(String),
    /// The same, and it tells the log and the terminal too.
    Announce(String),
    /// An aside that may be asked for again while it still waits to be shown.
    Remind(&'static str),
    /// Tells the player, the log and the terminal.
    Warn(String),
    Log(String),
}

pub enum ForRun {
    Start(Start),
    /// Saves what stays of the run, unless that has been done.
    End,
    /// Puts the title's backdrop in the run's place.
    Backdrop,
    /// Lets go of the level and the replay.
    Forget,
    /// A file that cannot be read is named, and nothing else happens.
    OpenCard(PathBuf),
    TakeCard(Box<Replay>, Option<PathBuf>, CardUse),
    Seek {
        goal: u32,
        is_paused: bool,
    },
    ToggleLab,
    Flip(Switch),
    /// Gives the next runs a shared perk.
    Lend(PerkId),
    /// Takes up the run that a reload has kept.
    Resume,
    RenewBackdrop,
    RenewRun,
    /// Leaves the problem screen if the level that led to it can be played now.
    RetryLevel,
    /// Draws the stage again, even if it stands still.
    Redraw,
}

pub enum Start {
    /// By way of its mode's intro, if that has one.
    Level(PathBuf),
    /// What a mode's own menus ask for: in this level, or else the same one, or else its first.
    Chosen(&'static dyn Presented, Option<PathBuf>, Setup),
    Again,
    /// The card's replay.
    Watch,
    Race,
}

#[derive(Clone, Copy)]
pub enum CardUse {
    Show,
    Watch,
    Race,
}

pub enum ForScreens {
    Work(MenuInput),
    /// Logs and sounds a button's press, which is then [`Self::Pressed`].
    Press(String),
    Pressed(String),
    Focus(String),
    /// The same, unless the screen lacks the button or hides it.
    FocusIfShown(&'static str),
    /// In a list of levels: goes to the first that has not been cleared.
    FocusUncleared(&'static dyn Presented),
    /// Shows a mode's first menu, perhaps at one of its days, or else starts its only level.
    OpenMode(&'static dyn Presented, Option<Day>),
    /// Shows its list of levels, at this one or else at the first that has not been cleared.
    OpenLevels(&'static dyn Presented, Option<PathBuf>),
    ReadListsAgain,
    Tell(Moment),
    Standings(&'static dyn Presented, BoardId),
    Copy(String),
    /// Goes back to a screen as if it had never been left.
    Restore(Screen, Menu),
    /// Lets go of what the modes' menus hold.
    Forget,
}

/// Of a player's run, for its mode's pages.
#[derive(Clone, Copy)]
pub enum Moment {
    Begin,
    Follow,
    End,
}

pub enum ForPlayers {
    /// For a run with these seats, or with one player.
    Seat(Option<Vec<Seat>>),
    /// Whoever opens a lobby with a pad means to play.
    SeatOpener,
    Gather,
    /// In a lobby: takes a seat, or gives up the one that it has.
    ToggleSeat(rules::seating::Device),
    Leave(Seat),
    Dismiss,
    /// Presses a button for one tick, on a menu's behalf.
    Tap(Button),
    /// Takes no choice until the player has let go for a moment.
    AwaitLull,
    /// Says so, if the run has paused for a pad that has been unplugged.
    TellUnplugged,
}

pub enum ForProfile {
    Save(Change),
    ResetProgress,
    /// Goes on from the save in this file.
    LoadSave(PathBuf),
    /// Has a browser download the save.
    OfferSave,
    /// Empties the shared folder.
    RemovePacks,
    Step(Setting, Step),
    /// Of a setting that has a slider.
    Slide(Setting, u8),
    ToggleFullScreen,
    Bind(Hand, Deed, Control),
    DefaultBindings,
    /// A line, to a file of this name in the home folder.
    Write(&'static str, String),
}

impl Request {
    pub const END_RUN: Self = Self::Run(ForRun::End);
    pub const BACKDROP: Self = Self::Run(ForRun::Backdrop);

    /// Whether something of the player's is lost unless it is done.
    pub fn is_for_keeps(&self) -> bool {
        matches!(self, Self::Profile(_) | Self::File(_))
    }

    pub fn start(start: Start) -> Self {
        Self::Run(ForRun::Start(start))
    }

    pub fn press(button: &str) -> Self {
        Self::Screens(ForScreens::Press(button.into()))
    }

    pub fn focus(button: &str) -> Self {
        Self::Screens(ForScreens::Focus(button.into()))
    }

    pub fn save(change: Change) -> Self {
        Self::Profile(ForProfile::Save(change))
    }

    pub fn show_at(screen: Screen, button: &str) -> Vec<Self> {
        vec![Self::Show(screen), Self::focus(button)]
    }
}
