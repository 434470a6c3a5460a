use check::audit::Outline;
use fyrox::core::futures::executor::block_on;
use fyrox::engine::ApplicationLoopController;
use fyrox::scene::tilemap::{brush::TileMapBrush, tileset::TileSet};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use host::Perk;
use rules::perk::PERK_EXTENSION;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The editor only logs a file that it cannot open.
const PATIENCE: Duration = Duration::from_secs(30);

enum Stage {
    Next,
    /// A tile set or a brush is being saved. Its window would save it too, and not quietly, so the
    /// message that opens that waits.
    Saving(Option<Box<Message>>),
    Opening(PathBuf),
    Closing(PathBuf),
}

/// Opens, saves and closes files one after another, and then closes the editor.
pub struct Resave {
    waiting: std::vec::IntoIter<PathBuf>,
    stage: Stage,
    asked: Instant,
    failure: Rc<Cell<Option<String>>>,
}

impl Resave {
    /// Also gives the place where it leaves why it stopped early.
    pub fn new(files: Vec<PathBuf>) -> (Self, Rc<Cell<Option<String>>>) {
        let resave = Self {
            waiting: files.into_iter(),
            stage: Stage::Next,
            asked: Instant::now(),
            failure: Rc::default(),
        };
        let failure = resave.failure.clone();
        (resave, failure)
    }
}

fn open(file: &Path, editor: &Editor) -> Result<Stage, String> {
    if file.extension() == Some(PERK_EXTENSION.as_ref()) {
        let perk = block_on(editor.engine.resource_manager.request::<Perk>(file));
        let perk = perk.map_err(|error| error.to_string())?;
        perk.save(file).map_err(|error| error.to_string())?;
        return Ok(Stage::Next);
    }
    let bytes = sim::assets::read_scene_file(file).map_err(|problem| problem.cause)?;
    let scripts = &editor.engine.serialization_context.script_constructors;
    if let Some(loss) = Outline::read(&bytes)?.losses(scripts, None).first() {
        return Err(format!("{:?}: {}", loss.name, loss.message));
    }
    // Tile sets and brushes have no tab, and are saved as soon as they count as changed.
    let resources = &editor.engine.resource_manager;
    let message = match file.extension().and_then(|kind| kind.to_str()) {
        Some("tileset") => {
            let set =
                block_on(resources.request::<TileSet>(file)).map_err(|error| error.to_string())?;
            set.data_ref().change_flag.set();
            Message::OpenTileSetEditor(set)
        }
        Some("tile_map_brush") => {
            let brush = block_on(resources.request::<TileMapBrush>(file))
                .map_err(|error| error.to_string())?;
            brush.data_ref().change_flag.set();
            Message::OpenTileMapBrushEditor(brush)
        }
        _ => {
            editor.message_sender.send(Message::LoadScene(file.into()));
            return Ok(Stage::Opening(file.into()));
        }
    };
    Ok(Stage::Saving(Some(Box::new(message))))
}

impl EditorPlugin for Resave {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let fail = |file: &Path, cause: &str| {
            self.failure
                .set(Some(format!("{}: {cause}", file.display())));
            controller.exit();
        };
        match (&mut self.stage, editor.scenes.entries.first()) {
            (Stage::Saving(opening), _) => match opening.take() {
                Some(opening) => editor.message_sender.send(*opening),
                None => self.stage = Stage::Next,
            },
            (Stage::Opening(file), Some(tab)) => {
                editor.message_sender.send(Message::SaveScene {
                    id: tab.id,
                    path: file.clone(),
                });
                editor.message_sender.send(Message::CloseScene(tab.id));
                self.stage = Stage::Closing(file.clone());
            }
            (Stage::Opening(file), None) | (Stage::Closing(file), Some(_)) => {
                if self.asked.elapsed() > PATIENCE {
                    fail(file, "it cannot be opened whole");
                }
            }
            (Stage::Next | Stage::Closing(_), _) => match self.waiting.next() {
                Some(file) => match open(&file, editor) {
                    Ok(stage) => (self.stage, self.asked) = (stage, Instant::now()),
                    Err(cause) => fail(&file, &cause),
                },
                None => controller.exit(),
            },
        }
    }
}
