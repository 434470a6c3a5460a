//! The few kinds of widget that the level tools are made of.

use fyrox::core::{color::Color, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::button::{Button, ButtonBuilder, ButtonContent, ButtonMessage};
use fyrox::gui::decorator::{DecoratorBuilder, DecoratorMessage};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::messagebox::{MessageBox, MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage};
use fyrox::gui::scroll_viewer::ScrollViewerBuilder;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::style::{Style, resource::StyleResourceExt};
use fyrox::gui::text::{Text, TextBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::wrap_panel::WrapPanelBuilder;
use fyrox::gui::{BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{
    brush::Brush, formatted_text::WrapMode, message::UiMessage, utils::make_simple_tooltip,
};
use std::path::{Path, PathBuf};

/// The game's own colours, which the overlays use too.
pub mod colour {
    use fyrox::core::color::Color;

    pub const PLAIN: Color = Color::opaque(226, 230, 240);
    pub const FAINT: Color = Color::opaque(150, 158, 175);
    pub const GOOD: Color = Color::opaque(110, 230, 140);
    pub const CAUTION: Color = Color::opaque(255, 196, 64);
    pub const BAD: Color = Color::opaque(255, 96, 96);
    pub const COOL: Color = Color::opaque(96, 216, 255);
    pub const LINK: Color = Color::opaque(224, 128, 255);
}

/// What a window says of how things stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    pub text: String,
    pub colour: Color,
    /// From 0 to 1, while something is going on.
    pub progress: Option<f32>,
}

impl Status {
    pub fn new(text: impl Into<String>, colour: Color) -> Self {
        Self {
            text: text.into(),
            colour,
            progress: None,
        }
    }

    /// `what` is such as "the game".
    pub(crate) fn building(what: &str, progress: host::Progress) -> Self {
        Self {
            progress: Some(progress.done as f32 / progress.total.max(1) as f32),
            ..Self::new(format!("Building {what}: {progress}…"), colour::PLAIN)
        }
    }
}

pub fn spaced() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(2.0))
}

pub fn paragraph(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    text: &str,
    colour: Color,
) -> Handle<Text> {
    TextBuilder::new(widget.with_foreground(Brush::Solid(colour).into()))
        .with_wrap(WrapMode::Word)
        .with_text(text)
        .build(ctx)
}

pub fn label(ctx: &mut BuildContext, text: &str) -> Handle<Text> {
    TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::left_right(6.0)))
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .with_text(text)
        .build(ctx)
}

/// A button that can stay lit. Its widget is called `name`.
pub fn button_around(
    ctx: &mut BuildContext,
    name: &str,
    help: &str,
    content: Handle<UiNode>,
) -> Handle<Button> {
    let border = BorderBuilder::new(WidgetBuilder::new())
        .with_corner_radius(3.0.into())
        .with_pad_by_corner_radius(false)
        .with_stroke_thickness(Thickness::zero().into());
    let back = DecoratorBuilder::new(border)
        .with_normal_brush(ctx.style.property(Style::BRUSH_LIGHT))
        .with_hover_brush(ctx.style.property(Style::BRUSH_LIGHTER))
        .with_pressed_brush(ctx.style.property(Style::BRUSH_LIGHTEST))
        .with_selected_brush(ctx.style.property(Style::BRUSH_DIM_BLUE))
        .build(ctx);
    let mut widget = spaced().with_name(name).with_min_size([24.0, 24.0].into());
    if !help.is_empty() {
        widget = widget.with_tooltip(make_simple_tooltip(ctx, help));
    }
    ButtonBuilder::new(widget)
        .with_back(back)
        .with_content(content)
        .build(ctx)
}

pub fn button(ctx: &mut BuildContext, text: &str, help: &str) -> Handle<Button> {
    let content = label(ctx, text).to_base();
    button_around(ctx, text, help, content)
}

pub fn light(ui: &UserInterface, button: Handle<Button>, is_lit: bool) {
    ui.send(*ui[button].decorator, DecoratorMessage::Select(is_lit));
}

/// What goes with the button that a message says was clicked.
pub fn clicked<'a, T>(message: &UiMessage, buttons: &'a [(Handle<Button>, T)]) -> Option<&'a T> {
    let is_clicked = |button| message.data_from(button) == Some(&ButtonMessage::Click);
    let found = buttons.iter().find(|(button, _)| is_clicked(*button));
    found.map(|(_, meaning)| meaning)
}

/// Side by side, going on below when there is no room.
pub fn row(
    ctx: &mut BuildContext,
    children: impl IntoIterator<Item = Handle<UiNode>>,
) -> Handle<UiNode> {
    WrapPanelBuilder::new(WidgetBuilder::new().with_children(children))
        .with_orientation(Orientation::Horizontal)
        .build(ctx)
        .to_base()
}

pub fn replace_children(
    ui: &UserInterface,
    parent: Handle<UiNode>,
    children: impl IntoIterator<Item = Handle<UiNode>>,
) {
    ui.send(
        parent,
        WidgetMessage::ReplaceChildren(children.into_iter().collect()),
    );
}

