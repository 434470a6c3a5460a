//! The level tools: the palette, overlays, warnings, playing and the clear check.

mod drawing;
mod dungeon_panel;
mod gestures;
mod level_panel;
mod mode;
mod new_level;
mod overlay;
mod palette;
mod pointer;
mod room_supplies;
mod runs;
mod supplies;
mod things;
mod view;
mod warning_list;

pub use level_panel::LEVEL_PANEL;
pub use palette::PALETTE;
pub use view::View;
pub use warning_list::WARNINGS;

use crate::switchboard::{Filter, Losses};
use crate::tab;
use crate::wake::Waker;
use crate::widgets::colour;
use dungeon_panel::DungeonPanel;
use fyrox::asset::event::ResourceEvent;
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{UiNode, button::Button};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use game::space::Vec2;
use level_panel::{Action, LevelPanel, Status};
use mode::LevelMode;
use new_level::NewLevel;
use overlay::{Canvas, Overlay, Survey, Switches};
use palette::{Palette, Tool};
use pointer::{Event, Pointer, is_in_level_mode};
use runs::{DUNGEON_WINDOW, Runs};
use std::ffi::OsString;
use std::sync::mpsc::{Receiver, channel};
use tools::kit::{Ground, Kit};
use tools::rooms::{Census, looks};
use warning_list::WarningList;

pub struct Workbench {
    palette: Palette,
    panel: LevelPanel,
    warnings: WarningList,
    new_level: NewLevel,
    dungeon: DungeonPanel,
    canvas: Handle<UiNode>,
    /// The toolbar's own, which the editor enables only for a game of its own.
    stop_button: Option<(Handle<UiNode>, bool)>,
    pointer: Pointer,
    switches: Switches,
    survey: Survey,
    census: Census,
    runs: Runs,
    /// The tab of the level that was last in front. Play runs it from a prefab's tab too.
    level: Option<Uuid>,
    /// Whether the scene has changed since it was last looked at.
    is_stale: bool,
    /// A prefab or a tile set that is read again changes the palette and the warnings.
    resource_events: Receiver<ResourceEvent>,
    /// These wait for the messages that are on their way.
    is_play_due: bool,
    from_here_due: Option<Vec2>,
    /// If the Dungeon window has asked for the next game.
    dungeon_options: Option<Vec<OsString>>,
    saved: Vec<Uuid>,
}

fn front(editor: &Editor) -> Uuid {
    editor.scenes.current_scene_entry_ref().id
}

fn is_level_in_front(editor: &Editor) -> bool {
    tab::content(editor).and_then(Kit::of).is_some()
}

fn is_room(editor: &Editor, tab: Uuid) -> bool {
    let kit = tab::content_of(editor, tab).and_then(Kit::of);
    kit.is_some_and(|kit| kit.ground == Ground::Layout)
}

/// A save that has to ask first holds the game back too.
fn save_all_and_play(editor: &Editor) {
    for tab in editor.scenes.iter().filter(|tab| tab.has_unsaved_changes) {
        if let Some(path) = tab.path.clone() {
            editor
                .message_sender
                .send(Message::SaveScene { id: tab.id, path });
        }
    }
    editor.message_sender.send(Message::SwitchMode);
}

impl Workbench {
    pub fn new(editor: &mut Editor, waker: Waker, losses: Losses) -> anyhow::Result<Self> {
        let (sender, resource_events) = channel();
        (editor.engine.resource_manager.state().event_broadcaster).add(sender);
        let (ui, switches) = (editor.engine.user_interfaces.first_mut(), Switches::read());
        let toolbar = ui.find(editor.scene_viewer.window(), &mut |widget| {
            widget.cast::<Button>().is_some() && !widget.enabled()
        });
        let stop_button = toolbar.map(|(button, _)| (button, false));
        let new_level = NewLevel::new(ui);
        let ctx = &mut ui.build_ctx();
        let canvas = Canvas::icon(ctx, WidgetBuilder::new(), Vec::new());
        ctx.link(canvas, editor.scene_viewer.frame());
        Ok(Self {
            palette: Palette::new(ctx),
            panel: LevelPanel::new(ctx, &switches),
            warnings: WarningList::new(ctx, losses),
            new_level,
            dungeon: DungeonPanel::new(ctx),
            canvas,
            stop_button,
            pointer: Pointer::default(),
            switches,
            survey: Survey::default(),
            census: Census::default(),
            runs: Runs::new(waker)?,
            level: None,
            is_stale: true,
            resource_events,
            is_play_due: false,
            from_here_due: None,
            dungeon_options: None,
            saved: Vec::new(),
        })
    }

