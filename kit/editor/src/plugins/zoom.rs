use crate::level::view::View;
use crate::{tab, widgets};
use fyrox::gui::{message::UiMessage, widget::WidgetMessage};
use fyrox::scene::camera::Projection;
use fyroxed_base::{Editor, plugin::EditorPlugin};
use sim::space::Vec2;
use std::ops::RangeInclusive;

/// How much one notch of the wheel enlarges at a Zoom Speed of 1. The usual speed is half of that.
const PER_NOTCH: f32 = 1.44;
/// A touchpad reports pixels, and a flick of it would be hundreds of notches.
const MOST_NOTCHES: f32 = 3.0;
/// Half of the view's height, in tiles.
const HALF_HEIGHTS: RangeInclusive<f32> = 0.5..=5000.0;

/// Makes the wheel zoom the 2D view by a steady factor, and keeps what is under the cursor there.
/// The stock zoom takes equal steps towards the view's middle, until nothing is left of the view.
pub struct Zoom;

impl EditorPlugin for Zoom {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&WidgetMessage::MouseWheel { pos, amount }) = message.data()
            && message.destination() == editor.scene_viewer.frame()
            && zoom(editor, pos, amount).is_some()
        {
            widgets::cancel(message);
        }
    }
}

/// `None` unless a scene is seen in 2D.
fn zoom(editor: &mut Editor, cursor: Vec2, notches: f32) -> Option<()> {
    View::of(editor)?;
    let frame = (editor.scene_viewer).frame_bounds(editor.engine.user_interfaces.first());
    let notches = notches.clamp(-MOST_NOTCHES, MOST_NOTCHES) * editor.settings.camera.zoom_speed;
    let controller = &tab::scene(editor)?.camera_controller;
    let (camera, pivot) = (controller.camera, controller.pivot);
    let graph = tab::graph_mut(editor)?;
    let Projection::Orthographic(lens) = graph[camera].projection_mut() else {
        return None;
    };
    let before = lens.vertical_size;
    lens.vertical_size =
        (before / PER_NOTCH.powf(notches)).clamp(*HALF_HEIGHTS.start(), *HALF_HEIGHTS.end());
    // The view is a frame behind, and several notches may come in one. Both of the world's axes run
    // against the screen's.
    let aside = (frame.center() - cursor) / (frame.h() / 2.0);
    let shift = aside * (before - lens.vertical_size);
    graph[pivot].local_transform_mut().offset(shift.push(0.0));
    Some(())
}
