//! Which tool is in hand: the palette, the tool bar, the keys, and what they ask of a section.

use super::controls::{Control, Edit};
use super::gestures::{self, Flood, Ink};
use super::palette::{Choice, PalettePanel};
use super::pointer::{Event, Pointer, is_in_level_mode, on_board, put_in_level_mode};
use super::section::{Axis, Clip, Marks, clipboard};
use super::stamp_dialog::StampDialog;
use super::supplies::Paint;
use super::survey::Way;
use super::tool::{InHand, Nib, Tool};
use super::tool_bar::{BarState, ToolBar};
use crate::extension::Surface;
use crate::level::prefab::Prefab;
use crate::modes::Modes;
use crate::{tab, wake::Waker, widgets};
use anyhow::Context;
use fyrox::core::{Uuid, pool::Handle};
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::messagebox::{MessageBox, MessageBoxButtons, MessageBoxMessage, MessageBoxResult};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use sim::space::tile_at;
use std::path::PathBuf;

pub struct Tools {
    modes: Modes,
    pub pointer: Pointer,
    palette: PalettePanel,
    bar: ToolBar,
    stamp_dialog: StampDialog,
    last_paint: Option<Paint>,
    last_prefab: Option<Prefab>,
    /// These wait for the commands that are on their way.
    edits: Vec<Edit>,
    /// A fill that would leak, while the designer is asked about it.
    leak: Option<(Handle<MessageBox>, Uuid, Flood)>,
    has_selection: bool,
}

impl Tools {
    pub fn new(editor: &mut Editor, modes: Modes) -> Self {
        editor.add_editor_plugin(Marks::default());
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        Self {
            modes,
            pointer: Pointer::new(modes),
            palette: PalettePanel::new(ctx),
            bar: ToolBar::new(ctx, editor.scene_viewer.frame().to_base()),
            stamp_dialog: StampDialog::new(ctx),
            last_paint: None,
            last_prefab: None,
            edits: Vec::new(),
            leak: None,
            has_selection: false,
        }
    }

    pub fn take_up(&mut self, tool: Tool, editor: &mut Editor) {
        self.pointer.cancel(editor);
        match &tool {
            Tool::Paint(paint, _) => self.last_paint = Some(paint.clone()),
            Tool::Place(prefab) => self.last_prefab = Some(prefab.clone()),
            _ => {}
        }
        self.pointer.hold(tool);
        put_in_level_mode(editor);
    }

    /// What is in hand may have scripts of an earlier build.
    pub fn note_reload(&mut self) {
        if matches!(self.pointer.tool(), Tool::Paste(_)) {
            self.pointer.hold(Tool::Arrange);
        }
    }

    fn choose(&mut self, choice: Choice, editor: &mut Editor) {
        let tool = match (choice, self.pointer.tool()) {
            (Choice::Stamp(file), _) => return self.take_up_file(file.clone(), Some(file), editor),
            (Choice::Tool(Tool::Paint(paint, _)), &Tool::Paint(_, nib)) => Tool::Paint(paint, nib),
            (Choice::Tool(tool), _) => tool,
        };
        self.take_up(tool, editor);
    }

    fn take_up_file(&mut self, file: PathBuf, stamp: Option<PathBuf>, editor: &mut Editor) {
        let scope = on_board(editor, self.modes, |board| board.scope);
        let Some((scope, palette)) = scope.and_then(|it| Some((it, it.palette?))) else {
            return;
        };
        match Clip::read(&self.modes.assets(editor), &file, palette) {
            Ok(clip) => self.take_up(Tool::Paste(InHand::new(clip, stamp, scope)), editor),
            Err(error) => widgets::tell(editor, "It cannot be pasted", format!("{error:#}")),
        }
    }

    fn obey(&mut self, control: Control, editor: &mut Editor) {
        let offered =
            |is_it: &dyn Fn(&Tool) -> bool| self.palette.tools().find(|it| is_it(it)).cloned();
        let surface = |wanted| {
            offered(&|it| matches!(it, Tool::Paint(Paint::Surface(it, _), _) if *it == wanted))
        };
        let tool = match control {
            Control::Select => Some(Tool::Arrange),
            Control::Erase => Some(Tool::Erase),
            Control::Link => offered(&|it| matches!(it, Tool::Link(_))),
            Control::Wall => surface(Surface::Wall),
            Control::Floor => surface(Surface::Floor),
            Control::Place => (self.last_prefab.clone().map(Tool::Place))
                .or_else(|| offered(&|it| matches!(it, Tool::Place(_)))),
            Control::Nib(nib) => {
                let last = self.last_paint.clone().map(|it| Tool::Paint(it, nib));
                if let Some(Tool::Paint(paint, _)) = last.or_else(|| surface(Surface::Wall)) {
                    self.take_up(Tool::Paint(paint, nib), editor);
                }
                None
            }
            Control::Pick => Some(Tool::Pick),
            Control::Stretch(axis) => Some(Tool::Stretch(axis)),
            Control::Ruler => Some(Tool::Ruler),
            Control::Edit(edit) => return self.edits.push(edit),
        };
        if let Some(tool) = tool {
            self.choose(Choice::Tool(tool), editor);
        }
    }

