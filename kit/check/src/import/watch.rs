//! Noticing that the source of one of the project's levels has been saved.

use super::record::{Record, records_in};
use rules::files::modified;
use rules::level::LEVELS_FOLDER;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

/// Sources lie anywhere, and their tools replace them in different ways, so their times are compared.
const POLL: Duration = Duration::from_millis(100);

type Times = Vec<Option<SystemTime>>;

/// A source whose levels in one folder are behind it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Due {
    pub source: PathBuf,
    pub folder: PathBuf,
    pub mode: String,
}

#[derive(Default)]
struct Watched {
    /// The record's own file, and its source's.
    files: Vec<PathBuf>,
    seen: Times,
    is_settled: bool,
}

impl Watched {
    /// It waits for a poll with no change, since a tool may write several files.
    fn poll(&mut self, file: &Path) -> Option<Due> {
        let times = |files: &[PathBuf]| Times::from_iter(files.iter().map(|it| modified(it)));
        let before = std::mem::replace(&mut self.seen, times(&self.files));
        if before != self.seen {
            self.is_settled = false;
            return None;
        }
        (!std::mem::replace(&mut self.is_settled, true)).then_some(())?;
        let record = Record::read(file).ok();
        self.files = vec![file.into()];
        self.files
            .extend(record.iter().flat_map(|it| it.files(file)));
        self.seen = times(&self.files);
        let record = record.filter(|it| it.is_stale(file))?;
        Some(Due {
            source: record.source(file),
            folder: file.parent()?.into(),
            mode: record.mode,
        })
    }
}

/// It watches for as long as it is kept.
pub struct Watch {
    due: Receiver<Due>,
    _alive: Arc<()>,
}

impl Watch {
    /// `wake` is called from another thread when something is due.
    pub fn start(wake: impl Fn() + Send + 'static) -> Self {
        let ((tell, due), alive) = (channel(), Arc::new(()));
        let is_wanted = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            let mut watched = HashMap::<PathBuf, Watched>::new();
            for round in (0..10).cycle().take_while(|_| is_wanted.strong_count() > 0) {
                // New levels are rare, and are up to date when they come.
                if round == 0 {
                    let records = records_in(LEVELS_FOLDER.as_ref(), 1).into_iter();
                    let known = |file| {
                        watched
                            .remove_entry(&file)
                            .unwrap_or((file, Watched::default()))
                    };
                    watched = records.map(known).collect();
                }
                let due: BTreeSet<_> = watched
                    .iter_mut()
                    .filter_map(|(file, it)| it.poll(file))
                    .collect();
                due.into_iter()
                    .filter_map(|it| tell.send(it).ok())
                    .for_each(|()| wake());
                rules::clock::rest(POLL);
            }
        });
        Self { due, _alive: alive }
    }

    pub fn due(&self) -> BTreeSet<Due> {
        self.due.try_iter().collect()
    }
}
