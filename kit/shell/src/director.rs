//! Starting, renewing and ending whatever is on stage.

use crate::host::SharedFileNews;
use crate::lineup::Lineup;
use crate::replays::card::Card;
use crate::replays::race::Race;
use crate::replays::referee::Referee;
use crate::replays::viewer::Viewer;
use crate::request::{Answer, ForPlayers, ForRun, ForScreens, Moment, Request, Start};
use crate::run::levels::{HeldLevel, playable};
use crate::run::perks;
use crate::run::playtest::Playtester;
use crate::run::session::{Current, Pilot, Session};
use crate::run::stage::Stage;
use crate::screen::Screen;
use fyrox::core::log::Log;
use fyrox::plugin::error::GameError;
use fyrox::scene::{Scene, SceneContainer};
use pixel::ui::Menu;
use pixel::view::MenuSound;
use rules::launch::Launch;
use rules::perk::PerkId;
use rules::playtest::Playtest;
use rules::replay::{Library, Replay};
use rules::run::Setup;
use rules::save::{Save, SaveStore};
use serde::{Deserialize, Serialize};
use sim::assets::Assets;
use sim::mode::{Mode, level_files};
use sim::{Level, LevelSource, Run};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const TITLE_SCENE: &str = "data/scenes/title.rgs";

/// What is being played. A reload keeps it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    pub stage: Stage,
    pub session: Option<Session>,
    pub card: Option<Card>,
    pub viewer: Viewer,
    pub race: Option<Race>,
    /// The level that the player last asked for, whether or not it could be played.
    entered: Option<PathBuf>,
    /// What a mode's own menus asked to play, in place of what the command line and the save give.
    chosen: Option<Setup>,
    /// The shared perk that the player is trying.
    lent_perk: Option<PerkId>,
}

impl Play {
    /// `None` between runs.
    pub fn current<'a>(
        &'a self,
        lineup: Lineup,
        scenes: &'a SceneContainer,
    ) -> Result<Option<Current<'a>>, GameError> {
        let on_stage = |session: &'a Session| session.on(lineup, self.stage.graph(scenes)?);
        self.session.as_ref().map(on_stage).transpose()
    }

    pub fn is_watched(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_watched)
    }

    /// Whether a run stands still behind its pause screen or the options, or anything after a panic.
    pub fn is_paused(&self, screen: &Screen) -> bool {
        match screen {
            Screen::Paused | Screen::Options(_) => self.session.is_some(),
            _ => matches!(screen, Screen::Panicked(..)),
        }
    }

    /// While it is at work.
    pub fn viewer(&self, screen: &Screen) -> Option<&Viewer> {
        (self.is_watched() && *screen == Screen::Playing).then_some(&self.viewer)
    }

    /// While the run on stage is one against its ghost.
    pub fn race(&self) -> Option<&Race> {
        (self.race.as_ref()).filter(|race| race.is_on() && !self.is_watched())
    }
}

/// What the director works with, besides its own.
pub struct Setting<'a> {
    pub scenes: &'a mut SceneContainer,
    pub store: &'a mut SaveStore,
    pub screen: &'a Screen,
    pub menu: &'a Menu,
}

pub struct Director {
    pub play: Play,
    pub level: HeldLevel,
    pub playtester: Playtester,
    pub referee: Referee,
    lineup: Lineup,
    launch: Rc<Launch>,
    assets: Assets,
    news: SharedFileNews,
}

impl Director {
    pub fn new(
        (play, playtest): (Play, Playtest),
        lineup: Lineup,
        launch: Rc<Launch>,
        assets: Assets,
        news: SharedFileNews,
    ) -> Self {
        Self {
            play,
            level: HeldLevel::new(lineup.roster, assets.clone(), news.clone()),
            playtester: Playtester::new(&launch, playtest),
            referee: Referee::new(Library::in_home(&launch.home)),
            lineup,
            launch,
            assets,
            news,
        }
    }