    /// `None` for a key that is the stock editor's.
    fn control_of(&self, key: KeyCode, is_in_scene: bool, editor: &mut Editor) -> Option<Control> {
        if key == KeyCode::Escape {
            let is_idle = *self.pointer.tool() == Tool::Arrange && !self.pointer.is_dragging();
            let control = match is_idle {
                true => Control::Edit(Edit::Deselect),
                false => Control::Select,
            };
            return (is_in_scene && is_in_level_mode(editor)).then_some(control);
        }
        self.modes.palette_in(editor, tab::front(editor))?;
        let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
        let control = Control::of_key(key, modifiers)?;
        let is_other_node = !self.has_selection && !tab::selected(editor).is_empty();
        let selection = &editor.scenes.current_scene_entry_ref().selection;
        let is_no_node = !selection.is_empty() && selection.as_graph().is_none();
        match control {
            // A file in the Asset Browser, say.
            Control::Edit(edit) if is_no_node && edit != Edit::Paste => None,
            Control::Edit(Edit::Nudge(_)) if !is_in_scene => None,
            Control::Edit(Edit::Paste) if !clipboard().exists() => None,
            Control::Edit(Edit::Delete) if is_other_node => None,
            Control::Edit(Edit::Copy) if is_other_node => {
                // The next paste is then the stock editor's too.
                _ = std::fs::remove_file(clipboard());
                None
            }
            Control::Select | Control::Edit(_) => Some(control),
            // The stock tools have keys of their own.
            _ => is_in_level_mode(editor).then_some(control),
        }
    }

    /// Gives what the workbench has to know.
    pub fn on_ui_message(
        &mut self,
        message: &mut UiMessage,
        editor: &mut Editor,
        handles: &[Way],
    ) -> Option<Event> {
        let ui = editor.engine.user_interfaces.first();
        if let Some(choice) = self.palette.picked(ui, message) {
            self.choose(choice, editor);
        } else if let Some(control) = self.bar.pressed(message) {
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            self.obey(control, editor);
        } else if let Some(name) = self.stamp_dialog.on_ui_message(message, ui) {
            let outcome = self.save_stamp(&name, editor);
            (self.stamp_dialog).report(editor.engine.user_interfaces.first(), &outcome);
            return outcome.ok().map(|()| Event::SceneChanged);
        } else if let Some(&MessageBoxMessage::Close(answer)) = message.data()
            && let Some((_, tab, flood)) = self.leak.take_if(|it| message.is_from(it.0))
        {
            let is_wanted = answer == MessageBoxResult::Yes && tab == tab::front(editor);
            let fill = on_board(editor, self.modes, |it| {
                is_wanted.then(|| flood.paint(it)).flatten()
            });
            (editor.message_sender).send_command(fill.flatten()?);
        } else if let Some(&WidgetMessage::KeyDown(key)) = message.data()
            && !message.handled()
        {
            let is_in_scene = message.destination() == editor.scene_viewer.frame();
            let control = self.control_of(key, is_in_scene, editor)?;
            message.set_handled(true);
            self.obey(control, editor);
        }
        match self.pointer.on_ui_message(message, editor, handles)? {
            Event::Picked(place) => {
                let offered = Vec::from_iter(self.palette.tools());
                let tool = on_board(editor, self.modes, |it| gestures::pick(it, place, &offered))??;
                self.take_up(tool, editor);
            }
            Event::Leaks(flood) => {
                let ui = editor.engine.user_interfaces.first_mut();
                let (title, buttons) = ("The fill would leak", MessageBoxButtons::YesNo);
                let dialog = widgets::ask(ui, title, flood.question(), buttons);
                self.leak = Some((dialog, tab::front(editor), flood));
            }
            event => return Some(event),
        }
        None
    }

    fn clip(&self, editor: &mut Editor, home: Option<Uuid>) -> Option<Clip> {
        on_board(editor, self.modes, |board| {
            Some(Clip::of(
                board.content(),
                board.scope,
                &board.section()?,
                home,
            ))
        })?
    }

