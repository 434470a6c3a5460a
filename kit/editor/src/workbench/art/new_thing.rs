//! The New thing dialog.

use super::form::{FileField, Form, line, list, options, text_box};
use super::{preview::Preview, studio};
use crate::modes::Modes;
use crate::wake::Waker;
use crate::widgets::{self, button, clicked, colour, row};
use anyhow::Context;
use check::art::PICTURE_EXTENSIONS;
use check::art::thing::{Cutting, Doing, Figure, NewThing};
use check::palette::Palette;
use fyrox::core::pool::Handle;
use fyrox::gui::dropdown_list::{DropdownList, DropdownListMessage};
use fyrox::gui::{BuildContext, UiNode, UserInterface, button::Button, message::UiMessage};
use fyrox::gui::{text::TextMessage, text_box::TextBox, widget::WidgetMessage};
use fyroxed_base::{Editor, Message};
use sim::space::Vec2;

const ROOM: Vec2 = Vec2::new(608.0, 160.0);

#[derive(Clone, PartialEq)]
enum Choice {
    Plain(Doing),
    /// These two take one from the list.
    Script,
    Variant,
}

pub struct NewThingDialog {
    form: Form,
    picture: FileField,
    frames: Handle<TextBox>,
    tile_pixels: Handle<TextBox>,
    choices: Vec<(Handle<Button>, Choice)>,
    choice: Choice,
    list: Handle<DropdownList>,
    listed: Vec<Doing>,
    palette: Option<&'static Palette>,
    /// What the preview was made from, with no name.
    shown: Option<Result<NewThing, String>>,
}

