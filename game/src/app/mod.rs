//! The game in a window: its screens, the run being played, and the save.

mod flow;
mod input;
mod leaderboard;
mod menus;
mod options;
mod play;
mod plugin;
mod questions;
mod replays;
mod screens;

pub use input::seats::SharedPadEvents;
pub use play::news::{FileNews, SharedFileNews};
pub use plugin::{BuildStatus, Game, SharedBuildStatus};

use crate::assets::{Assets, FileProblem};
use crate::board::Gesture;
use crate::pages::Notes;
use crate::perks::Perks;
use crate::ui::{Menu, Panel};
use crate::view::{Canvas, MenuSound, Shake, Speakers};
use fyrox::core::{log::Log, pool::Handle};
use fyrox::engine::GraphicsContext;
use fyrox::plugin::{PluginContext, error::GameError};
use fyrox::scene::Scene;
use input::controls::Controls;
use input::lull::Lull;
use leaderboard::{connect, post, standings};
use menus::level_list::LevelList;
use menus::shared::SharedList;
use menus::toast::Toast;
use options::page::OptionsPage;
use options::rebind::Capture;
use options::window::WindowState;
use play::live::HeldLevel;
use play::playtest::Report;
use play::session::Session;
use play::stage::Stage;
use questions::Question;
use replays::{card, race, referee, replay_list, viewer};
use rules::launch::Launch;
use rules::options::{Hand, Options, OptionsFile, Prompts};
use rules::perk::PerkId;
use rules::playtest::Playtest;
use rules::replay::Shelf;
use rules::run::Setup;
use rules::save::SaveStore;
use rules::seating::{Device, Seating};
use rules::seed::Stream;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, VecDeque, hash_map::Entry};
use std::path::PathBuf;
use std::time::Instant;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Screen {
    #[default]
    Title,
    /// The levels of the mode with this name.
    Levels(String),
    /// One of a mode's own menus.
    Page {
        mode: String,
        file: String,
    },
    /// The level stands still behind its mode's intro.
    Intro,
    Playing,
    Paused,
    /// The mode's own screen after a player's run.
    Results,
    /// The second page of the results.
    Stall,
    /// A replay's card, which also follows watching it.
    Watched,
    Replays(Shelf),
    Standings,
    /// The form for a leaderboard's server.
    Connect,
    /// What the player has put in the shared folder.
    Shared,
    /// Over the title, or over a paused run.
    Options(OptionsPage),
    Asking(Question),
    Problem(String),
}

/// What a script reload keeps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    screen: Screen,
    menu: Menu,
    stage: Stage,
    session: Option<Session>,
    /// The level that the player last asked for, whether or not it could be played.
    entered: Option<PathBuf>,
    /// What a mode's own menus asked to play, in place of what the command line and the save give.
    chosen: Option<Setup>,
    notes: Notes,
    controls: Controls,
    seating: Seating,
    speakers: Handle<Scene>,
    playtest: Playtest,
    card: Option<card::Card>,
    viewer: viewer::Viewer,
    race: Option<race::Race>,
    standings: Option<standings::Choice>,
    form: connect::Form,
    perks: Perks,
    /// The shared perk that the player is trying.
    lent_perk: Option<PerkId>,
    /// Whether the player has chosen to quit, even at the cost of what is unsaved.
    may_exit: bool,
}

