//! The widgets around the list, and the keys.

use super::list::List;
use crate::widgets::{self, Status, button, button_around, colour, label, paragraph, row, spaced};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{brush::Brush, button::Button};
use sim::mode::Mode;

/// What the list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// By its place in the roster.
    Mode(usize),
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Turn(Page),
    /// So many places on.
    Select(isize),
    Move(isize),
    Open,
    AskForName,
    Rename,
    KeepName,
    Duplicate,
    Delete,
    Share,
    BringBack,
}

/// Which buttons are below the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bar {
    Level,
    Naming,
    Deleted,
}

const OF_A_LEVEL: [(Request, &str, &str); 7] = [
    (Request::Open, "Open", "Edit it (Enter, or a double click)"),
    (
        Request::AskForName,
        "Rename",
        "Change its title and its file's name (F2)",
    ),
    (
        Request::Duplicate,
        "Duplicate",
        "Make a new level like it (Ctrl+D)",
    ),
    (
        Request::Move(-1),
        "Move up",
        "Put it earlier in the menu (Ctrl+Up)",
    ),
    (
        Request::Move(1),
        "Move down",
        "Put it later in the menu (Ctrl+Down)",
    ),
    (Request::Delete, "Delete", "Move it to Deleted (Delete)"),
    (
        Request::Share,
        "Share",
        "Put levels and their art into one file for players",
    ),
];

pub struct LevelsWindow {
    window: Handle<Window>,
    pub list: List,
    buttons: Vec<(Handle<Button>, Request)>,
    bars: [(Bar, Handle<UiNode>); 3],
    name: Handle<TextBox>,
    news: Handle<Text>,
    /// With whether a level is selected.
    shown: Option<(Page, Bar, bool)>,
}

impl LevelsWindow {
    pub fn new(ctx: &mut BuildContext, modes: &[&dyn Mode]) -> Self {
        let titles = (modes.iter().enumerate()).map(|(at, mode)| (mode.title(), Page::Mode(at)));
        let pages = Vec::from_iter(titles.chain([("Deleted", Page::Deleted)]).map(
            |(text, page)| {
                let (name, text) = (format!("{text} levels"), label(ctx, text).to_base());
                (button_around(ctx, &name, "", text), Request::Turn(page))
            },
        ));
        let mut make = |(request, text, help)| (button(ctx, text, help), request);
        let of_a_level = OF_A_LEVEL.map(&mut make);
        let of_a_name = [
            (Request::Rename, "Set title", ""),
            (Request::KeepName, "Keep the old one", ""),
        ];
        let of_a_name = of_a_name.map(&mut make);
        let of_deleted = [make((
            Request::BringBack,
            "Bring back",
            "Put it back in its place (Enter)",
        ))];

        let name = spaced()
            .with_name("New title")
            .with_width(270.0)
            .with_height(24.0);
        let name = TextBoxBuilder::new(name)
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let naming = vec![label(ctx, "Title").to_base(), name.to_base()];
        let mut line = |first: Vec<Handle<UiNode>>, buttons: &[(Handle<Button>, Request)]| {
            let buttons = buttons.iter().map(|(button, _)| button.to_base());
            row(ctx, first.into_iter().chain(buttons))
        };
        let page_line = line(Vec::new(), &pages);
        let bars = [
            (Bar::Level, line(Vec::new(), &of_a_level)),
            (Bar::Naming, line(naming, &of_a_name)),
            (Bar::Deleted, line(Vec::new(), &of_deleted)),
        ];
        let list = List::new(ctx);
        let news = paragraph(ctx, spaced().with_name("Levels news"), "", colour::FAINT);
        let parts = [page_line, list.whole]
            .into_iter()
            .chain(bars.map(|(_, bar)| bar));
        let content = WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let content =
            StackPanelBuilder::new(content.with_children(parts).with_child(news)).build(ctx);
        let widget = WidgetBuilder::new().with_name("Levels window");
        let window = WindowBuilder::new(widget.with_width(720.0).with_height(520.0))
            .with_title(WindowTitle::text("Levels"))
            .can_minimize(false)
            .can_maximize(false)
            .can_resize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            list,
            buttons: [&pages[..], &of_a_level, &of_a_name, &of_deleted].concat(),
            bars,
            name,
            news,
            shown: None,
        }
    }

    pub fn is_open(&self, ui: &UserInterface) -> bool {
        ui[self.window].visibility()
    }

    pub fn open(&self, ui: &UserInterface) {
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: false,
            focus_content: false,
        };
        ui.send(self.window, open);
    }

    pub fn close(&self, ui: &UserInterface) {
        ui.send(self.window, WindowMessage::Close);
    }

    pub fn has_closed(&self, message: &UiMessage) -> bool {
        message.destination() == self.window && message.data() == Some(&WindowMessage::Close)
    }

    /// The field selects the title as it gets the focus, so typing replaces it.
    pub fn ask_for_name(&self, ui: &UserInterface, title: String) {
        ui.send(self.name, TextMessage::Text(title));
        ui.send(self.name, WidgetMessage::Focus);
    }

    pub fn name(&self, ui: &UserInterface) -> String {
        ui[self.name].text()
    }

    pub fn say(&self, ui: &UserInterface, Status { text, colour, .. }: Status) {
        ui.send(self.news, TextMessage::Text(text));
        ui.send(
            self.news,
            WidgetMessage::Foreground(Brush::Solid(colour).into()),
        );
    }

    pub fn show(&mut self, ui: &UserInterface, page: Page, bar: Bar, has_selection: bool) {
        if self.shown.replace((page, bar, has_selection)) == self.shown {
            return;
        }
        for (own, widget) in self.bars {
            ui.send(widget, WidgetMessage::Visibility(own == bar));
        }
        for &(button, request) in &self.buttons {
            match request {
                Request::Turn(own) => widgets::light(ui, button, own == page),
                _ => ui.send(button, WidgetMessage::Enabled(has_selection)),
            }
        }
    }

    pub fn asked(&self, message: &UiMessage, ui: &UserInterface, page: Page) -> Option<Request> {
        use KeyCode::*;
        let Some(&WidgetMessage::KeyDown(key)) = message.data() else {
            return widgets::clicked(message, &self.buttons).copied();
        };
        let from = message.destination();
        if from == self.name {
            return match key {
                Enter | NumpadEnter => Some(Request::Rename),
                Escape => Some(Request::KeepName),
                _ => None,
            };
        }
        let is_inside = ui.is_valid_handle(from) && ui.is_node_child_of(from, self.window);
        if !is_inside || message.handled() {
            return None;
        }
        // Otherwise Delete would take what is selected in the scene too.
        message.set_handled(true);
        Some(match (key, ui.keyboard_modifiers().control, page) {
            (ArrowUp, false, _) => Request::Select(-1),
            (ArrowDown, false, _) => Request::Select(1),
            (Home, false, _) => Request::Select(isize::MIN),
            (End, false, _) => Request::Select(isize::MAX),
            (Enter | NumpadEnter, _, Page::Deleted) => Request::BringBack,
            (_, _, Page::Deleted) => return None,
            (ArrowUp, true, _) => Request::Move(-1),
            (ArrowDown, true, _) => Request::Move(1),
            (Home, true, _) => Request::Move(isize::MIN),
            (End, true, _) => Request::Move(isize::MAX),
            (Enter | NumpadEnter, ..) => Request::Open,
            (F2, ..) => Request::AskForName,
            (KeyD, true, _) => Request::Duplicate,
            (Delete, ..) => Request::Delete,
            _ => return None,
        })
    }
}
