//! Pictures in a dialog, with numbers or a hit area on them.

use crate::widgets::{colour, paragraph, spaced};
use check::art::theme::Grid;
use check::art::thing::HitArea;
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{BuildContext, Thickness, UiNode, border::BorderBuilder, brush::Brush};
use fyrox::gui::{
    canvas::CanvasBuilder, image::ImageBuilder, stack_panel::StackPanelBuilder, text::TextBuilder,
};
use fyrox::resource::texture::{
    Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter, TexturePixelKind,
    TextureResource,
};
use image::RgbaImage;
use sim::space::Vec2;

const PAPER: Color = Color::opaque(28, 30, 38);
const SHADE: Color = Color::from_rgba(10, 12, 24, 190);
/// About how large a digit is, in pixels.
const LETTER: Vec2 = Vec2::new(6.0, 12.0);

/// A picture at the largest size that fits its room, with widgets on top.
pub struct Preview {
    room: Vec2,
    zoom: f32,
    parts: Vec<Handle<UiNode>>,
}

fn texture_of(pixels: &RgbaImage) -> Option<TextureResource> {
    let (width, height) = pixels.dimensions();
    let kind = TextureKind::Rectangle { width, height };
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels.as_raw().clone())?;
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    texture.set_anisotropy_level(1.0);
    Some(TextureResource::new_embedded(texture))
}

fn sized(size: Vec2) -> WidgetBuilder {
    WidgetBuilder::new().with_width(size.x).with_height(size.y)
}

fn filled(widget: WidgetBuilder, colour: Color) -> BorderBuilder {
    BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()))
        .with_stroke_thickness(Thickness::zero().into())
}

impl Preview {
    pub fn new(ctx: &mut BuildContext, pixels: &RgbaImage, room: Vec2) -> Self {
        let size = Vec2::new(pixels.width() as f32, pixels.height() as f32);
        let zoom = room.component_div(&size).min();
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        let image = ImageBuilder::new(sized(size * zoom))
            .with_opt_texture(texture_of(pixels))
            .with_sync_with_texture_size(false)
            .build(ctx);
        let paper = filled(sized(size * zoom).with_child(image), PAPER).build(ctx);
        Self {
            room,
            zoom,
            parts: vec![paper.to_base()],
        }
    }

    /// Writes cells' numbers, counted from 1, onto the middle of a tile.
    pub fn number(&mut self, ctx: &mut BuildContext, grid: Grid, cell: u32, numbers: &[u32]) {
        let text = Vec::from_iter(numbers.iter().map(|it| (it + 1).to_string()));
        let lines = Vec::from_iter(text.chunks(2).map(|it| it.join("+")));
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::left_right(2.0)))
            .with_font_size(11.0.into())
            .with_text(lines.join("\n"))
            .build(ctx);
        let [corner, tile] =
            [grid.corner(cell), grid.tile].map(|it| Vec2::from(it.map(|it| it as f32)) * self.zoom);
        let longest = lines.iter().map(String::len).max().unwrap_or(0);
        let size = Vec2::new(longest as f32, lines.len() as f32).component_mul(&LETTER)
            + Vec2::new(4.0, 0.0);
        let place = (corner + (tile - size) / 2.0).map(f32::round);
        let tag = WidgetBuilder::new()
            .with_desired_position(place)
            .with_child(text);
        self.parts.push(filled(tag, SHADE).build(ctx).to_base());
    }

    pub fn outline(&mut self, ctx: &mut BuildContext, area: HitArea) {
        let (half, rounding) = match area {
            HitArea::Box { half, .. } => (half, 0.0),
            HitArea::Ball { radius, .. } => (Vec2::repeat(radius), radius),
        };
        let widget = sized(2.0 * half * self.zoom)
            .with_desired_position((area.middle() - half) * self.zoom)
            .with_foreground(Brush::Solid(colour::GOOD).into());
        let outline = filled(widget, Color::TRANSPARENT)
            .with_stroke_thickness(Thickness::uniform(2.0).into())
            .with_corner_radius((rounding * self.zoom).into());
        self.parts.push(outline.build(ctx).to_base());
    }

    pub fn finish(self, ctx: &mut BuildContext, caption: &str) -> Handle<UiNode> {
        let caption = paragraph(ctx, spaced(), caption, colour::FAINT);
        let canvas = CanvasBuilder::new(sized(self.room).with_children(self.parts)).build(ctx);
        let both = WidgetBuilder::new()
            .with_margin(Thickness::left_right(6.0))
            .with_width(self.room.x);
        StackPanelBuilder::new(both.with_child(caption).with_child(canvas))
            .build(ctx)
            .to_base()
    }
}
