//! The clear check's findings, as a list below the warnings.

use super::finding_shapes::{self, colour_of};
use super::legend::Key;
use super::runs::{Findings, Runs};
use super::{drawing, gestures, pointer::on_board};
use crate::level::canvas::Shape;
use crate::modes::Modes;
use crate::tab::{self, front};
use crate::widgets::{self, button, button_around, colour, label, paragraph, spaced};
use check::audit::{self, certainty_in_words, name_of, remedy_in_words};
use fyrox::core::{Uuid, color::Color, pool::Handle};
use fyrox::gui::check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::utils::make_simple_tooltip;
use fyrox::gui::{BuildContext, Thickness, UiNode, VerticalAlignment};
use fyrox::gui::{button::Button, message::UiMessage, widget::WidgetBuilder};
use fyroxed_base::Editor;
use rules::finding::{Finding, FindingKind, Remedy};
use sim::space::Vec2;

/// More than this would only slow the editor down.
const MOST_LISTED: usize = 50;

/// Findings go by their place in the list.
#[derive(Clone, Copy)]
pub enum Request {
    Show(Vec2),
    Watch(usize),
    Mark(usize, bool),
    SetPar(usize),
    WatchEdit,
    ApplyEdit,
}

pub struct FindingList {
    list: Handle<UiNode>,
    /// The tab, and the revision of its findings.
    shown: Option<(Uuid, u64)>,
    buttons: Vec<(Handle<Button>, Request)>,
    switches: Vec<(Handle<CheckBox>, usize)>,
    pub shapes: Vec<Shape>,
    /// All that a check reached which found no way.
    pub reached: Option<Shape>,
}

impl FindingList {
    pub fn new(list: Handle<UiNode>) -> Self {
        Self {
            list,
            shown: None,
            buttons: Vec::new(),
            switches: Vec::new(),
            shapes: Vec::new(),
            reached: None,
        }
    }

    pub fn key(&self) -> Option<Key> {
        self.reached.as_ref().map(|_| Key {
            title: "Clear check",
            swatches: vec![(finding_shapes::REACHED, "all that it reached")],
            notes: Vec::new(),
        })
    }

    /// `findings` are those of the tab in front.
    pub fn show(&mut self, editor: &mut Editor, findings: &Findings) {
        let wanted = Some((front(editor), findings.revision()));
        if std::mem::replace(&mut self.shown, wanted) == wanted {
            return;
        }
        let shapes = tab::content(editor).map(|content| finding_shapes::of(findings, content));
        (self.shapes, self.reached) = (
            shapes.unwrap_or_default(),
            finding_shapes::reached(findings),
        );
        (self.buttons, self.switches) = Default::default();
        let ui = editor.engine.user_interfaces.first_mut();
        let rows = self.rows(&mut ui.build_ctx(), findings);
        widgets::replace_children(ui, self.list, rows);
    }

    fn rows(&mut self, ctx: &mut BuildContext, findings: &Findings) -> Vec<Handle<UiNode>> {
        let (mut rows, is_stale) = (Vec::new(), findings.is_stale);
        let unless_stale = |colour| if is_stale { colour::FAINT } else { colour };
        if is_stale && !findings.is_empty() {
            let text = "The level has changed since these were found. Run the clear check again.";
            rows.push(line(ctx, text, colour::PLAIN));
        }
        if let Some(problem) = &findings.unreadable {
            let text =
                format!("The marks cannot be read. {problem}. Mend that file, or delete it.");
            rows.push(line(ctx, &text, colour::BAD));
        }
        if let Some(blocker) = &findings.blocker {
            let colour = unless_stale(colour::CAUTION);
            let title = format!("Blocked{}", audit::at(Some(blocker.place)));
            let heading = self.heading(ctx, &title, colour, Some(blocker.place.into()));
            rows.push(row(
                ctx,
                "Blocked",
                vec![heading],
                &blocker.message,
                is_stale,
            ));
        }
        if let Some(remedy) = &findings.remedy {
            rows.push(self.remedy(ctx, remedy, is_stale));
        }
        for (at, finding) in findings.list.iter().enumerate().take(MOST_LISTED) {
            rows.push(self.finding(ctx, at, finding, is_stale));
        }
        if let Some(more @ 1..) = findings.list.len().checked_sub(MOST_LISTED) {
            rows.push(line(ctx, &format!("And {more} more."), colour::FAINT));
        }
        rows
    }

    fn add(&mut self, button: Handle<Button>, request: Request) -> Handle<UiNode> {
        self.buttons.push((button, request));
        button.to_base()
    }

    fn heading(
        &mut self,
        ctx: &mut BuildContext,
        text: &str,
        colour: Color,
        place: Option<Vec2>,
    ) -> Handle<UiNode> {
        let text = line(ctx, text, colour);
        let button = button_around(ctx, "Show", "Show it in the level", text);
        (self.buttons).extend(place.map(|place| (button, Request::Show(place))));
        button.to_base()
    }

    fn remedy(&mut self, ctx: &mut BuildContext, it: &Remedy, is_stale: bool) -> Handle<UiNode> {
        let colour = if is_stale {
            colour::FAINT
        } else {
            colour::GOOD
        };
        let (title, place) = (
            "Proposed edit (proven by a run)",
            finding_shapes::place_of(&it.edit),
        );
        let watch = button(ctx, "Watch", "Watch the edited level being cleared");
        let mut top = vec![
            self.heading(ctx, title, colour, place),
            self.add(watch, Request::WatchEdit),
        ];
        if !is_stale {
            let apply = button(ctx, "Apply", "Make this edit. Ctrl+Z takes it back.");
            top.push(self.add(apply, Request::ApplyEdit));
        }
        row(ctx, "Proposed edit", top, &remedy_in_words(it), is_stale)
    }