    pub fn perform(&mut self, request: &ForRun, setting: Setting) -> Answer {
        let play = &mut self.play;
        match request {
            ForRun::Start(start) => return self.start(start, setting),
            ForRun::End => return self.end(setting.scenes, setting.store.save()),
            ForRun::Backdrop => return self.put_up_backdrop(setting.scenes),
            ForRun::Forget => {
                (play.entered, play.card, play.race) = (None, None, None);
                self.level.hold(None);
            }
            ForRun::OpenCard(file) => return Ok(vec![Card::open(file)]),
            ForRun::TakeCard(replay, file, purpose) => {
                let level = self.level.load(&source_of(replay, &self.launch))?;
                let lack = (level.as_ref().err()).filter(|_| replay.pack().is_some());
                let lack = lack.map(|it| format!("The replay cannot be played: {}.", it.cause));
                let level = level.ok();
                let level = level.filter(|level| level.start(replay.setup.clone()).is_ok());
                let card = Card::new(replay, file.clone(), level.as_ref(), setting.screen);
                self.level.hold(level);
                let mut requests = play.card.insert(card).put_to(*purpose);
                requests.extend(lack.map(Request::Warn));
                return Ok(requests);
            }
            &ForRun::Seek { goal, is_paused } => play.viewer.head_for(goal, is_paused),
            ForRun::ToggleLab => play.session.iter_mut().for_each(Session::toggle_lab),
            ForRun::Flip(switch) => {
                if play.session.as_mut().is_some_and(|it| it.flip(*switch)) {
                    return Ok(vec![Request::Sound(MenuSound::Press)]);
                }
            }
            ForRun::Lend(perk) => play.lent_perk = Some(perk.clone()),
            ForRun::Resume => return self.resume(setting.scenes),
            ForRun::RenewBackdrop if play.session.is_some() => {}
            ForRun::RenewBackdrop => {
                match (self.assets).attempt(|| self.assets.whole_scene(TITLE_SCENE.as_ref()))? {
                    Ok(backdrop) => self.put_on_stage(setting.scenes, backdrop),
                    Err(problem) => self.news.lock().note_broken(problem),
                }
            }
            ForRun::RenewRun => return self.renew_run(setting),
            ForRun::RetryLevel => {
                if let (Screen::Problem(_), Some(file)) = (setting.screen, &play.entered)
                    && let Ok(level) = playable(self.level.load(&LevelSource::File(file.clone()))?)
                {
                    self.level.hold(Some(level));
                    return Ok(vec![Request::start(Start::Level(file.clone()))]);
                }
            }
            ForRun::Redraw => play.stage.is_outdated = true,
        }
        Ok(Vec::new())
    }

    fn put_on_stage(&mut self, scenes: &mut SceneContainer, scene: Scene) {
        self.play.stage.put(scenes, scene, self.launch.rendering);
    }

    fn put_up_backdrop(&mut self, scenes: &mut SceneContainer) -> Answer {
        let (play, assets) = (&mut self.play, &self.assets);
        let is_needed = play.session.is_some() || play.stage.scene.is_none();
        let backdrop =
            assets.attempt(|| is_needed.then(|| assets.whole_scene(TITLE_SCENE.as_ref())))?;
        (play.session, play.chosen, play.lent_perk) = (None, None, None);
        self.news.lock().holds_prefabs = false;
        if let Some(backdrop) = backdrop {
            self.put_on_stage(scenes, backdrop?);
        }
        Ok(Vec::new())
    }

    /// What it notes before the level has loaded comes to the same when it is tried again.
    fn start(&mut self, start: &Start, setting: Setting) -> Answer {
        let play = &mut self.play;
        let (source, pilot) = match (start, &play.session, &play.card) {
            (Start::Level(file), ..) => return self.enter(file, setting),
            (Start::Chosen(_, None, setup), Some(session), _) => {
                play.chosen = Some(setup.clone());
                (session.source.clone(), Pilot::Player)
            }
            (Start::Chosen(mode, file, setup), ..) => {
                let file = file.clone().map_or_else(|| first_level(*mode), Ok)?;
                (play.entered, play.chosen) = (Some(file.clone()), Some(setup.clone()));
                (LevelSource::File(file), Pilot::Player)
            }
            (Start::Again, Some(session), _) => (session.source.clone(), session.pilot.clone()),
            (Start::Watch, _, Some(card)) if card.has_level() => {
                play.viewer.rewind();
                (
                    source_of(&card.replay, &self.launch),
                    Pilot::Replay(card.replay.clone()),
                )
            }
            (Start::Race, _, Some(card)) => {
                (play.chosen, play.race) = (None, Some(Race::against(card)));
                (source_of(&card.replay, &self.launch), Pilot::Player)
            }
            (Start::Again | Start::Watch | Start::Race, ..) => return Ok(Vec::new()),
        };
        self.begin(source, pilot, setting)
    }

