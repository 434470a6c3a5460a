use super::backups::{self, Keep};
use super::filter::Filter;
use crate::tab::{self, OWN_FOLDER};
use crate::versions::{Version, Versions};
use crate::wake::Waker;
use crate::widgets::tell;
use fyrox::core::{Uuid, log::Log};
use fyrox::engine::ApplicationLoopController;
use fyroxed_base::scene::container::EditorSceneEntry;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A crash loses at most about this much work.
const DELAY: Duration = Duration::from_secs(2);

/// A copy of an unsaved tab. Beside it is a note of the tab's own file and of that file's
/// version, which stays locked for as long as its editor lives.
struct Copy {
    file: PathBuf,
    _note: File,
    /// What the note says.
    noted: String,
}

impl Copy {
    fn note_for(file: &Path) -> PathBuf {
        file.with_extension("origin")
    }

    /// `None` if another editor has it.
    fn claim(file: PathBuf) -> Option<Self> {
        let noted = fs::read_to_string(Self::note_for(&file)).unwrap_or_default();
        let mut options = File::options();
        let note = options
            .append(true)
            .create(true)
            .open(Self::note_for(&file))
            .ok()?;
        note.try_lock().ok()?;
        Some(Self {
            file,
            _note: note,
            noted,
        })
    }

    /// `None` for a scene that has never been saved.
    fn origin(&self) -> Option<PathBuf> {
        let origin = self.line_of_note(0)?;
        (!origin.is_empty()).then(|| origin.into())
    }

    /// The version of its origin that the work began from.
    fn base(&self) -> Option<Version> {
        self.line_of_note(1)?.parse().ok().map(Version)
    }

    fn line_of_note(&self, index: usize) -> Option<String> {
        self.noted.lines().nth(index).map(Into::into)
    }

    /// For work that was closed without saving, which may have been a slip.
    fn discard(self) {
        let folder = backups::folder_for(&self.origin().unwrap_or("unnamed".into()));
        Log::verify(backups::back_up(&self.file, &folder, Keep::ForAWhile));
        self.delete();
    }

    fn delete(self) {
        _ = fs::remove_file(&self.file);
        _ = fs::remove_file(Self::note_for(&self.file));
    }
}

/// Keeps a copy of each tab's unsaved work, and opens any that an editor left behind.
pub struct Recovery {
    waker: Waker,
    versions: Versions,
    copies: HashMap<Uuid, Copy>,
    changed: HashSet<Uuid>,
    due: Option<Instant>,
    loading: Vec<Copy>,
    /// Its tab is being added.
    arriving: Option<Copy>,
    recovered: Vec<String>,
}

fn folder() -> PathBuf {
    Path::new(OWN_FOLDER).join("unsaved")
}

impl Recovery {
    pub fn new(waker: Waker, versions: Versions) -> Self {
        Self {
            waker,
            versions,
            copies: HashMap::new(),
            changed: HashSet::new(),
            due: None,
            loading: Vec::new(),
            arriving: None,
            recovered: Vec::new(),
        }
    }

    fn note_on(&self, tab: &EditorSceneEntry) -> String {
        let origin = tab.path.clone().unwrap_or_default();
        let base = self.versions.held(&origin).map(|base| base.0.to_string());
        format!("{}\n{}", origin.display(), base.unwrap_or_default())
    }

    /// Otherwise the work of a tab that has been renamed would come back as a second file.
    fn renew_notes(&mut self, editor: &mut Editor) {
        let is_outdated = |tab: &&EditorSceneEntry| {
            (self.copies.get(&tab.id)).is_some_and(|copy| copy.noted != self.note_on(tab))
        };
        for id in Vec::from_iter(editor.scenes.iter().filter(is_outdated).map(|tab| tab.id)) {
            self.copies.remove(&id).into_iter().for_each(Copy::delete);
            Log::verify(self.copy(id, editor));
        }
    }

    fn copy(&mut self, id: Uuid, editor: &mut Editor) -> anyhow::Result<()> {
        let Some(tab) = editor
            .scenes
            .entry_by_scene_id(id)
            .filter(|tab| tab.has_unsaved_changes)
        else {
            return Ok(());
        };
        if !self.copies.contains_key(&id) {
            let file = folder()
                .join(id.to_string())
                .with_extension(tab.controller.file_type().extension);
            fs::create_dir_all(folder())?;
            fs::write(Copy::note_for(&file), self.note_on(tab))?;
            self.copies.extend(Copy::claim(file).map(|copy| (id, copy)));
        }
        self.copies
            .get(&id)
            .map_or(Ok(()), |copy| tab::snapshot(editor, id, &copy.file))
    }
}

