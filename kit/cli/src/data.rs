//! Finding the game's data: in a project, or in the copy that a packaged program carries.

use anyhow::Context;
use flate2::read::GzDecoder;
use host::Project;
use rules::files::{ScratchFolder, TemporaryName, is_clutter, sweep_folder};
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use walkdir::WalkDir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// A project's, if the program is started in one or is kept in one.
    Nearest,
    /// The program's own, if it has any.
    BuiltIn,
}

/// The copy of `data/` that a program carries.
#[derive(Clone, Copy)]
pub struct Pack {
    /// A gzipped tar file, or nothing in a program that needs a project.
    pub archive: &'static [u8],
    pub digest: u64,
    pub files: usize,
}

impl Pack {
    /// Something that tidies caches may have taken some of them.
    fn is_whole_in(&self, project: &Path) -> bool {
        let entries = WalkDir::new(project).into_iter();
        let entries = entries.filter_entry(|it| !is_clutter(it.path())).flatten();
        let is_ours = |it: &walkdir::DirEntry| {
            it.file_type().is_file() && it.path().extension() != Some("registry".as_ref())
        };
        entries.filter(is_ours).count() >= self.files
    }

    /// Gives the project. It appears in one step, so two copies of the game can start at once.
    fn unpack_in(&self, cache: &Path) -> io::Result<PathBuf> {
        let project = cache.join(format!("{:016x}", self.digest));
        sweep_folder(cache);
        TemporaryName::PLAIN.sweep(cache);
        if self.is_whole_in(&project) {
            return Ok(project);
        }
        fs::create_dir_all(cache)?;
        let scratch = ScratchFolder::new_in(cache)?;
        let staged = scratch.path().join("game");
        let mut archive = tar::Archive::new(GzDecoder::new(self.archive));
        archive.set_preserve_mtime(false);
        archive.unpack(&staged)?;
        if !self.is_whole_in(&project) {
            _ = fs::remove_dir_all(&project);
        }
        match fs::rename(&staged, &project) {
            Err(error) if !self.is_whole_in(&project) => Err(error),
            _ => Ok(project),
        }
    }
}

/// A temporary project, deleted when this is dropped.
pub struct Scratch(ScratchFolder);

impl Drop for Scratch {
    fn drop(&mut self) {
        // Windows cannot delete the working directory.
        _ = self.0.path().parent().map(env::set_current_dir);
    }
}

impl Data {
    /// With a folder that must be kept for as long as the project is used.
    pub fn enter(self, pack: Pack) -> anyhow::Result<(Project, Option<Scratch>)> {
        if pack.archive.is_empty() {
            return Ok((Project::enter()?, None));
        }
        let nearby = Project::nearby().filter(|_| self == Self::Nearest);
        let cached = || {
            pack.unpack_in(&dirs::cache_dir()?.join("keepsake").join("game"))
                .ok()
        };
        if let Some(root) = nearby.or_else(cached) {
            return Ok((Project::enter_at(&root)?, None));
        }
        let trouble = || {
            format!(
                "the game's data cannot be unpacked in the cache folder or in {}",
                env::temp_dir().display()
            )
        };
        let scratch = ScratchFolder::new().with_context(trouble)?;
        let root = pack.unpack_in(scratch.path()).with_context(trouble)?;
        Ok((Project::enter_at(&root)?, Some(Scratch(scratch))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::{Compression, write::GzEncoder};

    fn pack() -> Pack {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
        for name in ["data/a", "data/ui/b"] {
            let mut header = tar::Header::new_gnu();
            header.set_size(name.len() as u64);
            header.set_mode(0o644);
            archive
                .append_data(&mut header, name, name.as_bytes())
                .unwrap();
        }
        Pack {
            archive: archive.into_inner().unwrap().finish().unwrap().leak(),
            digest: 7,
            files: 2,
        }
    }

    #[test]
    fn the_data_is_unpacked_once_and_again_if_any_of_it_goes_missing() {
        let cache = tempfile::tempdir().unwrap();
        let project = pack().unpack_in(cache.path()).unwrap();
        let read = |name| fs::read_to_string(project.join(name)).unwrap();
        fs::write(project.join("data/a"), "as it was left").unwrap();
        assert_eq!(pack().unpack_in(cache.path()).unwrap(), project);
        assert_eq!(read("data/a"), "as it was left");

        fs::remove_file(project.join("data/ui/b")).unwrap();
        fs::write(project.join("data/resources.registry"), "").unwrap();
        fs::write(project.join("data/.DS_Store"), "").unwrap();
        // As a kill leaves it.
        let staged = cache.path().join(".keepsake-Ab12Cd.tmp");
        fs::create_dir_all(staged.join("game/data")).unwrap();
        fs::write(staged.join(".in-use"), "").unwrap();
        pack().unpack_in(cache.path()).unwrap();
        assert_eq!([read("data/a"), read("data/ui/b")], ["data/a", "data/ui/b"]);
        assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_cache_that_cannot_be_made_is_an_error() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(pack().unpack_in(&file.path().join("cache")).is_err());
    }
}
