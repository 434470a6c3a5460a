//! Showing the overlays and the selection.

use crate::level::canvas::{Canvas, Shape};
use crate::level::{things, view::View};
use crate::tab;
use crate::widgets::colour;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::UiNode;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use sim::space::Vec2;

pub fn show(editor: &mut Editor, canvas: Handle<UiNode>, shapes: Vec<Shape>) {
    let view = View::of(editor);
    let shapes = view.map(|_| shapes).unwrap_or_default();
    Canvas::show(
        editor.engine.user_interfaces.first_mut(),
        canvas,
        view,
        shapes,
    );

    // The stock glow lights up every instance of a prefab, and the stock box ignores the picture.
    if let (Some(_), Some(scene)) = (view, tab::scene(editor).map(|scene| scene.scene)) {
        editor
            .highlighter
            .iter()
            .for_each(|glow| glow.borrow_mut().nodes_to_highlight.clear());
        editor.engine.scenes[scene]
            .drawing_context
            .lines
            .retain(|line| line.color != Color::GREEN);
    }
}

pub fn selection(editor: &Editor) -> Vec<Shape> {
    let frame = |&node| {
        let content = tab::content(editor).filter(|content| content.root != node)?;
        let node = content.graph.try_get_node(node).ok()?;
        Some(Shape::frame(
            things::outline(content.graph, node),
            colour::PLAIN,
            2.0,
        ))
    };
    tab::selected(editor).iter().filter_map(frame).collect()
}

/// Selects a node, and brings a place into view if it is not.
pub fn go_to(editor: &mut Editor, node: Handle<Node>, place: Option<Vec2>) -> Option<()> {
    tab::content(editor)?.graph.try_get_node(node).ok()?;
    editor
        .message_sender
        .send_command(tab::selecting(vec![node]));
    let (view, size) = (View::of(editor)?, frame_size(editor));
    let middle = things::spanning(size * 0.05, size * 0.95);
    match things::contains(middle, view.to_pixel(place?)) {
        true => Some(()),
        false => centre_on(editor, place?),
    }
}

pub fn centre_on(editor: &mut Editor, place: Vec2) -> Option<()> {
    let shift = place - View::of(editor)?.to_world(frame_size(editor) / 2.0);
    let eye = tab::scene(editor)?.camera_controller.pivot;
    tab::graph_mut(editor)?[eye]
        .local_transform_mut()
        .offset(shift.push(0.0));
    Some(())
}

fn frame_size(editor: &Editor) -> Vec2 {
    let ui = editor.engine.user_interfaces.first();
    editor.scene_viewer.frame_bounds(ui).size
}
