//! Turning cues into sparks, sounds and shakes, in a scene apart from the level's.

use fyrox::core::algebra::Vector3;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::{Scene, sound::Sound};
use rand::Rng;
use rules::options::Options;
use rules::seed::Stream;
use rules::tick::TICK_SECONDS;
use sim::Cue;
use sim::scripts::{Effect, FloatingNumber};
use sim::space::Vec2;

/// A picture with this tag is left out for a player who has switched flashes off.
const FLASH_TAG: &str = "flash";

/// A shake of the picture that dies down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    reach: f32,
    fade_per_tick: f32,
    /// In tiles.
    pub offset: Vec2,
}

impl Shake {
    pub fn tick(&mut self, chance: &mut Stream) {
        self.reach = (self.reach - self.fade_per_tick).max(0.0);
        self.offset = Vec2::from_fn(|_, _| chance.random_range(-1.0..=1.0)) * self.reach;
    }
}

pub fn spawn_effect(
    scene: &mut Scene,
    cue: &Cue,
    hero: Vec2,
    options: &Options,
    shake: &mut Shake,
    chance: &mut Stream,
) -> GameResult {
    let effect = {
        let prefab = cue.prefab.data_ref();
        let Some(graph) = prefab.as_loaded_ref().map(|model| &model.get_scene().graph) else {
            return Ok(());
        };
        graph[graph.get_root()]
            .try_get_script::<Effect>()
            .cloned()
            .unwrap_or_default()
    };
    if *effect.range > 0.0 && (cue.place - hero).norm() > *effect.range {
        return Ok(());
    }
    if *effect.shake > shake.reach {
        shake.reach = *effect.shake;
        shake.fade_per_tick = *effect.shake * TICK_SECONDS / effect.shake_seconds.max(TICK_SECONDS);
    }

    let root = cue.prefab.instantiate(scene);
    let graph = &mut scene.graph;
    graph.set_global_position(root, cue.place.push(0.0));
    for node in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        if let Some(sound) = graph[node].cast_mut::<Sound>() {
            let spread = effect.pitch_spread.clamp(0.0, 0.5) * chance.random_range(-1.0..=1.0);
            sound.set_pitch(sound.pitch() * f64::from((1.0 + spread) * cue.pitch));
            sound.play();
            // The engine starts every sound as a 3D one. At the listener it is neither panned nor faded.
            graph.set_global_position(node, Vector3::zeros());
        }
        if !options.flashes && graph[node].tag() == FLASH_TAG {
            graph[node].set_visibility(false);
        }
        if let Some(number) = cue.number
            && graph[node].has_script::<FloatingNumber>()
        {
            FloatingNumber::spell(graph, node, number)?;
        }
    }
    // A number's digits would otherwise be drawn at the origin until the next tick.
    graph.update_hierarchical_data_for_descendants(root);
    Ok(())
}
