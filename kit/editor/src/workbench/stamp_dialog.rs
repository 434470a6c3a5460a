//! Asks for a new stamp's name.

use crate::widgets::{self, button, colour, paragraph, row, spaced};
use fyrox::core::pool::Handle;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UserInterface, VerticalAlignment};
use fyrox::gui::{button::Button, stack_panel::StackPanelBuilder};

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Cancel,
}

pub struct StampDialog {
    window: Handle<Window>,
    name: Handle<TextBox>,
    problem: Handle<Text>,
    buttons: [(Handle<Button>, Answer); 2],
}

impl StampDialog {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let name = TextBoxBuilder::new(spaced().with_name("Stamp name").with_height(26.0))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        let problem = spaced().with_name("Stamp problem").with_height(36.0);
        let problem = paragraph(ctx, problem, "", colour::BAD);
        let buttons = [("Save", Answer::Save), ("Cancel", Answer::Cancel)]
            .map(|(text, answer)| (button(ctx, text, ""), answer));
        let answers = row(ctx, buttons.map(|(button, _)| button.to_base()));
        let parts = WidgetBuilder::new()
            .with_margin(Thickness::uniform(8.0))
            .with_children([name.to_base(), problem.to_base(), answers]);
        let size = WidgetBuilder::new().with_width(360.0).with_height(142.0);
        let window = WindowBuilder::new(size.with_name("Stamp window"))
            .with_title(WindowTitle::text("Name the stamp"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(StackPanelBuilder::new(parts).build(ctx))
            .open(false)
            .build(ctx);
        Self {
            window,
            name,
            problem,
            buttons,
        }
    }

    pub fn open(&self, ui: &UserInterface) {
        ui.send(self.name, TextMessage::Text(String::new()));
        ui.send(self.problem, TextMessage::Text(String::new()));
        let opening = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: false,
        };
        ui.send(self.window, opening);
        ui.send(self.name, WidgetMessage::Focus);
    }

    /// Gives the name when it is to be saved.
    pub fn on_ui_message(&self, message: &UiMessage, ui: &UserInterface) -> Option<String> {
        let is_entered =
            message.data_from(self.name) == Some(&WidgetMessage::KeyDown(KeyCode::Enter));
        let answer = widgets::clicked(message, &self.buttons).copied();
        match answer.or(is_entered.then_some(Answer::Save))? {
            Answer::Save => return Some(ui[self.name].text()),
            Answer::Cancel => ui.send(self.window, WindowMessage::Close),
        }
        None
    }

    /// It stays open to say what went wrong.
    pub fn report(&self, ui: &UserInterface, outcome: &anyhow::Result<()>) {
        match outcome {
            Ok(()) => ui.send(self.window, WindowMessage::Close),
            Err(error) => ui.send(self.problem, TextMessage::Text(format!("{error:#}"))),
        }
    }
}
