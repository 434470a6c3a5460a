use super::lists::{ModeWords, make_rows};
use super::needs::{Needs, Statement};
use super::pages::Pages;
use fyrox::core::{algebra::Matrix3, log::Log, math::Rect, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::resource::texture::TextureResource;
use fyrox_ui::copypasta::ClipboardProvider;
use fyrox_ui::formatted_text::WrapMode;
use fyrox_ui::image::{Image, ImageMessage};
use fyrox_ui::text::{Text, TextMessage};
use fyrox_ui::{
    UiNode, UserInterface, button::Button, draw::DrawingContext, widget::WidgetMessage,
};
use rules::options::Prompts;
use rules::tick::TICK_SECONDS;
use sim::animation::Shelf;
use sim::assets::Assets;
use sim::problem::{FileProblem, guarded};
use sim::space::{CANVAS_PIXELS, Vec2};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;

/// The widgets that only tell of keys and buttons, and so are hidden from a player who uses touch.
const KEY_LEGEND: [&str; 2] = ["Keys", "KeysPlate"];

/// One `.ui` file. A widget is addressed as `Name`, or as `Button/Name` inside a button. What is
/// set on a widget that the file lacks is skipped, and [`Self::take_lacks`] tells of it.
pub struct Panel {
    file: &'static str,
    ui: UserInterface,
    widgets: HashMap<String, Handle<UiNode>>,
    /// In the order of the file.
    buttons: Vec<String>,
    disabled: HashSet<String>,
    prompts: Prompts,
    /// The wording of each text that names keys or buttons, as in `{jump}`.
    templates: HashMap<String, String>,
    /// Those of [`KEY_LEGEND`] that the designer has left visible.
    key_legend: Vec<&'static str>,
    /// `None` if nothing was said of what the code needs.
    statement: Option<Statement>,
    lacks: Vec<FileProblem>,
    is_strict: bool,
    pages: Pages,
}

impl Panel {
    pub fn load(assets: &Assets, file: &'static str) -> Result<Self, FileProblem> {
        Self::new(file, assets.ui(file.as_ref())?, &[])
    }

    /// Makes the rows of the lists in `ui`, which has been read from `file`.
    pub fn new(
        file: &'static str,
        mut ui: UserInterface,
        modes: &[ModeWords],
    ) -> Result<Self, FileProblem> {
        guarded(file.as_ref(), || {
            make_rows(&mut ui, modes)?;
            let mut panel = Self {
                file,
                ui,
                widgets: HashMap::new(),
                buttons: Vec::new(),
                disabled: HashSet::new(),
                prompts: Prompts::default(),
                templates: HashMap::new(),
                key_legend: Vec::new(),
                statement: None,
                lacks: Vec::new(),
                is_strict: false,
                pages: Pages::default(),
            };
            panel.index(panel.ui.root(), "");
            let is_shown = |name: &&str| panel.widget(name).is_some_and(|it| it.visibility());
            panel.key_legend = KEY_LEGEND.into_iter().filter(is_shown).collect();
            panel.lay_out();
            Ok(panel)
        })
    }

    /// Compares the file with those of `needs` that are about it. From then on, using a widget that
    /// they do not state is logged. `{mode}` in a name stands for each of `modes`.
    #[must_use]
    pub fn held_to(mut self, needs: &[Needs], modes: &[ModeWords]) -> Self {
        let mut statement = Statement::default();
        for needs in needs.iter().filter(|needs| needs.file == self.file) {
            statement.add(needs, |name| match ModeWords::is_named_in(name) {
                true => modes.iter().map(|mode| mode.put_in(name)).collect(),
                false => vec![name.into()],
            });
        }
        let lacks = statement.lacks(|name| self.widget(name));
        if !lacks.is_empty() {
            let cause = format!("it lacks {}, which the game needs", lacks.join(", "));
            self.lacks.push(FileProblem::new(self.file, cause));
        }
        self.statement = Some(statement);
        self
    }

    /// For tests: from now on, using a widget that is not stated panics.
    #[must_use]
    pub fn strict(mut self) -> Self {
        self.statement.get_or_insert_default();
        self.is_strict = true;
        self
    }

    /// What the code needs and the file lacks. It is given once.
    pub fn take_lacks(&mut self) -> Vec<FileProblem> {
        std::mem::take(&mut self.lacks)
    }

    fn index(&mut self, handle: Handle<UiNode>, scope: &str) {
        let node = self.ui.node(handle);
        let (name, children) = (format!("{scope}{}", node.name()), node.children().to_vec());
        let mut scope = scope.to_owned();
        if node.cast::<Button>().is_some() {
            scope = format!("{name}/");
            self.buttons.push(name.clone());
        }
        self.widgets.insert(name.clone(), handle);
        if let Some(template) = self.text(&name).filter(|text| text.contains('{')) {
            self.write(&name, self.prompts.fill(&template));
            self.templates.insert(name, template);
        }
        for child in children {
            self.index(child, &scope);
        }
    }

    pub fn file(&self) -> &'static str {
        self.file
    }

    fn widget(&self, name: &str) -> Option<&UiNode> {
        Some(self.ui.node(*self.widgets.get(name)?))
    }

    /// A widget that the code relies on.
    fn used(&self, name: &str) -> Option<&UiNode> {
        if (self.statement.as_ref()).is_some_and(|it| it.is_newly_unstated(name)) {
            let file = self.file;
            let words = format!("Unstated widget: add \"{name}\" to the Needs of {file}");
            assert!(!self.is_strict, "{words}");
            Log::warn(words);
        }
        self.widget(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.widgets.contains_key(name)
    }

    /// What a text widget says, once the panel has been laid out.
    pub fn text(&self, name: &str) -> Option<String> {
        Some(self.widget(name)?.cast::<Text>()?.text())
    }

    pub fn set_text(&mut self, name: &str, text: impl Display) {
        if self.used(name).is_some() {
            self.write(name, text.to_string());
        }
    }

    fn write(&self, name: &str, text: String) {
        if self.text(name).is_some_and(|shown| shown != text) {
            self.ui.send(self.widgets[name], TextMessage::Text(text));
        }
    }

    /// For a designer's text, which may name keys or buttons. A player's own must stay as it is.
    pub fn set_prompt(&mut self, name: &str, template: &str) {
        self.templates.insert(name.into(), template.into());
        self.set_text(name, self.prompts.fill(template));
    }

    pub fn set_prompts(&mut self, prompts: &Prompts) {
        if self.prompts != *prompts {
            if self.prompts.is_touch != prompts.is_touch {
                for name in self.key_legend.clone() {
                    self.show(name, !prompts.is_touch);
                }
            }
            self.prompts = prompts.clone();
            for (name, template) in &self.templates {
                self.write(name, prompts.fill(template));
            }
            self.lay_out();
        }
    }

    pub fn set_picture(&mut self, name: &str, picture: Option<TextureResource>) {
        if let Some(image) = self.used(name).and_then(|widget| widget.cast::<Image>())
            && *image.texture != picture
        {
            self.ui.send(image.handle(), ImageMessage::Texture(picture));
        }
    }

    pub fn picture(&self, name: &str) -> Option<TextureResource> {
        (*self.used(name)?.cast::<Image>()?.texture).clone()
    }

    /// Shows another frame of a picture's sheet, counted from the top left.
    pub fn show_frame(&mut self, name: &str, column: usize, row: usize) {
        if let Some(image) = self.used(name).and_then(|widget| widget.cast::<Image>()) {
            let (mut uv, picture) = (*image.uv_rect, (*image.texture).clone());
            uv.position = Vec2::new(column as f32, row as f32).component_mul(&uv.size);
            if uv != *image.uv_rect {
                self.ui.send(image.handle(), ImageMessage::UvRect(uv));
            }
            self.pages.pick_by_hand(picture);
        }
    }

    /// Shows the frame that is `share` of the way along a picture's sheet.
    pub fn show_share_of_frames(&mut self, name: &str, share: f32) {
        if let Some(image) = self.used(name).and_then(|widget| widget.cast::<Image>()) {
            let pages = (image.texture.as_ref()).and_then(|it| Shelf::sheet_of(it)?.page_count());
            let last = (pages.unwrap_or(1) as f32 / image.uv_rect.size.x).round() - 1.0;
            self.show_frame(name, (share * (last + 1.0)).min(last) as usize, 0);
        }
    }

    /// Gives a widget another's foreground colour.
    pub fn colour_like(&mut self, name: &str, other: &str) {
        if let (Some(widget), Some(other)) = (self.used(name), self.used(other))
            && widget.foreground() != other.foreground()
        {
            let colour = WidgetMessage::Foreground(other.foreground().into());
            self.ui.send(widget.handle(), colour);
        }
    }

    /// Draws what is in a widget so many whole pixels away from its place. Its bounds stay.
    pub fn shift(&mut self, name: &str, offset: Vec2) {
        let transform = Matrix3::new_translation(&offset.map(f32::round));
        for &child in self.used(name).map_or(&[][..], |widget| widget.children()) {
            if *self.ui.node(child).render_transform() != transform {
                (self.ui).send(child, WidgetMessage::RenderTransform(transform));
            }
        }
    }

    pub fn set_width(&mut self, name: &str, width: f32) {
        if let Some(widget) = self.used(name).filter(|widget| widget.width() != width) {
            self.ui.send(widget.handle(), WidgetMessage::Width(width));
        }
    }

    /// Whether all of a text widget's text has room, once the panel has been laid out.
    pub fn has_room_for_text(&self, name: &str) -> bool {
        (self.widget(name).and_then(|widget| widget.cast::<Text>())).is_some_and(|text| {
            let mut whole = text.formatted_text.borrow().clone();
            let room = text.actual_local_size();
            *whole.trim_text = false;
            // The engine answers with the width that it is given, unless that is endless.
            let width = match whole.wrap_mode() {
                WrapMode::NoWrap => f32::INFINITY,
                _ => room.x,
            };
            let needed = whole
                .set_constraint(Vec2::new(width, f32::INFINITY))
                .measure();
            needed.x <= room.x && needed.y <= room.y
        })
    }

    /// Where a widget is on the canvas, once the panel has been laid out.
    pub fn bounds(&self, name: &str) -> Option<Rect<f32>> {
        Some(self.widget(name)?.screen_bounds())
    }

    /// The size that the designer gave a widget.
    pub fn size(&self, name: &str) -> Vec2 {
        let size = |widget: &UiNode| Vec2::new(widget.width(), widget.height());
        self.used(name).map(size).unwrap_or_default()
    }

    /// Puts a widget's middle at a place in the canvas that holds it, on whole pixels.
    pub fn centre(&mut self, name: &str, middle: Vec2) {
        let place = (middle - self.size(name) / 2.0).map(f32::floor);
        if let Some(widget) = self.used(name)
            && place != widget.desired_local_position()
        {
            self.ui
                .send(widget.handle(), WidgetMessage::DesiredPosition(place));
        }
    }

    /// Makes a widget `fraction` as wide as the canvas that holds it.
    pub fn fill_bar(&mut self, name: &str, fraction: f32) {
        if let Some(widget) = self.used(name)
            && let Ok(track) = self.ui.try_get_node(widget.parent())
        {
            let width = (track.width() * fraction.clamp(0.0, 1.0)).ceil().max(0.0);
            if width != widget.width() {
                self.ui.send(widget.handle(), WidgetMessage::Width(width));
            }
        }
    }

    /// Gives whether there is a clipboard. On X11 it holds the text for as long as the panel lives.
    pub fn copy(&self, text: String) -> bool {
        let clipboard = self.ui.clipboard_mut();
        clipboard.is_some_and(|mut clipboard| clipboard.set_contents(text).is_ok())
    }

    pub fn paste(&self) -> Option<String> {
        self.ui.clipboard_mut()?.get_contents().ok()
    }

    pub fn is_visible(&self, name: &str) -> bool {
        self.widget(name)
            .is_some_and(|widget| widget.is_globally_visible())
    }

    pub fn set_visible(&mut self, name: &str, visible: bool) {
        if self.used(name).is_some() {
            self.show(name, visible);
        }
    }

    fn show(&mut self, name: &str, visible: bool) {
        if let Some(&handle) = self.widgets.get(name) {
            self.ui.node_mut(handle).set_visibility(visible);
        }
    }

    pub fn child_count(&self, name: &str) -> usize {
        self.used(name).map_or(0, |widget| widget.children().len())
    }

    /// Shows a widget's first `count` children and hides the rest.
    pub fn show_children(&mut self, name: &str, count: usize) {
        let children = self.used(name).map(|widget| widget.children().to_vec());
        for (index, child) in children.into_iter().flatten().enumerate() {
            self.ui.node_mut(child).set_visibility(index < count);
        }
    }

    /// Puts a widget `fraction` of the way across the canvas that holds it.
    pub fn slide(&mut self, name: &str, fraction: f32) {
        let Some(widget) = self.used(name) else {
            return;
        };
        let Ok(track) = self.ui.try_get_node(widget.parent()) else {
            return;
        };
        let mut place = widget.desired_local_position();
        place.x = ((track.actual_local_size().x - widget.width()) * fraction).round();
        if place != widget.desired_local_position() {
            self.ui
                .send(widget.handle(), WidgetMessage::DesiredPosition(place));
        }
    }

    pub fn is_enabled(&self, button: &str) -> bool {
        !self.disabled.contains(button)
    }

    pub fn set_enabled(&mut self, button: &str, enabled: bool) {
        self.used(button);
        if enabled {
            self.disabled.remove(button);
        } else {
            self.disabled.insert(button.into());
        }
    }

    /// The visible buttons, with their places on the canvas.
    pub fn buttons(&self) -> impl Iterator<Item = (&str, Rect<f32>)> {
        let visible = self.buttons.iter().filter(|name| self.is_visible(name));
        visible.filter_map(|name| Some((name.as_str(), self.widget(name)?.screen_bounds())))
    }

    /// Shows each button's `Idle`, `Focused` or `Disabled` child, and its `Pointer` if it has the
    /// focus. Its `Label` takes the shown child's foreground colour.
    pub fn show_focus(&mut self, focus: Option<&str>) {
        for button in self.buttons.clone() {
            let focused = focus == Some(&button);
            let face = match (self.is_enabled(&button), focused) {
                (false, _) => "Disabled",
                (true, true) => "Focused",
                (true, false) => "Idle",
            };
            // The focus must be seen somehow, even on a disabled button.
            let has_pointer = self.widget(&format!("{button}/Pointer")).is_some();
            let shown = if focused && !has_pointer {
                "Focused"
            } else {
                face
            };
            for other in ["Idle", "Focused", "Disabled"] {
                self.show(&format!("{button}/{other}"), other == shown);
            }
            self.show(&format!("{button}/Pointer"), focused);
            if let (Some(face), Some(label)) = (
                self.widget(&format!("{button}/{face}")),
                self.widget(&format!("{button}/Label")),
            ) && face.foreground() != label.foreground()
            {
                self.ui.send(
                    label.handle(),
                    WidgetMessage::Foreground(face.foreground().into()),
                );
            }
        }
    }

    /// Shows an on-screen control's `Pressed` child in place of its `Idle` one, if it has both.
    pub fn show_pressed(&mut self, button: &str, is_pressed: bool) {
        let pressed = format!("{button}/Pressed");
        if self.has(&pressed) {
            self.show(&pressed, is_pressed);
            self.show(&format!("{button}/Idle"), !is_pressed);
        }
    }

    /// Hides one of [`Self::buttons`], whose name only the designer knows.
    pub fn withdraw(&mut self, button: &str) {
        self.show(button, false);
    }

    /// Applies what has been set.
    pub fn lay_out(&mut self) {
        while self.ui.poll_message().is_some() {}
        self.ui
            .update(CANVAS_PIXELS, TICK_SECONDS, &Default::default());
    }

    pub fn drawing(&self) -> DrawingContext {
        self.pages.turn(self.ui.drawing_context.clone())
    }
}
