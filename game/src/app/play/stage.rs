//! The scene on show and its effects: when they step, and how they get to the screen.

use crate::app::{App, BuildStatus, Screen};
use crate::scripts::{self, FollowCamera, Music};
use crate::sim::Run;
use crate::space::Vec2;
use crate::view::{Canvas, Shake};
use fyrox::core::{log::Log, pool::Handle};
use fyrox::engine::GraphicsContext;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::{Scene, skybox::SkyBoxKind};
use rules::launch::Rendering;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// After a longer stall than this, in seconds, the game skips the lost time and does not race
/// through it.
const LONGEST_CATCH_UP: f32 = 0.25;

/// A picture with this tag shows the usual keys for walking, and is hidden if they are not in use.
const USUAL_KEYS_TAG: &str = "usual keys";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stage {
    /// A level, or the title's backdrop.
    pub scene: Handle<Scene>,
    pub effects: Handle<Scene>,
    pub ghosts: crate::app::replays::race::Ghosts,
    /// Whether the engine's current update steps them.
    stepping: bool,
    /// Whether the run sits that update out, until its board has a move.
    pub is_waiting: bool,
    /// The share of a tick that is owed in slow motion.
    pub owed: f32,
    /// Whether the next tick is their first.
    fresh: bool,
    /// Whether they must be drawn even though they stand still.
    outdated: bool,
    /// How many frames have shown them, up to two.
    frames: u8,
}

impl Stage {
    pub fn outdate_picture(&mut self) {
        self.outdated = true;
    }
}

