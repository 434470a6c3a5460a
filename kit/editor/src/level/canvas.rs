//! A widget that draws shapes given in world coordinates. The engine's own debug lines are one
//! pixel wide, go through tone mapping, and cannot hold text.

use super::things::{self, Picture};
use super::view::View;
use fyrox::core::{color::Color, math::Rect, pool::Handle};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::gui::draw::{CommandTexture, Draw, DrawingContext};
use fyrox::gui::font::BUILT_IN_FONT;
use fyrox::gui::formatted_text::FormattedTextBuilder;
use fyrox::gui::widget::{Widget, WidgetBuilder};
use fyrox::gui::{
    BuildContext, Control, UiNode, UserInterface, brush::Brush, define_widget_deref,
    message::UiMessage,
};
use rules::playtest::Place;
use sim::Bounds;
use sim::space::Vec2;
use std::sync::Arc;

const SHADE: Color = Color::from_rgba(10, 12, 24, 200);
/// In pixels to the tile. A closer grid would hide the level.
const FINEST_GRID: f32 = 8.0;

/// Places are in tiles, and widths and radii in pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line(Vec<Vec2>, Color, f32),
    Fill(Bounds, Color),
    /// Any number at the cost of one.
    Fills(Arc<[Bounds]>, Color),
    Dot(Vec2, Color, f32),
    Cross(Vec2, Color),
    /// Dark text on a tag of this colour.
    Tag(Vec2, Color, String),
    Picture(Picture),
    /// Any number, all moved this far. Neighbours from one sheet cost as much as one.
    Pictures(Arc<[Picture]>, Vec2),
    /// Lines a tile apart, through this place.
    Grid(Vec2, Color),
}

impl Shape {
    /// Whole tiles, by their centres. One that is given twice is filled once.
    pub(crate) fn tiles(centres: impl Iterator<Item = Place>, colour: Color) -> Self {
        let mut centres = Vec::from_iter(centres.map(Vec2::from));
        centres.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let rows = centres.chunk_by(|a, b| a.y == b.y && b.x - a.x < 1.01);
        let half = Vec2::repeat(0.5);
        let bounds = rows.map(|row| things::spanning(row[0] - half, row[row.len() - 1] + half));
        Self::Fills(bounds.collect(), colour)
    }