    fn take_up(&mut self, tool: Tool, editor: &mut Editor) {
        self.pointer.cancel(editor);
        self.pointer.tool = tool;
        editor
            .message_sender
            .send(Message::SetInteractionMode(LevelMode::ID));
        editor
            .engine
            .user_interfaces
            .first()
            .send(editor.scene_viewer.frame(), WidgetMessage::Focus);
    }

    fn act(&mut self, action: Action, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        match action {
            Action::NewLevel => self.new_level.open(editor),
            Action::Play => {
                self.dungeon_options = None;
                save_all_and_play(editor);
            }
            Action::PlayFromHere => self.take_up(Tool::PlayFromHere, editor),
            Action::ClearCheck => {
                let seconds = self.panel.seconds(ui);
                self.runs.check(editor, front(editor), seconds);
            }
            Action::Watch => self.runs.watch(editor, front(editor)),
            Action::Stop => self.runs.stop(),
            Action::Dungeon => self.dungeon.open(editor, &mut self.census),
        }
    }

    /// The dungeon and its rooms are played with the day and the party of the Dungeon window.
    fn play(&mut self, editor: &mut Editor, tab: Uuid, from: Option<Vec2>) {
        let options = match tab::content_of(editor, tab).and_then(Kit::of) {
            Some(kit) if kit.mode == Kit::DUNGEON.mode => self.dungeon.options(),
            _ => Vec::new(),
        };
        self.runs.play(editor, tab, from, &options);
    }

    fn play_from(&mut self, place: Vec2, editor: &mut Editor) {
        if let Some(content) = tab::content(editor).filter(|_| is_level_in_front(editor)) {
            let place = view::TileGrid::of(content).snap(place);
            self.take_up(Tool::Arrange, editor);
            self.play(editor, front(editor), Some(place));
        }
    }

    fn look_again(&mut self, editor: &mut Editor) {
        let root = tab::content(editor).map(|content| content.root);
        if let Some((root, graph)) = root.zip(tab::graph_mut(editor)) {
            graph.update_hierarchical_data();
            looks::dress(graph, root);
        }
        self.survey = tab::content(editor).map(Survey::of).unwrap_or_default();
        if self.pointer.is_dragging() {
            return;
        }
        let is_room = is_room(editor, front(editor));
        self.panel
            .offer_overlays(editor.engine.user_interfaces.first(), is_room);
        self.warnings.refresh(editor, &mut self.census);
        self.dungeon.refresh(editor, &mut self.census);
        self.runs
            .jump
            .follow(editor, self.switches.is_on(Overlay::JumpArc));
        if self.palette.restock(editor) && !self.palette.offers(&self.pointer.tool) {
            self.pointer.tool = Tool::Arrange;
        }
        let held = is_in_level_mode(editor).then_some(&self.pointer.tool);
        self.palette
            .light(editor.engine.user_interfaces.first(), held);
    }

    fn show_status(&mut self, editor: &Editor) {
        let (is_level, is_busy) = (
            is_level_in_front(editor),
            self.runs.is_checking() || self.runs.is_playing(),
        );
        let is_checking = self.runs.is_checking();
        let record = self.runs.record(self.level.unwrap_or_default());
        let possible = [
            (Action::NewLevel, true),
            (Action::Play, self.level.is_some()),
            (Action::PlayFromHere, is_level),
            (Action::ClearCheck, is_level && !is_checking),
            (Action::Watch, is_level && record.clear.is_some()),
            (Action::Stop, is_busy),
            (Action::Dungeon, true),
        ];
        let possible = possible
            .into_iter()
            .filter_map(|(action, is_possible)| is_possible.then_some(action));
        let idle = Status::new(
            if is_room(editor, front(editor)) {
                "Press Clear check to have the bot play this room as each kind that is ticked."
            } else if is_level {
                "Press Clear check to find out whether this level can be beaten."
            } else {
                ""
            },
            colour::PLAIN,
        );
        let advice = if is_in_level_mode(editor) {
            self.pointer.tool.advice()
        } else {
            ""
        };
        let ui = editor.engine.user_interfaces.first();
        self.panel.show(
            ui,
            record.status.clone().unwrap_or(idle),
            advice,
            possible.collect(),
        );
        let game = self.runs.record(DUNGEON_WINDOW).status.clone();
        self.dungeon.show(ui, game);
        if let Some((button, is_enabled)) = &mut self.stop_button
            && std::mem::replace(is_enabled, is_busy) != is_busy
        {
            ui.send(*button, WidgetMessage::Enabled(is_busy));
        }
    }
}