impl App<'_, '_, '_> {
    pub fn put_on_stage(&mut self, mut scene: Scene) {
        for old in [self.state.stage.scene, self.state.stage.effects] {
            if self.context.scenes.is_valid_handle(old) {
                self.context.scenes.remove(old);
            }
        }
        if self.services.launch.rendering == Rendering::Stock {
            scene.set_skybox(Some(SkyBoxKind::built_in_skybox().clone()));
        }
        let [scene, effects] = [scene, Scene::new()].map(|mut scene| {
            *scene.enabled = false;
            self.context.scenes.add(scene)
        });
        self.state.stage = Stage {
            scene,
            effects,
            ghosts: Default::default(),
            stepping: false,
            is_waiting: false,
            owed: 0.0,
            fresh: true,
            outdated: false,
            frames: 0,
        };
        self.services.shake = Shake::default();
        if let Some(canvas) = &mut self.services.canvas {
            canvas.forget_batches();
        }
    }

    /// A disabled scene is neither stepped nor drawn by the engine. Ours are enabled only for the
    /// updates in which they should step, so no script needs to know about pausing.
    fn enable_stage(&mut self, enabled: bool) {
        for scene in [self.state.stage.scene, self.state.stage.effects] {
            if let Ok(scene) = self.context.scenes.try_get_mut(scene) {
                *scene.enabled = enabled;
            }
        }
    }

    /// The engine runs a scene's physics even while it holds its scripts back.
    fn scripts_will_run(&self) -> bool {
        let scripted = &self.context.script_processor.scripted_scenes;
        scripted
            .iter()
            .any(|scene| scene.handle == self.state.stage.scene)
            && self
                .context
                .resource_manager
                .state()
                .count_pending_resources()
                == 0
    }

    pub fn begin_tick(&mut self) -> GameResult {
        let is_held = self.is_paused() || self.state.screen == Screen::Intro;
        let stepping = !is_held && !self.services.window.is_hidden() && self.scripts_will_run();
        // The time spent loading or resting is not owed to the scene.
        let most_lag = if self.state.stage.fresh || self.is_resting() {
            TICK_SECONDS
        } else {
            LONGEST_CATCH_UP
        };
        *self.context.lag = self.context.lag.min(most_lag);
        let stepping = stepping && self.pace_viewer();
        self.state.stage.fresh &= !stepping;
        self.state.stage.stepping = stepping;
        self.enable_stage(stepping);
        if stepping {
            self.pass_on_options()?;
            self.hide_wrong_keys()?;
            self.feed_run()?;
        }
        Ok(())
    }

    pub fn end_tick(&mut self) -> GameResult {
        if !std::mem::take(&mut self.state.stage.stepping) {
            return Ok(());
        }
        self.services.shake.tick(&mut self.services.chance);
        self.follow_run()
    }

    pub fn draw(&mut self, build: BuildStatus) -> GameResult {
        if self.state.stage.frames == 1 {
            Log::info("Drawn: the scene");
            self.state.stage.frames = 2;
            self.free_memory();
        }
        self.wait_for_frame(&build);
        self.follow_files()?;
        self.follow_post()?;
        self.follow_referee();
        self.tend_lull();
        self.tend_save();
        self.tend_report();
        self.tend_window();
        self.play_music()?;
        if self.services.launch.rendering == Rendering::Stock {
            self.context
                .scenes
                .try_get_mut(self.state.stage.effects)?
                .enabled
                .set_value_silent(false);
            return Ok(());
        }
        self.enable_stage(false);
        if build != BuildStatus::UpToDate
            || self.services.toast.current().is_some()
            || self.state.stage.outdated
        {
            self.stir();
        }
        if self.skip_frame() {
            return Ok(());
        }
        self.fill_panels(build)?;
        let (is_paused, shakes) = (self.is_paused(), self.options().shake);

        let blend = self.paced_blend((*self.context.lag / TICK_SECONDS).clamp(0.0, 1.0));
        let size = self.window_size().unwrap_or_default();
        let GraphicsContext::Initialized(graphics) = self.context.graphics_context else {
            return Ok(());
        };
        let is_new = self.services.canvas.is_none();
        let canvas = match &mut self.services.canvas {
            Some(canvas) => canvas,
            none => none.insert(Canvas::install(&mut graphics.renderer)?),
        };
        let panels = self
            .services
            .showing
            .iter()
            .map(|file| self.services.panels[file].drawing());
        canvas.show_panels(panels.collect(), size);

        let is_outdated = std::mem::take(&mut self.state.stage.outdated);
        let stage = &self.state.stage;
        if is_new
            || is_outdated
            || self.state.screen == Screen::Intro
            || !(stage.fresh || is_paused)
        {
            let blend = if stage.fresh || is_paused { 1.0 } else { blend };
            let camera = self
                .context
                .scenes
                .try_get(stage.scene)
                .map_or(Vec2::zeros(), |scene| {
                    FollowCamera::place_between_ticks(&scene.graph, blend)
                });
            let on_stage = self
                .context
                .scenes
                .pair_iter_mut()
                .filter(|(handle, _)| [stage.scene, stage.effects].contains(handle));
            canvas.show_scenes(
                on_stage.map(|(_, scene)| &mut scene.graph),
                camera + self.services.shake.offset * f32::from(shakes),
                blend,
            );
            if !stage.fresh {
                self.state.stage.frames = stage.frames.max(1);
            }
        }
        Ok(())
    }

    fn hide_wrong_keys(&mut self) -> GameResult {
        let are_in_use = self.prompts().moves_as_usual();
        let graph = &mut self
            .context
            .scenes
            .try_get_mut(self.state.stage.scene)?
            .graph;
        for node in graph.linear_iter_mut() {
            if node.tag() == USUAL_KEYS_TAG && node.visibility() != are_in_use {
                node.set_visibility(are_in_use);
            }
        }
        Ok(())
    }

    fn play_music(&mut self) -> GameResult {
        let is_silent = self.viewer_is_silent() || self.services.window.is_hidden();
        let (music_gain, effects_gain) =
            (self.options().music.gain(), self.options().effects.gain());
        for scene in [self.state.stage.scene, self.state.stage.effects] {
            let mut sounds = self
                .context
                .scenes
                .try_get(scene)?
                .graph
                .sound_context
                .state();
            sounds.pause(is_silent || self.is_paused());
            sounds
                .bus_graph_mut()
                .primary_bus_mut()
                .set_gain(effects_gain);
        }
        // The music plays behind the options, so that its volume can be judged.
        let paused = is_silent || self.state.screen == Screen::Paused;
        let graph = &self.context.scenes.try_get(self.state.stage.scene)?.graph;
        let in_menu = Run::of(graph).is_ok_and(Run::is_over);
        // So the music of something that comes and goes, such as a boss, wins over the level's.
        let depth = |node| {
            let parent = |&node: &_| graph.try_get_node(node).ok().map(|node| node.parent());
            std::iter::successors(Some(node), parent).count()
        };
        let (track, volume) = scripts::all::<Music>(graph)
            .min_by_key(|&(node, _)| Reverse(depth(node)))
            .map_or((None, 0.0), |(_, music)| {
                (
                    (*music.track).clone(),
                    if in_menu {
                        *music.volume_in_menus
                    } else {
                        *music.volume
                    },
                )
            });
        let mut speakers = self.speakers()?;
        speakers.set_menu_gain(effects_gain);
        speakers.play_music(track, volume * music_gain);
        speakers.pause_music(paused);
        Ok(())
    }
}
