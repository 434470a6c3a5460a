//! The bar along the top of the scene: more tools, what can be done to a section, and the cursor's cell.

use super::controls::{Control, Edit};
use super::section::Axis;
use super::tool::{Nib, Tool};
use crate::widgets::{self, button, label, row};
use fyrox::core::pool::Handle;
use fyrox::gui::style::{Style, resource::StyleResourceExt};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};
use fyrox::gui::{border::BorderBuilder, button::Button, message::UiMessage};

const EDITS: [(Edit, &str, &str); 8] = [
    (Edit::Cut, "Cut", "Copy the selection, and delete it"),
    (
        Edit::Copy,
        "Copy",
        "Copy the selection, for any level of this mode in any editor",
    ),
    (Edit::Paste, "Paste", "Take up what was copied"),
    (
        Edit::Duplicate,
        "Duplicate",
        "Take up a copy of the selection",
    ),
    (Edit::Delete, "Delete", "Delete the selection"),
    (
        Edit::Mirror(Axis::Across),
        "Mirror",
        "Exchange left and right",
    ),
    (Edit::Mirror(Axis::Up), "Flip", "Exchange top and bottom"),
    (
        Edit::SaveStamp,
        "Save stamp",
        "Keep the selection in the Palette, under a name",
    ),
];

/// What the bar shows.
#[derive(Clone, Default, PartialEq)]
pub struct BarState {
    /// It is hidden unless a level is in front.
    pub is_shown: bool,
    pub lit: Option<Control>,
    pub has_selection: bool,
    pub has_clip_in_hand: bool,
    pub readout: String,
}

pub struct ToolBar {
    bar: Handle<UiNode>,
    buttons: Vec<(Handle<Button>, Control)>,
    readout: Handle<Text>,
    shown: BarState,
}

impl ToolBar {
    pub fn new(ctx: &mut BuildContext, frame: Handle<UiNode>) -> Self {
        let nibs = [
            (Nib::Brush, "Brush"),
            (Nib::Line, "Line"),
            (Nib::Fill, "Fill"),
        ];
        let nibs = nibs.map(|(nib, name)| (Control::Nib(nib), name, nib.advice().into()));
        let stretch = |axis, name| (Control::Stretch(axis), name, Tool::Stretch(axis).advice());
        let tools = [
            (Control::Pick, "Pick", Tool::Pick.advice()),
            stretch(Axis::Across, "Columns"),
            stretch(Axis::Up, "Rows"),
            (Control::Ruler, "Ruler", Tool::Ruler.advice()),
        ];
        let edits = EDITS.map(|(edit, name, help)| (Control::Edit(edit), name, help.into()));
        let buttons = Vec::from_iter(
            (nibs.into_iter().chain(tools).chain(edits))
                .map(|(control, name, help)| (button(ctx, name, &control.tooltip(&help)), control)),
        );
        let mut parts = Vec::from_iter(buttons.iter().map(|(button, _)| button.to_base()));
        parts.insert(parts.len() - EDITS.len(), label(ctx, " ").to_base());
        let readout = label(ctx, "");
        ctx[readout].set_name("Cursor cell");
        parts.push(readout.to_base());
        let bar = WidgetBuilder::new()
            .with_name("Tools")
            .with_visibility(false)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_background(ctx.style.property(Style::BRUSH_PRIMARY))
            .with_child(row(ctx, parts));
        let bar = BorderBuilder::new(bar).with_stroke_thickness(Thickness::zero().into());
        let bar = bar.build(ctx).to_base();
        ctx.link(bar, frame);
        Self {
            bar,
            buttons,
            readout,
            shown: BarState::default(),
        }
    }

    pub fn pressed(&self, message: &UiMessage) -> Option<Control> {
        widgets::clicked(message, &self.buttons).copied()
    }

    pub fn is_showing(&self, state: &BarState) -> bool {
        self.shown == *state
    }

    pub fn show(&mut self, ui: &UserInterface, state: BarState) {
        if self.shown.readout != state.readout {
            self.shown.readout.clone_from(&state.readout);
            ui.send(self.readout, TextMessage::Text(state.readout.clone()));
        }
        if self.shown == state {
            return;
        }
        ui.send(self.bar, WidgetMessage::Visibility(state.is_shown));
        for &(button, control) in &self.buttons {
            let is_possible = match control {
                Control::Edit(Edit::Paste) => true,
                Control::Edit(Edit::Mirror(_)) => state.has_selection || state.has_clip_in_hand,
                Control::Edit(_) => state.has_selection,
                _ => true,
            };
            ui.send(button, WidgetMessage::Enabled(is_possible));
            widgets::light(ui, button, state.lit == Some(control));
        }
        self.shown = state;
    }
}
