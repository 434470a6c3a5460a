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
    let (view, eye) = (
        View::of(editor)?,
        tab::scene(editor)?.camera_controller.pivot,
    );
    let size = editor
        .scene_viewer
        .frame_bounds(editor.engine.user_interfaces.first())
        .size;
    if !things::contains(
        things::spanning(size * 0.05, size * 0.95),
        view.to_pixel(place?),
    ) {
        let shift = place? - view.to_world(size / 2.0);
        tab::graph_mut(editor)?[eye]
            .local_transform_mut()
            .offset(shift.push(0.0));
    }
    Some(())
}
