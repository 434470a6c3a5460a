//! The seam for files and folders, and reading and writing users' files safely.

mod access;
mod clutter;
mod disk;
mod known;
mod names;
mod storage;
mod temporary;

pub use access::*;
pub use clutter::is_clutter;
pub use disk::home;
pub use known::{KNOWN_FILES, MissingFile, known_names, remember_files};
pub use names::{is_portable_name, meta_of};
pub use storage::{Fetching, FileFacts, Lock, Storage, Writing};
pub use temporary::{ScratchFolder, TemporaryName, sweep_folder, sweep_home, sweep_tree};
