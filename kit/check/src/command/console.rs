use super::output::Output;
use crate::headless::Headless;
use anyhow::{Context, bail, ensure};
use host::Project;
use rules::pack::{Pack, is_pack};
use rules::perk::{Catalogue, PERKS_FOLDER, PerkId, PerkProblem};
use shell::lineup::Lineup;
use sim::Level;
use sim::mode::{Mode, level_files};
use std::path::{Path, PathBuf};

/// Far more than a run has slots for.
const MOST_PERKS: usize = 200;

/// What a command works with. The working directory is the project's.
#[derive(Clone, Copy)]
pub struct Console<'a> {
    pub lineup: Lineup,
    pub project: &'a Project,
    pub output: Output,
}

impl Console<'_> {
    pub fn headless(&self) -> anyhow::Result<Headless> {
        Headless::new(self.lineup)
    }

    /// `level` is a mode, meaning its first level, or a file as the user gave it.
    pub fn find(&self, level: &Path) -> anyhow::Result<PathBuf> {
        let roster = self.lineup.roster;
        let file = match level.to_str().and_then(|name| roster.named(name)) {
            Some(mode) => (level_files(mode).into_iter().next())
                .with_context(|| format!("data/levels/{} holds no level", mode.name()))?,
            None => self.project.locate(level),
        };
        if level.extension().is_none() && !file.exists() {
            let modes: Vec<_> = roster.modes.iter().map(|mode| mode.name()).collect();
            bail!(
                "{} is neither a level file nor a mode ({})",
                level.display(),
                modes.join(", ")
            );
        }
        Ok(file)
    }

    /// The same, where a pack too means its first level.
    pub fn find_level(&self, level: &Path) -> anyhow::Result<PathBuf> {
        let mut file = self.find(level)?;
        if is_pack(&file) {
            let pack = Pack::open(&file).with_context(|| file.display().to_string())?;
            file.extend(pack.manifest.levels.first().map(|it| &it.file));
        }
        Ok(file)
    }

    pub fn load(&self, headless: &Headless, level: &Path) -> anyhow::Result<Level> {
        Ok(headless.load(&self.find_level(level)?)?)
    }

    /// The player's own folder.
    pub fn home(&self) -> PathBuf {
        (self.project.root()).join(self.project.locate(&rules::files::home()))
    }

    pub fn read_perks(&self) -> (Catalogue, Vec<PerkProblem>) {
        Catalogue::read(PERKS_FOLDER.as_ref(), &self.lineup.roster.perk_scripts())
    }

    /// Fails unless each is a whole perk of that mode's.
    pub fn ensure_playable(&self, ids: &[PerkId], mode: &dyn Mode) -> anyhow::Result<()> {
        ensure!(ids.len() <= MOST_PERKS, "give at most {MOST_PERKS} perks");
        if ids.is_empty() {
            return Ok(());
        }
        let (catalogue, problems) = self.read_perks();
        for id in ids {
            if let Some(problem) = problems.iter().find(|it| PerkId::of_file(&it.file) == *id) {
                bail!("{problem}");
            }
            let perk = catalogue.get(id).with_context(|| {
                format!(
                    "there is no perk called {:?}; `keepsake perks` lists them",
                    id.0
                )
            })?;
            let (owner, mode) = (perk.kind.mode, mode.name());
            ensure!(
                owner == mode,
                "{id} is a perk for {owner}, and not for {mode}"
            );
        }
        Ok(())
    }
}
