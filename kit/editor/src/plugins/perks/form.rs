use super::edit::{NewValue, TextField};
use crate::widgets::{button, clicked, colour, light, paragraph, replace_children, row, spaced};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::TextMessage;
use fyrox::gui::text_box::{TextBox, TextBoxBuilder, TextCommitMode};
use fyrox::gui::{BuildContext, Thickness, UiNode, VerticalAlignment, button::Button};
use fyrox::gui::{formatted_text::WrapMode, message::UiMessage, widget::WidgetBuilder};
use fyrox::resource::texture::Texture;
use fyroxed_base::Editor;
use fyroxed_base::plugins::inspector::editors::texture::{
    TextureEditor, TextureEditorBuilder, TextureEditorMessage,
};
use host::PerkJudge;
use rules::files::read_limited;
use rules::perk::{Asset, AssetError, MAX_ASSET_BYTES, PerkId, Rarity};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const LABEL_WIDTH: f32 = 90.0;
/// A file with more is shown no further.
const MOST_NUMBERS: usize = 20;

const NAME: (&str, &str, TextField) = ("Name", "", |asset| &mut asset.name);
const DESCRIPTION: (&str, &str, TextField) = (
    "Description",
    "Put each number's name in braces, as in {factor}. It may have no digits of its own.",
    |asset| &mut asset.description,
);
const LETTERS: (&str, &str, TextField) = (
    "Letters",
    "Only for a script that works on a set of letters. The description shows them as {letters}.",
    |asset| &mut asset.letters,
);
const SCRIPT: (&str, &str, TextField) = (
    "Script",
    "Its behaviour: the name of a file in its mode's perks/src.",
    |asset| &mut asset.script,
);

/// Its name, and its value or none.
type NewNumber = (String, Option<f64>);

/// One file's fields, under what the player will read and what is wrong with it.
pub struct Form {
    pub file: PathBuf,
    pub root: Handle<UiNode>,
    judge: PerkJudge,
    /// The file as the fields show it.
    bytes: Result<Vec<u8>, String>,
    verdict: Handle<UiNode>,
    texts: Vec<(Handle<TextBox>, TextField)>,
    icon: Handle<TextureEditor>,
    rarities: Vec<(Handle<Button>, Rarity)>,
    number_list: Handle<UiNode>,
    /// With whether the file has a value for each.
    number_names: Vec<(String, bool)>,
    numbers: Vec<(Handle<NumericUpDown<f64>>, String)>,
    /// Each gives a number its first value, or removes it.
    number_buttons: Vec<(Handle<Button>, NewNumber)>,
}

fn read(file: &Path) -> Result<Vec<u8>, String> {
    read_limited(file, MAX_ASSET_BYTES).map_err(|error| error.to_string())
}

fn stack(ctx: &mut BuildContext, name: &str, parts: Vec<Handle<UiNode>>) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_name(name).with_children(parts);
    StackPanelBuilder::new(widget).build(ctx).to_base()
}

fn note(ctx: &mut BuildContext, text: &str, colour: Color) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
    paragraph(ctx, widget, text, colour).to_base()
}

/// A label, a field that takes the rest of the width, and perhaps a button after it.
fn labelled(ctx: &mut BuildContext, name: &str, parts: &[Handle<UiNode>]) -> Handle<UiNode> {
    let label = note(ctx, name, colour::PLAIN);
    for (column, &part) in (1..).zip(parts) {
        ctx[part].set_column(column);
    }
    let widget = WidgetBuilder::new().with_name(name).with_child(label);
    GridBuilder::new(widget.with_children(parts.iter().copied()))
        .add_row(Row::auto())
        .add_columns(vec![
            Column::strict(LABEL_WIDTH),
            Column::stretch(),
            Column::auto(),
        ])
        .build(ctx)
        .to_base()
}