    fn finding(
        &mut self,
        ctx: &mut BuildContext,
        at: usize,
        it: &Finding,
        is_stale: bool,
    ) -> Handle<UiNode> {
        let name = name_of(it.kind);
        let place = audit::at(Some(it.place));
        let title = format!("{name}{place} ({})", certainty_in_words(it.certainty));
        let mut top =
            vec![self.heading(ctx, &title, colour_of(it, is_stale), Some(it.place.into()))];
        if let Some(par) = par_for(it).filter(|_| !is_stale) {
            let text = label(ctx, &format!("Set par to {par}")).to_base();
            let set = button_around(
                ctx,
                "Set par",
                "Each section gets its own too. Ctrl+Z takes it back.",
                text,
            );
            top.push(self.add(set, Request::SetPar(at)));
        }
        if it.replay.is_some() {
            let watch = button(ctx, "Watch", "Watch a run that shows it");
            top.push(self.add(watch, Request::Watch(at)));
        }
        let help = "The level is meant to be so. The mark is stored beside it at once.";
        let switch = (spaced().with_name("Meant").with_height(18.0))
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_tooltip(make_simple_tooltip(ctx, help));
        let switch = CheckBoxBuilder::new(switch)
            .checked(Some(it.is_meant))
            .with_content(label(ctx, "Meant"))
            .build(ctx);
        self.switches.push((switch, at));
        top.push(switch.to_base());
        row(ctx, name, top, &it.message, is_stale || it.is_meant)
    }

    pub fn asked(&self, message: &UiMessage) -> Option<Request> {
        let flipped = |&(switch, at): &(Handle<CheckBox>, usize)| match message.data_from(switch)? {
            CheckBoxMessage::Check(is_on) => Some(Request::Mark(at, *is_on == Some(true))),
        };
        (widgets::clicked(message, &self.buttons).copied())
            .or_else(|| self.switches.iter().find_map(flipped))
    }

    /// It does nothing if the findings have changed since they were listed.
    pub fn grant(
        &mut self,
        request: Request,
        editor: &mut Editor,
        runs: &mut Runs,
        modes: Modes,
    ) -> Option<()> {
        let tab = front(editor);
        let findings = &mut runs.record(tab).findings;
        self.shown.filter(|&it| it == (tab, findings.revision()))?;
        let (command, proof) = match request {
            Request::Show(place) => return drawing::centre_on(editor, place),
            Request::Watch(at) => {
                let replay = findings.list[at].replay.clone()?;
                runs.watch(editor, tab, &replay);
                return Some(());
            }
            Request::WatchEdit => {
                let replay = findings.remedy.as_ref()?.replay.clone();
                runs.watch(editor, tab, &replay);
                return Some(());
            }
            Request::Mark(at, is_meant) => {
                let marked = match &editor.scenes.current_scene_entry_ref().path {
                    Some(level) => {
                        (findings.mark(at, is_meant, level)).map_err(|it| format!("{it}."))
                    }
                    None => Err("Save the level first: its marks are kept beside it.".into()),
                };
                if let Err(cause) = marked {
                    widgets::tell(editor, "The mark cannot be stored", cause);
                }
                // The switch shows what the file says.
                self.shown = None;
                return Some(());
            }
            Request::SetPar(at) => {
                let finding = findings.list[at].clone();
                (
                    on_board(editor, modes, |it| gestures::set_par(it, &finding))?,
                    finding.replay,
                )
            }
            Request::ApplyEdit => {
                let Remedy { edit, replay, .. } = findings.remedy.clone()?;
                (
                    on_board(editor, modes, |it| gestures::make(it, &edit))?,
                    Some(replay),
                )
            }
        };
        match command {
            Some(command) => {
                editor.message_sender.send_command(command);
                runs.check_after_edit(tab, proof.map(|it| *it));
            }
            None => {
                let cause = "What it would change is not in the level. Run the clear check again.";
                widgets::tell(editor, "The edit cannot be made", cause.into());
            }
        }
        Some(())
    }
}

fn par_for(finding: &Finding) -> Option<u32> {
    (finding.kind == FindingKind::Par && !finding.fewest_deaths.is_empty())
        .then(|| finding.fewest_deaths.iter().sum())
}

fn line(ctx: &mut BuildContext, text: &str, colour: Color) -> Handle<UiNode> {
    let inset = WidgetBuilder::new().with_margin(Thickness::uniform(5.0));
    paragraph(ctx, inset, text, colour).to_base()
}

/// The first of `top` takes the width that the others leave, and the message goes below them.
fn row(
    ctx: &mut BuildContext,
    name: &str,
    top: Vec<Handle<UiNode>>,
    message: &str,
    is_faint: bool,
) -> Handle<UiNode> {
    let mut columns = vec![Column::auto(); top.len()];
    columns[0] = Column::stretch();
    for (column, &part) in top.iter().enumerate() {
        ctx[part].set_column(column);
    }
    let top = GridBuilder::new(WidgetBuilder::new().with_children(top))
        .add_row(Row::auto())
        .add_columns(columns)
        .build(ctx);
    let inset = WidgetBuilder::new().with_margin(Thickness {
        bottom: 5.0,
        ..Thickness::left_right(7.0)
    });
    let colour = if is_faint {
        colour::FAINT
    } else {
        colour::PLAIN
    };
    let message = paragraph(ctx, inset, message, colour);
    let parts = [top.to_base(), message.to_base()];
    StackPanelBuilder::new(WidgetBuilder::new().with_name(name).with_children(parts))
        .build(ctx)
        .to_base()
}
