use super::filter::Filter;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

/// Opens each prefab instance with the scripts and values that it has in the game.
pub struct Instances;

impl EditorPlugin for Instances {}

impl Filter for Instances {
    fn pass(&mut self, mut message: Message, _: &mut Editor) -> Option<Message> {
        if let Message::AddScene { scene, .. } = &mut message {
            sim::instance_scripts::resolve(scene);
        }
        Some(message)
    }
}
