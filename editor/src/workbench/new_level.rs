//! The New level dialog.

use crate::widgets::{self, button, colour, label, paragraph, row, spaced};
use fyrox::core::pool::Handle;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{
    Thickness, UiNode, UserInterface, VerticalAlignment, button::Button,
    stack_panel::StackPanelBuilder,
};
use fyroxed_base::{Editor, Message};
use game::assets::{Assets, rename_tile_data};
use tools::kit::Kit;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// Its place in [`Kit::ALL`].
    Mode(usize),
    Create,
    Cancel,
}

pub struct NewLevel {
    window: Handle<Window>,
    buttons: Vec<(Handle<Button>, Choice)>,
    name: Handle<TextBox>,
    problem: Handle<Text>,
    mode: usize,
}

impl NewLevel {
    pub fn new(ui: &mut UserInterface) -> Self {
        let ctx = &mut ui.build_ctx();
        let modes = Kit::ALL
            .iter()
            .enumerate()
            .filter(|(_, kit)| kit.starter().exists());
        let mut buttons: Vec<_> = modes
            .map(|(index, kit)| (button(ctx, kit.title, ""), Choice::Mode(index)))
            .collect();
        let caption = label(ctx, "Mode").to_base::<UiNode>();
        ctx[caption].set_width(44.0);
        let modes = row(
            ctx,
            [caption]
                .into_iter()
                .chain(buttons.iter().map(|(button, _)| button.to_base())),
        );
        let name = TextBoxBuilder::new(
            spaced()
                .with_name("Level name")
                .with_width(270.0)
                .with_height(26.0),
        )
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx);
        let caption = label(ctx, "Name").to_base::<UiNode>();
        ctx[caption].set_width(44.0);
        let naming = row(ctx, [caption, name.to_base()]);
        let problem = paragraph(
            ctx,
            spaced().with_name("Name problem").with_height(40.0),
            "",
            colour::BAD,
        );
        let answers = [("Create", Choice::Create), ("Cancel", Choice::Cancel)]
            .map(|(text, choice)| (button(ctx, text, ""), choice));
        buttons.extend(answers);
        let answers = row(ctx, answers.map(|(button, _)| button.to_base()));
        let parts = WidgetBuilder::new().with_margin(Thickness::uniform(8.0));
        let content = StackPanelBuilder::new(parts.with_children([
            modes,
            naming,
            problem.to_base(),
            answers,
        ]))
        .build(ctx);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(360.0).with_height(175.0))
            .with_title(WindowTitle::text("New level"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            buttons,
            name,
            problem,
            mode: 0,
        }
    }

    pub fn open(&mut self, ui: &UserInterface) {
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: true,
                focus_content: false,
            },
        );
        ui.send(self.name, TextMessage::Text(String::new()));
        self.choose(ui, self.mode);
    }

    fn choose(&mut self, ui: &UserInterface, mode: usize) {
        self.mode = mode;
        for &(button, choice) in &self.buttons {
            widgets::light(ui, button, choice == Choice::Mode(mode));
        }
        ui.send(self.problem, TextMessage::Text(String::new()));
        ui.send(self.name, WidgetMessage::Focus);
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let is_entered =
            message.data_from(self.name) == Some(&WidgetMessage::KeyDown(KeyCode::Enter));
        match widgets::clicked(message, &self.buttons)
            .copied()
            .or(is_entered.then_some(Choice::Create))
        {
            Some(Choice::Mode(mode)) => self.choose(ui, mode),
            Some(Choice::Cancel) => ui.send(self.window, WindowMessage::Close),
            Some(Choice::Create) => match self.create(editor) {
                Ok(()) => ui.send(self.window, WindowMessage::Close),
                Err(error) => ui.send(self.problem, TextMessage::Text(format!("{error:#}"))),
            },
            None => {}
        }
    }

    fn create(&self, editor: &Editor) -> anyhow::Result<()> {
        let (engine, resources) = (&editor.engine, &editor.engine.resource_manager);
        let title = engine.user_interfaces.first()[self.name].text();
        // Reading a scene gives all loaded tiles new ids, and the open tabs should keep theirs.
        let open_tiles = rename_tile_data(resources);
        let created =
            tools::new_level::create(&Assets::of_engine(engine), Kit::ALL[self.mode], &title);
        open_tiles
            .into_iter()
            .for_each(|(tiles, id)| tiles.lock().uuid = id);
        let file = created?;
        resources.update_or_load_registry();
        editor.message_sender.send(Message::LoadScene(file));
        Ok(())
    }
}
