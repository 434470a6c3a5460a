//! The music, the menus' sounds and the volume of the stage's.

use crate::request::Halt;
use crate::run::stage::Stage;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::{Scene, SceneContainer};
use pixel::view::{Canvas, MenuSound, SOUNDS_FILE, Speakers};
use rules::options::Options;
use serde::{Deserialize, Serialize};
use sim::Run;
use sim::assets::Assets;
use sim::scripts::{self, Music};
use std::cmp::Reverse;

/// What is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hush {
    Nothing,
    Effects,
    Everything,
}

/// With the scene of its speakers, which outlasts each run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sound(Handle<Scene>);

impl Sound {
    pub fn install(&mut self, scenes: &mut SceneContainer, assets: &Assets) -> Result<(), Halt> {
        let mut speakers = assets.attempt(|| assets.whole_scene(SOUNDS_FILE.as_ref()))??;
        Canvas::hang_on(&mut speakers);
        Speakers(&mut speakers.graph).wire_up();
        if self.is_installed(scenes) {
            scenes.remove(self.0);
        }
        self.0 = scenes.add(speakers);
        Ok(())
    }

    /// Nothing can be drawn either until it is.
    pub fn is_installed(self, scenes: &SceneContainer) -> bool {
        scenes.is_valid_handle(self.0)
    }

    pub fn play(self, scenes: &mut SceneContainer, sound: MenuSound) {
        if let Ok(scene) = scenes.try_get_mut(self.0) {
            Speakers(&mut scene.graph).play(sound);
        }
    }

    /// Once in each frame.
    pub fn tend(
        self,
        scenes: &mut SceneContainer,
        stage: &Stage,
        options: &Options,
        hush: Hush,
    ) -> GameResult {
        let Ok(graph) = stage.graph(scenes) else {
            return Ok(());
        };
        let effects_gain = options.effects.gain();
        for scene in stage.scenes() {
            let mut sounds = scenes.try_get(scene)?.graph.sound_context.state();
            sounds.pause(hush >= Hush::Effects);
            sounds
                .bus_graph_mut()
                .primary_bus_mut()
                .set_gain(effects_gain);
        }
        let in_menu = Run::of(graph).is_ok_and(Run::is_over);
        // So the music of something that comes and goes, such as a boss, wins over the level's.
        let depth = |node| {
            let parent = |&node: &_| graph.try_get_node(node).ok().map(|node| node.parent());
            std::iter::successors(Some(node), parent).count()
        };
        let music = scripts::all::<Music>(graph).min_by_key(|&(node, _)| Reverse(depth(node)));
        let (track, volume) = music.map_or((None, 0.0), |(_, music)| {
            let volume = if in_menu {
                &music.volume_in_menus
            } else {
                &music.volume
            };
            ((*music.track).clone(), **volume)
        });
        let mut speakers = Speakers(&mut scenes.try_get_mut(self.0)?.graph);
        speakers.set_menu_gain(effects_gain);
        speakers.play_music(track, volume * options.music.gain());
        speakers.pause_music(hush == Hush::Everything);
        Ok(())
    }
}
