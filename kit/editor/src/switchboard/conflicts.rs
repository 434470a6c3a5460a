//! Tabs whose files another program has changed.

use super::backups::{self, Keep};
use super::filter::Filter;
use super::opening::{Opener, Purpose};
use crate::tab::{self, OWN_FOLDER};
use crate::versions::{Version, is_readable};
use crate::widgets::{choose, tell};
use fyrox::core::{Uuid, make_relative_path, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::UiMessage;
use fyrox::gui::messagebox::{MessageBox, MessageBoxMessage, MessageBoxResult};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// A pull writes a level and the prefabs that it needs one after another.
const SETTLING: Duration = Duration::from_millis(300);

type Stamp = Option<(SystemTime, u64)>;

/// Reads such a file again if its tab has nothing unsaved, and otherwise asks which to keep. It
/// must be the first filter, because it holds back whatever counted on a save.
pub struct Conflicts {
    opener: Opener,
    /// Each tab's file as it last looked, and when to compare it with the tab.
    stamps: HashMap<Uuid, (Stamp, Option<Instant>)>,
    question: Option<Question>,
}

struct Question {
    dialog: Handle<MessageBox>,
    tab: Uuid,
    file: PathBuf,
    held: Vec<Message>,
}

/// The last filter, which only a save that goes ahead reaches.
pub struct SavedVersions {
    opener: Opener,
    saving: Option<PathBuf>,
}

impl Conflicts {
    pub fn new(opener: Opener) -> (Self, SavedVersions) {
        let saved = SavedVersions {
            opener: opener.clone(),
            saving: None,
        };
        let conflicts = Self {
            opener,
            stamps: HashMap::new(),
            question: None,
        };
        (conflicts, saved)
    }

    fn ask(&mut self, editor: &mut Editor, tab: Uuid, file: PathBuf, held: Vec<Message>) {
        let trouble = match is_readable(&file) {
            true => "and its tab has changes that are not saved.",
            false => "and it cannot be read now. A merge may have left its marks in it.",
        };
        let text = format!(
            "Another program has changed {}, {trouble}\n\n\
            Whichever version you give up is kept in {}.",
            file.display(),
            backups::folder_for(&file).join(backups::FOR_GOOD).display()
        );
        let ui = editor.engine.user_interfaces.first_mut();
        let answers = ["Keep my version", "Take the file", "Decide later"];
        self.question = Some(Question {
            dialog: choose(ui, "The file has changed", text, answers),
            tab,
            file,
            held,
        });
    }

    fn keep_mine(&self, file: &Path) -> anyhow::Result<()> {
        let version = Version::on_disk(file);
        if version.is_some() {
            backups::back_up(file, &backups::folder_for(file), Keep::ForGood)?;
        }
        self.opener.versions.hold(file, version);
        Ok(())
    }

    fn take_the_file(&self, editor: &mut Editor, tab: Uuid, file: &Path) -> anyhow::Result<()> {
        std::fs::create_dir_all(OWN_FOLDER)?;
        let scratch = tempfile::tempdir_in(OWN_FOLDER)?;
        let mine = scratch.path().join(file.file_name().unwrap_or_default());
        tab::snapshot(editor, tab, &mine)?;
        backups::back_up(&mine, &backups::folder_for(file), Keep::ForGood)?;
        self.opener.read(editor, file.into(), Purpose::Replace);
        Ok(())
    }

    fn answer(&mut self, question: Question, answer: MessageBoxResult, editor: &mut Editor) {
        let (tab, file, mut held) = (&question.tab, &question.file, question.held);
        let outcome = match answer {
            MessageBoxResult::Yes => self.keep_mine(file),
            MessageBoxResult::No => {
                let is_its_save =
                    |held: &Message| matches!(held, Message::SaveScene { id, .. } if id == tab);
                held.retain(|held| !is_its_save(held));
                self.take_the_file(editor, *tab, file)
            }
            _ => return,
        };
        match outcome {
            Ok(()) => (held.into_iter()).for_each(|held| editor.message_sender.send(held)),
            Err(error) => {
                let folder = backups::folder_for(file);
                let text = format!(
                    "Nothing was done, because no copy can be kept in {} ({error}).",
                    folder.display()
                );
                tell(editor, "No backup", text);
            }
        }
    }

    /// The tab's file, if it is behind that.
    fn changed_file(&self, editor: &Editor, tab: Uuid) -> Option<(PathBuf, bool)> {
        let tab = editor.scenes.entry_by_scene_id(tab)?;
        let file = (tab.path.clone()).filter(|file| self.opener.versions.is_behind(file))?;
        Some((file, tab.has_unsaved_changes))
    }

    /// A tab whose file has been written, and has then been left alone for a moment.
    fn next_due(&mut self, editor: &Editor) -> Option<Uuid> {
        let now = Instant::now();
        (self.stamps).retain(|&tab, _| editor.scenes.entry_by_scene_id(tab).is_some());
        for tab in editor.scenes.iter() {
            let facts = tab.path.as_ref().and_then(|file| file.metadata().ok());
            let stamp = facts.and_then(|facts| Some((facts.modified().ok()?, facts.len())));
            let (known, due) = self.stamps.entry(tab.id).or_default();
            if std::mem::replace(known, stamp) != stamp {
                *due = Some(now + SETTLING);
                self.opener.waker.wake_after(SETTLING);
            } else if self.question.is_none() && due.take_if(|due| *due <= now).is_some() {
                self.opener.waker.wake();
                return Some(tab.id);
            }
        }
        None
    }
}

impl Filter for Conflicts {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        use Message::{CloseScene, Exit, SaveScene, SwitchMode};
        if let Some(question) = &mut self.question
            && matches!(
                message,
                SaveScene { .. } | CloseScene(_) | Exit { .. } | SwitchMode
            )
        {
            question.held.push(message);
            return None;
        }
        // Save As has asked about any other file that it replaces.
        if let SaveScene { id, path } = &message
            && let Some((file, is_unsaved)) = self.changed_file(editor, *id)
            && make_relative_path(path).is_ok_and(|path| path == file)
        {
            match !is_unsaved && is_readable(&file) {
                true => self.opener.read(editor, file, Purpose::Follow),
                false => self.ask(editor, *id, file, vec![message]),
            }
            return None;
        }
        Some(message)
    }
}

impl EditorPlugin for Conflicts {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&MessageBoxMessage::Close(answer)) = message.data()
            && let Some(question) = (self.question).take_if(|asked| message.is_from(asked.dialog))
        {
            self.answer(question, answer, editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(tab) = self.next_due(editor) else {
            return;
        };
        match self.changed_file(editor, tab) {
            Some((file, false)) => self.opener.read(editor, file, Purpose::Follow),
            Some((file, true)) => self.ask(editor, tab, file, Vec::new()),
            None => {}
        }
    }
}

impl Filter for SavedVersions {
    fn pass(&mut self, message: Message, _: &mut Editor) -> Option<Message> {
        if let Message::SaveScene { path, .. } = &message {
            self.saving = make_relative_path(path).ok();
        }
        Some(message)
    }

    fn after_handling(&mut self) {
        if let Some(file) = self.saving.take() {
            self.opener.versions.hold(&file, Version::on_disk(&file));
        }
    }
}

impl EditorPlugin for SavedVersions {}