    fn save_stamp(&self, name: &str, editor: &mut Editor) -> anyhow::Result<()> {
        let palette = self.modes.palette_in(editor, tab::front(editor));
        let (clip, palette) =
            (self.clip(editor, None).zip(palette)).context("Nothing is selected.")?;
        clip.save_as_stamp(name, palette)?;
        host::renew_registry(&editor.engine.resource_manager);
        Ok(())
    }

    fn perform(&mut self, edit: Edit, editor: &mut Editor) -> Option<()> {
        self.pointer.cancel(editor);
        let (home, scope) = on_board(editor, self.modes, |it| (it.mark.home, it.scope))?;
        match (edit, self.pointer.in_hand()) {
            (Edit::Mirror(axis), Some(in_hand)) => {
                in_hand.mirror(axis, tab::content(editor)?, scope)
            }
            (Edit::Paste, _) if clipboard().exists() => {
                self.take_up_file(clipboard(), None, editor)
            }
            (Edit::Paste, _) => widgets::tell(editor, "Paste", "Nothing has been copied.".into()),
            (Edit::Duplicate, _) => {
                let clip = self.clip(editor, Some(home))?;
                self.take_up(Tool::Paste(InHand::new(clip, None, scope)), editor);
            }
            (Edit::SaveStamp, _) if self.has_selection => self
                .stamp_dialog
                .open(editor.engine.user_interfaces.first()),
            _ => {
                if matches!(edit, Edit::Copy | Edit::Cut)
                    && let Err(error) = self.clip(editor, Some(home))?.copy()
                {
                    widgets::tell(editor, "It was not copied", format!("{error:#}"));
                    return None;
                }
                let command = on_board(editor, self.modes, |it| gestures::edit(it, edit))??;
                editor.message_sender.send_command(command);
            }
        }
        Some(())
    }

    /// After each change of the scene.
    pub fn refresh(&mut self, editor: &mut Editor) {
        let section = on_board(editor, self.modes, |board| board.section());
        self.has_selection = section.flatten().is_some();
        let is_gone =
            |paint: &Paint| !tab::content(editor).is_some_and(|it| Ink::of(paint).is_usable(it));
        self.last_paint.take_if(|it| is_gone(it));
        if matches!(self.pointer.tool(), Tool::Paint(paint, _) if is_gone(paint)) {
            self.pointer.hold(Tool::Arrange);
        }
        if self.palette.restock(editor, self.modes) {
            let offers = |tool: &Tool| self.palette.offers(tool);
            (self.last_paint).take_if(|it| !offers(&Tool::Paint(it.clone(), Nib::Brush)));
            (self.last_prefab).take_if(|it| !offers(&Tool::Place(it.clone())));
            if !offers(self.pointer.tool()) {
                self.pointer.hold(Tool::Arrange);
            }
        }
        let held = is_in_level_mode(editor).then_some(self.pointer.tool());
        (self.palette).light(editor.engine.user_interfaces.first(), held);
    }

    /// Once a frame, when every command has run.
    pub fn tend(&mut self, editor: &mut Editor) {
        for edit in std::mem::take(&mut self.edits) {
            self.perform(edit, editor);
        }
        let tool = Some(self.pointer.tool()).filter(|_| is_in_level_mode(editor));
        let cursor = self.pointer.place(editor).map(|it| tile_at(it).to_string());
        let boxed = editor.plugins.get::<Marks>().of(tab::front(editor));
        let size = boxed.boxed(tab::selected(editor)).map(|it| {
            let [width, height] = [Axis::Across, Axis::Up].map(|axis| it.cells.length(axis));
            format!("{width} by {height} selected")
        });
        let state = BarState {
            is_shown: self.modes.palette_in(editor, tab::front(editor)).is_some(),
            lit: tool.and_then(|tool| match *tool {
                Tool::Paint(_, nib) => Some(Control::Nib(nib)),
                Tool::Pick => Some(Control::Pick),
                Tool::Stretch(axis) => Some(Control::Stretch(axis)),
                Tool::Ruler => Some(Control::Ruler),
                _ => None,
            }),
            has_selection: self.has_selection,
            has_clip_in_hand: matches!(tool, Some(Tool::Paste(_))),
            readout: Vec::from_iter(cursor.into_iter().chain(size)).join("  ·  "),
        };
        if !self.bar.is_showing(&state) {
            self.bar.show(editor.engine.user_interfaces.first(), state);
            editor.plugins.get::<Waker>().wake();
        }
    }
}
