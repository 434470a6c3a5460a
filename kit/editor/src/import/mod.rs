//! File, Import, and importing a source again whenever it is saved.

mod window;

use crate::modes::Modes;
use crate::wake::Waker;
use crate::widgets::{clicked, colour, open, short, tell};
use check::import::{self, Importer, Outcome, Record, Request, Watch};
use check::palette::Palette;
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::file_browser::{
    FileSelector, FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter,
};
use fyrox::gui::menu::{MenuItem, MenuItemMessage};
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{UserInterface, text::TextMessage};
use fyroxed_base::{Editor, Message, menu::create_menu_item, plugin::EditorPlugin};
use rules::level::LEVELS_FOLDER;
use std::path::{Path, PathBuf};
use window::{ImportWindow, Press};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Asked,
    SourceSaved,
}

/// An import that waits for its levels' tabs to be saved, so that it merges with all that is in them.
struct Job {
    request: Request,
    cause: Cause,
    levels: Vec<PathBuf>,
}

pub struct Import {
    modes: Modes,
    waker: Waker,
    item: Handle<MenuItem>,
    window: ImportWindow,
    picker: Handle<FileSelector>,
    palette: Option<&'static Palette>,
    /// The source whose mapping is on show.
    shown: Option<PathBuf>,
    watch: Watch,
    jobs: Vec<Job>,
}

fn unsaved<'a>(editor: &'a Editor, files: &'a [PathBuf]) -> impl Iterator<Item = (Uuid, PathBuf)> {
    let tabs = editor.scenes.iter().filter(|tab| tab.has_unsaved_changes);
    tabs.filter_map(|tab| Some((tab.id, tab.path.clone().filter(|it| files.contains(it))?)))
}

fn summary(outcome: &Outcome) -> String {
    let new = outcome.levels.iter().filter(|it| it.is_new).count();
    let head = match (new, outcome.levels.len() - new) {
        (1, 0) => "Made 1 level.".into(),
        (0, 1) => "Updated 1 level.".into(),
        (new, 0) => format!("Made {new} levels."),
        (0, old) => format!("Updated {old} levels."),
        (new, old) => format!("Made {new}, and updated {old}."),
    };
    let remarks = outcome.remarks.iter().map(|it| format!("- {it}"));
    Vec::from_iter([head].into_iter().chain(outcome.clashes()).chain(remarks)).join("\n")
}

