mod slots;
mod step;

use super::backups::{self, Keep};
use super::filter::Filter;
use crate::tab::{self, Origins, Quieting};
use crate::widgets::{ask, tell};
use check::audit::{Loss, Outline};
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::message::UiMessage;
use fyrox::gui::messagebox::{MessageBox, MessageBoxButtons, MessageBoxMessage, MessageBoxResult};
use fyrox::scene::{Scene, graph::Graph};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::GameScene};
use sim::assets::read_scene_file;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const LISTED: usize = 4;

/// What each open file holds that its tab does not. The Warnings panel lists it too.
pub type Losses = Rc<RefCell<HashMap<PathBuf, Vec<Loss>>>>;

/// Backs a file up before each save, and asks first if the save would drop anything. A save
/// changes only what the designer has changed.
#[derive(Default)]
pub struct SafeSave {
    pub losses: Losses,
    question: Option<Question>,
    /// The tab whose next save has been agreed to.
    agreed: Option<Uuid>,
    /// The file that the editor is writing.
    writing: Option<(PathBuf, Quieting)>,
    /// The scenes in the tabs, as of the last frame.
    scenes: Vec<Handle<Scene>>,
}

struct Question {
    dialog: Handle<MessageBox>,
    tab: Uuid,
    /// The save, and whatever counted on it.
    held: Vec<Message>,
}

fn losses_in(file: &Path, editor: &Editor, graph: Option<&Graph>) -> Vec<Loss> {
    let outline = read_scene_file(file)
        .ok()
        .and_then(|bytes| Outline::read(&bytes).ok());
    let scripts = &editor.engine.serialization_context.script_constructors;
    outline.map_or_else(Vec::new, |outline| outline.losses(scripts, graph))
}

impl SafeSave {
    fn save(&mut self, id: Uuid, path: PathBuf, editor: &mut Editor) -> Option<Message> {
        let opened = editor.scenes.entry_by_scene_id(id)?.path.clone();
        let file = fyrox::core::make_relative_path(&path).unwrap_or(path.clone());
        let mut losses = Vec::new();
        if opened.as_ref() == Some(&file) {
            losses = self.losses.borrow().get(&file).cloned().unwrap_or_default();
            // A reload of the scripts may have dropped something since the file was opened.
            if losses.is_empty() {
                losses = losses_in(&file, editor, None);
            }
        }
        let (folder, save) = (backups::folder_for(&file), Message::SaveScene { id, path });
        if !losses.is_empty() && self.agreed.take() != Some(id) {
            let mut text = format!(
                "{} holds things that the game cannot read.\n\n",
                file.display()
            );
            for loss in losses.iter().take(LISTED) {
                text += &format!("{}: {}\n\n", loss.name, loss.message);
            }
            if losses.len() > LISTED {
                text += &format!("There are {} more.\n\n", losses.len() - LISTED);
            }
            text += &format!(
                "Save without them? The file as it is now would be kept in {}.",
                folder.display()
            );
            let ui = editor.engine.user_interfaces.first_mut();
            let dialog = ask(
                ui,
                "Saving would lose something",
                text,
                MessageBoxButtons::YesNo,
            );
            self.question = Some(Question {
                dialog,
                tab: id,
                held: vec![save],
            });
            return None;
        }

        let keep = if losses.is_empty() {
            Keep::ForAWhile
        } else {
            Keep::ForGood
        };
        if let (true, Err(error)) = (file.exists(), backups::back_up(&file, &folder, keep)) {
            let outcome = if keep == Keep::ForGood {
                "so it was not saved"
            } else {
                "but is saved anyway"
            };
            tell(
                editor,
                "No backup",
                format!(
                    "{} cannot be copied to {} ({error}), {outcome}.",
                    file.display(),
                    folder.display()
                ),
            );
            if keep == Keep::ForGood {
                return None;
            }
        }
        self.losses.borrow_mut().remove(&file);
        self.writing = Origins::before_writing(editor, id).map(|quieting| (file, quieting));
        Some(save)
    }
}

impl Filter for SafeSave {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        use Message::{CloseScene, Exit, SaveScene, SwitchMode};
        match (message, &mut self.question) {
            (
                message @ (SaveScene { .. } | CloseScene(_) | Exit { .. } | SwitchMode),
                Some(question),
            ) => {
                question.held.push(message);
                None
            }
            (SaveScene { id, path }, None) => self.save(id, path, editor),
            (Message::DoCommand(command), _)
                if command.is_significant() && tab::scene(editor).is_some() =>
            {
                Some(Message::DoCommand(step::Step::around(command)))
            }
            (mut message, _) => {
                if let Message::SaveSelectionAsPrefab(file) = &message
                    && let Some(file) = fyrox::core::make_relative_path(file).ok()
                    && file.exists()
                {
                    let folder = backups::folder_for(&file);
                    Log::verify(backups::back_up(&file, &folder, Keep::ForAWhile));
                }
                if let Message::AddScene { path, .. } | Message::AddUiScene { path, .. } = &message
                {
                    Origins::forget(editor, path);
                }
                if let Message::AddScene { scene, path } = &mut message {
                    slots::make_room(&mut scene.graph);
                    let losses = losses_in(path, editor, Some(&scene.graph));
                    self.losses.borrow_mut().insert(path.clone(), losses);
                }
                Some(message)
            }
        }
    }

    fn after_handling(&mut self) {
        if let Some((file, quieting)) = self.writing.take() {
            quieting.finish(&file);
        }
    }
}

impl EditorPlugin for SafeSave {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tabs =
            (editor.scenes.iter()).filter_map(|it| it.controller.downcast_ref::<GameScene>());
        let known = std::mem::replace(&mut self.scenes, tabs.map(|it| it.scene).collect());
        for &scene in self.scenes.iter().filter(|it| !known.contains(it)) {
            slots::fill_from_the_start(&mut editor.engine.scenes[scene].graph);
            Origins::note_cameras(editor, scene);
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(MessageBoxMessage::Close(answer)) = message.data()
            && let Some(question) = self
                .question
                .take_if(|question| message.is_from(question.dialog))
            && *answer == MessageBoxResult::Yes
        {
            self.agreed = Some(question.tab);
            question
                .held
                .into_iter()
                .for_each(|held| editor.message_sender.send(held));
        }
    }
}
