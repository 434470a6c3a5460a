//! Music and menu sounds. They live in a scene of their own, which outlasts each run.

use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::sound::{AudioBus, Sound, SoundBufferResource, Status};

/// Holds a sound node called `Music`, and one for each [`MenuSound`].
pub const SOUNDS_FILE: &str = "data/scenes/sounds.rgs";

const MUSIC: &str = "Music";
/// Every sound but the music goes through it.
const MENU_BUS: &str = "Menus";

#[derive(Clone, Copy, Debug)]
pub enum MenuSound {
    Move,
    Press,
    Denied,
    Buy,
    Pause,
}

/// The graph of [`SOUNDS_FILE`].
pub struct Speakers<'a>(pub &'a mut Graph);

impl Speakers<'_> {
    fn sound(&mut self, name: &str) -> Option<&mut Sound> {
        let node = self.0.find_handle_by_name_from_root(name);
        self.0.try_get_mut_of_type(node).ok()
    }

    /// Once, before they are used.
    pub fn wire_up(&mut self) {
        for node in self.0.linear_iter_mut().filter(|node| node.name() != MUSIC) {
            if let Some(sound) = node.cast_mut::<Sound>() {
                sound.set_audio_bus(MENU_BUS.into());
            }
        }
        let mut sounds = self.0.sound_context.state();
        let buses = sounds.bus_graph_mut();
        buses.add_bus(AudioBus::new(MENU_BUS.into()), buses.primary_bus_handle());
    }

    pub fn set_menu_gain(&mut self, gain: f32) {
        let mut sounds = self.0.sound_context.state();
        let buses = sounds.bus_graph_mut().buses_iter_mut();
        (buses.filter(|bus| bus.name() == MENU_BUS)).for_each(|bus| bus.set_gain(gain));
    }

    pub fn play(&mut self, sound: MenuSound) {
        if let Some(sound) = self.sound(&format!("{sound:?}")) {
            sound.set_playback_time(0.0);
            sound.play();
        }
    }

    /// The music goes on from where it was when the pause ends.
    pub fn pause_music(&mut self, paused: bool) {
        match self.sound(MUSIC) {
            Some(music) if paused && music.status() == Status::Playing => music.pause(),
            Some(music) if !paused && music.status() == Status::Paused => music.play(),
            _ => {}
        }
    }

    /// A track that is already playing goes on undisturbed.
    pub fn play_music(&mut self, track: Option<SoundBufferResource>, volume: f32) {
        let Some(music) = self.sound(MUSIC) else {
            return;
        };
        if music.gain() != volume {
            music.set_gain(volume);
        }
        if music.buffer() != track {
            music.set_buffer(track);
            music.set_playback_time(0.0);
            music.play();
        }
    }
}
