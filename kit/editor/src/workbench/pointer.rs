//! The mouse over the level, and the tool that it holds.

use super::gestures::{self, Board, Flood, Gesture};
use super::level_mode::LevelMode;
use super::ruler::ruler_shapes;
use super::section::{Marks, Scope};
use super::survey::Way;
use super::tool::{InHand, Nib, Tool};
use crate::level::canvas::Shape;
use crate::level::view::{TileGrid, View};
use crate::modes::Modes;
use crate::tab;
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::{Editor, Message};
use rules::proof::JumpArc;
use sim::space::Vec2;

pub struct Pointer {
    modes: Modes,
    tool: Tool,
    /// Within the scene's frame.
    pixel: Option<Vec2>,
    gesture: Option<Box<dyn Gesture>>,
    /// What a click would fill.
    flood: Option<Flood>,
    /// The ruler's ends, and whether the second still follows the cursor.
    ruler: Option<([Vec2; 2], bool)>,
}

pub enum Event {
    SceneChanged,
    PlayFrom(Vec2),
    Picked(Vec2),
    /// It has not been painted.
    Leaks(Flood),
}

pub fn put_in_level_mode(editor: &Editor) {
    (editor.message_sender).send(Message::SetInteractionMode(LevelMode::ID));
    let ui = editor.engine.user_interfaces.first();
    ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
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
    let (tab, scope) = (tab::front(editor), Scope::of(tab::content(editor)?, modes));
    let selected = tab::selected(editor).to_vec();
    let mark = editor.plugins.get::<Marks>().of(tab);
    let keys = editor.engine.user_interfaces.first().keyboard_modifiers();
    let pixel_size = View::of(editor).unwrap_or_default().pixel_size();
    Some(work(&mut Board {
        graph: tab::graph_mut(editor)?,
        scope,
        mark,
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
            flood: None,
            ruler: None,
        }
    }

    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    pub fn hold(&mut self, tool: Tool) {
        (self.tool, self.flood, self.ruler) = (tool, None, None);
    }

    pub fn in_hand(&mut self) -> Option<&mut InHand> {
        match &mut self.tool {
            Tool::Paste(in_hand) => Some(in_hand),
            _ => None,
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
        let is_left = |button: &MouseButton| *button == MouseButton::Left;
        match event {
            WidgetMessage::MouseDown { button, .. } if is_left(button) && !self.is_dragging() => {
                self.press(editor, at, handles)
            }
            WidgetMessage::MouseMove { .. } => self.drag(editor, at),
            WidgetMessage::MouseUp { button, .. } if is_left(button) => self.release(editor),
            _ => None,
        }
    }

    fn press(&mut self, editor: &mut Editor, at: Vec2, handles: &[Way]) -> Option<Event> {
        match &self.tool {
            Tool::PlayFromHere => return Some(Event::PlayFrom(at)),
            Tool::Pick => return Some(Event::Picked(at)),
            Tool::Ruler => {
                let centre = TileGrid::of(tab::content(editor)?).snap(at);
                self.ruler = Some(([centre; 2], true));
            }
            Tool::Paint(paint, Nib::Fill) => {
                let flood = on_board(editor, self.modes, |it| Flood::at(it, paint, at))??;
                if flood.leaks() {
                    return Some(Event::Leaks(flood));
                }
                let command = on_board(editor, self.modes, |it| flood.paint(it))??;
                editor.message_sender.send_command(command);
            }
            tool => {
                self.gesture = on_board(editor, self.modes, |it| {
                    gestures::begin(tool, it, at, handles)
                })?
            }
        }
        Some(Event::SceneChanged)
    }

    fn drag(&mut self, editor: &mut Editor, at: Vec2) -> Option<Event> {
        if let Some(([_, end], true)) = &mut self.ruler {
            *end = TileGrid::of(tab::content(editor)?).snap(at);
        }
        if let Tool::Paint(paint, Nib::Fill) = &self.tool
            && !self.flood.as_ref().is_some_and(|it| it.covers(at))
        {
            self.flood = on_board(editor, self.modes, |it| Flood::at(it, paint, at))?;
        }
        let gesture = self.gesture.as_mut()?;
        on_board(editor, self.modes, |board| gesture.drag(board, at))?;
        Some(Event::SceneChanged)
    }

    fn release(&mut self, editor: &mut Editor) -> Option<Event> {
        self.ruler.iter_mut().for_each(|ruler| ruler.1 = false);
        let gesture = self.gesture.take()?;
        if let Some(command) = on_board(editor, self.modes, |board| gesture.finish(board))? {
            editor.message_sender.send_command(command);
        }
        if self.in_hand().is_some_and(|it| it.stamp.is_none()) {
            self.hold(Tool::Arrange);
        }
        Some(Event::SceneChanged)
    }

    /// Leaves the scene as it was before the press.
    pub fn cancel(&mut self, editor: &mut Editor) {
        self.flood = None;
        if let Some(gesture) = self.gesture.take() {
            on_board(editor, self.modes, |board| gesture.finish(board));
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// `jump` is what the ruler counts in.
    pub fn shapes(&self, editor: &Editor, jump: Option<&JumpArc>) -> Vec<Shape> {
        let Some(content) = tab::content(editor).filter(|_| is_in_level_mode(editor)) else {
            return Vec::new();
        };
        if let Some(gesture) = &self.gesture {
            return gesture.shapes(content);
        }
        let mark = editor.plugins.get::<Marks>().of(tab::front(editor));
        let boxed = mark.boxed(tab::selected(editor)).into_iter();
        let mut shapes = Vec::from_iter(boxed.flat_map(|it| gestures::marquee(content, it.cells)));
        shapes.extend(
            self.ruler
                .into_iter()
                .flat_map(|it| ruler_shapes(it.0, jump)),
        );
        if let Some(at) = self.place(editor) {
            shapes.extend(self.flood.iter().flat_map(|it| it.shapes.iter().cloned()));
            shapes.extend(gestures::preview(&self.tool, content, at));
        }
        shapes
    }
}