impl Import {
    pub fn new(editor: &mut Editor, modes: Modes, waker: Waker) -> Self {
        let (ui, menu) = (
            editor.engine.user_interfaces.first_mut(),
            &editor.menu.file_menu,
        );
        let item = create_menu_item("Import...", Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
        ui[item].set_name("Import item");
        // A menu only adds at its end, so what follows is added again.
        let items = &mut ui[menu.menu].items_container;
        let place = items.iter().position(|&it| it == menu.export_project);
        let place = place.unwrap_or(items.len());
        for item in [item].into_iter().chain(items.split_off(place)) {
            ui.send(menu.menu, MenuItemMessage::AddItem(item));
        }
        Self {
            modes,
            item,
            window: ImportWindow::new(&mut ui.build_ctx(), modes.toolbox.drawn_palettes()),
            picker: Handle::NONE,
            palette: modes.toolbox.drawn_palettes().next(),
            shown: None,
            watch: Watch::start({
                let waker = waker.clone();
                move || waker.wake()
            }),
            waker,
            jobs: Vec::new(),
        }
    }

    fn typed(&self, ui: &UserInterface) -> PathBuf {
        ui[self.window.source].text().trim().into()
    }

    fn request(&self, source: &Path) -> Option<Request> {
        let palette = self.palette.filter(|_| !source.as_os_str().is_empty())?;
        Some(Request::new(
            source,
            palette,
            &Path::new(LEVELS_FOLDER).join(palette.mode),
        ))
    }

    fn show(&mut self, ui: &mut UserInterface, source: PathBuf) {
        let mapping = self.request(&source).map(|it| it.mapping()).transpose();
        let trouble = mapping.as_ref().err().map(ToString::to_string);
        self.window
            .say(ui, trouble.unwrap_or_default(), colour::BAD);
        if let Some(palette) = self.palette {
            self.window
                .show(ui, palette, &mapping.ok().flatten().unwrap_or_default());
        }
        ui.send(
            self.window.source,
            TextMessage::Text(source.display().to_string()),
        );
        self.shown = Some(source);
    }

    /// In the mode that it has been imported in, or else the one that it looks like.
    fn pick(&mut self, ui: &mut UserInterface, source: PathBuf) {
        let toolbox = self.modes.toolbox;
        let remembered = Request::remembered(toolbox, &source)
            .unwrap_or_default()
            .pop();
        let request = remembered
            .or_else(|| Request::likeliest(toolbox, &source, LEVELS_FOLDER.as_ref()).ok());
        self.palette = request.map(|it| it.palette).or(self.palette);
        self.show(ui, source);
    }

    /// On the source of the level in front, if it has one.
    fn open(&mut self, editor: &mut Editor) {
        let front = editor.scenes.current_scene_entry_ref().path.as_ref();
        let file = front.map(|it| it.with_extension(import::EXTENSION));
        let ui = editor.engine.user_interfaces.first_mut();
        let mut source = self.typed(ui);
        if let Some((record, file)) = file.and_then(|it| Some((Record::read(&it).ok()?, it))) {
            let mut palettes = self.modes.toolbox.drawn_palettes();
            self.palette = palettes.find(|it| it.mode == record.mode).or(self.palette);
            source = short(&record.source(&file)).into();
        }
        self.show(ui, source);
        open(ui, self.window.window.to_base());
        ui.send(self.window.source, WidgetMessage::Focus);
    }

    fn browse(&mut self, ui: &mut UserInterface) {
        let start = std::path::absolute(Path::new(".").join(self.typed(ui))).unwrap_or_default();
        let start: PathBuf = start
            .ancestors()
            .find(|it| it.exists())
            .unwrap_or(&start)
            .into();
        let kinds = import::SOURCE_EXTENSIONS.map(FileType::new_extension);
        let frame = WidgetBuilder::new().with_name("Import file");
        let window = WindowBuilder::new(frame.with_width(440.0).with_height(500.0))
            .with_title(WindowTitle::text("Pick a map"))
            .can_minimize(false)
            .with_remove_on_close(true)
            .open(false);
        self.picker = FileSelectorBuilder::new(window)
            .with_filter(
                kinds
                    .into_iter()
                    .fold(PathFilter::new(), PathFilter::with_file_type),
            )
            .with_path(&start)
            .build(&mut ui.build_ctx());
        open(ui, self.picker.to_base());
        ui.send(self.picker, FileSelectorMessage::Path(start));
        ui.send(self.picker, FileSelectorMessage::FocusCurrentPath);
    }

    fn queue(&mut self, editor: &Editor, request: Request, cause: Cause) {
        let levels = request.levels();
        for (id, path) in unsaved(editor, &levels) {
            editor.message_sender.send(Message::SaveScene { id, path });
        }
        self.jobs.push(Job {
            request,
            cause,
            levels,
        });
        self.waker.wake();
    }

    fn run(&mut self, editor: &mut Editor, Job { request, cause, .. }: Job) {
        let outcome = Importer::of(self.modes.toolbox, &editor.engine).import(&request);
        let ui = editor.engine.user_interfaces.first_mut();
        match (&outcome, cause) {
            (Ok(outcome), Cause::Asked) => {
                self.window.show(ui, request.palette, &outcome.mapping);
                self.window.say(ui, summary(outcome), colour::PLAIN);
                self.shown = Some(request.source);
                host::renew_registry(&editor.engine.resource_manager);
                if let Some(first) = outcome.levels.iter().find(|it| it.is_new) {
                    editor
                        .message_sender
                        .send(Message::LoadScene(first.file.clone()));
                }
            }
            (Ok(outcome), Cause::SourceSaved) => {
                Log::info(format!(
                    "Imported {}. {}",
                    short(&request.source),
                    summary(outcome)
                ));
                if !outcome.clashes().is_empty() {
                    tell(
                        editor,
                        "The map's edits met yours",
                        outcome.clashes().join("\n"),
                    );
                }
            }
            (Err(error), Cause::Asked) => self.window.say(ui, format!("{error:#}"), colour::BAD),
            (Err(error), Cause::SourceSaved) => {
                tell(editor, "The map was not imported", format!("{error:#}"));
            }
        }
        self.waker.wake();
    }
}

impl EditorPlugin for Import {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if message.destination() == self.item && message.data() == Some(&MenuItemMessage::Click) {
            return self.open(editor);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        if let Some(FileSelectorMessage::Commit(file)) = message.data()
            && message.destination() == self.picker
        {
            return self.pick(ui, short(file).into());
        }
        if message.data_from(self.window.source) == Some(&WidgetMessage::KeyDown(KeyCode::Enter)) {
            return self.pick(ui, self.typed(ui));
        }
        match clicked(message, &self.window.buttons).copied() {
            Some(Press::Browse) => self.browse(ui),
            Some(Press::Close) => ui.send(self.window.window, WindowMessage::Close),
            Some(Press::Mode(palette)) => {
                self.palette = Some(palette);
                self.show(ui, self.typed(ui));
            }
            Some(Press::Import) => {
                let Some(mut request) = self.request(&self.typed(ui)) else {
                    return self
                        .window
                        .say(ui, "Pick a file first.".into(), colour::BAD);
                };
                if self.shown.as_ref() == Some(&request.source) {
                    request.choices = self.window.choices(ui);
                }
                self.queue(editor, request, Cause::Asked);
            }
            None => {}
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        for due in self.watch.due() {
            match Request::of(self.modes.toolbox, due) {
                Ok(request) => self.queue(editor, request, Cause::SourceSaved),
                Err(problem) => Log::warn(problem.to_string()),
            }
        }
        let is_ready = |job: &mut Job| unsaved(editor, &job.levels).next().is_none();
        for job in Vec::from_iter(self.jobs.extract_if(.., is_ready)) {
            self.run(editor, job);
        }
    }
}
