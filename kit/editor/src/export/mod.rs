//! File, Export Project. The stock window empties its destination, so this one opens in its place.

mod delivery;

use crate::wake::Waker;
use crate::widgets::{
    Status, ask, button, cancel, clicked, colour, label, open, paragraph, row, short, spaced,
};
use delivery::{Destination, Leave, Occupant};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::file_browser::{
    FileSelector, FileSelectorBuilder, FileSelectorMessage, PathFilter,
};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::messagebox::{MessageBox, MessageBoxButtons, MessageBoxMessage, MessageBoxResult};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{Thickness, UserInterface, VerticalAlignment, brush::Brush, button::Button};
use fyrox::gui::{menu::MenuItemMessage, message::UiMessage, stack_panel::StackPanelBuilder};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use host::{Build, Readiness};
use std::path::{Path, PathBuf};

const USUAL_FOLDER: &str = "build";
const ADVICE: &str = "This builds the whole game, as it is saved, into one program for this \
    system. Nothing else in the folder is touched.";

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Browse,
    Export,
    Stop,
    Close,
}

struct Job {
    build: Build,
    destination: Destination,
    leave: Leave,
}

pub struct Export {
    waker: Waker,
    window: Handle<Window>,
    folder: Handle<TextBox>,
    status: Handle<Text>,
    buttons: Vec<(Handle<Button>, Action)>,
    picker: Handle<FileSelector>,
    question: Option<(Handle<MessageBox>, Destination)>,
    job: Option<Job>,
}

