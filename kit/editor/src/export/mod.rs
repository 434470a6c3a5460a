//! File, Export Project. The stock window empties its destination, so this one opens in its place.

mod delivery;
mod job;

use crate::wake::Waker;
use crate::widgets::{
    ask, button, cancel, captioned, clicked, colour, light, open, paragraph, row, short, spaced,
};
use check::site::Folder;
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
use job::{Job, Order};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

/// What the game is built for.
#[derive(Clone, Copy, PartialEq)]
enum Platform {
    ThisSystem,
    Web,
}

impl Platform {
    fn usual_folder(self) -> &'static str {
        match self {
            Self::ThisSystem => "build",
            Self::Web => "dist/web",
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::ThisSystem => {
                "This saves your work, and builds the whole game into one program for this \
                system. Nothing else in the folder is touched."
            }
            Self::Web => {
                "This saves your work, and builds the whole game into files for any web host. It \
                replaces only an earlier web build. The first one can take half an hour."
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    For(Platform),
    Browse,
    Export,
    Stop,
    Close,
}

pub struct Export {
    waker: Waker,
    window: Handle<Window>,
    platform: Platform,
    advice: Handle<Text>,
    folder: Handle<TextBox>,
    /// What was typed for the other platform.
    other_folder: String,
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
            ("This system", Action::For(Platform::ThisSystem)),
            ("Web", Action::For(Platform::Web)),
            ("Browse", Action::Browse),
            ("Export", Action::Export),
            ("Stop", Action::Stop),
            ("Close", Action::Close),
        ];
        let buttons = Vec::from(actions.map(|(text, action)| (button(ctx, text, ""), action)));
        let [this_system, web, browse, answers @ ..] =
            [0, 1, 2, 3, 4, 5].map(|index| buttons[index].0.to_base());
        let platform = Platform::ThisSystem;
        let platforms = row(ctx, [this_system, web]);
        let folder = TextBoxBuilder::new(spaced().with_name("Folder"))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .with_text(platform.usual_folder())
            .build(ctx);
        ctx[browse].set_column(1);
        let place = GridBuilder::new(WidgetBuilder::new().with_child(folder).with_child(browse))
            .add_columns(vec![Column::stretch(), Column::auto()])
            .add_row(Row::strict(30.0))
            .build(ctx);
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let advice = paragraph(ctx, inset(), platform.advice(), colour::FAINT);
        let status = inset().with_name("Status").with_height(64.0);
        let status = paragraph(ctx, status, "", colour::PLAIN);
        let parts = [
            captioned(ctx, "For", platforms),
            captioned(ctx, "Folder", place.to_base()),
            advice.to_base(),
            status.to_base(),
            row(ctx, answers),
        ];
        let content = StackPanelBuilder::new(inset().with_children(parts)).build(ctx);
        let frame = WidgetBuilder::new().with_name("Export window");
        let window = WindowBuilder::new(frame.with_width(540.0).with_height(250.0))
            .with_title(WindowTitle::text("Export Project"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        let export = Self {
            waker,
            window,
            platform,
            advice,
            folder,
            other_folder: Platform::Web.usual_folder().into(),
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
            light(ui, button, action == Action::For(self.platform));
        }
    }

    fn choose(&mut self, ui: &UserInterface, platform: Platform) {
        if std::mem::replace(&mut self.platform, platform) != platform {
            let folder = std::mem::replace(&mut self.other_folder, ui[self.folder].text());
            ui.send(self.folder, TextMessage::Text(folder));
            ui.send(self.advice, TextMessage::Text(platform.advice().into()));
            self.say(ui, String::new(), colour::PLAIN);
        }
    }

    fn typed_folder(&self, ui: &UserInterface) -> PathBuf {
        let typed = ui[self.folder].text();
        let typed = Path::new(typed.trim());
        let at_home = (typed.strip_prefix("~").ok()).zip(std::env::home_dir());
        at_home.map_or(typed.into(), |(rest, home)| home.join(rest))
    }

    fn order(&self, ui: &UserInterface) -> anyhow::Result<Order> {
        let (project, folder) = (std::env::current_dir()?, self.typed_folder(ui));
        anyhow::ensure!(!folder.as_os_str().is_empty(), "Choose a folder.");
        Ok(match self.platform {
            Platform::ThisSystem => {
                Order::Program(Destination::new(&project, &folder)?, Leave::None)
            }
            Platform::Web => Order::Site(Folder::new(&project, &folder)?),
        })
    }

    fn browse(&mut self, ui: &mut UserInterface) -> anyhow::Result<()> {
        let mut start = self.typed_folder(ui);
        if self.order(ui).is_err() || !start.is_dir() {
            start = self.platform.usual_folder().into();
            std::fs::create_dir_all(&start)?;
        }
        let start = std::path::absolute(start)?;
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
        let destination = match self.order(ui)? {
            Order::Program(to, _) if to.occupant()? == Occupant::Stranger => to,
            order => {
                self.start(ui, order);
                return Ok(());
            }
        };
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

    fn start(&mut self, ui: &UserInterface, order: Order) {
        self.job = Some(Job::new(order, self.waker.clone()));
        self.say(ui, "Starting…".into(), colour::PLAIN);
        self.waker.wake();
    }

    fn handle(&mut self, message: &UiMessage, ui: &mut UserInterface) -> anyhow::Result<()> {
        match clicked(message, &self.buttons) {
            Some(&Action::For(platform)) => self.choose(ui, platform),
            Some(Action::Browse) => self.browse(ui)?,
            Some(Action::Export) => self.export(ui)?,
            Some(Action::Stop) => {
                self.job = None;
                self.say(ui, "Stopped.".into(), colour::PLAIN);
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
            self.start(ui, Order::Program(destination, Leave::ToRename));
        }
        Ok(())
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
        let status = match self.job.as_mut().map(|job| job.tend(editor)) {
            None => return,
            Some(ControlFlow::Continue(doing)) => {
                return ui.send(self.status, TextMessage::Text(doing));
            }
            Some(ControlFlow::Break(status)) => status,
        };
        self.job = None;
        self.say(ui, status.text, status.colour);
        if !ui[self.window].visibility() {
            open(ui, self.window.to_base());
        }
    }
}
