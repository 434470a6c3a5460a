//! The New level dialog.

use crate::extension::{PieceEditor, Question};
use crate::modes::Modes;
use crate::widgets::{self, button, captioned, colour, label, paragraph, row, spaced};
use anyhow::Context;
use check::new_level::{Size, starter_size};
use check::palette::Palette;
use fyrox::core::pool::Handle;
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
    button::Button, stack_panel::StackPanelBuilder,
};
use fyroxed_base::{Editor, Message};
use std::collections::HashMap;

/// In pixels, with no questions.
const HEIGHT: f32 = 147.0;
/// Its room for a problem, below the buttons.
const PROBLEM_HEIGHT: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
enum Press {
    /// By its place in the list.
    Start(usize),
    /// A question's place, and its answer's.
    Answer(usize, usize),
    Create,
    Cancel,
}

/// Something that can be started: a mode's level, or a piece of one.
struct Start {
    palette: &'static Palette,
    piece: Option<&'static dyn PieceEditor>,
    help: &'static str,
    questions: Vec<Question>,
}

pub struct NewLevel {
    modes: Modes,
    window: Handle<Window>,
    /// The row of starts, and one for each question of the chosen one.
    form: Handle<UiNode>,
    form_height: f32,
    form_buttons: Vec<(Handle<Button>, Press)>,
    buttons: Vec<(Handle<Button>, Press)>,
    name: Handle<TextBox>,
    size: SizeFields,
    problem: Handle<Text>,
    starts: Vec<Start>,
    chosen: usize,
    /// The latest answer to each question, by its caption.
    answers: HashMap<&'static str, String>,
}

fn field(ctx: &mut BuildContext, name: &str, width: f32, turn: usize) -> Handle<TextBox> {
    let widget = spaced().with_name(name).with_tab_index(Some(turn));
    TextBoxBuilder::new(widget.with_width(width).with_height(26.0))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
}

/// They show only for a mode whose levels are made of tiles.
struct SizeFields {
    line: Handle<UiNode>,
    sides: [Handle<TextBox>; 2],
    limits: Handle<Text>,
    /// That of the chosen mode's starter.
    least: Option<Size>,
}

impl SizeFields {
    fn new(ctx: &mut BuildContext) -> Self {
        let sides = [("Level width", 1), ("Level height", 2)]
            .map(|(name, turn)| field(ctx, name, 48.0, turn));
        let widget = spaced().with_name("Size limits").with_width(220.0);
        let limits = paragraph(ctx, widget, "", colour::FAINT);
        ctx[limits.to_base::<UiNode>()].set_margin(Thickness::left(6.0));
        let by = label(ctx, "by").to_base();
        let parts = [sides[0].to_base(), by, sides[1].to_base(), limits.to_base()];
        let parts = row(ctx, parts);
        Self {
            line: captioned(ctx, "Size", parts),
            sides,
            limits,
            least: None,
        }
    }

    /// What has been typed stays, as long as the starters have one size.
    fn offer(&mut self, ui: &UserInterface, least: Option<Size>) {
        ui.send(self.line, WidgetMessage::Visibility(least.is_some()));
        let before = std::mem::replace(&mut self.least, least);
        if let Some(size) = least.filter(|_| least != before) {
            for (field, tiles) in self.sides.into_iter().zip([size.width, size.height]) {
                ui.send(field, TextMessage::Text(tiles.to_string()));
            }
            let limits = format!("tiles: at least {size},\nand at most {}.", Size::LARGEST);
            ui.send(self.limits, TextMessage::Text(limits));
        }
    }

    fn typed(&self, ui: &UserInterface) -> anyhow::Result<Option<Size>> {
        if self.least.is_none() {
            return Ok(None);
        }
        let [width, height] = self.sides.map(|field| ui[field].text().trim().parse().ok());
        let size = width
            .zip(height)
            .map(|(width, height)| Size { width, height });
        (size.map(Some)).context("Type the width and the height as whole numbers of tiles.")
    }
}

