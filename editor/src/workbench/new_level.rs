//! The New level dialog.

use crate::widgets::{self, button, colour, label, paragraph, row, spaced};
use anyhow::Context;
use fyrox::core::pool::Handle;
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{
    BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment, button::Button,
    stack_panel::StackPanelBuilder,
};
use fyroxed_base::{Editor, Message};
use game::assets::Assets;
use rules::dungeon::layout::Purpose;
use std::path::PathBuf;
use tools::kit::Kit;
use tools::rooms::{self, title_of};

const HEIGHT: f32 = 175.0;
/// What the questions about a room add to that, in pixels, with one row of styles.
const ROOM_FORM_HEIGHT: f32 = 90.0;
const ROW_HEIGHT: f32 = 28.0;
const STYLES_IN_A_ROW: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    /// Its place in [`Kit::ALL`].
    Mode(usize),
    Room,
    /// Its place in the list of styles.
    Style(usize),
    Kind(Purpose),
    Create,
    Cancel,
}

pub struct NewLevel {
    window: Handle<Window>,
    buttons: Vec<(Handle<Button>, Choice)>,
    name: Handle<TextBox>,
    problem: Handle<Text>,
    /// A mode, or a room.
    what: Choice,
    /// Asks for a room's style and kind.
    room_form: Handle<UiNode>,
    style_row: Handle<UiNode>,
    styles: Vec<PathBuf>,
    style: usize,
    kind: Purpose,
}

fn captioned(ctx: &mut BuildContext, caption: &str, content: Handle<UiNode>) -> Handle<UiNode> {
    let caption = label(ctx, caption).to_base::<UiNode>();
    ctx[caption]
        .set_height(28.0)
        .set_vertical_alignment(VerticalAlignment::Top);
    ctx[content].set_column(1);
    GridBuilder::new(WidgetBuilder::new().with_children([caption, content]))
        .add_columns(vec![Column::strict(56.0), Column::stretch()])
        .add_row(Row::auto())
        .build(ctx)
        .to_base()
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
        let help = "A room of the dungeon";
        buttons.push((button(ctx, Kit::ROOM.title, help), Choice::Room));
        let modes = row(ctx, buttons.iter().map(|(button, _)| button.to_base()));
        let modes = captioned(ctx, "Mode", modes);
        let kinds = Purpose::ALL.map(|(kind, name)| {
            (
                button(ctx, &title_of(name.as_ref()), ""),
                Choice::Kind(kind),
            )
        });
        buttons.extend(kinds);
        let (style_row, kinds) = (row(ctx, []), row(ctx, kinds.map(|(one, _)| one.to_base())));
        let questions = [("Style", style_row), ("Kind", kinds)];
        let questions = questions.map(|(caption, answers)| captioned(ctx, caption, answers));
        let room_form = StackPanelBuilder::new(WidgetBuilder::new().with_children(questions))
            .build(ctx)
            .to_base();
        let name = TextBoxBuilder::new(
            spaced()
                .with_name("Level name")
                .with_width(270.0)
                .with_height(26.0),
        )
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx);
        let naming = captioned(ctx, "Name", name.to_base());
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
            room_form,
            naming,
            problem.to_base(),
            answers,
        ]))
        .build(ctx);
        let window = WindowBuilder::new(
            WidgetBuilder::new()
                .with_name("New level window")
                .with_width(440.0)
                .with_height(HEIGHT),
        )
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
            what: Choice::Mode(0),
            room_form,
            style_row,
            styles: Vec::new(),
            style: 0,
            kind: Purpose::Fight,
        }
    }

    /// With a room or a style in front, it offers a room of that style.
    pub fn open(&mut self, editor: &mut Editor) {
        self.styles = rooms::style_files();
        let style = (crate::tab::content(editor).and_then(rooms::style_of))
            .and_then(|style| editor.engine.resource_manager.resource_path(&style))
            .or(editor.scenes.current_scene_entry_ref().path.clone());
        if let Some(index) = self
            .styles
            .iter()
            .position(|one| Some(one) == style.as_ref())
        {
            (self.what, self.style) = (Choice::Room, index);
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let styles: Vec<_> = (self.styles.iter().enumerate())
            .map(|(index, file)| (button(ctx, &title_of(file), ""), Choice::Style(index)))
            .collect();
        widgets::replace_children(ui, self.style_row, styles.iter().map(|one| one.0.to_base()));
        self.buttons
            .retain(|(_, choice)| !matches!(choice, Choice::Style(_)));
        self.buttons.extend(styles);
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: true,
                focus_content: false,
            },
        );
        ui.send(self.name, TextMessage::Text(String::new()));
        self.choose(ui, self.what);
    }

    fn choose(&mut self, ui: &UserInterface, choice: Choice) {
        match choice {
            Choice::Style(style) => self.style = style,
            Choice::Kind(kind) => self.kind = kind,
            _ => self.what = choice,
        }
        let chosen = [
            self.what,
            Choice::Style(self.style),
            Choice::Kind(self.kind),
        ];
        for (button, choice) in &self.buttons {
            widgets::light(ui, *button, chosen.contains(choice));
        }
        let is_room = self.what == Choice::Room;
        let more_rows = self.styles.len().saturating_sub(1) / STYLES_IN_A_ROW;
        let form = is_room.then_some(ROOM_FORM_HEIGHT + ROW_HEIGHT * more_rows as f32);
        ui.send(self.room_form, WidgetMessage::Visibility(is_room));
        ui.send(
            self.window,
            WidgetMessage::Height(HEIGHT + form.unwrap_or(0.0)),
        );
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
            Some(Choice::Cancel) => ui.send(self.window, WindowMessage::Close),
            Some(Choice::Create) => match self.create(editor) {
                Ok(()) => ui.send(self.window, WindowMessage::Close),
                Err(error) => ui.send(self.problem, TextMessage::Text(format!("{error:#}"))),
            },
            Some(choice) => self.choose(ui, choice),
            None => {}
        }
    }

    fn create(&self, editor: &Editor) -> anyhow::Result<()> {
        let (engine, resources) = (&editor.engine, &editor.engine.resource_manager);
        let title = engine.user_interfaces.first()[self.name].text();
        let assets = Assets::of_engine(engine);
        let file = match self.what {
            Choice::Mode(mode) => tools::new_level::create(&assets, Kit::ALL[mode], &title),
            _ => {
                let style = self.styles.get(self.style).context("Pick a style.")?;
                rooms::starter::create(&assets, style, self.kind, &title)
            }
        }?;
        host::renew_registry(resources);
        editor.message_sender.send(Message::LoadScene(file));
        Ok(())
    }
}
