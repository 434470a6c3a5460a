//! Putting the overlays together for each frame.

use super::overlay::{Canvas, Overlay, Shape, jump_shapes};
use super::view::{TileGrid, View};
use super::{Workbench, front, things};
use crate::tab;
use crate::widgets::colour;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use game::space::Vec2;

impl Workbench {
    pub(super) fn draw(&mut self, editor: &mut Editor) {
        let view = View::of(editor);
        let shapes = view.and_then(|_| self.shapes(editor)).unwrap_or_default();
        Canvas::show(
            editor.engine.user_interfaces.first_mut(),
            self.canvas,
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

    fn shapes(&mut self, editor: &Editor) -> Option<Vec<Shape>> {
        let (content, switches) = (tab::content(editor)?, &self.switches);
        let surveyed = self
            .survey
            .shapes
            .iter()
            .filter(|(overlay, _)| switches.is_on(*overlay));
        let mut shapes: Vec<_> = surveyed.map(|(_, shape)| shape.clone()).collect();
        if switches.is_on(Overlay::LastRun) {
            shapes.extend(self.runs.record(front(editor)).shapes.iter().cloned());
        }
        if let (Some(arc), Some(place)) = (&self.runs.jump.arc, self.pointer.place(editor)) {
            shapes.extend(jump_shapes(
                arc,
                TileGrid::of(content).snap(place),
                self.survey.terrain.as_ref(),
            ));
        }
        shapes.extend(self.warnings.shapes());
        let selected = tab::selected(editor)
            .iter()
            .filter(|&&node| node != content.root);
        let selected = selected.filter_map(|&node| content.graph.try_get_node(node).ok());
        shapes
            .extend(selected.map(|node| {
                Shape::frame(things::outline(content.graph, node), colour::PLAIN, 2.0)
            }));
        shapes.extend(self.pointer.shapes(editor));
        Some(shapes)
    }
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
