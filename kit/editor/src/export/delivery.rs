//! Putting the built game into a folder, at the cost of nothing that is there.

use crate::tab::OWN_FOLDER;
use crate::versions::Version;
use anyhow::{Context, ensure};
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where the program is to go.
pub struct Destination {
    pub program: PathBuf,
    /// Lists the digest of each program that this project has exported.
    ledger: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    /// Byte for byte.
    EarlierExport,
    Stranger,
}

/// What to do about a [`Occupant::Stranger`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    None,
    ToRename,
}

fn line_for(program: &[u8]) -> String {
    format!("{:016x} {}\n", Version::of(program).0, program.len())
}

impl Destination {
    pub fn new(project: &Path, folder: &Path) -> anyhow::Result<Self> {
        ensure!(!folder.as_os_str().is_empty(), "Choose a folder.");
        let whole = project.join(folder);
        let nearest = whole.ancestors().find_map(|it| it.canonicalize().ok());
        let nearest = nearest.context("There is no such place.")?;
        ensure!(nearest.is_dir(), "{} is not a folder.", nearest.display());
        let project = project.canonicalize()?;
        ensure!(
            whole.canonicalize().ok().as_ref() != Some(&project),
            "That is the project's own folder. Choose another, such as build."
        );
        ensure!(
            !nearest.starts_with(project.join("data").canonicalize()?),
            "Everything in data goes into the game. Choose another folder, such as build."
        );
        let destination = Self {
            program: whole.join(format!("executor{EXE_SUFFIX}")),
            ledger: project.join(OWN_FOLDER).join("exports"),
        };
        destination.occupant()?;
        Ok(destination)
    }

    pub fn occupant(&self) -> anyhow::Result<Occupant> {
        let Ok(facts) = self.program.symlink_metadata() else {
            return Ok(Occupant::Nothing);
        };
        ensure!(
            !facts.is_dir(),
            "A folder there has the program's name, executor. Choose another place."
        );
        let ledger = fs::read_to_string(&self.ledger).unwrap_or_default();
        let is_listed = |ending: &str| ledger.contains(ending);
        let is_ours = facts.is_file()
            && is_listed(&format!(" {}\n", facts.len()))
            && fs::read(&self.program).is_ok_and(|program| is_listed(&line_for(&program)));
        Ok(match is_ours {
            true => Occupant::EarlierExport,
            false => Occupant::Stranger,
        })
    }

    /// A name that nothing has.
    pub fn spare_name(&self) -> PathBuf {
        let name = |number| {
            let name = format!("executor-old-{number}{EXE_SUFFIX}");
            self.program.with_file_name(name)
        };
        let mut names = (1..u64::MAX).map(name);
        (names.find(|name| name.symlink_metadata().is_err())).unwrap_or_default()
    }

    /// The program appears in one step.
    pub fn receive(&self, built: &Path, leave: Leave) -> anyhow::Result<()> {
        let folder = self.program.parent().context("it is in no folder")?;
        fs::create_dir_all(folder)?;
        let scratch = rules::files::ScratchFolder::new_in(folder)?;
        let staged = tempfile::NamedTempFile::new_in(scratch.path())?.into_temp_path();
        fs::copy(built, &staged).with_context(|| built.display().to_string())?;
        self.note(&fs::read(&staged)?)?;
        match self.occupant()? {
            Occupant::EarlierExport => return Ok(staged.persist(&self.program)?),
            Occupant::Stranger if leave == Leave::ToRename => {
                fs::rename(&self.program, self.spare_name())?
            }
            Occupant::Stranger => anyhow::bail!("another file has taken its name meanwhile"),
            Occupant::Nothing => {}
        }
        Ok(staged.persist_noclobber(&self.program)?)
    }

    fn note(&self, program: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.ledger.with_file_name(""))?;
        let mut ledger = (File::options().append(true).create(true)).open(&self.ledger)?;
        ledger.write_all(line_for(program).as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project() -> tempfile::TempDir {
        let project = tempfile::tempdir().unwrap();
        for folder in ["data", "executor", "other/executor"] {
            fs::create_dir_all(project.path().join(folder)).unwrap();
        }
        fs::write(project.path().join("built"), "new").unwrap();
        project
    }

    #[test]
    fn the_project_its_data_and_a_file_are_no_destinations() {
        let project = project();
        for folder in ["", ".", "data/..", "data", "data/a/b", "built", "built/a"] {
            let refused = Destination::new(project.path(), folder.as_ref()).is_err();
            assert!(refused, "{folder}");
        }
        assert!(Destination::new(project.path(), "build/deep".as_ref()).is_ok());
    }

    #[cfg(unix)]
    #[test]
    fn only_an_unchanged_export_is_replaced() {
        let project = project();
        let built = project.path().join("built");
        assert!(Destination::new(project.path(), "other".as_ref()).is_err());
        let to = Destination::new(project.path(), "build".as_ref()).unwrap();
        let read = |name| fs::read_to_string(to.program.with_file_name(name)).unwrap();
        to.receive(&built, Leave::None).unwrap();
        fs::write(&built, "2nd").unwrap();
        to.receive(&built, Leave::None).unwrap();
        assert_eq!(read("executor"), "2nd");

        for mine in ["own", "too"] {
            fs::write(&to.program, mine).unwrap();
            assert!(to.receive(&built, Leave::None).is_err());
            assert_eq!(read("executor"), mine);
            to.receive(&built, Leave::ToRename).unwrap();
        }
        let names = ["executor", "executor-old-1", "executor-old-2"];
        assert_eq!(names.map(read), ["2nd", "own", "too"]);
        let files = fs::read_dir(project.path().join("build")).unwrap();
        assert_eq!(files.count(), names.len());
    }
}
