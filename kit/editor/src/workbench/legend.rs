//! What the colours over the level mean, in a corner of the scene.

use crate::widgets::{self, colour, paragraph};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, HorizontalAlignment, Orientation, Thickness, VerticalAlignment};
use fyrox::gui::{UiNode, UserInterface, border::BorderBuilder, brush::Brush};

const BACK: Color = Color::from_rgba(10, 12, 24, 215);
/// In pixels.
const WIDEST_NOTE: f32 = 520.0;

/// One overlay's part.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub title: &'static str,
    pub swatches: Vec<(Color, &'static str)>,
    /// Each is a line or two below.
    pub notes: Vec<(Color, String)>,
}

pub struct Legend {
    plate: Handle<UiNode>,
    list: Handle<UiNode>,
    shown: Vec<Key>,
}

impl Legend {
    /// Clicks go through it to the `frame`.
    pub fn new(ctx: &mut BuildContext, frame: Handle<UiNode>) -> Self {
        let list = WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let list = StackPanelBuilder::new(list).build(ctx).to_base();
        let plate = WidgetBuilder::new()
            .with_name("Legend")
            .with_visibility(false)
            .with_hit_test_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_margin(Thickness::uniform(4.0))
            .with_background(Brush::Solid(BACK).into())
            .with_child(list);
        let plate = rounded(ctx, plate);
        ctx.link(plate, frame);
        Self {
            plate,
            list,
            shown: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, keys: Vec<Key>) {
        if keys == self.shown {
            return;
        }
        let ctx = &mut ui.build_ctx();
        let lines = Vec::from_iter(keys.iter().flat_map(|key| lines(ctx, key)));
        widgets::replace_children(ui, self.list, lines);
        ui.send(self.plate, WidgetMessage::Visibility(!keys.is_empty()));
        self.shown = keys;
    }
}

fn rounded(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    BorderBuilder::new(widget)
        .with_corner_radius(3.0.into())
        .with_pad_by_corner_radius(false)
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

fn lines(ctx: &mut BuildContext, key: &Key) -> Vec<Handle<UiNode>> {
    let words = |ctx: &mut BuildContext, text: &str| {
        let label: Handle<UiNode> = widgets::label(ctx, text).to_base();
        (ctx[label].foreground).set_value_and_mark_modified(Brush::Solid(colour::PLAIN).into());
        label
    };
    let mut first = vec![words(ctx, key.title)];
    for &(colour, meaning) in &key.swatches {
        let swatch = WidgetBuilder::new()
            .with_width(11.0)
            .with_height(11.0)
            .with_margin(Thickness::left(6.0))
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_background(Brush::Solid(colour).into());
        first.extend([rounded(ctx, swatch), words(ctx, meaning)]);
    }
    let first = StackPanelBuilder::new(WidgetBuilder::new().with_height(18.0).with_children(first));
    let first = first.with_orientation(Orientation::Horizontal).build(ctx);
    let notes = key.notes.iter().map(|(colour, text)| {
        let note = WidgetBuilder::new()
            .with_margin(Thickness::left_right(6.0))
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_max_size([WIDEST_NOTE, f32::INFINITY].into());
        paragraph(ctx, note, text, *colour).to_base()
    });
    [first.to_base()].into_iter().chain(notes).collect()
}