    pub fn frame(Bounds { min, max }: Bounds, colour: Color, width: f32) -> Self {
        Self::Line(
            vec![
                min,
                Vec2::new(max.x, min.y),
                max,
                Vec2::new(min.x, max.y),
                min,
            ],
            colour,
            width,
        )
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c4a1e6d2-3b7f-49c8-8a55-91d0f7e24b63")]
#[reflect(derived_type = "UiNode")]
pub(crate) struct Canvas {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    shapes: Vec<Shape>,
    #[reflect(hidden)]
    #[visit(skip)]
    view: Option<View>,
    /// Around its first pictures. With no view, it fits that into itself.
    #[reflect(hidden)]
    #[visit(skip)]
    fitted: Option<Bounds>,
}

define_widget_deref!(Canvas);

impl Canvas {
    pub fn icon(
        ctx: &mut BuildContext,
        widget: WidgetBuilder,
        shapes: Vec<Shape>,
    ) -> Handle<UiNode> {
        let widget = widget.with_hit_test_visibility(false).build(ctx);
        let pictures = shapes.iter().flat_map(|shape| match shape {
            Shape::Picture(picture) => std::slice::from_ref(picture),
            Shape::Pictures(pictures, _) => &pictures[..],
            _ => &[],
        });
        ctx.add_node(UiNode::new(Self {
            widget,
            fitted: things::union(pictures.map(|picture| picture.bounds)),
            shapes,
            view: None,
        }))
    }

    pub fn show(
        ui: &mut UserInterface,
        canvas: Handle<UiNode>,
        view: Option<View>,
        shapes: Vec<Shape>,
    ) {
        if let Ok(canvas) = ui.try_get_mut_of_type::<Self>(canvas)
            && (canvas.view, &canvas.shapes) != (view, &shapes)
        {
            (canvas.view, canvas.shapes) = (view, shapes);
            canvas.invalidate_visual();
        }
    }

    fn to_pixel(&self, place: Vec2) -> Vec2 {
        if let Some(view) = self.view {
            return view.to_pixel(place);
        }
        let (Bounds { min, max }, size) = (
            (self.fitted).unwrap_or(things::around(Vec2::zeros(), Vec2::repeat(0.5))),
            self.actual_local_size(),
        );
        // A long strip shows its middle, instead of shrinking to a line.
        let tiles = (max - min).max().min(4.0 * (max - min).min().max(0.75));
        size / 2.0 - (place - (min + max) / 2.0) * size.y / tiles
    }

    fn rect(&self, bounds: Bounds) -> Rect<f32> {
        let Bounds { min, max } =
            things::spanning(self.to_pixel(bounds.min), self.to_pixel(bounds.max));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    fn paint(&self, context: &mut DrawingContext, colour: Color, texture: CommandTexture) {
        context.commit(
            self.clip_bounds(),
            Brush::Solid(colour),
            texture,
            &self.material,
            None,
        );
    }

    fn draw_pictures(&self, pictures: &[Picture], by: Vec2, context: &mut DrawingContext) {
        let opacity = if self.view.is_some() { 190 } else { 255 };
        for batch in pictures.chunk_by(|one, next| one.texture == next.texture) {
            for Picture { uv, bounds, .. } in batch {
                let rect = self.rect(things::spanning(bounds.min + by, bounds.max + by));
                let corners = [
                    uv.left_top_corner(),
                    uv.right_top_corner(),
                    uv.right_bottom_corner(),
                    uv.left_bottom_corner(),
                ];
                if self.bounding_rect().intersects(rect) {
                    context.push_rect_filled(&rect, Some(&corners));
                }
            }
            let texture = CommandTexture::Texture(batch[0].texture.clone());
            self.paint(context, Color::WHITE.with_new_alpha(opacity), texture);
        }
    }

    fn draw_grid(&self, through: Vec2, colour: Color, context: &mut DrawingContext) {
        let (corner, size) = (self.to_pixel(through), self.actual_local_size());
        let tile = (self.to_pixel(through + Vec2::y()) - corner).norm();
        if tile < FINEST_GRID {
            return;
        }
        let lines = |first: f32, end: f32| {
            let places = (0u16..).map(move |at| first.rem_euclid(tile) + f32::from(at) * tile);
            places.take_while(move |&it| it < end).map(f32::floor)
        };
        let upright = lines(corner.x, size.x).map(|x| Rect::new(x, 0.0, 1.0, size.y));
        for line in upright.chain(lines(corner.y, size.y).map(|y| Rect::new(0.0, y, size.x, 1.0))) {
            context.push_rect_filled(&line, None);
        }
        self.paint(context, colour, CommandTexture::None);
    }

    fn draw_shape(&self, shape: &Shape, context: &mut DrawingContext) {
        let stroke =
            |context: &mut DrawingContext, pieces: &[[Vec2; 2]], colour: Color, width: f32| {
                // A dark edge keeps a bold line readable on any background.
                let edge = (width >= 2.0).then_some((SHADE, width + 2.0));
                for (colour, width) in edge.into_iter().chain([(colour, width)]) {
                    let visible = pieces.iter().filter(|[a, b]| {
                        a != b
                            && self
                                .bounding_rect()
                                .inflate(4.0, 4.0)
                                .intersects(Rect::from_points(*a, *b).inflate(1.0, 1.0))
                    });
                    visible.for_each(|&[a, b]| context.push_line(a, b, width));
                    self.paint(context, colour, CommandTexture::None);
                }
            };
        // The widest tag reaches this many pixels from its place.
        let near = self.bounding_rect().inflate(250.0, 30.0);
        match shape {
            Shape::Dot(place, ..) | Shape::Tag(place, ..)
                if !near.contains(self.to_pixel(*place)) => {}
            Shape::Fills(all, colour) => {
                let rects = all.iter().map(|&bounds| self.rect(bounds));
                for rect in rects.filter(|&rect| near.intersects(rect)) {
                    context.push_rect_filled(&rect, None);
                }
                self.paint(context, *colour, CommandTexture::None);
            }
            Shape::Line(places, colour, width) => {
                let pieces: Vec<_> = places
                    .windows(2)
                    .map(|pair| [self.to_pixel(pair[0]), self.to_pixel(pair[1])])
                    .collect();
                stroke(context, &pieces, *colour, *width);
            }
            Shape::Cross(place, colour) => {
                let arms = [Vec2::new(6.0, 6.0), Vec2::new(6.0, -6.0)];
                stroke(
                    context,
                    &arms.map(|arm| [self.to_pixel(*place) - arm, self.to_pixel(*place) + arm]),
                    *colour,
                    3.0,
                );
            }
            Shape::Fill(bounds, colour) => {
                context.push_rect_filled(&self.rect(*bounds), None);
                self.paint(context, *colour, CommandTexture::None);
            }
            Shape::Dot(place, colour, radius) => {
                for (colour, radius) in [(SHADE, radius + 1.5), (*colour, *radius)] {
                    context.push_circle_filled(self.to_pixel(*place), radius, 16, Color::WHITE);
                    self.paint(context, colour, CommandTexture::None);
                }
            }
            Shape::Tag(place, colour, text) => {
                let mut text = FormattedTextBuilder::new(BUILT_IN_FONT.resource())
                    .with_text(text.clone())
                    .with_brush(Brush::Solid(Color::BLACK))
                    .with_constraint(Vec2::repeat(f32::INFINITY))
                    .build();
                let size = text.measure_and_arrange();
                let corner = (self.to_pixel(*place) - size / 2.0).map(f32::round);
                context.push_rounded_rect_filled(
                    &Rect::new(corner.x, corner.y, size.x, size.y).inflate(5.0, 1.0),
                    5.0,
                    4,
                );
                self.paint(context, *colour, CommandTexture::None);
                context.draw_text(self.clip_bounds(), corner, &self.material, &text);
            }
            Shape::Picture(picture) => {
                self.draw_pictures(std::slice::from_ref(picture), Vec2::zeros(), context)
            }
            Shape::Pictures(pictures, by) => self.draw_pictures(pictures, *by, context),
            Shape::Grid(through, colour) => self.draw_grid(*through, *colour, context),
        }
    }
}

impl Control for Canvas {
    fn draw(&self, context: &mut DrawingContext) {
        self.shapes
            .iter()
            .for_each(|shape| self.draw_shape(shape, context));
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
