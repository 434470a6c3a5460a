//! The rows of the window. There are only as many as are in sight, however many levels there are.

use crate::widgets::{Status, colour};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::image::{ImageBuilder, ImageMessage};
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, Orientation, Thickness, UiNode, UserInterface, brush::Brush};
use fyrox::resource::texture::TextureResource;
use std::ops::Range;

const ROWS: usize = 6;
/// In pixels.
const ROW_HEIGHT: f32 = 64.0;
/// That of a card's picture in the game.
const PICTURE: [f32; 2] = [112.0, 56.0];
/// A press that moves less far, in pixels, is a click.
const SLACK: f32 = 6.0;
const BACK: Color = Color::opaque(30, 30, 32);
const PLAIN: Color = Color::opaque(50, 52, 58);
const SELECTED: Color = Color::opaque(48, 72, 112);

/// What a row shows.
#[derive(Clone, PartialEq)]
pub struct Entry {
    pub picture: Option<TextureResource>,
    pub title: String,
    pub details: String,
    pub verdict: Status,
    pub is_selected: bool,
}

struct RowWidgets {
    whole: Handle<UiNode>,
    picture: Handle<UiNode>,
    /// The title, the details and the verdict.
    lines: [Handle<UiNode>; 3],
    shown: Option<Entry>,
}

fn plate(ctx: &mut BuildContext, widget: WidgetBuilder, colour: Color) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

impl RowWidgets {
    fn new(ctx: &mut BuildContext, number: usize) -> Self {
        let picture = WidgetBuilder::new()
            .with_name("Picture")
            .with_visibility(false);
        let picture = ImageBuilder::new(picture.with_background(Brush::Solid(Color::WHITE).into()))
            .with_sync_with_texture_size(false)
            .build(ctx)
            .to_base();
        let frame = WidgetBuilder::new()
            .with_width(PICTURE[0])
            .with_height(PICTURE[1]);
        let frame = plate(ctx, frame.with_child(picture), BACK);
        let lines = [
            ("Title", 16.0, colour::PLAIN),
            ("Details", 13.0, colour::FAINT),
            ("Verdict", 13.0, colour::FAINT),
        ]
        .map(|(name, size, colour)| {
            let widget = WidgetBuilder::new().with_name(name).with_height(size + 4.0);
            TextBuilder::new(widget.with_foreground(Brush::Solid(colour).into()))
                .with_font_size(size.into())
                .build(ctx)
                .to_base()
        });
        let words = WidgetBuilder::new()
            .on_column(1)
            .with_margin(Thickness::uniform(4.0));
        let words = StackPanelBuilder::new(words.with_children(lines)).build(ctx);
        let content = GridBuilder::new(WidgetBuilder::new().with_child(frame).with_child(words))
            .add_columns(vec![Column::strict(PICTURE[0] + 8.0), Column::stretch()])
            .add_row(Row::stretch())
            .build(ctx);
        let whole = WidgetBuilder::new()
            .with_name(&format!("Row {number}"))
            .with_height(ROW_HEIGHT - 2.0)
            .with_margin(Thickness::uniform(1.0))
            .with_visibility(false);
        Self {
            whole: plate(ctx, whole.with_child(content), PLAIN),
            picture,
            lines,
            shown: None,
        }
    }

    fn show(&mut self, ui: &UserInterface, entry: Option<Entry>) {
        if self.shown == entry {
            return;
        }
        self.shown.clone_from(&entry);
        ui.send(self.whole, WidgetMessage::Visibility(entry.is_some()));
        let Some(entry) = entry else {
            return (self.lines.iter())
                .for_each(|&it| ui.send(it, TextMessage::Text(String::new())));
        };
        let back = if entry.is_selected { SELECTED } else { PLAIN };
        ui.send(
            self.whole,
            WidgetMessage::Background(Brush::Solid(back).into()),
        );
        ui.send(
            self.picture,
            WidgetMessage::Visibility(entry.picture.is_some()),
        );
        ui.send(self.picture, ImageMessage::Texture(entry.picture));
        let colour = Brush::Solid(entry.verdict.colour);
        ui.send(self.lines[2], WidgetMessage::Foreground(colour.into()));
        let texts = [entry.title, entry.details, entry.verdict.text];
        for (line, text) in self.lines.into_iter().zip(texts) {
            ui.send(line, TextMessage::Text(text));
        }
    }
}

/// What the mouse has done. Places count from the first level, in sight or not.
pub enum Touch {
    Pressed(usize),
    Opened,
    /// What was pressed is now held over this place.
    Dragged(usize),
    Dropped,
    Scrolled,
}

pub struct List {
    pub whole: Handle<UiNode>,
    /// It takes the mouse and the keys for all of the rows.
    pub pad: Handle<UiNode>,
    bar: Handle<ScrollBar>,
    rows: Vec<RowWidgets>,
    /// The place of the level in the top row.
    first: usize,
    count: usize,
    /// The height at which a row was pressed, while it is held.
    held_at: Option<f32>,
}

