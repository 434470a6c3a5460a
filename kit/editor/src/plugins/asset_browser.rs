//! Keeps the Asset Browser from destroying files.
//!
//! A file that is dropped on a folder, or made with **+**, replaces any that has its name. Moving a
//! folder deletes whatever in it is no asset, such as proofs. Its button that resaves every file
//! drops unknown scripts with no backup. And the Inspector saves a selected asset as it was read,
//! over whatever has happened to its file since. Deleting is for good, and leaves a file's id and proof behind, and Rename refuses a name
//! without saying why.

use crate::switchboard::bin::{self, Deleted};
use crate::versions::{Version, is_readable};
use crate::widgets::{ask, cancel, tell, title_of};
use fyrox::core::{append_extension, make_relative_path, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::file_browser::{FileBrowser, FileBrowserMessage};
use fyrox::gui::inspector::InspectorMessage;
use fyrox::gui::messagebox::{MessageBox, MessageBoxButtons, MessageBoxMessage, MessageBoxResult};
use fyrox::gui::popup::{Placement, PopupMessage};
use fyrox::gui::window::{WindowMessage, WindowTitle};
use fyrox::gui::{UiNode, UserInterface, button::Button, button::ButtonMessage, text::Text};
use fyrox::gui::{menu::MenuItemMessage, text::TextMessage};
use fyrox::gui::{message::UiMessage, searchbar::SearchBar};
use fyrox::gui::{text_box::TextBox, widget::WidgetMessage};
use fyroxed_base::asset::item::{AssetItem, AssetItemMessage};
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::path::{Path, PathBuf};

const RENAME_PROMPT: &str = "Enter a new name for";
const RESAVE_COLUMN: usize = 2;
/// The Inspector saves these at each change.
const SAVED_WHOLE: [&str; 4] = ["ui", "tileset", "tile_map_brush", "material"];

#[derive(Default)]
pub struct CarefulBrowser {
    folder_tree: Handle<UiNode>,
    /// The one on show.
    folder: PathBuf,
    /// The asset that was selected last, and the version of its options then.
    selected: Option<(PathBuf, Option<Version>)>,
    is_applying: bool,
    /// The menu that was last opened on an asset, and that asset.
    menu: Option<(Handle<UiNode>, PathBuf)>,
    /// The question whether to delete it.
    deleting: Option<(Handle<MessageBox>, PathBuf)>,
    /// The Rename dialog, and its line of text.
    renaming: Option<(Handle<UiNode>, Handle<UiNode>)>,
}

/// The type of such a selection is private.
fn is_asset_selected(editor: &Editor) -> bool {
    let selection = &editor.scenes.current_scene_entry_ref().selection;
    !(selection.is_empty() || selection.as_graph().is_some() || selection.as_ui().is_some())
}

fn options_of(asset: &Path) -> Option<Version> {
    Version::on_disk(&append_extension(asset, "options"))
}

/// A text that passes the test, within the widget that a message is about.
fn text_in(
    ui: &UserInterface,
    message: &UiMessage,
    is_it: impl Fn(String) -> bool,
) -> Option<Handle<UiNode>> {
    let says_so = &mut |part: &UiNode| part.cast::<Text>().is_some_and(|it| is_it(it.text()));
    Some(ui.find(message.destination(), says_so)?.0)
}

fn is_click_on(ui: &UserInterface, message: &UiMessage, words: &str) -> bool {
    message.data() == Some(&ButtonMessage::Click)
        && text_in(ui, message, |it| it == words).is_some()
}

/// Why a file cannot have this name, or else what to type.
fn word_on_name(file: &Path, stem: &str) -> String {
    let name = format!("{stem}.{}", file.extension().unwrap_or_default().display());
    if !rules::files::is_portable_name(&name) {
        "Windows allows no such name. Do without < > : \" / \\ | ? *, and names such as con.".into()
    } else if file.with_file_name(&name) != file && file.with_file_name(&name).exists() {
        format!("There is a {name} already.")
    } else {
        let old = file.file_name().unwrap_or_default();
        format!("{RENAME_PROMPT} {}.", old.display())
    }
}

/// The name in the Resource Creator, if the button is in that.
fn name_to_create(ui: &UserInterface, button: Handle<UiNode>) -> Option<String> {
    let is_creator = &mut |it: &UiNode| title_of(ui, it).as_deref() == Some("Resource Creator");
    let (window, _) = ui.find_up(button, is_creator)?;
    (ui.traverse_iter(window)).find_map(|(_, it)| Some(it.cast::<TextBox>()?.text()))
}

fn taken(file: &Path) -> String {
    format!("There is a {} already. Rename one of them.", file.display())
}

/// Gives whether the browser can be left to do it.
fn move_into(from: &Path, folder: &Path) -> Result<bool, String> {
    let to = folder.join(from.file_name().unwrap_or_default());
    let [from, to] = [from, &to].map(|it| make_relative_path(it).unwrap_or(it.into()));
    if from == to || !from.exists() {
        Ok(false)
    } else if to.exists() {
        Err(taken(&to))
    } else if from.is_dir() {
        let moved = std::fs::rename(&from, &to).map(|()| false);
        moved.map_err(|error| format!("{} cannot be moved there: {error}", from.display()))
    } else {
        Ok(true)
    }
}

impl CarefulBrowser {
    fn watch_menu(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let (ui, from) = (
            editor.engine.user_interfaces.first_mut(),
            message.destination(),
        );
        if let Some(&PopupMessage::Placement(Placement::Cursor(target))) = message.data() {
            let item = ui.try_get_of_type::<AssetItem>(target).ok();
            let file = item.map(|it| make_relative_path(&it.path).unwrap_or(it.path.clone()));
            self.menu = file.map(|file| (from, file));
        }
        let Some((menu, file)) = &self.menu else {
            return;
        };
        if message.data() == Some(&MenuItemMessage::Click)
            && text_in(ui, message, |it| it == "Delete").is_some()
            && ui.is_node_child_of(from, *menu)
        {
            cancel(message);
            let text = format!(
                "Delete {}? It is kept in {}, with the files that belong to it. The Levels window \
                brings a level back from there.",
                file.display(),
                bin::folder().display()
            );
            let dialog = ask(ui, "Delete this?", text, MessageBoxButtons::YesNo);
            self.deleting = Some((dialog, file.clone()));
        } else if let Some(WindowMessage::Open { .. }) = message.data() {
            let prompt = text_in(ui, message, |it| it.starts_with(RENAME_PROMPT));
            self.renaming = prompt.map(|prompt| (from, prompt)).or(self.renaming);
        } else if let (Some(TextMessage::Text(stem)), Some((dialog, prompt))) =
            (message.data(), self.renaming)
            && ui.try_get_of_type::<TextBox>(from).is_ok()
            && ui.is_valid_handle(dialog)
            && ui.is_node_child_of(from, dialog)
        {
            ui.send(prompt, TextMessage::Text(word_on_name(file, stem)));
        }
    }

    fn delete_if_agreed(&mut self, message: &UiMessage, editor: &mut Editor) {
        if let Some(&MessageBoxMessage::Close(answer)) = message.data()
            && let Some((_, file)) = (self.deleting).take_if(|(dialog, _)| message.is_from(*dialog))
            && answer == MessageBoxResult::Yes
            && let Err(error) = Deleted::put(editor, &file)
        {
            tell(editor, "Nothing was changed", format!("{error:#}"));
        }
    }

    fn may_edit_selected(&mut self, message: &UiMessage, editor: &Editor) -> Result<(), String> {
        let ui = editor.engine.user_interfaces.first();
        if let Some(AssetItemMessage::Select(true)) = message.data()
            && let Ok(item) = ui.try_get_of_type::<AssetItem>(message.destination())
            && !(is_asset_selected(editor) && self.selected.iter().any(|it| it.0 == item.path))
        {
            self.selected = Some((item.path.clone(), options_of(&item.path)));
        }
        let Some((file, options)) = (self.selected.as_ref()).filter(|_| is_asset_selected(editor))
        else {
            return Ok(());
        };
        let name = file.display();
        if is_click_on(ui, message, "Apply") {
            self.is_applying = options_of(file) == *options;
            if !self.is_applying {
                return Err(format!(
                    "Another program has changed the options of {name}. To see them, select \
                    something else and then this again."
                ));
            }
        } else if let Some(InspectorMessage::PropertyChanged(_)) = message.data()
            && (file.extension()).is_some_and(|kind| SAVED_WHOLE.iter().any(|it| kind == *it))
            && !is_readable(file)
        {
            return Err(format!("{name} cannot be read now. Mend the file first."));
        }
        Ok(())
    }

    fn may_go_ahead(&self, message: &UiMessage, ui: &UserInterface) -> Result<bool, String> {
        if let Some(AssetItemMessage::MoveTo {
            src_item_path,
            dest_dir,
        }) = message.data()
        {
            move_into(src_item_path, dest_dir)
        } else if let Some(FileBrowserMessage::Drop {
            dropped,
            path,
            dropped_path,
            ..
        }) = message.data_from(self.folder_tree)
        {
            let item = ui.try_get_of_type::<AssetItem>(*dropped);
            move_into(item.map_or(dropped_path, |item| &item.path), path)
        } else if is_click_on(ui, message, "OK")
            && let Some(name) = name_to_create(ui, message.destination())
            && self.folder.join(&name).exists()
        {
            Err(taken(&self.folder.join(name)))
        } else {
            Ok(true)
        }
    }
}

impl EditorPlugin for CarefulBrowser {
    fn on_start(&mut self, editor: &mut Editor) {
        let (ui, browser) = (
            editor.engine.user_interfaces.first(),
            editor.asset_browser.window,
        );
        if let Some((tree, _)) = ui.find(browser, &mut |it| it.cast::<FileBrowser>().is_some()) {
            self.folder_tree = tree;
        }
        if let Some((_, search)) = ui.find(browser, &mut |it| it.cast::<SearchBar>().is_some()) {
            for &tool in ui[search.parent()].children() {
                if ui[tool].cast::<Button>().is_some() && ui[tool].column() == RESAVE_COLUMN {
                    ui.send(tool, WidgetMessage::Visibility(false));
                }
            }
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        if let (true, Some((file, options))) =
            (std::mem::take(&mut self.is_applying), &mut self.selected)
        {
            *options = options_of(file);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        // Only its title tells which folder it shows.
        if let Some(WindowMessage::Title(WindowTitle::Text { text, .. })) = message.data()
            && let Some(folder) = text.strip_prefix("Folder Content - ")
        {
            self.folder = make_relative_path(folder).unwrap_or(folder.into());
        }
        self.watch_menu(message, editor);
        self.delete_if_agreed(message, editor);
        let verdict = (self.may_edit_selected(message, editor))
            .and_then(|()| self.may_go_ahead(message, editor.engine.user_interfaces.first()));
        match verdict {
            Ok(true) => {}
            Ok(false) => cancel(message),
            Err(reason) => {
                cancel(message);
                tell(editor, "Nothing was changed", reason);
            }
        }
    }
}
