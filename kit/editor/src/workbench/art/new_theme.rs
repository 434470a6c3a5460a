//! The New theme dialog.

use super::form::{FileField, Form, line, list};
use super::preview::Preview;
use super::{commands::give_theme, studio};
use crate::modes::Modes;
use crate::wake::Waker;
use crate::widgets::{button, clicked, colour, tell};
use check::art::PICTURE_EXTENSIONS;
use check::art::theme::{Layout, MUSIC_EXTENSIONS, NewTheme, Plan, write_template};
use fyrox::core::{log::Log, pool::Handle};
use fyrox::gui::dropdown_list::{DropdownList, DropdownListMessage};
use fyrox::gui::{BuildContext, UiNode, UserInterface, button::Button, message::UiMessage};
use fyroxed_base::Editor;
use sim::space::Vec2;
use std::path::PathBuf;
use std::time::SystemTime;

const ROOM: Vec2 = Vec2::new(384.0, 288.0);

pub struct NewThemeDialog {
    form: Form,
    /// Walls, floor, decoration, backdrop and music.
    files: [FileField; 5],
    layout: Handle<DropdownList>,
    template: Handle<Button>,
    /// What the preview was made from.
    shown: Option<(Option<PathBuf>, Option<SystemTime>, Option<Layout>)>,
    /// The template that has just been written.
    written: Option<PathBuf>,
}

fn previews(ctx: &mut BuildContext, plan: &Plan) -> Vec<Handle<UiNode>> {
    let mut sheet = Preview::new(ctx, &plan.sheet, ROOM);
    for cell in 0..plan.layout.columns * plan.layout.rows() {
        sheet.number(ctx, plan.grid, cell, &[cell]);
    }
    let (pixels, grid) = plan.arranged(Layout::BLOB);
    let mut walls = Preview::new(ctx, &pixels, ROOM);
    for (cell, taken) in plan.cells_for(Layout::BLOB) {
        walls.number(ctx, grid, cell, &taken);
    }
    vec![
        sheet.finish(ctx, "Your sheet"),
        walls.finish(ctx, "Every place in a wall, and the tiles taken for it"),
    ]
}

fn summary(plan: &Plan) -> String {
    let ([width, height], title) = (plan.grid.tile, plan.layout.title);
    let joining = match plan.joins() {
        true => " Where it lacks a tile, quarters of others are joined.",
        false => "",
    };
    format!(
        "Taken as: {title}. A tile has {width}×{height} pixels.{joining} If the edges do not meet, pick another layout."
    )
}

impl NewThemeDialog {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let files = [
            (
                "Walls",
                "A sheet of 47 tiles, 16 tiles, a 3×3 box or one tile",
                PICTURE_EXTENSIONS,
            ),
            (
                "Floor",
                "Optional: one or more tiles, for levels that are seen from above",
                PICTURE_EXTENSIONS,
            ),
            (
                "Decoration",
                "Optional: a sheet of tiles to paint with",
                PICTURE_EXTENSIONS,
            ),
            (
                "Backdrop",
                "Optional: a picture that repeats sideways",
                PICTURE_EXTENSIONS,
            ),
            ("Music", "Optional: an Ogg or WAV file", MUSIC_EXTENSIONS),
        ];
        let files = files.map(|(caption, hint, kinds)| FileField::new(ctx, caption, hint, kinds));
        let titles = ["Tell it from the sheet"]
            .into_iter()
            .chain(Layout::ALL.map(|it| it.title));
        let layout = list(ctx, "Layout", titles);
        let template = button(
            ctx,
            "Write a template",
            "A sheet in this layout, to paint over",
        );
        let mut lines = Vec::from(files.each_ref().map(|it| it.line));
        lines.insert(1, line(ctx, "Layout", layout.to_base(), Some(template)));
        let form = Form::new(ctx, "New theme", [820.0, 660.0], &lines);
        Self {
            form,
            files,
            layout,
            template,
            shown: None,
            written: None,
        }
    }

    pub fn open(&mut self, ui: &UserInterface) {
        self.shown = None;
        self.form.open(ui);
    }

    fn read(&self, ui: &UserInterface) -> NewTheme {
        let [walls, floor, decoration, backdrop, music] =
            self.files.each_ref().map(|it| it.file(ui));
        let layout = ui[self.layout]
            .selection
            .and_then(|it| Layout::ALL.get(it.checked_sub(1)?));
        let (name, layout) = (self.form.name(ui), layout.copied());
        NewTheme {
            name,
            walls,
            layout,
            floor,
            decoration,
            backdrop,
            music,
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor, modes: Modes) {
        let ui = editor.engine.user_interfaces.first_mut();
        let [walls, others @ ..] = &mut self.files;
        walls.on_ui_message(message, ui, |_| None);
        (others.iter_mut()).for_each(|it| it.on_ui_message(message, ui, |ui| walls.file(ui)));
        if clicked(message, &[(self.template, ())]).is_some() {
            let new = self.read(ui);
            match write_template(&new.name, new.layout.unwrap_or(Layout::BOX)) {
                Ok(file) => self.files[0].set(ui, self.written.insert(file)),
                Err(error) => self.form.refuse(ui, &error),
            }
        } else if self.form.on_ui_message(message, ui) {
            let new = self.read(ui);
            let made = studio(modes, editor).make_theme(&new);
            let ui = editor.engine.user_interfaces.first();
            let Ok(folder) = made.inspect_err(|error| self.form.refuse(ui, error)) else {
                return;
            };
            self.form.finish(ui, &self.files);
            ui.send(self.layout, DropdownListMessage::Selection(Some(0)));
            Log::info(format!("The theme's files are in {}.", folder.display()));
            if let Err(error) = give_theme(editor, modes, Some(&folder)) {
                tell(editor, "The level keeps its theme", format!("{error:#}"));
            }
        }
    }

    pub fn tend(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let Some(new) = self.form.is_open(ui).then(|| self.read(ui)) else {
            return;
        };
        let saved = new.walls.as_deref().and_then(rules::files::modified);
        let now = Some((new.walls.clone(), saved, new.layout));
        if std::mem::replace(&mut self.shown, now) == self.shown {
            return;
        }
        let plan = new.plan().map(|it| it.1);
        let previews = plan.as_ref().map(|it| previews(&mut ui.build_ctx(), it));
        self.form.show(ui, previews.unwrap_or_default());
        match (
            plan,
            self.written.take_if(|it| Some(&*it) == new.walls.as_ref()),
        ) {
            (Ok(_), Some(file)) => {
                let advice = format!(
                    "Paint over {}, before or after you press Create.",
                    file.display()
                );
                self.form.say(ui, advice, colour::GOOD)
            }
            (Ok(plan), None) => self.form.say(ui, summary(&plan), colour::PLAIN),
            (Err(error), _) if new.walls.is_none() => {
                self.form.say(ui, error.to_string(), colour::FAINT)
            }
            (Err(error), _) => self.form.refuse(ui, &error),
        }
        editor.plugins.get::<Waker>().wake();
    }
}
