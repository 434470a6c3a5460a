//! The game where files come only between its frames, as they do in a browser.

use crate::windowless::{end_if, log, play, tick};
use fyrox::asset::io::{ResourceIo, ResourceIoFuture};
use fyrox::core::futures::channel::oneshot::{Sender, channel};
use fyrox::core::{io::FileError, parking_lot::Mutex};
use fyrox::plugin::PluginContext;
use proving_ground::playground::*;
use rules::launch::{Launch, Opening};
use rules::replay::{Replay, ReplayLevel};
use rules::seating::{PadButton, PadEvent, PadId};
use shell::{Game, SharedPadEvents};
use sim::mode::level_files;
use std::cell::Cell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

type Later<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

/// Holds each file back until it is told to deliver.
struct SlowLine {
    disk: Arc<dyn ResourceIo>,
    asked_for: Mutex<Vec<Sender<()>>>,
    /// The extension of the files that cannot be had.
    lost: Option<&'static str>,
}

impl SlowLine {
    fn install(context: &PluginContext, lost: Option<&'static str>) -> Arc<Self> {
        let disk = context.resource_manager.resource_io();
        let line = Arc::new(Self {
            disk,
            asked_for: Mutex::default(),
            lost,
        });
        (context.resource_manager.state()).set_resource_io(line.clone());
        line
    }

    /// Gives how many files that was.
    fn deliver(&self) -> usize {
        std::mem::take(&mut *self.asked_for.lock()).len()
    }
}

impl ResourceIo for SlowLine {
    fn load_file<'a>(&'a self, path: &'a Path) -> Later<'a, Vec<u8>> {
        Box::pin(async move {
            let (sender, delivery) = channel();
            self.asked_for.lock().push(sender);
            _ = delivery.await;
            match self
                .lost
                .is_some_and(|lost| path.extension() == Some(lost.as_ref()))
            {
                true => Err(FileError::Custom("it was lost on the line".into())),
                false => self.disk.load_file(path).await,
            }
        })
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.disk.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.disk.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.disk.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.disk.is_dir(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        self.disk.is_valid_file_name(name)
    }

    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn write_file<'a>(&'a self, path: &'a Path, bytes: Vec<u8>) -> Later<'a> {
        self.disk.write_file(path, bytes)
    }

    fn write_file_sync(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.disk.write_file_sync(path, bytes)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        self.disk.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a> {
        self.disk.move_file(from, to)
    }

    fn copy_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Later<'a> {
        self.disk.copy_file(from, to)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Later<'a> {
        self.disk.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.disk.delete_file_sync(path)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Files {
    Quick,
    Slow,
}

const TICKS: u32 = 10;
const FRAMES_BETWEEN_DELIVERIES: u32 = 3;

/// The buttons are all pressed before the first frame. Gives the run's replay.
fn played(files: Files, opening: Opening, buttons: &[PadButton]) -> Replay {
    let home = tempfile::tempdir().unwrap();
    let launch = Launch {
        opening,
        home: home.path().into(),
        ..Launch::default()
    };
    let presses = (buttons.iter()).flat_map(|&it| [PadEvent::Pressed(it), PadEvent::Released(it)]);
    let events = [PadEvent::Connected].into_iter().chain(presses);
    let pads = SharedPadEvents::new(Mutex::new(events.map(|it| (PadId(0), it)).collect()));
    let game = Game::new(game::LINEUP, launch, <_>::default(), <_>::default(), pads);
    let (mut line, mut frames, delivered) = (None, 0, Rc::new(Cell::new(0)));
    let count = delivered.clone();
    play(game, move |_, context| {
        frames += 1;
        if files == Files::Slow {
            let line = line.get_or_insert_with(|| SlowLine::install(context, None));
            if frames % FRAMES_BETWEEN_DELIVERIES == 0 {
                count.set(count.get() + line.deliver());
            }
        }
        end_if(tick(context) >= Some(TICKS))
    });
    assert_eq!(delivered.get() > 0, files == Files::Slow);
    Replay::read(&home.path().join("replays/last.replay")).unwrap()
}

fn file_of(replay: &Replay) -> PathBuf {
    match &replay.level {
        ReplayLevel::Named(name) => name.path(),
        _ => panic!("it is no level of the game's"),
    }
}

#[test]
fn presses_made_while_files_are_on_their_way_each_count_once() {
    let _project = engine();
    let second_card = [PadButton::South, PadButton::Right, PadButton::South];
    let [quick, slow] =
        [Files::Quick, Files::Slow].map(|it| played(it, Opening::Title, &second_card));
    assert_eq!(file_of(&slow), level_files(&gauntlet::Gauntlet)[1]);
    assert_eq!(slow.result.ticks, TICKS);
    assert_eq!(slow, quick);
}

#[test]
fn a_level_that_is_made_of_parts_is_whole_however_slowly_they_come() {
    let engine = engine();
    let file = level_files(&dungeon::Dungeon).remove(0);
    let slow = played(Files::Slow, Opening::Level(file.clone()), &[]);
    let source = sim::LevelSource::File(file);
    let waited_for = sim::Level::load(game::ROSTER, &engine.assets(), &source).unwrap();
    assert_eq!(
        slow.record.unwrap().edition,
        waited_for.edition(slow.setup.seed)
    );
}

#[test]
fn a_file_that_is_lost_is_named_instead_of_being_asked_for_again_and_again() {
    let _project = engine();
    let (home, log, mut line) = (tempfile::tempdir().unwrap(), log(), None);
    let launch = Launch {
        opening: Opening::Level(LEVELS[0].into()),
        home: home.path().into(),
        ..Launch::default()
    };
    let game = Game::new(
        game::LINEUP,
        launch,
        <_>::default(),
        <_>::default(),
        <_>::default(),
    );
    play(game, move |_, context| {
        let install = || SlowLine::install(context, Some("tileset"));
        line.get_or_insert_with(install).deliver();
        assert_eq!(tick(context), None);
        let mut lines = log.try_iter().map(|it| it.content);
        end_if(lines.any(|it| it.contains(LEVELS[0]) && it.contains("it was lost on the line")))
    });
}
