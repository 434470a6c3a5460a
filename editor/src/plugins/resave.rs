use fyrox::engine::ApplicationLoopController;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The editor only logs a file that it cannot open.
const PATIENCE: Duration = Duration::from_secs(30);

/// Opens, saves and closes files one after another, and then closes the editor.
pub struct Resave {
    waiting: std::vec::IntoIter<PathBuf>,
    /// The file that has been asked for and is not saved yet.
    opening: Rc<Cell<Option<PathBuf>>>,
    asked: Instant,
}

impl Resave {
    /// Also gives the place where a file that would not open is left.
    pub fn new(files: Vec<PathBuf>) -> (Self, Rc<Cell<Option<PathBuf>>>) {
        let opening = Rc::new(Cell::new(None));
        (
            Self {
                waiting: files.into_iter(),
                opening: opening.clone(),
                asked: Instant::now(),
            },
            opening,
        )
    }
}

impl EditorPlugin for Resave {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let sender = &editor.message_sender;
        match (self.opening.take(), editor.scenes.entries.first()) {
            (Some(path), Some(tab)) => {
                sender.send(Message::SaveScene { id: tab.id, path });
                sender.send(Message::CloseScene(tab.id));
            }
            (Some(path), None) => {
                self.opening.set(Some(path));
                if self.asked.elapsed() > PATIENCE {
                    controller.exit();
                }
            }
            (None, _) => match self.waiting.next() {
                Some(path) => {
                    sender.send(Message::LoadScene(path.clone()));
                    self.opening.set(Some(path));
                    self.asked = Instant::now();
                }
                None => controller.exit(),
            },
        }
    }
}