    fn enter(&mut self, file: &Path, setting: Setting) -> Answer {
        self.play.entered = Some(file.into());
        let mut requests = self.begin(LevelSource::File(file.into()), Pilot::Player, setting)?;
        if let Some(session) = &self.play.session
            && session.mode(self.lineup)?.screens().intro.is_some()
            && self.playtester.start_place(file, &Pilot::Player).is_none()
        {
            requests.extend(Request::show_at(Screen::Intro, "Play"));
        }
        Ok(requests)
    }

    /// A player's retry shows what the designer has just saved, even if nothing watches the files.
    fn begin(&mut self, source: LevelSource, pilot: Pilot, setting: Setting) -> Answer {
        let (play, store, is_watched) = (&mut self.play, setting.store, pilot.replay().is_some());
        if !is_watched && self.level.is_of(&source) {
            self.level.renew(&source)?;
        }
        let level = self.level.fetch(&source)?;
        if let LevelSource::File(_) = source {
            level.key = match is_watched {
                true => store.save().levels.key_of(&level.mark()),
                false => store.enter(level.mark()),
            };
        }
        let mut setup = match (pilot.replay(), &play.chosen) {
            (Some(replay), _) => replay.setup.clone(),
            (None, Some(chosen)) => chosen.clone(),
            (None, None) => usual_setup(self.lineup, &self.launch, store.save(), level),
        };
        if let Some(race) = play.race.as_mut().filter(|_| !is_watched) {
            setup = race.line_up(level, setup, play.chosen.is_some());
        }
        let seating = match is_watched {
            true => ForPlayers::Dismiss,
            false => ForPlayers::Seat(level.mode.outfitted().seats(&setup)),
        };
        if self.playtester.applies_to(&level.file, &pilot) {
            setup = level.mode.outfitted().for_playtest(setup);
        }
        let mut scene = match self.playtester.start_place(&level.file, &pilot) {
            Some(place) => level.start_at(setup, place)?,
            None => match pilot.replay() {
                Some(replay) => level.start_like(replay, setup)?,
                None => level.start(setup)?,
            },
        };
        if !is_watched {
            self.referee.review(level, Run::of(&scene.graph)?.setup());
            let given = self.launch.perks.iter().chain(&play.lent_perk);
            perks::grant(
                level.mode,
                &mut scene.graph,
                &Vec::from_iter(given.cloned()),
            )?;
        }
        play.session = Some(Session::new(level, source, pilot, play.session.take()));
        Log::info(format!("Level: {}", level.file.display()));
        self.put_on_stage(setting.scenes, scene);
        self.news.lock().holds_prefabs = is_watched;
        Ok(vec![
            Request::Players(seating),
            Request::Show(Screen::Playing),
            Request::Screens(ForScreens::Tell(Moment::Begin)),
        ])
    }

    fn end(&mut self, scenes: &mut SceneContainer, save: &Save) -> Answer {
        let Some(session) = self.play.session.as_mut().filter(|it| !it.is_over()) else {
            return Ok(Vec::new());
        };
        let graph = self.play.stage.graph_mut(scenes)?;
        let result = session.end(self.lineup, graph)?;
        let (now, mut requests) = (session.on(self.lineup, graph)?, Vec::new());
        if now.counts() {
            requests.extend(now.earnings(save).into_iter().map(Request::save));
            requests.extend(
                now.replay(self.level.get())?
                    .map(|it| Request::File(it.into())),
            );
            requests.push(Request::Screens(ForScreens::Tell(Moment::End)));
        }
        self.playtester.write();
        requests.push(Request::Log(format!("Run over: {result}")));
        Ok(requests)
    }