impl Form {
    pub fn new(file: PathBuf, judge: PerkJudge, editor: &mut Editor) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let title = format!("{}  ·  Perk", PerkId::of_file(&file));
        let title = note(ctx, &title, colour::CAUTION);
        let verdict = stack(ctx, "Verdict", Vec::new());
        let mut form = Self {
            bytes: read(&file),
            file,
            root: stack(ctx, "Form", vec![title, verdict]),
            judge,
            verdict,
            texts: Vec::new(),
            icon: Handle::NONE,
            rarities: Vec::new(),
            number_list: Handle::NONE,
            number_names: Vec::new(),
            numbers: Vec::new(),
            number_buttons: Vec::new(),
        };
        // A damaged file gets no fields, so nothing can be saved over it.
        if let Ok(asset) = form.asset() {
            form.add_fields(asset, editor);
        }
        form.refresh(editor);
        form
    }

    fn asset(&self) -> Result<Asset, String> {
        Asset::parse(self.bytes.as_ref()?).map_err(|cause| cause.to_string())
    }

    /// False after an undo, or once another program has saved it.
    pub fn is_current(&self) -> bool {
        read(&self.file) == self.bytes
    }

    fn add_fields(&mut self, mut asset: Asset, editor: &mut Editor) {
        let resources = editor.engine.resource_manager.clone();
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let [name, description, letters, script] =
            [NAME, DESCRIPTION, LETTERS, SCRIPT].map(|(name, help, field)| {
                let text = TextBoxBuilder::new(spaced().with_min_size([0.0, 22.0].into()))
                    .with_wrap(WrapMode::Word)
                    .with_text_commit_mode(TextCommitMode::Changed)
                    .with_vertical_text_alignment(VerticalAlignment::Center)
                    .with_text(field(&mut asset))
                    .build(ctx);
                self.texts.push((text, field));
                let mut parts = vec![labelled(ctx, name, &[text.to_base()])];
                parts.extend((!help.is_empty()).then(|| note(ctx, help, colour::FAINT)));
                stack(ctx, "", parts)
            });
        self.icon = TextureEditorBuilder::new(spaced()).build(
            ctx,
            editor.message_sender.clone(),
            editor.asset_browser.preview_sender.clone(),
            resources.clone(),
        );
        let icon = labelled(ctx, "Icon", &[self.icon.to_base()]);
        let choice = |rarity| (button(ctx, &format!("{rarity:?}"), ""), rarity);
        self.rarities = Rarity::ALL.map(choice).into();
        let rarity = row(
            ctx,
            self.rarities.iter().map(|(button, _)| button.to_base()),
        );
        let rarity = labelled(ctx, "Rarity", &[rarity]);
        self.number_list = stack(ctx, "Numbers", Vec::new());
        for part in [
            name,
            icon,
            rarity,
            description,
            self.number_list,
            letters,
            script,
        ] {
            ctx.link(part, self.root);
        }
        if sim::perks::read_icon(&asset.icon).is_ok() {
            let texture = resources.try_request::<Texture>(&asset.icon);
            ui.send_sync(self.icon, TextureEditorMessage::Texture(texture));
        }
    }

    /// Those that the file has, and those that its description asks for.
    fn list_numbers(&mut self, asset: &Asset, ctx: &mut BuildContext) {
        let names = asset.numbers.keys().map(String::as_str);
        let names: BTreeSet<_> = names.chain(asset.placeholders()).collect();
        let names = names.into_iter().take(MOST_NUMBERS);
        let wanted = names.map(|name| (name.to_owned(), asset.numbers.contains_key(name)));
        let wanted: Vec<_> = wanted.collect();
        if std::mem::replace(&mut self.number_names, wanted.clone()) == wanted {
            return;
        }
        (self.numbers, self.number_buttons) = Default::default();
        let mut rows = Vec::new();
        for (name, _) in wanted {
            let parts = match asset.numbers.get(&name) {
                Some(&value) => {
                    let field = NumericUpDownBuilder::new(spaced())
                        .with_value(value)
                        .with_step(1.0)
                        .with_precision(3)
                        .build(ctx);
                    let remove = button(ctx, "Remove", "");
                    self.numbers.push((field, name.clone()));
                    self.number_buttons.push((remove, (name.clone(), None)));
                    vec![field.to_base(), remove.to_base()]
                }
                None => {
                    let add = button(ctx, "Add this number", "");
                    self.number_buttons.push((add, (name.clone(), Some(1.0))));
                    vec![add.to_base()]
                }
            };
            rows.push(labelled(ctx, &name, &parts));
        }
        replace_children(ctx.inner(), self.number_list, rows);
    }

    /// Leaves the fields that may be being typed into.
    pub fn refresh(&mut self, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let mut notes = Vec::new();
        match self.asset() {
            Ok(asset) => {
                notes.push(note(ctx, &asset.described(), colour::GOOD));
                let flaw = self
                    .bytes
                    .iter()
                    .find_map(|bytes| self.judge.flaw_in(bytes));
                for problem in check::audit::perk_problems(&self.file, &asset, flaw) {
                    notes.push(note(ctx, &problem, colour::BAD));
                }
                self.list_numbers(&asset, ctx);
                for &(button, rarity) in &self.rarities {
                    light(ctx.inner(), button, rarity == asset.rarity);
                }
            }
            Err(cause) => {
                let text = format!("It cannot be read: {cause}. Mend it in a text editor.");
                notes.push(note(ctx, &text, colour::BAD));
            }
        }
        replace_children(ctx.inner(), self.verdict, notes);
    }

    pub fn note_saved(&mut self, editor: &mut Editor) {
        self.bytes = read(&self.file);
        self.refresh(editor);
    }

    pub fn note_unsaved(&self, cause: &AssetError, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let text = note(ctx, &format!("That is not saved: {cause}."), colour::BAD);
        replace_children(ctx.inner(), self.verdict, [text]);
    }

    pub fn change_in(&self, message: &UiMessage, editor: &Editor) -> Option<NewValue> {
        let text =
            self.texts
                .iter()
                .find_map(|&(widget, field)| match message.data_from(widget)? {
                    TextMessage::Text(text) => Some(NewValue::Text(field, text.clone())),
                    _ => None,
                });
        let number = self.numbers.iter().find_map(|(widget, name)| {
            match message.data_from::<NumericUpDownMessage<f64>>(*widget)? {
                &NumericUpDownMessage::Value(value) => Some((name.clone(), Some(value))),
                _ => None,
            }
        });
        let number = number.or_else(|| clicked(message, &self.number_buttons).cloned());
        let icon = message
            .data_from(self.icon)
            .map(|TextureEditorMessage::Texture(texture)| {
                let resources = &editor.engine.resource_manager;
                let file = texture
                    .iter()
                    .find_map(|texture| resources.resource_path(texture));
                let file = file
                    .unwrap_or_default()
                    .to_string_lossy()
                    .replace('\\', "/");
                NewValue::Text(|asset| &mut asset.icon, file)
            });
        text.or(icon)
            .or(number.map(|(name, value)| NewValue::Number(name, value)))
            .or_else(|| {
                clicked(message, &self.rarities)
                    .copied()
                    .map(NewValue::Rarity)
            })
    }
}