/// A window for the docking manager, which knows it by its title.
pub(crate) fn panel(
    ctx: &mut BuildContext,
    title: &str,
    content: Handle<UiNode>,
) -> Handle<Window> {
    WindowBuilder::new(WidgetBuilder::new().with_name(title))
        .with_title(WindowTitle::text(title))
        .with_tab_label(title)
        .can_close(false)
        .can_minimize(false)
        .with_content(content)
        .build(ctx)
}

/// It gets a scroll bar when it is too tall.
pub(crate) fn scrolling(ctx: &mut BuildContext, content: Handle<UiNode>) -> Handle<UiNode> {
    ScrollViewerBuilder::new(WidgetBuilder::new())
        .with_horizontal_scroll_allowed(false)
        .with_content(content)
        .build(ctx)
        .to_base()
}

/// A [`panel`] that holds one scrolling list. Gives the list.
pub(crate) fn list_panel(ctx: &mut BuildContext, title: &str) -> Handle<UiNode> {
    let list = StackPanelBuilder::new(spaced()).build(ctx).to_base();
    let content = scrolling(ctx, list);
    panel(ctx, title, content);
    list
}

/// Opens a message box, which goes away once it is answered.
pub(crate) fn ask(
    ui: &mut UserInterface,
    title: &str,
    text: String,
    buttons: MessageBoxButtons,
) -> Handle<MessageBox> {
    let lines: usize = text.lines().map(|line| line.len() / 70 + 1).sum();
    let widget = WidgetBuilder::new().with_name(title).with_width(520.0);
    let window = WindowBuilder::new(widget.with_height(80.0 + 16.0 * lines as f32))
        .with_title(WindowTitle::text(title))
        .can_close(false)
        .can_minimize(false)
        .can_maximize(false)
        .with_remove_on_close(true)
        .open(false);
    let dialog = MessageBoxBuilder::new(window)
        .with_text(&text)
        .with_buttons(buttons)
        .build(&mut ui.build_ctx());
    ui.send(
        dialog,
        MessageBoxMessage::Open {
            title: None,
            text: None,
        },
    );
    dialog
}

/// Like [`ask`], with these words on the buttons for Yes, No and Cancel.
pub(crate) fn choose(
    ui: &mut UserInterface,
    title: &str,
    text: String,
    answers: [&str; 3],
) -> Handle<MessageBox> {
    let dialog = ask(ui, title, text, MessageBoxButtons::YesNoCancel);
    let buttons = [*ui[dialog].ok_yes, *ui[dialog].no, *ui[dialog].cancel];
    for (button, answer) in buttons.into_iter().zip(answers) {
        ui[button].set_name(answer).set_width(130.0);
        ui.send(button, ButtonMessage::Content(ButtonContent::text(answer)));
    }
    dialog
}

/// Keeps a message from the editor, which hears of each one after its plugins.
pub(crate) fn cancel(message: &mut UiMessage) {
    #[derive(Clone, Debug, PartialEq)]
    struct Cancelled;
    impl fyrox::gui::message::MessageData for Cancelled {}
    *message = UiMessage::with_data(Cancelled);
}

/// `None` for what is no window.
pub(crate) fn title_of(ui: &UserInterface, window: &UiNode) -> Option<String> {
    let title = ui.try_get_of_type::<Text>(window.cast::<Window>()?.title);
    Some(title.ok()?.text())
}

/// One of the editor's own, which have no names, by the start of its title.
pub(crate) fn close_window(editor: &fyroxed_base::Editor, title: &str) {
    let ui = editor.engine.user_interfaces.first();
    let is_it = &mut |widget: &UiNode| title_of(ui, widget).is_some_and(|it| it.starts_with(title));
    if let Some((window, _)) = ui.find_from_root(is_it) {
        ui.send(window, WindowMessage::Close);
    }
}

pub fn tell(editor: &mut fyroxed_base::Editor, title: &str, text: String) {
    fyrox::core::log::Log::warn(format!("{title}: {text}"));
    ask(
        editor.engine.user_interfaces.first_mut(),
        title,
        text,
        MessageBoxButtons::Ok,
    );
}

/// In the middle, and in front of all else.
pub(crate) fn open(ui: &UserInterface, window: Handle<UiNode>) {
    let message = WindowMessage::Open {
        alignment: WindowAlignment::Center,
        modal: true,
        focus_content: false,
    };
    ui.send(window, message);
}

/// Relative to the project, if it lies inside.
pub(crate) fn short(path: &Path) -> String {
    let project = std::env::current_dir().unwrap_or_default();
    let inside = path.strip_prefix(project).ok();
    let inside = inside.filter(|inside| !inside.as_os_str().is_empty());
    let tidy: PathBuf = inside.unwrap_or(path).components().collect();
    tidy.display().to_string()
}

pub(crate) fn captioned(
    ctx: &mut BuildContext,
    caption: &str,
    content: Handle<UiNode>,
) -> Handle<UiNode> {
    let caption = label(ctx, caption).to_base::<UiNode>();
    ctx[caption]
        .set_height(28.0)
        .set_vertical_alignment(VerticalAlignment::Top);
    ctx[content].set_column(1);
    GridBuilder::new(WidgetBuilder::new().with_children([caption, content]))
        .add_columns(vec![Column::strict(56.0), Column::stretch()])
        .add_row(Row::auto())
        .build(ctx)
        .to_base()
}