    /// Once a finished run has been filed: looks at the bests that it competes with.
    pub fn review(&mut self, replay: &Replay) {
        if let Some(level) = self.level.get() {
            self.referee.review(level, &replay.setup);
        }
    }

    fn resume(&mut self, scenes: &mut SceneContainer) -> Answer {
        if let Some(session) = &self.play.session {
            let level = self.level.load(&session.source)?;
            self.level.hold(level.ok());
        }
        if let Ok(run) = Run::of_mut(self.play.stage.graph_mut(scenes)?) {
            run.mark_tuned();
            run.use_perks(self.assets.perks().clone());
            Log::info(format!("Reloaded on {}", whereabouts(run)));
        }
        self.renew_perks(scenes)
    }

    /// A replay plays on with the perks that it began with.
    pub fn renew_perks(&mut self, scenes: &mut SceneContainer) -> Answer {
        let going_on = match &self.play.session {
            Some(session) if !session.is_over() && !session.is_watched() => {
                let mode: &dyn Mode = session.mode(self.lineup)?;
                Some((mode, self.play.stage.graph_mut(scenes)?))
            }
            _ => None,
        };
        Ok(Vec::from_iter(perks::renew(
            self.assets.perks(),
            &self.news,
            going_on,
        )?))
    }

    /// A replay plays on in the level that it began in.
    fn renew_run(&mut self, setting: Setting) -> Answer {
        let source = match &self.play.session {
            Some(session) if !session.is_watched() => session.source.clone(),
            _ => return Ok(Vec::new()),
        };
        if !self.level.renew(&source)? {
            return Ok(Vec::new());
        }
        let mut requests = self.carry_over(setting)?;
        requests.push(Request::Run(ForRun::Redraw));
        requests.push(Request::Log(format!(
            "Reloaded: {}",
            source.file().display()
        )));
        Ok(requests)
    }

    fn carry_over(&mut self, setting: Setting) -> Answer {
        let (Some(session), Some(level)) = (&mut self.play.session, self.level.get()) else {
            return Ok(Vec::new());
        };
        let old = session.on(self.lineup, self.play.stage.graph(setting.scenes)?)?;
        if old.mode.name() != level.mode.name() {
            return Ok(vec![Request::start(Start::Level(level.file.clone()))]);
        }
        if old.run.tick() == 0 && !session.is_over() {
            // Nothing has been played yet, so there is nothing to call tuned.
            let back = ForScreens::Restore(setting.screen.clone(), setting.menu.clone());
            return Ok(vec![Request::start(Start::Again), Request::Screens(back)]);
        }
        match level.carry_on(old.graph) {
            Ok(scene) => {
                session.title.clone_from(&level.card.title);
                Log::info(format!(
                    "Carried on from {}",
                    whereabouts(Run::of(&scene.graph)?)
                ));
                self.put_on_stage(setting.scenes, scene);
            }
            Err(problem) => self.news.lock().note_broken(problem),
        }
        Ok(Vec::new())
    }
}

fn source_of(replay: &Replay, launch: &Launch) -> LevelSource {
    LevelSource::of_replay(replay, || rules::pack::installed(&launch.home))
}

fn first_level(mode: &dyn Mode) -> Result<PathBuf, GameError> {
    let none = || GameError::str(format!("data/levels/{} holds no level", mode.name()));
    level_files(mode).into_iter().next().ok_or_else(none)
}

/// What a player starts a level with, unless its mode's menus choose.
fn usual_setup(lineup: Lineup, launch: &Launch, save: &Save, level: &Level) -> Setup {
    let keeper = lineup.named(level.mode.name()).and_then(|it| it.keeper());
    let kept = keeper.map(|it| it.loadout(save, &level.key));
    Setup {
        seed: launch.seed,
        loadout: kept.unwrap_or_default().overlaid(&launch.loadout),
    }
}

fn whereabouts(run: &Run) -> String {
    let (tick, hero) = (run.tick(), run.focus());
    format!("tick {tick} with the hero at {:.3}, {:.3}", hero.x, hero.y)
}
