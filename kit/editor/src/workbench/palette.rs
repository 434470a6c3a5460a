//! The Palette window: the tools, and what they paint and place.

use super::controls::Control;
use super::section::{Scope, Stamp, Stamps};
use super::supplies::{self, Paint};
use super::tool::{Nib, Tool};
use crate::extension::Surface;
use crate::level::canvas::{Canvas, Shape};
use crate::level::fields::{LinkEnds, link_ends};
use crate::level::prefab::{Prefab, Shelf};
use crate::level::things::{Picture, around};
use crate::modes::Modes;
use crate::tab;
use crate::widgets::{self, button, button_around, colour, paragraph, row, spaced};
use check::palette::Ground;
use fyrox::core::pool::Handle;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::widget::WidgetMessage;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, UiNode, UserInterface, button::Button, message::UiMessage,
};
use fyrox::gui::{stack_panel::StackPanelBuilder, text::TextBuilder, widget::WidgetBuilder};
use fyroxed_base::Editor;
use sim::space::Vec2;
use std::path::PathBuf;
use std::time::Duration;

pub const PALETTE: &str = "Palette";

const LOADING_PATIENCE: Duration = Duration::from_secs(5);
const PICTURE_SIZE: f32 = 34.0;
const CARD_WIDTH: f32 = 56.0;
/// In letters.
const LONGEST_LINE: usize = 13;
const TILE_SIZE: f32 = 24.0;

#[derive(Clone)]
pub enum Choice {
    Tool(Tool),
    /// By its file, which is read when it is picked.
    Stamp(PathBuf),
}

impl Choice {
    fn gives(&self, held: &Tool) -> bool {
        match (self, held) {
            (Self::Tool(Tool::Paint(one, _)), Tool::Paint(other, _)) => one == other,
            (Self::Tool(tool), held) => tool == held,
            (Self::Stamp(file), Tool::Paste(held)) => held.stamp.as_ref() == Some(file),
            (Self::Stamp(_), _) => false,
        }
    }
}

pub struct PalettePanel {
    list: Handle<UiNode>,
    buttons: Vec<(Handle<Button>, Choice)>,
    stamps: Stamps,
    /// What the buttons were made from.
    offered: Option<Offer>,
}