/// What is made afresh after a reload.
struct Services {
    launch: Launch,
    assets: Assets,
    store: SaveStore,
    options: OptionsFile,
    /// The binding that waits for a key or button.
    capture: Option<Capture>,
    window: WindowState,
    panels: HashMap<&'static str, Panel>,
    /// The panels on show, back to front.
    showing: Vec<&'static str>,
    level: Option<HeldLevel>,
    level_list: Option<LevelList>,
    replay_list: Option<replay_list::ReplayList>,
    shared_list: Option<SharedList>,
    standings: Option<standings::Table>,
    post: post::Post,
    referee: referee::Referee,
    lull: Lull,
    /// Those that a board has not had yet.
    gestures: VecDeque<(Gesture, Device)>,
    toast: Toast,
    news: SharedFileNews,
    pad_events: SharedPadEvents,
    /// What the player has been told of files that are still broken.
    file_warnings: Vec<String>,
    report: Option<Report>,
    canvas: Option<Canvas>,
    shake: Shake,
    /// For shakes and pitches. It never reaches a run.
    chance: Stream,
    next_frame: Instant,
    /// When the player, or a file that was saved, last changed anything.
    stirred: Instant,
    drawn: Instant,
    /// Kept from the engine for the length of a frame that is skipped.
    held_graphics: Option<GraphicsContext>,
    next_save_retry: Instant,
}

impl Services {
    fn new(
        launch: Launch,
        news: SharedFileNews,
        pad_events: SharedPadEvents,
        perks: Perks,
        context: &PluginContext,
    ) -> Self {
        Self {
            assets: Assets::of_plugin(context).with_perks(perks),
            store: SaveStore::open(&launch.home),
            options: OptionsFile::open(launch.options_folder.as_ref().unwrap_or(&launch.home)),
            capture: None,
            window: WindowState::default(),
            panels: HashMap::new(),
            showing: Vec::new(),
            level: None,
            level_list: None,
            replay_list: None,
            shared_list: None,
            standings: None,
            post: post::Post::default(),
            referee: referee::Referee::default(),
            lull: Lull::default(),
            gestures: VecDeque::new(),
            toast: Toast::default(),
            report: Report::for_launch(&launch),
            news,
            pad_events,
            file_warnings: Vec::new(),
            canvas: None,
            shake: Shake::default(),
            chance: launch.seed.stream("effects"),
            next_frame: Instant::now(),
            stirred: Instant::now(),
            drawn: Instant::now(),
            held_graphics: None,
            next_save_retry: Instant::now(),
            launch,
        }
    }
}

/// A panel, loaded the first time that it is needed.
fn panel<'a>(
    panels: &'a mut HashMap<&'static str, Panel>,
    assets: &Assets,
    file: &'static str,
) -> Result<&'a mut Panel, FileProblem> {
    Ok(match panels.entry(file) {
        Entry::Occupied(loaded) => loaded.into_mut(),
        Entry::Vacant(missing) => missing.insert(Panel::load(assets, file)?),
    })
}

/// All of the above, for the length of one call from the engine.
struct App<'a, 'b, 'c> {
    state: &'a mut State,
    services: &'a mut Services,
    context: &'a mut PluginContext<'b, 'c>,
}

impl App<'_, '_, '_> {
    fn show(&mut self, screen: Screen) {
        Log::info(format!("Screen: {screen:?}"));
        self.state.screen = screen;
        (self.state.controls).forget_press(self.services.options.options());
        self.services.gestures.clear();
        self.services.capture = None;
        self.services.lull = Lull::default();
        self.stir();
        self.state.menu = Menu::default();
    }

    fn options(&self) -> &Options {
        self.services.options.options()
    }

    fn prompts(&self) -> Prompts {
        Prompts {
            bindings: self.options().bindings.clone(),
            hand: Hand::of(self.state.controls.device()),
        }
    }

    /// Whether a run stands still behind its pause screen or the options.
    fn is_paused(&self) -> bool {
        matches!(self.state.screen, Screen::Paused | Screen::Options(_))
            && self.state.session.is_some()
    }

    fn speakers(&mut self) -> Result<Speakers<'_>, GameError> {
        Ok(Speakers(
            &mut self.context.scenes.try_get_mut(self.state.speakers)?.graph,
        ))
    }

    fn play(&mut self, sound: MenuSound) {
        if let Ok(mut speakers) = self.speakers() {
            speakers.play(sound);
        }
    }
}

impl From<FileProblem> for GameError {
    fn from(problem: FileProblem) -> Self {
        Self::user(problem)
    }
}
