//! A plan as a map whose rooms are buttons. It has the colours of `keepsake dungeon --map`.

use dungeon_rules::plan::{Plan, Room, RoomId, RoomKind};
use dungeon_tools::dungeon_map;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::button::{Button, ButtonBuilder};
use fyrox::gui::canvas::CanvasBuilder;
use fyrox::gui::decorator::DecoratorBuilder;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::utils::make_simple_tooltip;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UiNode, VerticalAlignment, brush::Brush,
};
use sim::space::Vec2;
use workshop::widgets::colour;

/// In pixels. Every map gets the same, so that the buttons below stay put from day to day.
pub const SIZE: Vec2 = Vec2::new(380.0, 230.0);
const WIDEST_PITCH: Vec2 = Vec2::new(92.0, 62.0);
const GAP: Vec2 = Vec2::new(12.0, 10.0);
const DOOR_WIDTH: f32 = 8.0;

fn colour_of(kind: RoomKind) -> Color {
    let [red, green, blue] = dungeon_map::colour_of(kind).0;
    Color::opaque(red, green, blue)
}

fn around(centre: Vec2, size: Vec2) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_desired_position((centre - size / 2.0).map(f32::round))
        .with_width(size.x.round())
        .with_height(size.y.round())
}

fn block(ctx: &mut BuildContext, widget: WidgetBuilder, colour: Color) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

fn room_button(
    ctx: &mut BuildContext,
    room: &Room,
    widget: WidgetBuilder,
    is_roomy: bool,
) -> Handle<Button> {
    let (paper, is_gold) = (colour_of(room.kind), room.kind == RoomKind::Side);
    let lines = dungeon_map::caption(room);
    let ink = if is_gold { Color::BLACK } else { Color::WHITE };
    let caption = TextBuilder::new(WidgetBuilder::new().with_foreground(Brush::Solid(ink).into()))
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_font_size(if is_roomy { 13.0 } else { 10.0 }.into())
        .with_text(lines.join("\n"))
        .build(ctx);
    let lit = || Brush::Solid(paper.lerp(Color::WHITE, 0.25)).into();
    let border = BorderBuilder::new(WidgetBuilder::new())
        .with_corner_radius(3.0.into())
        .with_pad_by_corner_radius(false)
        .with_stroke_thickness(Thickness::zero().into());
    let back = DecoratorBuilder::new(border)
        .with_normal_brush(Brush::Solid(paper).into())
        .with_hover_brush(lit())
        .with_pressed_brush(lit())
        .build(ctx);
    let help = make_simple_tooltip(ctx, "Open what this room is made from");
    ButtonBuilder::new(widget.with_name(&lines[0]).with_tooltip(help))
        .with_back(back)
        .with_content(caption)
        .build(ctx)
}

/// North is up, and a locked door is gold.
pub fn build(
    ctx: &mut BuildContext,
    plan: &Plan,
) -> (Handle<UiNode>, Vec<(Handle<Button>, RoomId)>) {
    let cell = |room: &Room| Vec2::new(room.cell[0] as f32, -room.cell[1] as f32);
    let cells = || plan.rooms.iter().map(cell);
    let low = cells().fold(Vec2::zeros(), |low, cell| low.inf(&cell));
    let high = cells().fold(Vec2::zeros(), |high, cell| high.sup(&cell));
    let pitch = (SIZE.component_div(&(high - low).add_scalar(1.0))).inf(&WIDEST_PITCH);
    let centre = |room: &Room| SIZE / 2.0 + (cell(room) - (low + high) / 2.0).component_mul(&pitch);

    let mut parts = Vec::new();
    for door in &plan.doors {
        if let Some((from, to)) = plan.room(door.from).zip(plan.room(door.to)) {
            let (from, to) = (centre(from), centre(to));
            let widget = around((from + to) / 2.0, (to - from).abs().add_scalar(DOOR_WIDTH));
            let colour = door.lock.map_or(colour::FAINT, |_| colour::CAUTION);
            parts.push(block(ctx, widget, colour));
        }
    }
    let is_roomy = pitch.x >= 72.0 && pitch.y >= 44.0;
    let mut button = |room: &Room| {
        let widget = around(centre(room), pitch - GAP);
        (room_button(ctx, room, widget, is_roomy), room.id)
    };
    let buttons: Vec<_> = plan.rooms.iter().map(&mut button).collect();
    parts.extend(buttons.iter().map(|(button, _)| button.to_base()));
    let canvas = CanvasBuilder::new(WidgetBuilder::new().with_children(parts)).build(ctx);
    let sheet = WidgetBuilder::new()
        .with_name("Map")
        .with_width(SIZE.x)
        .with_height(SIZE.y)
        .with_child(canvas);
    (block(ctx, sheet, Color::opaque(22, 24, 48)), buttons)
}