impl Filter for Recovery {
    fn pass(&mut self, mut message: Message, editor: &mut Editor) -> Option<Message> {
        if let Some(copy) = self.arriving.take() {
            let tab = editor.scenes.current_scene_entry_mut();
            (tab.path, tab.has_unsaved_changes) = (copy.origin(), true);
            self.recovered.push(tab.name());
            self.copies.insert(tab.id, copy);
            editor.message_sender.send(Message::ForceSync);
        }
        match &mut message {
            Message::LoadScene(file)
                if self
                    .loading
                    .iter()
                    .any(|copy| copy.origin().as_ref() == Some(file)) =>
            {
                return None;
            }
            Message::AddScene { path, .. } | Message::AddUiScene { path, .. } => {
                if let Some(index) = self.loading.iter().position(|copy| copy.file == *path) {
                    let copy = self.loading.remove(index);
                    *path = copy.origin().unwrap_or(path.clone());
                    self.versions.hold(path, copy.base());
                    self.arriving = Some(copy);
                    editor.message_sender.send(Message::ForceSync);
                }
            }
            Message::CloseScene(id) => {
                Log::verify(self.copy(*id, editor));
                let is_unsaved = editor
                    .scenes
                    .entry_by_scene_id(*id)
                    .is_some_and(|tab| tab.has_unsaved_changes);
                self.copies.remove(id).into_iter().for_each(if is_unsaved {
                    Copy::discard
                } else {
                    Copy::delete
                });
            }
            Message::DoCommand(command) if !command.is_significant() => {}
            Message::DoCommand(_)
            | Message::UndoCurrentSceneCommand
            | Message::RedoCurrentSceneCommand => {
                self.changed
                    .insert(editor.scenes.current_scene_entry_ref().id);
            }
            _ => {}
        }
        Some(message)
    }
}

impl EditorPlugin for Recovery {
    fn on_start(&mut self, editor: &mut Editor) {
        let files = fs::read_dir(folder())
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let scenes = files.filter(|file| {
            file.extension()
                .is_some_and(|kind| kind == "rgs" || kind == "ui")
        });
        for copy in scenes.filter_map(Copy::claim) {
            match sim::assets::read_scene_file(&copy.file).map(|bytes| sim::assets::as_text(&bytes))
            {
                Ok(Ok(_)) => {
                    editor
                        .message_sender
                        .send(Message::LoadScene(copy.file.clone()));
                    self.loading.push(copy);
                }
                _ => Log::err(format!(
                    "The unsaved work in {} cannot be read.",
                    copy.file.display()
                )),
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_saved = |id: &Uuid| {
            editor
                .scenes
                .entry_by_scene_id(*id)
                .is_some_and(|tab| !tab.has_unsaved_changes)
        };
        self.copies
            .extract_if(|id, _| is_saved(id))
            .for_each(|(_, copy)| copy.delete());
        self.renew_notes(editor);

        match self.due {
            None if !self.changed.is_empty() => {
                self.due = Some(Instant::now() + DELAY);
                self.waker.wake_after(DELAY);
            }
            Some(due) if Instant::now() >= due => {
                self.due = None;
                for id in std::mem::take(&mut self.changed) {
                    if let Err(error) = self.copy(id, editor) {
                        Log::err(format!(
                            "Unsaved work cannot be kept in {}: {error}",
                            folder().display()
                        ));
                    }
                }
            }
            _ => {}
        }
        if self.loading.is_empty() && !self.recovered.is_empty() {
            let names = std::mem::take(&mut self.recovered).join(", ");
            let text = format!(
                "The editor was not closed properly. Your unsaved changes to {names} are back. Save to keep them, or close the tab to let them go."
            );
            tell(editor, "Unsaved work is back", text);
        }
    }

    /// By now the editor has asked about each unsaved tab.
    fn on_exit(&mut self, _: &mut Editor) {
        self.copies.drain().for_each(|(_, copy)| copy.discard());
    }
}
