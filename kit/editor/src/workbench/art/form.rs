//! What the dialogs of the Art menu are made of.

use crate::widgets::{self, button, colour, label, paragraph, row, short, spaced};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::dropdown_list::{DropdownList, DropdownListBuilder};
use fyrox::gui::file_browser::{
    FileSelector, FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter,
};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::message::{KeyCode, UiMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::text_box::{EmptyTextPlaceholder, TextBox, TextBoxBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{
    brush::Brush, button::Button, stack_panel::StackPanelBuilder, utils::make_dropdown_list_option,
};
use std::path::{Path, PathBuf};

/// A caption, a field, and perhaps a button.
pub fn line(
    ctx: &mut BuildContext,
    caption: &str,
    field: Handle<UiNode>,
    button: Option<Handle<Button>>,
) -> Handle<UiNode> {
    let parts = [label(ctx, caption).to_base(), field].into_iter();
    let parts = Vec::from_iter(parts.chain(button.map(Handle::to_base)));
    (parts.iter().enumerate()).for_each(|(column, &it)| _ = ctx[it].set_column(column));
    GridBuilder::new(WidgetBuilder::new().with_children(parts))
        .add_columns(vec![
            Column::strict(92.0),
            Column::stretch(),
            Column::auto(),
        ])
        .add_row(Row::strict(30.0))
        .build(ctx)
        .to_base()
}

pub fn text_box(ctx: &mut BuildContext, name: &str, hint: &str) -> Handle<TextBox> {
    TextBoxBuilder::new(spaced().with_name(name))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_empty_text_placeholder(EmptyTextPlaceholder::Text(hint))
        .build(ctx)
}

pub fn options<'a>(
    ctx: &mut BuildContext,
    texts: impl Iterator<Item = &'a str>,
) -> Vec<Handle<UiNode>> {
    texts.map(|it| make_dropdown_list_option(ctx, it)).collect()
}

pub fn list<'a>(
    ctx: &mut BuildContext,
    name: &str,
    texts: impl Iterator<Item = &'a str>,
) -> Handle<DropdownList> {
    let options = options(ctx, texts);
    DropdownListBuilder::new(spaced().with_name(name))
        .with_opt_selected((!options.is_empty()).then_some(0))
        .with_items(options)
        .with_close_on_selection(true)
        .with_items_constraint([f32::INFINITY, 420.0].into())
        .build(ctx)
}

pub fn window(
    ctx: &mut BuildContext,
    title: &str,
    size: [f32; 2],
    content: Handle<UiNode>,
) -> Handle<Window> {
    ctx[content].set_margin(Thickness::uniform(8.0));
    let frame = WidgetBuilder::new().with_name(&format!("{title} window"));
    WindowBuilder::new(frame.with_width(size[0]).with_height(size[1]))
        .with_title(WindowTitle::text(title))
        .can_minimize(false)
        .can_maximize(false)
        .can_resize(false)
        .with_content(content)
        .open(false)
        .build(ctx)
}

/// A path that is typed, or picked with its Browse button.
pub struct FileField {
    pub line: Handle<UiNode>,
    path: Handle<TextBox>,
    browse: Handle<Button>,
    extensions: &'static [&'static str],
    picker: Handle<FileSelector>,
}

impl FileField {
    pub fn new(
        ctx: &mut BuildContext,
        caption: &str,
        hint: &str,
        extensions: &'static [&'static str],
    ) -> Self {
        let (path, browse) = (text_box(ctx, caption, hint), button(ctx, "Browse", ""));
        let line = line(ctx, caption, path.to_base(), Some(browse));
        Self {
            line,
            path,
            browse,
            extensions,
            picker: Handle::NONE,
        }
    }

    /// A file manager may have put it in quotes.
    pub fn file(&self, ui: &UserInterface) -> Option<PathBuf> {
        let text = ui[self.path].text();
        Some(text.trim().trim_matches('"'))
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
    }

    pub fn set(&self, ui: &UserInterface, file: &Path) {
        ui.send(self.path, TextMessage::Text(short(file)));
    }

    /// If it is empty, its picker starts beside `near`.
    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        ui: &mut UserInterface,
        near: impl FnOnce(&UserInterface) -> Option<PathBuf>,
    ) {
        if let Some(FileSelectorMessage::Commit(file)) = message.data()
            && message.destination() == self.picker
        {
            self.set(ui, file);
        }
        if widgets::clicked(message, &[(self.browse, ())]).is_none() {
            return;
        }
        let start = Path::new(".").join(self.file(ui).or_else(|| near(ui)).unwrap_or_default());
        let start = std::path::absolute(start).unwrap_or_default();
        let start: PathBuf = start
            .ancestors()
            .find(|it| it.exists())
            .unwrap_or(&start)
            .into();
        let kinds = self.extensions.iter().map(FileType::new_extension);
        let frame = WidgetBuilder::new().with_name("Art file");
        let window = WindowBuilder::new(frame.with_width(440.0).with_height(500.0))
            .with_title(WindowTitle::text("Pick a file"))
            .can_minimize(false)
            .with_remove_on_close(true)
            .open(false);
        self.picker = FileSelectorBuilder::new(window)
            .with_filter(kinds.fold(PathFilter::new(), PathFilter::with_file_type))
            .with_path(&start)
            .build(&mut ui.build_ctx());
        widgets::open(ui, self.picker.to_base());
        ui.send(self.picker, FileSelectorMessage::Path(start));
        ui.send(self.picker, FileSelectorMessage::FocusCurrentPath);
    }
}