impl List {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let rows = Vec::from_iter((1..=ROWS).map(|number| RowWidgets::new(ctx, number)));
        let stack = WidgetBuilder::new().with_hit_test_visibility(false);
        let stack = stack.with_children(rows.iter().map(|row| row.whole));
        let stack = StackPanelBuilder::new(stack).build(ctx);
        let pad = WidgetBuilder::new()
            .with_name("Level list")
            .with_child(stack);
        let pad = plate(ctx, pad, BACK);
        let bar = WidgetBuilder::new().on_column(1).with_width(16.0);
        let bar = ScrollBarBuilder::new(bar.with_visibility(false))
            .with_orientation(Orientation::Vertical)
            .with_step(1.0)
            .build(ctx);
        let whole = WidgetBuilder::new().with_margin(Thickness::uniform(2.0));
        let whole = GridBuilder::new(whole.with_child(pad).with_child(bar))
            .add_columns(vec![Column::stretch(), Column::auto()])
            .add_row(Row::strict(ROWS as f32 * ROW_HEIGHT))
            .build(ctx);
        Self {
            whole: whole.to_base(),
            pad,
            bar,
            rows,
            first: 0,
            count: 0,
            held_at: None,
        }
    }

    fn scroll_to(&mut self, ui: &UserInterface, first: usize) {
        let first = first.min(self.count.saturating_sub(ROWS));
        if std::mem::replace(&mut self.first, first) != first {
            ui.send_sync(self.bar, ScrollBarMessage::Value(first as f32));
        }
    }

    pub fn set_count(&mut self, ui: &UserInterface, count: usize) {
        if std::mem::replace(&mut self.count, count) != count {
            ui.send(self.bar, WidgetMessage::Visibility(count > ROWS));
            let (most, share) = (
                count.saturating_sub(ROWS).max(1),
                ROWS as f32 / count as f32,
            );
            ui.send_sync(self.bar, ScrollBarMessage::MaxValue(most as f32));
            ui.send_sync(self.bar, ScrollBarMessage::SizeRatio(share.min(1.0)));
            self.scroll_to(ui, self.first);
        }
    }

    pub fn bring_into_sight(&mut self, ui: &UserInterface, place: usize) {
        self.scroll_to(
            ui,
            self.first.clamp((place + 1).saturating_sub(ROWS), place),
        );
    }

    pub fn in_sight(&self) -> Range<usize> {
        self.first..self.count.min(self.first + ROWS)
    }

    /// One for each place that is in sight.
    pub fn show(&mut self, ui: &UserInterface, entries: Vec<Entry>) {
        let mut entries = entries.into_iter();
        (self.rows.iter_mut()).for_each(|row| row.show(ui, entries.next()));
    }

    /// Above or below the rows, it is the next place that way, so that a drag scrolls.
    fn place_at(&self, ui: &UserInterface, y: f32) -> usize {
        let row = ((y - ui[self.pad].screen_position().y) / ROW_HEIGHT).floor();
        (self.first).saturating_add_signed(row.clamp(-1.0, ROWS as f32) as isize)
    }

    pub fn let_go(&mut self, ui: &mut UserInterface) -> bool {
        let held = self.held_at.take();
        held.inspect(|_| ui.release_mouse_capture()).is_some()
    }

    pub fn touched(&mut self, message: &UiMessage, ui: &mut UserInterface) -> Option<Touch> {
        const LEFT: MouseButton = MouseButton::Left;
        if let Some(&ScrollBarMessage::Value(first)) = message.data_from(self.bar) {
            // The bar's echo of an earlier scroll may come after a later one.
            let is_latest = *ui[self.bar].value == first;
            self.first = match is_latest {
                true => (first.round() as usize).min(self.count.saturating_sub(ROWS)),
                false => self.first,
            };
            return Some(Touch::Scrolled);
        }
        match *message.data_from::<WidgetMessage>(self.pad)? {
            WidgetMessage::MouseDown { pos, button: LEFT } => {
                let place = Some(self.place_at(ui, pos.y)).filter(|&it| it < self.count)?;
                self.held_at = Some(pos.y);
                ui.capture_mouse(self.pad);
                Some(Touch::Pressed(place))
            }
            WidgetMessage::MouseMove { pos, .. } if (pos.y - self.held_at?).abs() > SLACK => {
                self.held_at = Some(f32::INFINITY);
                let last = self.count.saturating_sub(1);
                Some(Touch::Dragged(self.place_at(ui, pos.y).min(last)))
            }
            WidgetMessage::MouseUp { button: LEFT, .. } => {
                self.let_go(ui).then_some(Touch::Dropped)
            }
            WidgetMessage::DoubleClick { button: LEFT } => self.let_go(ui).then_some(Touch::Opened),
            WidgetMessage::MouseWheel { amount, .. } if amount != 0.0 => {
                let rows = (amount.abs().ceil() * -amount.signum()) as isize;
                self.scroll_to(ui, self.first.saturating_add_signed(rows));
                Some(Touch::Scrolled)
            }
            _ => None,
        }
    }
}