impl NewThingDialog {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let picture = FileField::new(
            ctx,
            "Picture",
            "One picture, a row of frames, or an Aseprite file",
            PICTURE_EXTENSIONS,
        );
        let frames = text_box(ctx, "Frames", "Optional: how many lie side by side");
        let tile_pixels = text_box(
            ctx,
            "Tile size",
            "Optional: how many of its pixels go across one tile",
        );
        let choices = [
            ("Hurts", Choice::Plain(Doing::Hurts)),
            ("Is collected", Choice::Plain(Doing::IsCollected)),
            ("Is solid", Choice::Plain(Doing::IsSolid)),
            ("Moves", Choice::Plain(Doing::Moves)),
            ("Hurts and moves", Choice::Plain(Doing::HurtsAndMoves)),
            ("Decorates", Choice::Plain(Doing::Decorates)),
            ("Runs a script", Choice::Script),
            ("Is a variant", Choice::Variant),
        ];
        let choices = Vec::from(choices.map(|(text, choice)| (button(ctx, text, ""), choice)));
        let (buttons, list) = (
            row(ctx, choices.iter().map(|it| it.0.to_base())),
            list(ctx, "Which", [].into_iter()),
        );
        let lines = [
            picture.line,
            line(ctx, "Frames", frames.to_base(), None),
            line(ctx, "Tile size", tile_pixels.to_base(), None),
            line(ctx, "It", buttons, None),
            line(ctx, "", list.to_base(), None),
        ];
        Self {
            form: Form::new(ctx, "New thing", [820.0, 500.0], &lines),
            picture,
            frames,
            tile_pixels,
            choices,
            choice: Choice::Plain(Doing::Hurts),
            list,
            listed: Vec::new(),
            palette: None,
            shown: None,
        }
    }

    pub fn open(&mut self, editor: &mut Editor, modes: Modes, palette: &'static Palette) {
        (self.palette, self.shown) = (Some(palette), None);
        self.choose(editor, modes, self.choice.clone());
        self.form.open(editor.engine.user_interfaces.first());
    }

    fn choose(&mut self, editor: &mut Editor, modes: Modes, choice: Choice) {
        let listed = match (&choice, self.palette) {
            (Choice::Script, _) => studio(modes, editor).scripts(),
            (Choice::Variant, Some(palette)) => studio(modes, editor).originals(palette),
            _ => Vec::new(),
        };
        let ui = editor.engine.user_interfaces.first_mut();
        let options = options(&mut ui.build_ctx(), listed.iter().map(|it| it.0.as_str()));
        ui.send(self.list, DropdownListMessage::Selection(None));
        ui.send(self.list, DropdownListMessage::Items(options));
        ui.send(self.list, WidgetMessage::Visibility(!listed.is_empty()));
        (self.choices.iter()).for_each(|it| widgets::light(ui, it.0, it.1 == choice));
        (self.choice, self.listed) = (choice, listed.into_iter().map(|it| it.1).collect());
    }

    fn read(&self, ui: &UserInterface) -> anyhow::Result<NewThing> {
        let number = |field: Handle<TextBox>| {
            let text = ui[field].text();
            let typed = Some(text.trim()).filter(|it| !it.is_empty());
            let number = typed
                .map(|it| it.parse::<std::num::NonZeroU32>().map(u32::from))
                .transpose();
            number.ok().with_context(|| {
                format!(
                    "{} must be a whole number above 0, or empty.",
                    ui[field].name()
                )
            })
        };
        let picked = || {
            ui[self.list]
                .selection
                .and_then(|it| self.listed.get(it))
                .cloned()
        };
        Ok(NewThing {
            name: String::new(),
            picture: self.picture.file(ui),
            cutting: Cutting {
                frames: number(self.frames)?,
                tile_pixels: number(self.tile_pixels)?,
            },
            doing: match &self.choice {
                Choice::Plain(doing) => doing.clone(),
                Choice::Script => picked().context("Pick a script from the list.")?,
                Choice::Variant => picked().context("Pick the thing that it is a variant of.")?,
            },
        })
    }

    fn create(&self, editor: &Editor, modes: Modes, palette: &Palette) -> anyhow::Result<()> {
        let ui = editor.engine.user_interfaces.first();
        let new = NewThing {
            name: self.form.name(ui),
            ..self.read(ui)?
        };
        let file = studio(modes, editor).make_thing(palette, &new)?;
        self.form.finish(ui, [&self.picture]);
        ui.send(self.frames, TextMessage::Text(String::new()));
        // So far, it differs from its original only in its name.
        if new.picture.is_none() {
            editor.message_sender.send(Message::LoadScene(file));
        }
        Ok(())
    }

    /// Gives whether it has made a thing.
    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        editor: &mut Editor,
        modes: Modes,
    ) -> bool {
        if let Some(choice) = clicked(message, &self.choices).cloned() {
            self.choose(editor, modes, choice);
        }
        self.picture
            .on_ui_message(message, editor.engine.user_interfaces.first_mut(), |_| None);
        let ui = editor.engine.user_interfaces.first();
        let palette = self
            .palette
            .filter(|_| self.form.on_ui_message(message, ui));
        palette.is_some_and(|it| {
            self.create(editor, modes, it)
                .inspect_err(|error| self.form.refuse(ui, error))
                .is_ok()
        })
    }

    fn preview(
        &self,
        editor: &mut Editor,
        modes: Modes,
        new: &NewThing,
    ) -> anyhow::Result<(String, Option<Handle<UiNode>>)> {
        let Some((file, palette)) = new.picture.as_ref().zip(self.palette) else {
            let advice = match new.doing {
                Doing::Variant(_) => {
                    "Pick a picture, or press Create to keep the original's and change its fields."
                }
                _ => "Pick a picture.",
            };
            return Ok((advice.into(), None));
        };
        let figure = Figure::read(file, new.cutting)?;
        let area = studio(modes, editor).hit_area(palette, &new.doing, &figure)?;
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let mut preview = Preview::new(ctx, &figure.picture.pixels, ROOM);
        area.into_iter().for_each(|it| preview.outline(ctx, it));
        let caption = if area.is_some() {
            "Your picture, and its hit area"
        } else {
            "Your picture"
        };
        let frames = match figure.frames {
            _ if figure.picture.has_own_frames() => "its file's frames".into(),
            1 => "one frame".into(),
            frames => format!("{frames} frames"),
        };
        let size = figure.size().map(|it| (it * 100.0).round() / 100.0);
        let summary = match (&new.doing, area) {
            (Doing::Variant(_), None) => {
                "It keeps the original's hit area, and follows it when that is edited.".into()
            }
            _ => format!("It has {frames}, and is {}×{} tiles large.", size.x, size.y),
        };
        Ok((summary, Some(preview.finish(ctx, caption))))
    }

    pub fn tend(&mut self, editor: &mut Editor, modes: Modes) {
        let ui = editor.engine.user_interfaces.first();
        let now = self
            .form
            .is_open(ui)
            .then(|| self.read(ui).map_err(|it| it.to_string()));
        let Some(now) = now.filter(|it| Some(it) != self.shown.as_ref()) else {
            return;
        };
        self.shown = Some(now.clone());
        let preview = now
            .map_err(anyhow::Error::msg)
            .and_then(|it| self.preview(editor, modes, &it));
        let ui = editor.engine.user_interfaces.first();
        self.form.show(
            ui,
            Vec::from_iter(preview.as_ref().ok().and_then(|it| it.1)),
        );
        match preview {
            Ok((summary, _)) => self.form.say(ui, summary, colour::PLAIN),
            Err(error) => self.form.refuse(ui, &error),
        }
        editor.plugins.get::<Waker>().wake();
    }
}
