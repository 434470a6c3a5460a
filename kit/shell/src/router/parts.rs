//! The shell's parts, and what a reload keeps of them.

use crate::director::{Director, Play};
use crate::host::{SharedBuildStatus, SharedFileNews, SharedPadEvents};
use crate::input::controls::Controls;
use crate::input::players::Players;
use crate::keepsakes::Judge;
use crate::leaderboard::post::Post;
use crate::lineup::Lineup;
use crate::notices::Notices;
use crate::place::{Place, Sight};
use crate::profile::Profile;
use crate::run::saved_files::BrokenFiles;
use crate::screens::Screens;
use crate::ticker::Ticker;
use crate::window::frames::{Activity, Frames};
use crate::window::ime::InputMethod;
use crate::window::picture::Picture;
use crate::window::shape::WindowState;
use crate::window::sound::Sound;
use fyrox::plugin::{PluginContext, error::GameError};
use fyrox::scene::SceneContainer;
use rules::launch::Launch;
use rules::playtest::Playtest;
use rules::save::Change;
use rules::seating::Seating;
use serde::{Deserialize, Serialize};
use sim::assets::Assets;
use sim::perks::Perks;
use std::any::TypeId;
use std::rc::Rc;

/// What a reload of the scripts keeps. All else is made afresh.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    place: Place,
    play: Play,
    playtest: Playtest,
    controls: Controls,
    seating: Seating,
    sound: Sound,
    perks: Perks,
}

/// What the program gives the game.
#[derive(Clone)]
pub struct Outside {
    pub launch: Rc<Launch>,
    pub build: SharedBuildStatus,
    pub news: SharedFileNews,
    pub pads: SharedPadEvents,
}

pub struct Parts {
    pub lineup: Lineup,
    pub outside: Outside,
    pub assets: Assets,
    pub profile: Profile,
    pub judge: Judge,
    pub players: Players,
    pub screens: Screens,
    pub director: Director,
    pub ticker: Ticker,
    pub post: Post,
    pub notices: Notices,
    pub broken_files: BrokenFiles,
    pub window: WindowState,
    pub input_method: InputMethod,
    pub frames: Frames,
    pub picture: Picture,
    pub sound: Sound,
    /// Whether the screen's panels were still loading when they were last filled in.
    pub lacks_panels: bool,
    /// Whether the player has chosen to quit, even at the cost of what is unsaved.
    pub may_exit: bool,
}

impl Parts {
    pub fn new(
        lineup: Lineup,
        outside: Outside,
        memory: Memory,
        plugin: TypeId,
        context: &PluginContext,
    ) -> Self {
        memory.perks.use_scripts(lineup.roster.perk_scripts());
        let assets = Assets::of_plugin(context, memory.perks).without_waiting();
        let (launch, kept) = (&outside.launch, (memory.play, memory.playtest));
        Self {
            lineup,
            profile: Profile::open(launch, &lineup.save_formats()),
            judge: Judge::default(),
            players: Players::new(memory.controls, memory.seating),
            screens: Screens::new(memory.place, lineup, assets.clone(), launch.home.clone()),
            director: Director::new(
                kept,
                lineup,
                launch.clone(),
                assets.clone(),
                outside.news.clone(),
            ),
            ticker: Ticker::new(lineup, assets.clone(), launch.seed),
            post: Post::default(),
            notices: Notices::default(),
            broken_files: BrokenFiles::default(),
            window: WindowState::default(),
            input_method: InputMethod::default(),
            frames: Frames::new(launch.frame_limit),
            picture: Picture::new(plugin),
            sound: memory.sound,
            lacks_panels: false,
            may_exit: false,
            assets,
            outside,
        }
    }

    pub fn memory(&self) -> Memory {
        Memory {
            place: self.screens.place.clone(),
            play: self.director.play.clone(),
            playtest: self.director.playtester.playtest.clone(),
            controls: self.players.controls.clone(),
            seating: self.players.seating.clone(),
            sound: self.sound,
            perks: self.assets.perks().clone(),
        }
    }

    /// The screens, and what they can see of the other parts.
    pub fn screens_and_sight<'a>(
        &'a mut self,
        scenes: &'a SceneContainer,
    ) -> Result<(&'a mut Screens, Sight<'a>), GameError> {
        let play = &self.director.play;
        let sight = Sight {
            assets: &self.assets,
            profile: &self.profile,
            keepsakes: &self.judge.catalogue,
            players: &self.players,
            post: &self.post,
            play,
            now: play.current(self.lineup, scenes)?,
            composing: &self.input_method.composing,
        };
        Ok((&mut self.screens, sight))
    }

    /// What the run would leave if it ended now.
    pub fn at_stake(&self, scenes: &SceneContainer) -> Vec<Change> {
        let now = self
            .director
            .play
            .current(self.lineup, scenes)
            .ok()
            .flatten();
        let live = now.filter(|it| !it.session.is_over());
        live.map_or_else(Vec::new, |it| it.earnings(self.profile.save()))
    }

    pub fn is_paused(&self) -> bool {
        self.director.play.is_paused(&self.screens.place.screen)
    }

    pub fn activity(&self) -> Activity {
        self.frames
            .activity(self.window.is_hidden(), self.is_paused())
    }
}