impl NewLevel {
    pub fn new(ctx: &mut BuildContext, modes: Modes) -> Self {
        let form = StackPanelBuilder::new(WidgetBuilder::new())
            .build(ctx)
            .to_base();
        let name = field(ctx, "Level name", 270.0, 0);
        ctx[name.to_base::<UiNode>()].set_horizontal_alignment(HorizontalAlignment::Left);
        let naming = captioned(ctx, "Name", name.to_base());
        // The buttons stay in their places when the size goes.
        let size = SizeFields::new(ctx);
        let sizing = spaced().with_height(40.0).with_child(size.line);
        let sizing = StackPanelBuilder::new(sizing).build(ctx);
        ctx[sizing.to_base::<UiNode>()].set_margin(Thickness::top_bottom(2.0));
        let problem = paragraph(
            ctx,
            spaced()
                .with_name("Name problem")
                .with_height(PROBLEM_HEIGHT),
            "",
            colour::BAD,
        );
        let buttons = [("Create", Press::Create), ("Cancel", Press::Cancel)]
            .map(|(text, press)| (button(ctx, text, ""), press));
        let answers = row(ctx, buttons.map(|(button, _)| button.to_base()));
        let parts = WidgetBuilder::new().with_margin(Thickness::uniform(8.0));
        let content = StackPanelBuilder::new(parts.with_children([
            form,
            naming,
            sizing.to_base(),
            answers,
            problem.to_base(),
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
            modes,
            window,
            form,
            form_height: 0.0,
            form_buttons: Vec::new(),
            buttons: buttons.into(),
            name,
            size,
            problem,
            starts: Vec::new(),
            chosen: 0,
            answers: HashMap::new(),
        }
    }

    /// Levels come before pieces.
    fn starts(&self, editor: &Editor) -> Vec<Start> {
        let front = crate::tab::content(editor)
            .zip(editor.scenes.current_scene_entry_ref().path.as_deref());
        let start = |palette: &'static Palette| {
            let piece = self.modes.editor_for(palette);
            let form = piece.map(|it| it.form(front, &editor.engine.resource_manager));
            let (help, questions) = form.map(|it| (it.help, it.questions)).unwrap_or_default();
            (piece.is_some() || palette.starter().exists()).then_some(Start {
                palette,
                piece,
                help,
                questions,
            })
        };
        let mut starts: Vec<_> = self.modes.toolbox.palettes().filter_map(start).collect();
        starts.sort_by_key(|start| (start.palette.folder.is_some(), start.piece.is_some()));
        starts
    }

    pub fn open(&mut self, editor: &mut Editor) {
        self.starts = self.starts(editor);
        for (index, start) in self.starts.iter().enumerate() {
            for question in &start.questions {
                if let Some(answer) = question.suggested.and_then(|it| question.answers.get(it)) {
                    self.chosen = index;
                    self.answers.insert(question.caption, answer.clone());
                }
            }
        }
        let ui = editor.engine.user_interfaces.first();
        let (alignment, modal, focus_content) = (WindowAlignment::Center, true, false);
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment,
                modal,
                focus_content,
            },
        );
        ui.send(self.name, TextMessage::Text(String::new()));
        self.size.least = None;
        self.lay_out(editor);
    }

    fn questions(&self) -> &[Question] {
        self.starts
            .get(self.chosen)
            .map_or(&[], |start| &start.questions)
    }

    fn answer_to(&self, question: &Question) -> usize {
        let is_given = |answer| Some(answer) == self.answers.get(question.caption);
        question
            .answers
            .iter()
            .position(is_given)
            .unwrap_or(question.usual)
    }

    fn lay_out(&mut self, editor: &mut Editor) {
        let start = self.starts.get(self.chosen);
        let least = start.and_then(|it| starter_size(&self.modes.assets(editor), it.palette));
        let ui = editor.engine.user_interfaces.first_mut();
        self.size.offer(ui, least);
        let ctx = &mut ui.build_ctx();
        let starts = (self.starts.iter().enumerate()).map(|(at, start)| {
            (
                button(ctx, start.palette.title, start.help),
                Press::Start(at),
            )
        });
        let (mut rows, mut lit) = (
            vec![("Mode", Vec::from_iter(starts))],
            vec![Press::Start(self.chosen)],
        );
        for (asked, question) in self.questions().iter().enumerate() {
            let answers = (question.answers.iter().enumerate())
                .map(|(at, answer)| (button(ctx, answer, ""), Press::Answer(asked, at)));
            rows.push((question.caption, answers.collect()));
            lit.push(Press::Answer(asked, self.answer_to(question)));
        }
        let parts = Vec::from_iter(rows.iter().map(|(caption, buttons)| {
            let buttons = row(ctx, buttons.iter().map(|(button, _)| button.to_base()));
            captioned(ctx, caption, buttons)
        }));
        widgets::replace_children(ui, self.form, parts);
        self.form_buttons = rows.into_iter().flat_map(|(_, buttons)| buttons).collect();
        for (button, press) in &self.form_buttons {
            widgets::light(ui, *button, lit.contains(press));
        }
        ui.send(self.problem, TextMessage::Text(String::new()));
        ui.send(self.name, WidgetMessage::Focus);
    }

    fn create(&self, editor: &Editor) -> anyhow::Result<()> {
        let title = editor.engine.user_interfaces.first()[self.name].text();
        let (assets, start) = (
            self.modes.assets(editor),
            self.starts.get(self.chosen).context("Pick a mode.")?,
        );
        let file = match start.piece {
            Some(piece) => {
                let answers = (start.questions.iter())
                    .map(|it| Some(it.answers.get(self.answer_to(it))?.as_str()));
                piece.create(&assets, &Vec::from_iter(answers), &title)?
            }
            None => {
                let mode = self.modes.toolbox.lineup.roster.named(start.palette.mode);
                check::new_level::create(
                    &assets,
                    mode.context("there is no such mode")?,
                    start.palette,
                    &title,
                    self.size.typed(editor.engine.user_interfaces.first())?,
                )?
            }
        };
        host::renew_registry(&editor.engine.resource_manager);
        editor.message_sender.send(Message::LoadScene(file));
        Ok(())
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let is_entered = (self.size.sides.into_iter().chain([self.name]))
            .any(|field| message.data_from(field) == Some(&WidgetMessage::KeyDown(KeyCode::Enter)));
        let press = widgets::clicked(message, &self.buttons)
            .or(widgets::clicked(message, &self.form_buttons));
        let ui = editor.engine.user_interfaces.first();
        match press.copied().or(is_entered.then_some(Press::Create)) {
            None => return,
            Some(Press::Cancel) => return ui.send(self.window, WindowMessage::Close),
            Some(Press::Create) => {
                return match self.create(editor) {
                    Ok(()) => ui.send(self.window, WindowMessage::Close),
                    Err(error) => ui.send(self.problem, TextMessage::Text(format!("{error:#}"))),
                };
            }
            Some(Press::Start(start)) => self.chosen = start,
            Some(Press::Answer(asked, answer)) => {
                let question = &self.questions()[asked];
                self.answers
                    .insert(question.caption, question.answers[answer].clone());
            }
        }
        self.lay_out(editor);
    }

    /// The window grows with its form, whose buttons take as many lines as they need.
    pub fn fit(&mut self, ui: &UserInterface) {
        let height = ui[self.form].desired_size().y;
        if std::mem::replace(&mut self.form_height, height) != height {
            ui.send(
                self.window,
                WidgetMessage::Height(HEIGHT + PROBLEM_HEIGHT + height),
            );
        }
    }
}
