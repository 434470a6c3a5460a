//! The mouse over the level, and the tool that it holds.

use super::gestures::{self, Board, Gesture};
use super::level_mode::LevelMode;
use super::palette::Tool;
use super::survey::Way;
use crate::level::{canvas::Shape, view::View};
use crate::modes::Modes;
use crate::tab;
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use sim::space::Vec2;

pub struct Pointer {
    modes: Modes,
    pub tool: Tool,
    /// Within the scene's frame.
    pixel: Option<Vec2>,
    gesture: Option<Box<dyn Gesture>>,
}

pub enum Event {
    SceneChanged,
    PlayFrom(Vec2),
}

pub fn is_in_level_mode(editor: &Editor) -> bool {
    editor
        .scenes
        .current_scene_entry_ref()
        .current_interaction_mode
        == Some(LevelMode::ID)
}

pub fn on_board<T>(
    editor: &mut Editor,
    modes: Modes,
    work: impl FnOnce(&mut Board) -> T,
) -> Option<T> {
    let (root, selected) = (tab::content(editor)?.root, tab::selected(editor).to_vec());
    let piece = modes.piece_of(tab::content(editor)?);
    let keys = editor.engine.user_interfaces.first().keyboard_modifiers();
    let pixel_size = View::of(editor).unwrap_or_default().pixel_size();
    Some(work(&mut Board {
        graph: tab::graph_mut(editor)?,
        root,
        piece,
        selected: &selected,
        keys,
        pixel_size,
    }))
}

impl Pointer {
    pub fn new(modes: Modes) -> Self {
        Self {
            modes,
            tool: Tool::Arrange,
            pixel: None,
            gesture: None,
        }
    }

    pub fn place(&self, editor: &Editor) -> Option<Vec2> {
        Some(View::of(editor)?.to_world(self.pixel?))
    }

    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        editor: &mut Editor,
        handles: &[Way],
    ) -> Option<Event> {
        let frame = editor.scene_viewer.frame();
        let event = message
            .data::<WidgetMessage>()
            .filter(|_| message.destination() == frame)?;
        let corner = editor
            .scene_viewer
            .frame_bounds(editor.engine.user_interfaces.first())
            .position;
        self.pixel = match *event {
            WidgetMessage::MouseMove { pos, .. }
            | WidgetMessage::MouseDown { pos, .. }
            | WidgetMessage::MouseUp { pos, .. } => Some(pos - corner),
            WidgetMessage::MouseLeave => None,
            _ => return None,
        };
        let at = self.place(editor).filter(|_| is_in_level_mode(editor))?;
        match (event, &mut self.gesture) {
            (
                WidgetMessage::MouseDown {
                    button: MouseButton::Left,
                    ..
                },
                None,
            ) if self.tool == Tool::PlayFromHere => {
                return Some(Event::PlayFrom(at));
            }
            (
                WidgetMessage::MouseDown {
                    button: MouseButton::Left,
                    ..
                },
                None,
            ) => {
                self.gesture = on_board(editor, self.modes, |board| {
                    gestures::begin(&self.tool, board, at, handles)
                })?;
            }
            (WidgetMessage::MouseMove { .. }, Some(gesture)) => {
                on_board(editor, self.modes, |board| gesture.drag(board, at))?
            }
            (
                WidgetMessage::MouseUp {
                    button: MouseButton::Left,
                    ..
                },
                gesture,
            ) => {
                let gesture = gesture.take()?;
                if let Some(command) = on_board(editor, self.modes, |board| gesture.finish(board))?
                {
                    editor.message_sender.send_command(command);
                }
            }
            _ => return None,
        }
        Some(Event::SceneChanged)
    }

    /// Leaves the scene as it was before the press.
    pub fn cancel(&mut self, editor: &mut Editor) {
        if let Some(gesture) = self.gesture.take() {
            on_board(editor, self.modes, |board| gesture.finish(board));
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn shapes(&self, editor: &Editor) -> Vec<Shape> {
        match (
            tab::content(editor).filter(|_| is_in_level_mode(editor)),
            &self.gesture,
            self.place(editor),
        ) {
            (Some(content), Some(gesture), _) => gesture.shapes(content),
            (Some(content), None, Some(at)) => gestures::preview(&self.tool, content, at),
            _ => Vec::new(),
        }
    }
}
