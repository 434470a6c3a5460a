//! The Warnings window, and the warnings in it.

use crate::level::canvas::Shape;
use crate::modes::Modes;
use crate::switchboard::Losses;
use crate::tab;
use crate::widgets::{self, button_around, colour, paragraph};
use check::warnings::Surveys;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    BuildContext, Thickness, UiNode, UserInterface, button::Button, message::UiMessage,
};
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use sim::space::{Vec2, place_of};

pub const WARNINGS: &str = "Warnings";

/// More than this would only slow the editor down.
const MOST_LISTED: usize = 50;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub node: Handle<Node>,
    pub place: Option<Vec2>,
    text: String,
}

impl Entry {
    fn new(node: Handle<Node>, name: &str, place: Option<Vec2>, message: &str) -> Self {
        let text = format!("{name}{}: {message}", check::audit::at(place));
        Self { node, place, text }
    }
}

pub struct WarningList {
    list: Handle<UiNode>,
    /// The room below the warnings.
    pub below: Handle<UiNode>,
    modes: Modes,
    surveys: Surveys,
    losses: Losses,
    entries: Option<Vec<Entry>>,
    buttons: Vec<(Handle<Button>, Entry)>,
}

impl WarningList {
    pub fn new(ctx: &mut BuildContext, modes: Modes, losses: Losses) -> Self {
        let window = widgets::list_panel(ctx, WARNINGS);
        let [list, below] = ["List", "Findings"].map(|name| {
            let stack = StackPanelBuilder::new(WidgetBuilder::new().with_name(name));
            stack.build(ctx).to_base()
        });
        for part in [list, below] {
            ctx.link(part, window);
        }
        Self {
            list,
            below,
            modes,
            surveys: modes.toolbox.surveys(),
            losses,
            entries: None,
            buttons: Vec::new(),
        }
    }

    fn find(&mut self, editor: &Editor) -> Vec<Entry> {
        let Some(content) = tab::content(editor) else {
            return Vec::new();
        };
        let (losses, file) = (
            self.losses.borrow(),
            editor.scenes.current_scene_entry_ref().path.as_ref(),
        );
        let losses = file
            .and_then(|file| losses.get(file))
            .into_iter()
            .flatten()
            .map(|loss| {
                let place = content.graph.try_get_node(loss.node).ok().map(place_of);
                Entry::new(loss.node, &loss.name, place, &loss.message)
            });
        let mut found = self
            .modes
            .toolbox
            .warnings(content, &editor.engine.resource_manager);
        if let Some(file) = file {
            found.extend(
                self.surveys
                    .of_file(content, file, &self.modes.assets(editor)),
            );
        }
        let warnings = found.into_iter().map(|it| {
            Entry::new(
                it.node,
                content.graph[it.node].name(),
                it.place,
                &it.message,
            )
        });
        losses.chain(warnings).collect()
    }

    pub fn refresh(&mut self, editor: &mut Editor) {
        let entries = self.find(editor);
        if self.entries.as_ref() == Some(&entries) {
            return;
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(5.0));
        let mut row = |entry: &Entry| {
            let text = paragraph(ctx, inset(), &entry.text, colour::CAUTION).to_base();
            (button_around(ctx, "Warning", "", text), entry.clone())
        };
        self.buttons = entries.iter().take(MOST_LISTED).map(&mut row).collect();
        let mut rows: Vec<_> = self
            .buttons
            .iter()
            .map(|(button, _)| button.to_base())
            .collect();
        let last_line = match entries.len() {
            0 => Some(("No warnings.".into(), colour::GOOD)),
            count => (count > MOST_LISTED)
                .then(|| (format!("And {} more.", count - MOST_LISTED), colour::FAINT)),
        };
        rows.extend(
            last_line.map(|(text, colour): (String, _)| {
                paragraph(ctx, inset(), &text, colour).to_base()
            }),
        );
        widgets::replace_children(ui, self.list, rows);
        self.entries = Some(entries);
    }

    /// "No warnings" is not said over a list of findings.
    pub fn make_room(&self, ui: &UserInterface, has_findings: bool) {
        let is_wanted = !(has_findings && self.buttons.is_empty());
        if ui[self.list].visibility() != is_wanted {
            ui.send(self.list, WidgetMessage::Visibility(is_wanted));
        }
    }

    pub fn clicked(&self, message: &UiMessage) -> Option<&Entry> {
        widgets::clicked(message, &self.buttons)
    }

    pub fn shapes(&self) -> impl Iterator<Item = Shape> {
        let places = self.buttons.iter().filter_map(|(_, entry)| entry.place);
        places.map(|place| Shape::Tag(place + Vec2::new(-0.4, 0.4), colour::CAUTION, "!".into()))
    }
}
