use crate::tab;
use fyrox::core::{pool::Handle, variable::InheritableVariable};
use fyrox::graph::SceneGraph;
use fyrox::gui::{message::UiMessage, widget::WidgetMessage};
use fyrox::scene::{collider::BitMask, node::Node};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::GameScene};

/// Takes back the editor's preview of a selected camera as soon as it opens. The preview changes
/// the camera's render mask for good, and crashes the editor when that tab comes to the front
/// again. The camera overlay does its job.
#[derive(Default)]
pub struct NoCameraPreview {
    masks: Vec<(Handle<Node>, InheritableVariable<BitMask>)>,
}

impl EditorPlugin for NoCameraPreview {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let window = editor.camera_control_panel.window;
        if let Some(WidgetMessage::Visibility(true)) = message.data_for(window) {
            editor
                .engine
                .user_interfaces
                .first()
                .send(window, WidgetMessage::Visibility(false));
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_controller_mut();
        if let Some(scene) = tab
            .downcast_mut::<GameScene>()
            .filter(|_| !self.masks.is_empty())
        {
            editor
                .camera_control_panel
                .leave_preview_mode(scene, &mut editor.engine);
            for (camera, mask) in self.masks.drain(..) {
                if let Ok(camera) = editor.engine.scenes[scene.scene]
                    .graph
                    .try_get_node_mut(camera)
                {
                    camera.render_mask = mask;
                    camera.as_camera_mut().set_render_target(None);
                }
            }
        }
        if let (Message::SelectionChanged { .. }, Some(content)) = (message, tab::content(editor)) {
            let selected = tab::selected(editor).iter();
            let nodes = selected.filter_map(|&node| content.graph.try_get_node(node).ok());
            let cameras = nodes.filter(|node| node.is_camera());
            self.masks = cameras
                .map(|camera| (camera.handle(), camera.render_mask.clone()))
                .collect();
        }
    }
}
