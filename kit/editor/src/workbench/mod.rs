//! The level tools: the palette, overlays, warnings, playing and the clear check.

mod art;
mod controls;
mod drawing;
mod finding_list;
mod finding_shapes;
mod gestures;
mod jump_shapes;
mod legend;
mod level_mode;
mod level_panel;
mod levels;
mod new_level;
mod palette;
mod pointer;
mod ruler;
mod runs;
mod section;
mod share;
mod stamp_dialog;
mod study_shapes;
mod supplies;
mod survey;
mod tool;
mod tool_bar;
mod tools;
mod warning_list;

pub use level_panel::LEVEL_PANEL;
pub use palette::PALETTE;
pub use runs::Runs;
pub use warning_list::WARNINGS;

use crate::extension::ModeWindow;
use crate::level::canvas::{Canvas, Shape};
use crate::level::overlay::{Overlay, Switches};
use crate::level::view::TileGrid;
use crate::modes::Modes;
use crate::switchboard::{Filter, Losses};
use crate::tab::{self, front};
use crate::widgets::{Status, colour};
use finding_list::FindingList;
use fyrox::asset::event::ResourceEvent;
use fyrox::core::{Uuid, color::Color, log::Log, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{UiNode, button::Button};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use jump_shapes::jump_shapes;
use legend::Legend;
use level_mode::LevelMode;
use level_panel::{Action, LevelPanel};
use levels::Levels;
use new_level::NewLevel;
use pointer::{Event, is_in_level_mode};
use runs::Topic;
use section::Marks;
use sim::space::Vec2;
use std::ffi::OsString;
use std::sync::mpsc::{Receiver, channel};
use study_shapes::StudyShapes;
use survey::Survey;
use tool::Tool;
use tools::Tools;
use warning_list::WarningList;

const GRID_COLOUR: Color = Color::from_rgba(226, 230, 240, 22);

/// A mode's own.
struct OwnWindow {
    mode: &'static str,
    /// Stands for a tab, so that its game has a record of its own.
    id: Uuid,
    window: Box<dyn ModeWindow>,
}

pub struct Workbench {
    modes: Modes,
    tools: Tools,
    panel: LevelPanel,
    warnings: WarningList,
    findings: FindingList,
    legend: Legend,
    studies: [StudyShapes; 2],
    new_level: NewLevel,
    levels: Levels,
    art: art::Art,
    windows: Vec<OwnWindow>,
    canvas: Handle<UiNode>,
    /// The toolbar's own, which the editor enables only for a game of its own.
    stop_button: Option<(Handle<UiNode>, bool)>,
    switches: Switches,
    survey: Survey,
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
    /// If a mode's window has asked for the next game: its place, and its options.
    asked_for: Option<(usize, Vec<OsString>)>,
    saved: Vec<Uuid>,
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
    pub fn new(editor: &mut Editor, modes: Modes, mut runs: Runs, losses: Losses) -> Self {
        let levels = Levels::new(editor, modes);
        let art = art::Art::new(editor, modes);
        let (sender, resource_events) = channel();
        (editor.engine.resource_manager.state().event_broadcaster).add(sender);
        let (ui, switches) = (editor.engine.user_interfaces.first_mut(), Switches::read());
        let toolbar = ui.find(editor.scene_viewer.window(), &mut |widget| {
            widget.cast::<Button>().is_some() && !widget.enabled()
        });
        let stop_button = toolbar.map(|(button, _)| (button, false));
        let ctx = &mut ui.build_ctx();
        let canvas = Canvas::icon(ctx, WidgetBuilder::new(), Vec::new());
        ctx.link(canvas, editor.scene_viewer.frame());
        let windows = Vec::from_iter(modes.extensions.iter().filter_map(|it| {
            Some(OwnWindow {
                mode: it.mode(),
                window: it.window(ctx, modes.toolbox.lineup.roster)?,
                id: runs.add_window(),
            })
        }));
        let tools = Tools::new(editor, modes);
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let buttons = Vec::from_iter(windows.iter().map(|it| it.window.button()));
        let mut overlays = modes.overlays();
        overlays.extend(Topic::ALL.map(Topic::overlay));
        let warnings = WarningList::new(ctx, modes, losses);
        Self {
            modes,
            panel: LevelPanel::new(ctx, &buttons, &overlays, &switches),
            findings: FindingList::new(warnings.below),
            warnings,
            legend: Legend::new(ctx, editor.scene_viewer.frame().to_base()),
            studies: Default::default(),
            new_level: NewLevel::new(ctx, modes),
            tools,
            levels,
            art,
            windows,
            canvas,
            stop_button,
            switches,
            survey: Survey::default(),
            runs,
            level: None,
            is_stale: true,
            resource_events,
            is_play_due: false,
            from_here_due: None,
            asked_for: None,
            saved: Vec::new(),
        }
    }

    fn is_level_in_front(&self, editor: &Editor) -> bool {
        self.modes.palette_in(editor, front(editor)).is_some()
    }

    fn act(&mut self, action: Action, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        match action {
            Action::NewLevel => self.new_level.open(editor),
            Action::Levels => self.levels.open(editor),
            Action::Play => {
                self.asked_for = None;
                save_all_and_play(editor);
            }
            Action::PlayFromHere => self.tools.take_up(Tool::PlayFromHere, editor),
            Action::ClearCheck => {
                let seconds = self.panel.seconds(ui);
                self.runs.check(editor, front(editor), seconds);
            }
            Action::Watch => {
                if let Some(clear) = self.runs.record(front(editor)).clear.clone() {
                    self.runs.watch(editor, front(editor), &clear);
                }
            }
            Action::Stop => self.runs.stop(),
            Action::Window(at) => self.windows[at].window.open(editor),
        }
    }

    fn play(&mut self, editor: &mut Editor, tab: Uuid, from: Option<Vec2>) {
        let mode = self
            .modes
            .palette_in(editor, tab)
            .map(|palette| palette.mode);
        let own = self.windows.iter().find(|it| Some(it.mode) == mode);
        let options = own.map(|it| it.window.options()).unwrap_or_default();
        self.runs.play(editor, tab, from, &options);
    }

    fn play_from(&mut self, place: Vec2, editor: &mut Editor) {
        if let Some(content) = tab::content(editor).filter(|_| self.is_level_in_front(editor)) {
            let place = TileGrid::of(content).snap(place);
            self.tools.take_up(Tool::Arrange, editor);
            self.play(editor, front(editor), Some(place));
        }
    }

    fn look_again(&mut self, editor: &mut Editor) {
        let root = tab::content(editor).map(|content| content.root);
        let piece = tab::content(editor).and_then(|content| self.modes.piece_of(content));
        if let Some((root, graph)) = root.zip(tab::graph_mut(editor)) {
            graph.update_hierarchical_data();
            piece.inspect(|piece| piece.dress(graph, root));
        }
        let survey = tab::content(editor).map(|content| Survey::of(content, self.modes));
        self.survey = survey.unwrap_or_default();
        if self.tools.pointer.is_dragging() {
            return;
        }
        let overlays = piece.map_or(&Overlay::OF_LEVELS[..], |piece| piece.overlays());
        let topics = Topic::ALL
            .into_iter()
            .filter(|it| it.suits(editor, self.modes));
        let overlays = Vec::from_iter(overlays.iter().copied().chain(topics.map(Topic::overlay)));
        self.panel
            .offer_overlays(editor.engine.user_interfaces.first(), &overlays);
        if let Some(level) = &editor.scenes.current_scene_entry_ref().path {
            self.runs.record(front(editor)).findings.read_marks(level);
        }
        self.warnings.refresh(editor);
        (self.windows.iter_mut()).for_each(|it| it.window.refresh(editor));
        let is_measuring = *self.tools.pointer.tool() == Tool::Ruler;
        let wants_jump = is_measuring || self.switches.is_on(Overlay::JUMP_ARC);
        self.runs.jump.follow(editor, self.modes, wants_jump);
        self.tools.refresh(editor);
    }

    fn shapes(&mut self, editor: &Editor) -> Option<Vec<Shape>> {
        let (content, switches) = (tab::content(editor)?, &self.switches);
        let surveyed = self
            .survey
            .shapes
            .iter()
            .filter(|(overlay, _)| switches.is_on(*overlay));
        let studied = self.studies.iter_mut().zip(&self.runs.studies);
        let mut shapes = Vec::from_iter(studied.flat_map(|(it, study)| it.of(study)).cloned());
        if switches.is_on(Overlay::GRID) && self.modes.toolbox.palette_of(content).is_some() {
            shapes.push(Shape::Grid(TileGrid::of(content).origin(), GRID_COLOUR));
        }
        shapes.extend(surveyed.map(|(_, shape)| shape.clone()));
        if switches.is_on(Overlay::LAST_RUN) {
            shapes.extend(self.findings.reached.clone());
            shapes.extend(self.runs.record(front(editor)).shapes.iter().cloned());
        }
        if let (Some(arc), Some(place)) = (&self.runs.jump.arc, self.tools.pointer.place(editor))
            && switches.is_on(Overlay::JUMP_ARC)
            && !matches!(self.tools.pointer.tool(), Tool::Paste(_) | Tool::Stretch(_))
        {
            let from = TileGrid::of(content).snap(place);
            shapes.extend(jump_shapes(arc, from, self.survey.terrain.as_ref()));
        }
        shapes.extend(self.findings.shapes.iter().cloned());
        shapes.extend(self.warnings.shapes());
        shapes.extend(drawing::selection(editor));
        shapes.extend(
            self.tools
                .pointer
                .shapes(editor, self.runs.jump.arc.as_ref()),
        );
        Some(shapes)
    }

    fn show_findings_and_legend(&mut self, editor: &mut Editor) {
        let findings = &self.runs.record(front(editor)).findings;
        self.findings.show(editor, findings);
        let ui = editor.engine.user_interfaces.first_mut();
        self.warnings.make_room(ui, !findings.is_empty());
        let reached = (self.findings.key()).filter(|_| self.switches.is_on(Overlay::LAST_RUN));
        let studied = self.runs.studies.iter().filter_map(study_shapes::key);
        self.legend.show(ui, studied.chain(reached).collect());
    }

    fn show_status(&mut self, editor: &Editor) {
        let (is_level, is_busy) = (
            self.is_level_in_front(editor),
            self.runs.is_checking() || self.runs.is_playing(),
        );
        let awaits_verdict = self.runs.awaits_verdict();
        let status = self.runs.status(self.level.unwrap_or_default());
        let record = self.runs.record(self.level.unwrap_or_default());
        let possible = [
            (Action::NewLevel, true),
            (Action::Levels, true),
            (Action::Play, self.level.is_some()),
            (Action::PlayFromHere, is_level),
            (Action::ClearCheck, is_level && !awaits_verdict),
            (Action::Watch, is_level && record.clear.is_some()),
            (Action::Stop, is_busy),
        ];
        let possible = possible
            .into_iter()
            .filter_map(|(action, is_possible)| is_possible.then_some(action))
            .chain((0..self.windows.len()).map(Action::Window));
        let idle = Status::new(
            if let Some(piece) = tab::content(editor).and_then(|it| self.modes.piece_of(it)) {
                piece.advice()
            } else if is_level {
                "Press Clear check to find out whether this level can be beaten."
            } else {
                ""
            },
            colour::PLAIN,
        );
        let advice = if is_in_level_mode(editor) {
            self.tools.pointer.tool().advice()
        } else {
            String::new()
        };
        let ui = editor.engine.user_interfaces.first();
        self.panel.show(
            ui,
            status.unwrap_or(idle),
            self.runs
                .scripts()
                .unwrap_or(Status::new(advice, colour::FAINT)),
            possible.collect(),
        );
        for own in &mut self.windows {
            own.window.show(ui, self.runs.status(own.id));
        }
        self.new_level.fit(ui);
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
            self.tools.pointer.cancel(editor);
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
                            editor.plugins.get::<Marks>().forget(tab.id);
                        }
                    }
                    // The stock tools neither show a box nor move its tiles.
                    SetInteractionMode(mode) if *mode != LevelMode::ID => {
                        editor.plugins.get::<Marks>().of(front(editor)).clear()
                    }
                    SaveScene { id, .. } => self.saved.push(*id),
                    // It follows a reload of the scripts, which may jump differently.
                    ForceSync => {
                        self.runs.jump = Default::default();
                        self.tools.note_reload();
                        self.runs.note_reload();
                    }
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
        self.level = self
            .is_level_in_front(editor)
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
        self.is_stale |= self.art.on_ui_message(message, editor);
        self.levels.on_ui_message(message, editor, &mut self.runs);
        for (at, own) in self.windows.iter_mut().enumerate() {
            if let Some(options) = own.window.on_ui_message(message, editor) {
                self.asked_for = Some((at, options));
                save_all_and_play(editor);
            }
        }
        let handles = if self.switches.is_on(Overlay::PATHS) {
            &self.survey.ways[..]
        } else {
            &[]
        };
        match self.tools.on_ui_message(message, editor, handles) {
            Some(Event::SceneChanged) => self.is_stale = true,
            Some(Event::PlayFrom(place)) => self.play_from(place, editor),
            _ => {}
        }
        if let Some(action) = self.panel.pressed(message) {
            self.act(action, editor);
        } else if let Some((overlay, is_on)) = self.panel.flipped(message) {
            Log::verify(self.switches.set(overlay, is_on));
            self.is_stale = true;
        } else if let Some(warning) = self.warnings.clicked(message) {
            drawing::go_to(editor, warning.node, warning.place);
        } else if let Some(request) = self.findings.asked(message) {
            (self.findings).grant(request, editor, &mut self.runs, self.modes);
        } else if message.data() == Some(&WidgetMessage::KeyDown(KeyCode::F6))
            && let Some(place) = self.tools.pointer.place(editor)
        {
            // A field hands over what was typed into it when it loses the focus.
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            self.from_here_due = Some(place);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for tab in std::mem::take(&mut self.saved) {
            self.runs.note_saved(editor, tab);
        }
        if std::mem::take(&mut self.is_play_due) {
            match (self.asked_for.take(), self.level) {
                (Some((at, options)), _) => {
                    let OwnWindow { mode, id, .. } = self.windows[at];
                    self.runs.play_mode(editor, id, mode, &options);
                }
                (None, Some(level)) => self.play(editor, level, None),
                (None, None) => {}
            }
        }
        if let Some(place) = self.from_here_due.take() {
            self.play_from(place, editor);
        }
        for event in self.resource_events.try_iter() {
            if matches!(event, ResourceEvent::Reloaded(_)) {
                self.is_stale = true;
                self.runs.note_reload();
            }
        }
        if std::mem::take(&mut self.is_stale) {
            self.look_again(editor);
        }
        self.tools.tend(editor);
        self.art.tend(editor);
        let seconds = self.panel.seconds(editor.engine.user_interfaces.first());
        self.runs.tend(editor, seconds);
        (self.runs).study(editor, &self.switches, self.tools.pointer.is_dragging());
        self.levels.tend(editor, &mut self.runs);
        self.show_status(editor);
        self.show_findings_and_legend(editor);
        let shapes = self.shapes(editor).unwrap_or_default();
        drawing::show(editor, self.canvas, shapes);
    }
}
