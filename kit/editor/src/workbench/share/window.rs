//! The widgets of the Share window.

use crate::widgets::{self, Status, button, captioned, colour, label, paragraph, row, spaced};
use fyrox::core::pool::Handle;
use fyrox::gui::check_box::{CheckBox, CheckBoxBuilder};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowBuilder, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{brush::Brush, button::Button};
use fyrox::gui::{scroll_viewer::ScrollViewerBuilder, stack_panel::StackPanelBuilder};
use std::path::PathBuf;

const ADVICE: &str = "This puts the levels that you tick into one file, with their proofs and with \
    all the art, prefabs and sounds that you have added or changed. A player drops it on the game.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Press {
    Pack,
    Stop,
    Close,
}

/// A level that can be ticked.
pub struct Offer {
    pub file: PathBuf,
    pub mode: &'static str,
    pub is_ticked: bool,
}

pub struct ShareWindow {
    pub window: Handle<Window>,
    pub title: Handle<TextBox>,
    pub author: Handle<TextBox>,
    pub file: Handle<TextBox>,
    pub buttons: Vec<(Handle<Button>, Press)>,
    uncleared: Handle<CheckBox>,
    list: Handle<UiNode>,
    ticks: Vec<(Handle<CheckBox>, PathBuf)>,
    status: Handle<Text>,
}

fn tick_box(ctx: &mut BuildContext, name: &str, text: &str, is_ticked: bool) -> Handle<CheckBox> {
    let text = label(ctx, text);
    CheckBoxBuilder::new(spaced().with_name(name).with_height(20.0))
        .checked(Some(is_ticked))
        .with_content(text)
        .build(ctx)
}

fn is_ticked(ui: &UserInterface, tick: Handle<CheckBox>) -> bool {
    *ui[tick].checked == Some(true)
}

impl ShareWindow {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let presses = [
            ("Make pack", Press::Pack),
            ("Stop", Press::Stop),
            ("Close", Press::Close),
        ];
        let buttons = Vec::from(presses.map(|(text, press)| (button(ctx, text, ""), press)));
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let mut parts = Vec::new();
        let [title, author, file] = ["Title", "Author", "File"].map(|name| {
            let field = TextBoxBuilder::new(spaced().with_name(name).with_height(24.0))
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx);
            parts.push(captioned(ctx, name, field.to_base()));
            field
        });
        let text = "Pack levels that are not cleared too, marked as unproven";
        let uncleared = tick_box(ctx, "Uncleared too", text, false);
        let status = inset().with_name("Status").with_height(66.0);
        let status = paragraph(ctx, status, "", colour::PLAIN);
        let answers = row(ctx, buttons.iter().map(|it| it.0.to_base()));
        parts.extend([uncleared.to_base(), status.to_base(), answers]);
        let form = WidgetBuilder::new().on_row(2).with_children(parts);
        let list = StackPanelBuilder::new(spaced()).build(ctx).to_base();
        let parts = [
            paragraph(ctx, inset(), ADVICE, colour::FAINT).to_base(),
            ScrollViewerBuilder::new(inset().on_row(1))
                .with_horizontal_scroll_allowed(false)
                .with_content(list)
                .build(ctx)
                .to_base(),
            StackPanelBuilder::new(form).build(ctx).to_base(),
        ];
        let content = GridBuilder::new(inset().with_children(parts))
            .add_rows(vec![Row::strict(48.0), Row::stretch(), Row::auto()])
            .add_column(Column::stretch())
            .build(ctx);
        let frame = WidgetBuilder::new().with_name("Share window");
        let window = WindowBuilder::new(frame.with_width(620.0).with_height(520.0))
            .with_title(WindowTitle::text("Share"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            title,
            author,
            file,
            buttons,
            uncleared,
            list,
            ticks: Vec::new(),
            status,
        }
    }

    pub fn offer(&mut self, ui: &mut UserInterface, offers: Vec<Offer>) {
        let line = |offer: Offer| {
            let name = offer.file.file_name().unwrap_or_default().to_string_lossy();
            let text = format!("{}  ·  {name}", offer.mode);
            let tick = tick_box(&mut ui.build_ctx(), &name, &text, offer.is_ticked);
            (tick, offer.file.clone())
        };
        self.ticks = offers.into_iter().map(line).collect();
        widgets::replace_children(ui, self.list, self.ticks.iter().map(|it| it.0.to_base()));
    }

    pub fn ticked(&self, ui: &UserInterface) -> Vec<PathBuf> {
        let ticked = self.ticks.iter().filter(|(tick, _)| is_ticked(ui, *tick));
        ticked.map(|(_, file)| file.clone()).collect()
    }

    pub fn allows_uncleared(&self, ui: &UserInterface) -> bool {
        is_ticked(ui, self.uncleared)
    }

    /// Only a status with some progress can be stopped.
    pub fn say(&self, ui: &UserInterface, status: Status) {
        ui.send(self.status, TextMessage::Text(status.text));
        let brush = Brush::Solid(status.colour).into();
        ui.send(self.status, WidgetMessage::Foreground(brush));
        for &(button, press) in self.buttons.iter().filter(|it| it.1 != Press::Close) {
            let is_possible = (press == Press::Stop) == status.progress.is_some();
            ui.send(button, WidgetMessage::Enabled(is_possible));
        }
    }
}
