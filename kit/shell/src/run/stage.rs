//! The scene on show and its effects, and when they step.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::PluginContext;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::scene::{Scene, SceneContainer, graph::Graph, node::Node, skybox::SkyBoxKind};
use rules::input::Seat;
use rules::launch::Rendering;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};

/// After a longer stall than this, in seconds, the game skips the lost time and does not race
/// through it.
const LONGEST_CATCH_UP: f32 = 0.25;

/// A picture with this tag shows the usual keys for walking, and is hidden if they are not in use.
const USUAL_KEYS_TAG: &str = "usual keys";

/// How far a scene has got with being seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Debut {
    #[default]
    Swapped,
    Noticed,
    Drawn,
    Past,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stage {
    /// A level, or the title's backdrop.
    pub scene: Handle<Scene>,
    pub effects: Handle<Scene>,
    /// For each seat, among the effects.
    pub ghosts: [Handle<Node>; Seat::ALL.len()],
    /// Whether the engine's current update steps them.
    stepping: bool,
    /// Whether the run sits that update out, until its board has a move.
    pub is_waiting: bool,
    /// The share of a tick that is owed in slow motion.
    owed: f32,
    /// Whether the next tick is their first.
    fresh: bool,
    /// Whether they must be drawn even though they stand still.
    pub is_outdated: bool,
    debut: Debut,
}

impl Stage {
    pub fn put(&mut self, scenes: &mut SceneContainer, mut scene: Scene, rendering: Rendering) {
        for old in self.scenes() {
            if scenes.is_valid_handle(old) {
                scenes.remove(old);
            }
        }
        if rendering == Rendering::Stock {
            scene.set_skybox(Some(SkyBoxKind::built_in_skybox().clone()));
        }
        let [scene, effects] = [scene, Scene::new()].map(|mut scene| {
            *scene.enabled = false;
            scenes.add(scene)
        });
        *self = Self {
            scene,
            effects,
            fresh: true,
            ..Self::default()
        };
    }

    pub fn scenes(&self) -> [Handle<Scene>; 2] {
        [self.scene, self.effects]
    }

    pub fn graph<'a>(&self, scenes: &'a SceneContainer) -> Result<&'a Graph, GameError> {
        Ok(&scenes.try_get(self.scene)?.graph)
    }

    pub fn graph_mut<'a>(
        &self,
        scenes: &'a mut SceneContainer,
    ) -> Result<&'a mut Graph, GameError> {
        Ok(&mut scenes.try_get_mut(self.scene)?.graph)
    }

    pub fn effects_mut<'a>(
        &self,
        scenes: &'a mut SceneContainer,
    ) -> Result<&'a mut Scene, GameError> {
        Ok(scenes.try_get_mut(self.effects)?)
    }

    /// A disabled scene is neither stepped nor drawn by the engine. Ours are enabled only for the
    /// updates in which they should step, so no script needs to know about pausing.
    pub fn enable(&self, scenes: &mut SceneContainer, enabled: bool) {
        for scene in self.scenes() {
            if let Ok(scene) = scenes.try_get_mut(scene) {
                *scene.enabled = enabled;
            }
        }
    }

    /// The engine runs a scene's physics even while it holds its scripts back.
    pub fn scripts_will_run(&self, context: &PluginContext) -> bool {
        let scripted = &context.script_processor.scripted_scenes;
        scripted.iter().any(|scene| scene.handle == self.scene)
            && context.resource_manager.state().count_pending_resources() == 0
    }

    /// The time spent loading or resting is not owed to the scene.
    pub fn forgive_lag(&self, lag: &mut f32, is_resting: bool) {
        *lag = lag.min(if self.fresh || is_resting {
            TICK_SECONDS
        } else {
            LONGEST_CATCH_UP
        });
    }

    /// Gives whether this update has a tick, at so many ticks for each of the engine's updates.
    pub fn is_tick_due(&mut self, pace: f32) -> bool {
        let owed = self.owed + pace.min(1.0);
        self.owed = owed.fract();
        owed >= 1.0
    }

    /// How far through a tick the picture is, where the engine's own clock says `blend`.
    pub fn paced_blend(&self, pace: f32, blend: f32) -> f32 {
        match pace {
            ..1.0 => (self.owed + blend * pace).min(1.0),
            _ => blend,
        }
    }

    /// For the engine's current update.
    pub fn set_stepping(&mut self, scenes: &mut SceneContainer, stepping: bool) {
        self.fresh &= !stepping;
        self.stepping = stepping;
        self.enable(scenes, stepping);
    }

    /// Gives whether the update that has just ended stepped them.
    pub fn take_step(&mut self) -> bool {
        std::mem::take(&mut self.stepping)
    }

    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    /// Gives whether the scene is another than when this was last asked.
    pub fn notice_swap(&mut self) -> bool {
        self.advance(Debut::Swapped, Debut::Noticed)
    }

    /// They have been drawn in motion, with all of their panels.
    pub fn note_drawn(&mut self) {
        self.advance(Debut::Noticed, Debut::Drawn);
    }

    /// Gives, once, whether their first frame is on the screen.
    pub fn take_debut(&mut self) -> bool {
        self.advance(Debut::Drawn, Debut::Past)
    }

    fn advance(&mut self, from: Debut, to: Debut) -> bool {
        let is_due = self.debut == from;
        if is_due {
            self.debut = to;
        }
        is_due
    }

    pub fn show_usual_keys(&self, scenes: &mut SceneContainer, are_in_use: bool) -> GameResult {
        for node in self.graph_mut(scenes)?.linear_iter_mut() {
            if node.tag() == USUAL_KEYS_TAG && node.visibility() != are_in_use {
                node.set_visibility(are_in_use);
            }
        }
        Ok(())
    }
}