#[derive(Default, PartialEq)]
struct Offer {
    ground: Option<Ground>,
    /// Its mode, and a piece's theme.
    source: (&'static str, Option<PathBuf>),
    links: Vec<LinkEnds>,
    paints: Vec<(Paint, Picture)>,
    prefabs: Vec<Prefab>,
    stamps: Vec<Stamp>,
}

fn icon(ctx: &mut BuildContext, pictures: &[Picture], size: f32) -> Handle<UiNode> {
    let widget = spaced()
        .with_width(size)
        .with_height(size)
        .with_horizontal_alignment(HorizontalAlignment::Center);
    let mut shapes = vec![Shape::Pictures(pictures.into(), Vec2::zeros())];
    if pictures.is_empty() {
        shapes.push(Shape::frame(
            around(Vec2::zeros(), Vec2::new(0.45, 0.27)),
            colour::PLAIN,
            2.0,
        ));
    }
    Canvas::icon(ctx, widget, shapes)
}

fn card(ctx: &mut BuildContext, name: &str, help: &str, pictures: &[Picture]) -> Handle<Button> {
    // A long name takes its second line from the picture.
    let (wrap, second_line) = match name.chars().count() > LONGEST_LINE {
        true => (WrapMode::Word, 8.0),
        false => (WrapMode::NoWrap, 0.0),
    };
    let caption = TextBuilder::new(WidgetBuilder::new().with_height(14.0 + second_line))
        .with_wrap(wrap)
        .with_font_size(if name.len() > 10 { 9.0 } else { 10.5 }.into())
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_text(name)
        .build(ctx);
    let picture = icon(ctx, pictures, PICTURE_SIZE - second_line);
    let content = WidgetBuilder::new()
        .with_width(CARD_WIDTH)
        .with_child(picture)
        .with_child(caption);
    let content = StackPanelBuilder::new(content).build(ctx).to_base();
    button_around(ctx, name, help, content)
}

impl PalettePanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        Self {
            list: widgets::list_panel(ctx, PALETTE),
            buttons: Vec::new(),
            stamps: Stamps::default(),
            offered: None,
        }
    }

    /// Makes the buttons again if the level in front, or a prefab, is no longer the same.
    pub fn restock(&mut self, editor: &mut Editor, modes: Modes) -> bool {
        let level = tab::content(editor).zip(modes.palette_in(editor, tab::front(editor)));
        let resources = &editor.engine.resource_manager;
        let offer = level.map_or_else(Offer::default, |(content, palette)| {
            let (ground, piece) = (Some(palette.ground), modes.editor_for(palette));
            let source = (
                palette.mode,
                piece.and_then(|it| it.theme(content, resources)),
            );
            let patience = match &self.offered {
                Some(offer) if offer.ground == ground && offer.source == source => Duration::ZERO,
                _ => LOADING_PATIENCE,
            };
            let shelf = Shelf {
                resources,
                patience,
            };
            let mut prefabs = match piece {
                Some(piece) => piece.prefabs(source.1.as_deref(), shelf),
                None => supplies::prefabs(palette, shelf),
            };
            prefabs.sort_by_key(|prefab| prefab.group);
            let placed = content.nodes().filter_map(link_ends);
            let mut links = Vec::new();
            for ends in prefabs.iter().filter_map(|it| it.link).chain(placed) {
                if !links.contains(&ends) {
                    links.push(ends);
                }
            }
            Offer {
                stamps: self
                    .stamps
                    .offered(&modes.assets(editor), Scope::of(content, modes)),
                ground,
                source,
                links,
                paints: supplies::paints(content, piece),
                prefabs,
            }
        });
        let is_new = self.offered.as_ref() != Some(&offer);
        if is_new {
            self.show(editor.engine.user_interfaces.first_mut(), &offer);
            self.offered = Some(offer);
        }
        is_new
    }

    fn show(&mut self, ui: &mut UserInterface, offer: &Offer) {
        let ctx = &mut ui.build_ctx();
        let mut tools = vec![("Select", Control::Select, Tool::Arrange)];
        tools.extend(offer.ground.map(|_| ("Erase", Control::Erase, Tool::Erase)));
        let link = || ("Link", Control::Link, Tool::Link(offer.links.clone()));
        tools.extend((!offer.links.is_empty()).then(link));
        let tools = tools.into_iter().map(|(name, control, tool)| {
            let help = control.tooltip(&tool.advice());
            (button(ctx, name, &help), Choice::Tool(tool))
        });
        // Each under its heading, if it has one. Only a piece has so many that they need sorting.
        let mut rows = vec![(None, tools.collect()), (None, Vec::new())];
        let mut tiles = Vec::new();
        for (paint, picture) in &offer.paints {
            let tool = Choice::Tool(Tool::Paint(paint.clone(), Nib::Brush));
            let picture = std::slice::from_ref(picture);
            if let Paint::Surface(surface, name) = paint {
                let control = match surface {
                    Surface::Wall => Control::Wall,
                    Surface::Floor => Control::Floor,
                    Surface::Own(_) => Control::Nib(Nib::Brush),
                };
                let help = control.tooltip(&format!("Paint {}", name.to_lowercase()));
                rows[1].1.push((card(ctx, name, &help, picture), tool));
            } else {
                let content = icon(ctx, picture, TILE_SIZE);
                let help = Control::Nib(Nib::Brush).tooltip("Paint decoration");
                tiles.push((button_around(ctx, "Decoration", &help, content), tool));
            }
        }
        for group in offer.prefabs.chunk_by(|one, next| one.group == next.group) {
            let cards = group.iter().map(|prefab| {
                let pictures = if prefab.pictures.is_empty() {
                    &prefab.emblem
                } else {
                    &prefab.pictures
                };
                let help = Control::Place.tooltip("Place things");
                let card = card(ctx, &prefab.name, &help, pictures);
                (card, Choice::Tool(Tool::Place(prefab.clone())))
            });
            match offer.ground {
                Some(Ground::Piece) => {
                    rows.push((Some(format!("{:?}", group[0].group)), cards.collect()))
                }
                _ => rows[1].1.extend(cards),
            }
        }
        rows.push((None, tiles));
        let stamps = Vec::from_iter(offer.stamps.iter().map(|stamp| {
            let card = card(ctx, &stamp.name, &stamp.name, &stamp.pictures);
            (card, Choice::Stamp(stamp.file.clone()))
        }));
        rows.push(((!stamps.is_empty()).then(|| "Stamps".into()), stamps));
        let mut parts = Vec::new();
        for (heading, buttons) in &rows {
            parts.extend(
                (heading.as_ref()).map(|it| paragraph(ctx, spaced(), it, colour::FAINT).to_base()),
            );
            parts.push(row(ctx, buttons.iter().map(|(button, _)| button.to_base())));
        }
        if offer.ground.is_none() {
            parts.push(
                paragraph(
                    ctx,
                    spaced(),
                    "Open a level, or press New level.",
                    colour::FAINT,
                )
                .to_base(),
            );
        }
        widgets::replace_children(ui, self.list, parts);
        self.buttons = rows.into_iter().flat_map(|(_, buttons)| buttons).collect();
    }

    pub fn offers(&self, tool: &Tool) -> bool {
        self.buttons.iter().any(|(_, offered)| offered.gives(tool))
    }

    pub fn tools(&self) -> impl Iterator<Item = &Tool> {
        self.buttons.iter().filter_map(|(_, choice)| match choice {
            Choice::Tool(tool) => Some(tool),
            Choice::Stamp(_) => None,
        })
    }

    /// A press is enough. After a slow frame the engine drops a click if the mouse has moved on.
    pub fn picked(&self, ui: &UserInterface, message: &UiMessage) -> Option<Choice> {
        let is_press = matches!(message.data(), Some(WidgetMessage::MouseDown { .. }));
        let is_under = |button| is_press && ui.is_node_child_of(message.destination(), button);
        let pressed = self.buttons.iter().find(|(button, _)| is_under(*button));
        pressed
            .map(|(_, tool)| tool)
            .or(widgets::clicked(message, &self.buttons))
            .cloned()
    }

    pub fn light(&self, ui: &UserInterface, held: Option<&Tool>) {
        for (button, choice) in &self.buttons {
            widgets::light(ui, *button, held.is_some_and(|it| choice.gives(it)));
        }
    }
}
