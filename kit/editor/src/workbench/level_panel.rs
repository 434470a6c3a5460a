//! The Level window: New level, Play, the clear check, and the overlays' switches.

use crate::level::overlay::{Overlay, Switches};
use crate::widgets::{self, Status, button, colour, label, paragraph, row, spaced};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::gui::check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::numeric::{NumericUpDown, NumericUpDownBuilder};
use fyrox::gui::progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage};
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::utils::make_simple_tooltip;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    BuildContext, Thickness, UserInterface, brush::Brush, button::Button, message::UiMessage,
};
use fyrox::gui::{Orientation, stack_panel::StackPanelBuilder};
use rules::proof::DEFAULT_SECONDS;

pub const LEVEL_PANEL: &str = "Level";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewLevel,
    Levels,
    Play,
    PlayFromHere,
    ClearCheck,
    Watch,
    Stop,
    /// Opens a mode's own window, by its place among those.
    Window(usize),
}

const BUTTONS: [(Action, &str, &str); 7] = [
    (
        Action::NewLevel,
        "New level",
        "Start a small playable level",
    ),
    (
        Action::Levels,
        "Levels",
        "Open, copy, rename, reorder and delete levels",
    ),
    (
        Action::Play,
        "Play",
        "Save everything and play. Whatever you save meanwhile shows in the game. (F5)",
    ),
    (
        Action::PlayFromHere,
        "Play from here",
        "Play from a place that you click, without saving. F6 starts at the cursor.",
    ),
    (
        Action::ClearCheck,
        "Clear check",
        "Have the bot play the level as it stands",
    ),
    (Action::Watch, "Watch", "Watch the latest clear"),
    (
        Action::Stop,
        "Stop",
        "Cancel the clear check, or close the game",
    ),
];

pub struct LevelPanel {
    buttons: Vec<(Handle<Button>, Action)>,
    switches: Vec<(Handle<CheckBox>, Overlay)>,
    seconds: Handle<NumericUpDown<u32>>,
    bar: Handle<ProgressBar>,
    text: Handle<Text>,
    advice: Handle<Text>,
    shown: Option<(Status, Status, Vec<Action>)>,
}

impl LevelPanel {
    /// `windows` has the text and the help of each one's button.
    pub fn new(
        ctx: &mut BuildContext,
        windows: &[(&str, &str)],
        overlays: &[Overlay],
        switches: &Switches,
    ) -> Self {
        let windows = (0..)
            .zip(windows)
            .map(|(at, &(name, help))| (Action::Window(at), name, help));
        let buttons: Vec<_> = (BUTTONS.into_iter().chain(windows))
            .map(|(action, name, help)| (button(ctx, name, help), action))
            .collect();
        let help = make_simple_tooltip(ctx, "How long the bot may look for a way");
        let seconds = NumericUpDownBuilder::new(
            spaced()
                .with_name("Seconds")
                .with_width(48.0)
                .with_tooltip(help),
        )
        .with_value(DEFAULT_SECONDS)
        .with_min_value(1)
        .with_max_value(3600)
        .with_precision(0)
        .build(ctx);
        let limit = [seconds.to_base(), label(ctx, "s").to_base()];
        let limit = StackPanelBuilder::new(WidgetBuilder::new().with_children(limit))
            .with_orientation(Orientation::Horizontal)
            .build(ctx);
        let mut actions: Vec<_> = buttons.iter().map(|(button, _)| button.to_base()).collect();
        // The limit belongs with the clear check's buttons.
        actions.insert(BUTTONS.len(), limit.to_base());
        let actions = row(ctx, actions);

        let bar =
            ProgressBarBuilder::new(spaced().with_height(6.0).with_visibility(false)).build(ctx);
        let inset = || WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
        let text = paragraph(ctx, inset().with_name("Status"), "", colour::PLAIN);
        let advice = paragraph(ctx, inset().with_name("Advice"), "", colour::FAINT);
        let switches = Vec::from_iter(overlays.iter().map(|&overlay| {
            let name = overlay.label;
            let content = label(ctx, name);
            let switch = CheckBoxBuilder::new(spaced().with_name(name).with_height(18.0));
            (
                switch
                    .checked(Some(switches.is_on(overlay)))
                    .with_content(content)
                    .build(ctx),
                overlay,
            )
        }));
        let overlays = row(ctx, switches.iter().map(|(switch, _)| switch.to_base()));

        let parts = [
            actions,
            bar.to_base(),
            widgets::scrolling(ctx, text.to_base()),
            advice.to_base(),
            overlays,
        ];
        (0..)
            .zip(parts)
            .for_each(|(index, part)| _ = ctx[part].set_row(index));
        let content = GridBuilder::new(spaced().with_children(parts))
            .add_rows(vec![
                Row::auto(),
                Row::auto(),
                Row::stretch(),
                Row::auto(),
                Row::auto(),
            ])
            .add_column(Column::stretch())
            .build(ctx);
        widgets::panel(ctx, LEVEL_PANEL, content.to_base());
        Self {
            buttons,
            switches,
            seconds,
            bar,
            text,
            advice,
            shown: None,
        }
    }

    pub fn pressed(&self, message: &UiMessage) -> Option<Action> {
        widgets::clicked(message, &self.buttons).copied()
    }

    pub fn flipped(&self, message: &UiMessage) -> Option<(Overlay, bool)> {
        self.switches
            .iter()
            .find_map(|&(switch, overlay)| match message.data_from(switch)? {
                CheckBoxMessage::Check(is_on) => Some((overlay, *is_on == Some(true))),
            })
    }

    pub fn offer_overlays(&self, ui: &UserInterface, offered: &[Overlay]) {
        for &(switch, overlay) in &self.switches {
            if ui[switch].visibility() != offered.contains(&overlay) {
                ui.send(
                    switch,
                    WidgetMessage::Visibility(offered.contains(&overlay)),
                );
            }
        }
    }

    /// How long the bot may look for a way.
    pub fn seconds(&self, ui: &UserInterface) -> u32 {
        ui.try_get(self.seconds)
            .map_or(DEFAULT_SECONDS, |field| *field.value)
    }

    pub fn show(
        &mut self,
        ui: &UserInterface,
        status: Status,
        advice: Status,
        possible: Vec<Action>,
    ) {
        let wanted = Some((status.clone(), advice.clone(), possible.clone()));
        if std::mem::replace(&mut self.shown, wanted.clone()) == wanted {
            return;
        }
        let progress = status.progress.or(advice.progress);
        for (line, Status { text, colour, .. }) in [(self.text, status), (self.advice, advice)] {
            ui.send(line, TextMessage::Text(text));
            ui.send(line, WidgetMessage::Foreground(Brush::Solid(colour).into()));
        }
        ui.send(self.bar, WidgetMessage::Visibility(progress.is_some()));
        ui.send(
            self.bar,
            ProgressBarMessage::Progress(progress.unwrap_or(0.0)),
        );
        for (button, action) in &self.buttons {
            ui.send(*button, WidgetMessage::Enabled(possible.contains(action)));
        }
    }
}