impl Export {
    pub fn new(editor: &mut Editor, waker: Waker) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let actions = [
            ("Browse", Action::Browse),
            ("Export", Action::Export),
            ("Stop", Action::Stop),
            ("Close", Action::Close),
        ];
        let buttons = Vec::from(actions.map(|(text, action)| (button(ctx, text, ""), action)));
        let folder = TextBoxBuilder::new(spaced().with_name("Folder").on_column(1))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .with_text(USUAL_FOLDER)
            .build(ctx);
        ctx[buttons[0].0].set_column(2);
        let place = WidgetBuilder::new().with_child(label(ctx, "Folder"));
        let place = GridBuilder::new(place.with_child(folder).with_child(buttons[0].0))
            .add_columns(vec![Column::auto(), Column::stretch(), Column::auto()])
            .add_row(Row::strict(30.0))
            .build(ctx);
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let advice = paragraph(ctx, inset(), ADVICE, colour::FAINT);
        let status = inset().with_name("Status").with_height(64.0);
        let status = paragraph(ctx, status, "", colour::PLAIN);
        let answers = row(ctx, buttons[1..].iter().map(|(button, _)| button.to_base()));
        let parts = [advice.to_base(), place.to_base(), status.to_base(), answers];
        let content = StackPanelBuilder::new(inset().with_children(parts)).build(ctx);
        let frame = WidgetBuilder::new().with_name("Export window");
        let window = WindowBuilder::new(frame.with_width(540.0).with_height(222.0))
            .with_title(WindowTitle::text("Export Project"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        let export = Self {
            waker,
            window,
            folder,
            status,
            buttons,
            picker: Handle::NONE,
            question: None,
            job: None,
        };
        export.say(ctx.inner(), String::new(), colour::PLAIN);
        export
    }

    fn say(&self, ui: &UserInterface, text: String, colour: Color) {
        ui.send(self.status, TextMessage::Text(text));
        let brush = Brush::Solid(colour).into();
        ui.send(self.status, WidgetMessage::Foreground(brush));
        for &(button, action) in (self.buttons.iter()).filter(|(_, it)| *it != Action::Close) {
            let is_possible = (action == Action::Stop) == self.job.is_some();
            ui.send(button, WidgetMessage::Enabled(is_possible));
        }
    }

    fn destination(&self, ui: &UserInterface) -> anyhow::Result<Destination> {
        let typed = ui[self.folder].text();
        let typed = Path::new(typed.trim());
        let at_home = (typed.strip_prefix("~").ok()).zip(std::env::home_dir());
        let folder = at_home.map_or(typed.into(), |(rest, home)| home.join(rest));
        Destination::new(&std::env::current_dir()?, &folder)
    }

    fn browse(&mut self, ui: &mut UserInterface) -> anyhow::Result<()> {
        let chosen = (self.destination(ui).ok()).and_then(|it| Some(it.program.parent()?.into()));
        let start = match chosen.filter(|folder: &PathBuf| folder.is_dir()) {
            Some(folder) => folder,
            None => {
                std::fs::create_dir_all(USUAL_FOLDER)?;
                std::path::absolute(USUAL_FOLDER)?
            }
        };
        let frame = WidgetBuilder::new().with_name("Export folder");
        let window = WindowBuilder::new(frame.with_width(400.0).with_height(460.0))
            .with_title(WindowTitle::text("Export into"))
            .can_minimize(false)
            .with_remove_on_close(true)
            .open(false);
        self.picker = FileSelectorBuilder::new(window)
            .with_filter(PathFilter::folder())
            .with_path(&start)
            .build(&mut ui.build_ctx());
        open(ui, self.picker.to_base());
        ui.send(self.picker, FileSelectorMessage::Path(start));
        ui.send(self.picker, FileSelectorMessage::FocusCurrentPath);
        Ok(())
    }

    fn export(&mut self, ui: &mut UserInterface) -> anyhow::Result<()> {
        let destination = self.destination(ui)?;
        if destination.occupant()? != Occupant::Stranger {
            return self.start(ui, destination, Leave::None);
        }
        let text = format!(
            "{} is there already, and Export has no record of writing it.\n\n\
            Rename it to {}, and go on?",
            short(&destination.program),
            short(&destination.spare_name())
        );
        let dialog = ask(ui, "That name is taken", text, MessageBoxButtons::YesNo);
        self.question = Some((dialog, destination));
        Ok(())
    }

    fn start(
        &mut self,
        ui: &UserInterface,
        destination: Destination,
        leave: Leave,
    ) -> anyhow::Result<()> {
        self.job = Some(Job {
            build: Build::of_export()?,
            destination,
            leave,
        });
        self.say(ui, "Building the game…".into(), colour::PLAIN);
        Ok(())
    }

    fn handle(&mut self, message: &UiMessage, ui: &mut UserInterface) -> anyhow::Result<()> {
        match clicked(message, &self.buttons) {
            Some(Action::Browse) => self.browse(ui)?,
            Some(Action::Export) => self.export(ui)?,
            Some(Action::Stop) => {
                self.job = None;
                self.say(ui, "Stopped. Nothing was written.".into(), colour::PLAIN);
            }
            Some(Action::Close) => ui.send(self.window, WindowMessage::Close),
            None => {}
        }
        if let Some(FileSelectorMessage::Commit(folder)) = message.data()
            && message.destination() == self.picker
        {
            ui.send(self.folder, TextMessage::Text(short(folder)));
        }
        if let Some(MessageBoxMessage::Close(answer)) = message.data()
            && let Some((_, destination)) = (self.question).take_if(|it| message.is_from(it.0))
            && *answer == MessageBoxResult::Yes
        {
            self.start(ui, destination, Leave::ToRename)?;
        }
        Ok(())
    }
}

impl Job {
    fn finish(self, outcome: Result<PathBuf, String>) -> Result<String, String> {
        let built = outcome.map_err(|cause| format!("The game did not build: {cause}"))?;
        let program = short(&self.destination.program);
        match self.destination.receive(&built, self.leave) {
            Ok(()) => Ok(format!("The game is in {program}.")),
            Err(error) => Err(format!("{program} cannot be written: {error:#}.")),
        }
    }
}

impl EditorPlugin for Export {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        if message.destination() == editor.menu.file_menu.export_project
            && message.data() == Some(&MenuItemMessage::Click)
        {
            cancel(message);
            open(ui, self.window.to_base());
        } else if let Err(error) = self.handle(message, ui) {
            self.say(ui, format!("{error:#}"), colour::BAD);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let outcome = match self.job.as_mut().map(|job| job.build.poll()) {
            None => return,
            Some(Readiness::Building(progress)) => {
                self.waker.poll();
                return ui.send(
                    self.status,
                    TextMessage::Text(Status::building("the game", progress).text),
                );
            }
            Some(Readiness::Ready(program)) => Ok(program),
            Some(Readiness::Failed(cause)) => Err(cause),
        };
        let (text, colour) = match self.job.take().map(|job| job.finish(outcome)) {
            Some(Err(failure)) => (failure, colour::BAD),
            done => (done.into_iter().flatten().collect(), colour::GOOD),
        };
        self.say(ui, text, colour);
        if !ui[self.window].visibility() {
            open(ui, self.window.to_base());
        }
    }
}