/// A window with a name to type, some lines, a preview, and Create.
pub struct Form {
    window: Handle<Window>,
    name: Handle<TextBox>,
    preview: Handle<UiNode>,
    status: Handle<Text>,
    create: Handle<Button>,
    cancel: Handle<Button>,
}

impl Form {
    pub fn new(
        ctx: &mut BuildContext,
        title: &str,
        size: [f32; 2],
        lines: &[Handle<UiNode>],
    ) -> Self {
        let name = text_box(ctx, "Name", "");
        let head = WidgetBuilder::new().with_child(line(ctx, "Name", name.to_base(), None));
        let head = StackPanelBuilder::new(head.with_children(lines.iter().copied())).build(ctx);
        let preview = row(ctx, []);
        ctx[preview]
            .set_name("Preview")
            .set_row(1)
            .set_margin(Thickness::top(6.0));
        let status = paragraph(
            ctx,
            spaced().with_name("Status").on_row(2),
            "",
            colour::PLAIN,
        );
        let [create, cancel] = ["Create", "Cancel"].map(|it| button(ctx, it, ""));
        let answers = row(ctx, [create.to_base(), cancel.to_base()]);
        ctx[answers].set_row(3);
        let parts = [head.to_base(), preview, status.to_base(), answers];
        let content = GridBuilder::new(WidgetBuilder::new().with_children(parts))
            .add_rows(vec![
                Row::auto(),
                Row::stretch(),
                Row::strict(54.0),
                Row::auto(),
            ])
            .add_column(Column::stretch())
            .build(ctx);
        let window = window(ctx, title, size, content.to_base());
        Self {
            window,
            name,
            preview,
            status,
            create,
            cancel,
        }
    }

    pub fn open(&self, ui: &UserInterface) {
        widgets::open(ui, self.window.to_base());
        ui.send(self.name, WidgetMessage::Focus);
    }

    pub fn is_open(&self, ui: &UserInterface) -> bool {
        ui[self.window].visibility()
    }

    /// After Create. Cancel keeps what has been typed, so that the designer can go and paint.
    pub fn finish<'a>(&self, ui: &UserInterface, files: impl IntoIterator<Item = &'a FileField>) {
        for field in files.into_iter().map(|it| it.path).chain([self.name]) {
            ui.send(field, TextMessage::Text(String::new()));
        }
        ui.send(self.window, WindowMessage::Close);
    }

    pub fn name(&self, ui: &UserInterface) -> String {
        ui[self.name].text()
    }

    pub fn say(&self, ui: &UserInterface, text: String, colour: Color) {
        ui.send(self.status, TextMessage::Text(text));
        ui.send(
            self.status,
            WidgetMessage::Foreground(Brush::Solid(colour).into()),
        );
    }

    pub fn refuse(&self, ui: &UserInterface, error: &anyhow::Error) {
        self.say(ui, format!("{error:#}"), colour::BAD);
    }

    pub fn show(&self, ui: &UserInterface, previews: Vec<Handle<UiNode>>) {
        widgets::replace_children(ui, self.preview, previews);
    }

    /// Gives whether the designer has asked to create it.
    pub fn on_ui_message(&self, message: &UiMessage, ui: &UserInterface) -> bool {
        let answer =
            widgets::clicked(message, &[(self.create, true), (self.cancel, false)]).copied();
        if answer == Some(false) {
            ui.send(self.window, WindowMessage::Close);
        }
        answer == Some(true)
            || message.data_from(self.name) == Some(&WidgetMessage::KeyDown(KeyCode::Enter))
    }
}
