//! The Change theme dialog.

use super::{commands::give_theme, form, studio};
use crate::level::canvas::{Canvas, Shape};
use crate::modes::Modes;
use crate::tab;
use crate::widgets::{self, button_around, clicked, row, spaced, tell};
use crate::workbench::supplies::tile_picture;
use check::art::theme::{self, Theme};
use check::palette::Palette;
use fyrox::core::pool::Handle;
use fyrox::gui::window::{Window, WindowMessage};
use fyrox::gui::{BuildContext, HorizontalAlignment, UiNode, button::Button, message::UiMessage};
use fyrox::gui::{VerticalAlignment, formatted_text::WrapMode, text::TextBuilder};
use fyrox::gui::{
    scroll_viewer::ScrollViewerBuilder, stack_panel::StackPanelBuilder, widget::WidgetBuilder,
};
use fyrox::scene::{base::BaseBuilder, tilemap::TileMapBuilder};
use fyroxed_base::Editor;
use rules::{autotile::Neighbours, grid::Cell};
use sim::space::{Vec2, mirror, tile_of};
use std::path::PathBuf;

/// In pixels, of the sample on a card.
const SAMPLE_SIZE: f32 = 96.0;

pub struct ThemeDialog {
    window: Handle<Window>,
    list: Handle<UiNode>,
    /// With no folder, it is the mode's own theme.
    cards: Vec<(Handle<Button>, Option<PathBuf>)>,
}

/// A block of walls, three tiles each way.
fn sample(theme: &Theme) -> Option<Shape> {
    let map = TileMapBuilder::new(BaseBuilder::new())
        .with_tile_set(theme.walls()?.clone())
        .build_node();
    let is_wall = |it: Cell| it.x.abs().max(it.y.abs()) <= 1;
    let picture = |cell: Cell| {
        let picture = tile_picture(&map, tile_of(Neighbours::of(cell, is_wall).pictures()[0]))?;
        Some(picture.moved(mirror(Vec2::new(cell.x as f32, cell.y as f32))))
    };
    let cells = (0..9).map(|it| Cell {
        x: it % 3 - 1,
        y: it / 3 - 1,
    });
    Some(Shape::Pictures(
        cells.filter_map(picture).collect(),
        Vec2::zeros(),
    ))
}

fn card(ctx: &mut BuildContext, title: &str, sample: Option<Shape>) -> Handle<Button> {
    let centred = || spaced().with_horizontal_alignment(HorizontalAlignment::Center);
    let sample = Canvas::icon(
        ctx,
        centred().with_width(SAMPLE_SIZE).with_height(SAMPLE_SIZE),
        Vec::from_iter(sample),
    );
    let caption = TextBuilder::new(spaced().with_height(34.0))
        .with_wrap(WrapMode::Word)
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_text(title)
        .build(ctx);
    let both = spaced()
        .with_width(SAMPLE_SIZE + 16.0)
        .with_child(sample)
        .with_child(caption);
    let content = StackPanelBuilder::new(both).build(ctx).to_base();
    button_around(ctx, title, "", content)
}

impl ThemeDialog {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let list = row(ctx, []);
        ctx[list].set_vertical_alignment(VerticalAlignment::Top);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_horizontal_scroll_allowed(false)
            .with_content(list)
            .build(ctx);
        let window = form::window(ctx, "Change theme", [540.0, 350.0], content.to_base());
        Self {
            window,
            list,
            cards: Vec::new(),
        }
    }

    pub fn open(&mut self, editor: &mut Editor, modes: Modes, palette: &Palette) {
        let studio = studio(modes, editor);
        self.cards.clear();
        for folder in [None]
            .into_iter()
            .chain(theme::folders().into_iter().map(Some))
        {
            // One that cannot be loaded says why when it is picked.
            let theme = studio.theme(palette, folder.as_deref()).ok();
            let is_current = (theme.as_ref().zip(tab::content(editor)))
                .is_some_and(|(it, level)| studio.change(level, it).is_empty());
            let title = folder
                .as_deref()
                .map_or_else(|| format!("Usual for {}", palette.title), theme::title_of);
            let ui = editor.engine.user_interfaces.first_mut();
            let card = card(&mut ui.build_ctx(), &title, theme.as_ref().and_then(sample));
            widgets::light(ui, card, is_current);
            self.cards.push((card, folder));
        }
        let ui = editor.engine.user_interfaces.first();
        widgets::replace_children(ui, self.list, self.cards.iter().map(|it| it.0.to_base()));
        widgets::open(ui, self.window.to_base());
    }

    pub fn on_ui_message(&self, message: &UiMessage, editor: &mut Editor, modes: Modes) {
        if let Some(folder) = clicked(message, &self.cards) {
            editor
                .engine
                .user_interfaces
                .first()
                .send(self.window, WindowMessage::Close);
            if let Err(error) = give_theme(editor, modes, folder.as_deref()) {
                tell(editor, "The level keeps its theme", format!("{error:#}"));
            }
        }
    }
}
