//! The Art menu: New theme, Change theme and New thing.

mod commands;
mod form;
mod new_theme;
mod new_thing;
mod preview;
mod themes;

use crate::modes::Modes;
use crate::tab::front;
use crate::widgets::tell;
use check::art::theme::{self, Joiner};
use check::art::{Studio, thing};
use check::palette::Palette;
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::gui::menu::{MenuItem, MenuItemMessage, MenuItemPlacement};
use fyrox::gui::message::UiMessage;
use fyroxed_base::Editor;
use fyroxed_base::menu::{create_menu_item, create_root_menu_item};
use new_theme::NewThemeDialog;
use new_thing::NewThingDialog;
use themes::ThemeDialog;

#[derive(Clone, Copy)]
enum Item {
    NewTheme,
    ChangeTheme,
    NewThing,
}

pub struct Art {
    modes: Modes,
    items: [(Handle<MenuItem>, Item); 3],
    new_theme: NewThemeDialog,
    themes: ThemeDialog,
    new_thing: NewThingDialog,
    joiner: Joiner,
}

fn studio(modes: Modes, editor: &Editor) -> Studio {
    Studio::of(modes.toolbox, &editor.engine)
}

impl Art {
    pub fn new(editor: &mut Editor, modes: Modes) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let bar = ui[editor.menu.file_menu.menu].parent();
        let ctx = &mut ui.build_ctx();
        let items = [
            ("New theme...", Item::NewTheme),
            ("Change theme...", Item::ChangeTheme),
            ("New thing...", Item::NewThing),
        ];
        let items = items.map(|(text, item)| {
            let widget = create_menu_item(text, Uuid::new_v4(), Vec::new(), ctx);
            ctx[widget].set_name(text);
            (widget, item)
        });
        let menu = create_root_menu_item("Art", Uuid::new_v4(), items.map(|it| it.0).into(), ctx);
        ctx[menu].placement = MenuItemPlacement::Bottom.into();
        ctx.link(menu, bar);
        Self {
            modes,
            items,
            new_theme: NewThemeDialog::new(ctx),
            themes: ThemeDialog::new(ctx),
            new_thing: NewThingDialog::new(ctx),
            joiner: Joiner::default(),
        }
    }

    /// That of the level in front, if it suits. Otherwise it says which levels do.
    fn palette(
        &self,
        editor: &mut Editor,
        title: &str,
        suits: fn(&Palette) -> bool,
    ) -> Option<&'static Palette> {
        let palette = self
            .modes
            .palette_in(editor, front(editor))
            .filter(|it| suits(it));
        if palette.is_none() {
            let suiting = self.modes.toolbox.palettes().filter(|it| suits(it));
            let titles = Vec::from_iter(suiting.map(|it| it.title)).join(", ");
            tell(
                editor,
                title,
                format!("Open a level of one of these first: {titles}."),
            );
        }
        palette
    }

    fn open(&mut self, item: Item, editor: &mut Editor) -> Option<()> {
        match item {
            Item::NewTheme => self.new_theme.open(editor.engine.user_interfaces.first()),
            Item::ChangeTheme => {
                let palette = self.palette(editor, "No theme to change", theme::suits)?;
                self.themes.open(editor, self.modes, palette);
            }
            Item::NewThing => {
                let palette = self.palette(editor, "No palette to add to", thing::suits)?;
                self.new_thing.open(editor, self.modes, palette);
            }
        }
        Some(())
    }

    /// Gives whether the palette has something new to offer.
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        let is_clicked = |it: &&(Handle<MenuItem>, Item)| {
            message.destination() == it.0 && message.data() == Some(&MenuItemMessage::Click)
        };
        if let Some(&(_, item)) = self.items.iter().find(is_clicked) {
            self.open(item, editor);
        }
        self.new_theme.on_ui_message(message, editor, self.modes);
        self.themes.on_ui_message(message, editor, self.modes);
        self.new_thing.on_ui_message(message, editor, self.modes)
    }

    /// Once a frame.
    pub fn tend(&mut self, editor: &mut Editor) {
        self.new_theme.tend(editor);
        self.new_thing.tend(editor, self.modes);
        for problem in self.joiner.follow() {
            Log::err(format!("A theme keeps its old walls. {problem:#}"));
        }
    }
}