impl Filter for Workbench {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        use Message::*;
        if matches!(
            message,
            DoCommand(_)
                | UndoCurrentSceneCommand
                | RedoCurrentSceneCommand
                | SaveScene { .. }
                | CloseScene(_)
                | SetCurrentScene(_)
                | AddScene { .. }
                | AddUiScene { .. }
                | NewScene
                | NewUiScene
                | SetInteractionMode(_)
        ) {
            self.pointer.cancel(editor);
            self.is_stale = true;
        }
        match &message {
            SwitchToBuildMode {
                play_after_build: true,
            } => self.act(Action::Play, editor),
            SwitchMode if editor.mode.is_edit() => self.is_play_due = true,
            SwitchToEditMode if editor.mode.is_edit() => self.runs.stop(),
            other => {
                match other {
                    DoCommand(command) if !command.is_significant() => {}
                    DoCommand(_) | UndoCurrentSceneCommand | RedoCurrentSceneCommand => {
                        self.runs.record(self.level.unwrap_or_default()).note_edit()
                    }
                    AddScene { path, .. } => {
                        let tabs = editor.scenes.iter();
                        for tab in tabs.filter(|tab| tab.path.as_ref() == Some(path)) {
                            self.runs.record(tab.id).note_edit();
                        }
                    }
                    SaveScene { id, .. } => self.saved.push(*id),
                    // It follows a reload of the scripts, which may jump differently.
                    ForceSync => self.runs.jump = Default::default(),
                    _ => {}
                }
                return Some(message);
            }
        }
        None
    }
}

impl EditorPlugin for Workbench {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.is_stale = true;
        let is_open = |&tab: &Uuid| editor.scenes.entry_by_scene_id(tab).is_some();
        self.level = is_level_in_front(editor)
            .then(|| front(editor))
            .or(self.level.filter(is_open));
        let is_scene = tab::scene(editor).is_some();
        let tab = editor.scenes.current_scene_entry_mut();
        if is_scene && tab.interaction_modes.get_mut(&LevelMode::ID).is_none() {
            tab.interaction_modes.add(LevelMode);
            tab.set_interaction_mode(&mut editor.engine, Some(LevelMode::ID));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.new_level.on_ui_message(message, editor);
        if let Some(options) = self
            .dungeon
            .on_ui_message(message, editor, &mut self.census)
        {
            self.dungeon_options = Some(options);
            save_all_and_play(editor);
        }
        let handles = if self.switches.is_on(Overlay::Paths) {
            &self.survey.ways[..]
        } else {
            &[]
        };
        match self.pointer.on_ui_message(message, editor, handles) {
            Some(Event::SceneChanged) => self.is_stale = true,
            Some(Event::PlayFrom(place)) => self.play_from(place, editor),
            None => {}
        }
        if let Some(tool) = self
            .palette
            .picked(editor.engine.user_interfaces.first(), message)
        {
            self.take_up(tool, editor);
        } else if let Some(action) = self.panel.pressed(message) {
            self.act(action, editor);
        } else if let Some((overlay, is_on)) = self.panel.flipped(message) {
            Log::verify(self.switches.set(overlay, is_on));
            self.is_stale = true;
        } else if let Some(warning) = self.warnings.clicked(message) {
            drawing::go_to(editor, warning.node, warning.place);
        } else if let Some(WidgetMessage::KeyDown(key)) = message.data() {
            match (key, self.pointer.place(editor)) {
                (KeyCode::F6, Some(place)) => {
                    // A field hands over what was typed into it when it loses the focus.
                    let ui = editor.engine.user_interfaces.first();
                    ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
                    self.from_here_due = Some(place);
                }
                (KeyCode::Escape, _)
                    if message.destination() == editor.scene_viewer.frame()
                        && is_in_level_mode(editor) =>
                {
                    self.take_up(Tool::Arrange, editor)
                }
                _ => {}
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for tab in std::mem::take(&mut self.saved) {
            self.runs.note_saved(editor, tab);
        }
        if std::mem::take(&mut self.is_play_due) {
            match (self.dungeon_options.take(), self.level) {
                (Some(options), _) => self.runs.play_dungeon(editor, &options),
                (None, Some(level)) => self.play(editor, level, None),
                (None, None) => {}
            }
        }
        if let Some(place) = self.from_here_due.take() {
            self.play_from(place, editor);
        }
        for event in self.resource_events.try_iter() {
            self.is_stale |= matches!(event, ResourceEvent::Reloaded(_));
        }
        if std::mem::take(&mut self.is_stale) {
            self.look_again(editor);
        }
        let seconds = self.panel.seconds(editor.engine.user_interfaces.first());
        self.runs.tend(editor, seconds);
        self.show_status(editor);
        self.draw(editor);
    }
}
