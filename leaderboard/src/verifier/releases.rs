//! The releases of the game that this copy can verify with.

use super::Verifier;
use super::child::Bounds;
use crate::options::VerifierOptions;
use anyhow::{Context, bail, ensure};
use rules::day::Day;
use std::env;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct Releases {
    pub current: Verifier,
    /// The latest first.
    pub earlier: Vec<EarlierRelease>,
}

#[derive(Clone)]
pub struct EarlierRelease {
    pub verifier: Verifier,
    /// On later days its dungeon is not the one that the board is for.
    pub last_day: Day,
}

impl Releases {
    pub fn find(options: &VerifierOptions) -> anyhow::Result<Self> {
        let bounds = Bounds {
            time: Duration::from_secs(options.verify_seconds.into()),
            bytes: u64::from(options.verify_megabytes.get()) << 20,
        };
        let own = env::current_exe().unwrap_or_default();
        let project = project(options)?;
        let beside = own.with_file_name(program_name());
        let program = match &options.keepsake {
            Some(given) => path::absolute(given)?,
            None => find_program(&beside, &project).unwrap_or(beside),
        };
        let current = Verifier {
            program,
            project,
            bounds,
        };

        let mut earlier = Vec::new();
        for given in &options.earlier {
            let project = as_project(&given.folder)?;
            let program =
                find_program(&project.join(program_name()), &project).with_context(|| {
                    format!(
                        "{}: it does not hold the keepsake program",
                        given.folder.display()
                    )
                })?;
            earlier.push(EarlierRelease {
                verifier: Verifier {
                    program,
                    project,
                    bounds,
                },
                last_day: given.last_day,
            });
        }
        earlier.sort_by_key(|it| std::cmp::Reverse(it.last_day));
        Ok(Self { current, earlier })
    }
}

/// The folder that holds the current release's `data/`.
pub fn project(options: &VerifierOptions) -> anyhow::Result<PathBuf> {
    match &options.project {
        Some(given) => as_project(given),
        None => find_project(&env::current_exe().unwrap_or_default()),
    }
}

fn program_name() -> String {
    format!("keepsake{}", env::consts::EXE_SUFFIX)
}

fn find_program(usual: &Path, project: &Path) -> Option<PathBuf> {
    let built = ["release", "debug"].map(|it| project.join("target").join(it).join(program_name()));
    [usual.into()]
        .into_iter()
        .chain(built)
        .find(|it| it.is_file())
}

fn is_project(folder: &Path) -> bool {
    folder.join("data/palette.png").is_file()
}

/// The game looks further if its working directory is no project, so this one must be.
fn as_project(folder: &Path) -> anyhow::Result<PathBuf> {
    ensure!(
        is_project(folder),
        "{}: it does not hold Keepsake's data folder",
        folder.display()
    );
    Ok(path::absolute(folder)?)
}

fn find_project(own_program: &Path) -> anyhow::Result<PathBuf> {
    let here = env::current_dir().context("the working directory cannot be read")?;
    let starts = [&here, own_program, Path::new(env!("CARGO_MANIFEST_DIR"))];
    match starts
        .into_iter()
        .flat_map(Path::ancestors)
        .find(|it| is_project(it))
    {
        Some(project) => Ok(project.into()),
        None => bail!("Keepsake's data folder was not found; say where it is with --project"),
    }
}
