//! The widgets of File, Import.

use crate::widgets::{self, button, captioned, colour, label, paragraph, row, scrolling, spaced};
use check::import::{Choice, Choices, Mapping};
use check::palette::Palette;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::dropdown_list::{DropdownList, DropdownListBuilder};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowBuilder, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{brush::Brush, button::Button, utils::make_dropdown_list_option};

const ADVICE: &str = "Pick a Tiled map or an LDtk project. Its levels follow it whenever it is \
    saved, and keep what you add here.";
/// Each line has a list of its own, so many more would be slow to show.
const MOST_LINES: usize = 200;

#[derive(Clone, Copy)]
pub enum Press {
    Browse,
    Mode(&'static Palette),
    Import,
    Close,
}

/// One kind of tile or object.
struct Line {
    kind: String,
    list: Handle<DropdownList>,
    shown: Option<usize>,
}

pub struct ImportWindow {
    pub window: Handle<Window>,
    pub source: Handle<TextBox>,
    pub buttons: Vec<(Handle<Button>, Press)>,
    table: Handle<UiNode>,
    lines: Vec<Line>,
    offered: Vec<Choice>,
    status: Handle<Text>,
}

impl ImportWindow {
    pub fn new(ctx: &mut BuildContext, palettes: impl Iterator<Item = &'static Palette>) -> Self {
        let presses = [
            ("Browse", Press::Browse),
            ("Import", Press::Import),
            ("Close", Press::Close),
        ];
        let presses = presses
            .into_iter()
            .chain(palettes.map(|it| (it.title, Press::Mode(it))));
        let buttons = Vec::from_iter(presses.map(|(text, press)| (button(ctx, text, ""), press)));
        let source = TextBoxBuilder::new(spaced().with_name("Source"))
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(ctx);
        ctx[buttons[0].0].set_column(1);
        let file = GridBuilder::new(
            WidgetBuilder::new()
                .with_child(source)
                .with_child(buttons[0].0),
        )
        .add_columns(vec![Column::stretch(), Column::auto()])
        .add_row(Row::strict(30.0))
        .build(ctx);
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(6.0));
        let modes = row(ctx, buttons[3..].iter().map(|it| it.0.to_base()));
        let head = [
            paragraph(ctx, inset(), ADVICE, colour::FAINT).to_base(),
            captioned(ctx, "File", file.to_base()),
            captioned(ctx, "Mode", modes),
        ];
        let head = StackPanelBuilder::new(WidgetBuilder::new().with_children(head)).build(ctx);
        let table = StackPanelBuilder::new(spaced().with_name("Mapping"))
            .build(ctx)
            .to_base();
        let status = paragraph(ctx, inset().with_name("Status"), "", colour::PLAIN);
        let answers = row(ctx, buttons[1..3].iter().map(|it| it.0.to_base()));
        let parts = [
            head.to_base(),
            scrolling(ctx, table),
            scrolling(ctx, status.to_base()),
            answers,
        ];
        (0..)
            .zip(parts)
            .for_each(|(row, it)| _ = ctx[it].set_row(row));
        let content = GridBuilder::new(inset().with_children(parts))
            .add_rows(vec![
                Row::auto(),
                Row::stretch(),
                Row::strict(140.0),
                Row::auto(),
            ])
            .add_column(Column::stretch())
            .build(ctx);
        let frame = WidgetBuilder::new().with_name("Import window");
        let window = WindowBuilder::new(frame.with_width(620.0).with_height(600.0))
            .with_title(WindowTitle::text("Import"))
            .can_minimize(false)
            .can_maximize(false)
            .with_content(content)
            .open(false)
            .build(ctx);
        Self {
            window,
            source,
            buttons,
            table,
            lines: Vec::new(),
            offered: Vec::new(),
            status,
        }
    }

    pub fn say(&self, ui: &UserInterface, text: String, colour: Color) {
        ui.send(self.status, TextMessage::Text(text));
        ui.send(
            self.status,
            WidgetMessage::Foreground(Brush::Solid(colour).into()),
        );
    }

    pub fn show(&mut self, ui: &mut UserInterface, palette: &Palette, mapping: &Mapping) {
        for (button, press) in &self.buttons {
            widgets::light(
                ui,
                *button,
                matches!(press, Press::Mode(it) if it.mode == palette.mode),
            );
        }
        (self.offered, self.lines) = (Choice::offered(palette), Vec::new());
        let (ctx, mut parts) = (&mut ui.build_ctx(), Vec::new());
        for (kind, row) in mapping.iter().take(MOST_LINES) {
            let options =
                (self.offered.iter()).map(|it| make_dropdown_list_option(ctx, &it.to_string()));
            let (options, shown) = (
                options.collect(),
                self.offered.iter().position(|it| *it == row.choice),
            );
            let list = DropdownListBuilder::new(spaced().with_name(kind).on_column(2))
                .with_items(options)
                .with_opt_selected(shown)
                .with_close_on_selection(true)
                .build(ctx);
            let [name, count] = [kind, &row.count.to_string()].map(|it| label(ctx, it));
            ctx[count].set_column(1);
            let line = GridBuilder::new(
                WidgetBuilder::new()
                    .with_child(name)
                    .with_child(count)
                    .with_child(list),
            )
            .add_columns(vec![
                Column::stretch(),
                Column::strict(64.0),
                Column::strict(220.0),
            ])
            .add_row(Row::strict(28.0));
            parts.push(line.build(ctx).to_base());
            let kind = kind.clone();
            self.lines.push(Line { kind, list, shown });
        }
        if let Some(more) = mapping.len().checked_sub(MOST_LINES).filter(|&it| it > 0) {
            let text = format!("`keepsake import --map` sets the other {more}.");
            parts.push(paragraph(ctx, spaced(), &text, colour::FAINT).to_base());
        }
        widgets::replace_children(ui, self.table, parts);
    }

    /// What the designer has changed since it was shown.
    pub fn choices(&self, ui: &UserInterface) -> Choices {
        let changed = |line: &Line| {
            let chosen = (*ui[line.list].selection).filter(|&it| Some(it) != line.shown)?;
            Some((line.kind.clone(), self.offered.get(chosen)?.clone()))
        };
        self.lines.iter().filter_map(changed).collect()
    }
}
