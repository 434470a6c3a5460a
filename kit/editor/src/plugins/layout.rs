use crate::workbench::{LEVEL_PANEL, PALETTE, WARNINGS};
use fyrox::gui::dock::config::{
    FloatingWindowDescriptor, MultiWindowDescriptor, SplitTilesDescriptor,
    TileContentDescriptor as Tile, TileDescriptor,
};
use fyrox::gui::{Orientation, image::Image, widget::WidgetMessage};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

/// Arranges the windows around the level. View > Reset Layout comes back to this.
pub struct Layout;

fn split(orientation: Orientation, splitter: f32, parts: [Tile; 2]) -> Tile {
    Tile::SplitTiles(SplitTilesDescriptor {
        splitter,
        orientation,
        children: parts.map(|content| Box::new(TileDescriptor { content })),
    })
}

fn windows() -> Tile {
    use Orientation::{Horizontal, Vertical};
    let window = |name: &str| Tile::Window(name.into());
    let tabs = Tile::MultiWindow(MultiWindowDescriptor {
        index: 0,
        names: [WARNINGS, "AssetBrowser", "LogPanel"]
            .map(Into::into)
            .into(),
    });
    let left = split(Vertical, 0.56, [window(PALETTE), window("WorldOutliner")]);
    let below = split(Horizontal, 0.53, [window(LEVEL_PANEL), tabs]);
    let middle = split(Vertical, 0.76, [window("SceneViewer"), below]);
    split(
        Horizontal,
        0.165,
        [left, split(Horizontal, 0.76, [middle, window("Inspector")])],
    )
}

impl EditorPlugin for Layout {
    fn on_start(&mut self, editor: &mut Editor) {
        let layout = &mut editor.default_layout;
        layout.root_tile_descriptor = Some(TileDescriptor { content: windows() });
        // The View menu brings these back.
        let closed = ["AudioPanel", "CommandStackPanel"].map(|name| FloatingWindowDescriptor {
            name: name.into(),
            position: [320.0, 140.0].into(),
            size: [320.0, 320.0].into(),
            is_open: false,
        });
        layout.floating_windows.extend(closed);
        if !(editor.settings.windows.layout.as_ref()).is_some_and(|saved| saved.has_window(PALETTE))
        {
            editor.message_sender.send(Message::ResetLayout);
        }

        // The axes in the corner cover the level, and one click on them tips it over.
        let ui = editor.engine.user_interfaces.first();
        for &axes in ui[editor.scene_viewer.frame()].children() {
            if ui[axes].cast::<Image>().is_some() {
                ui.send_many(
                    axes,
                    [WidgetMessage::Width(0.0), WidgetMessage::Height(0.0)],
                );
            }
        }
    }
}
