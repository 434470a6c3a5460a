//! Which crates go into the scripts' library, and how they are built for tuning.

use super::cargo::{Build, Ground, cargo};
use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// The crate that is built as the library.
const LIBRARY: &str = "game";

const UNOPTIMISED: [&str; 3] = [
    // They build several times faster, and still run well at 60 ticks a second.
    "opt-level=0",
    // The standard library's own checks would be compiled into every generic function.
    "debug-assertions=false",
    // With fewer, units are merged, and a small edit rebuilds more of them.
    "codegen-units=2048",
];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    /// `[workspace.metadata]`
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `None` unless it is only for tests or a build script.
    kind: Option<String>,
    optional: bool,
}

impl Metadata {
    /// This crate and those of the workspace that it needs in such a way, with their folders.
    fn under(&self, top: &str, is_needed: fn(&&Dependency) -> bool) -> BTreeMap<&str, &Path> {
        let (mut found, mut open) = (BTreeMap::new(), vec![top]);
        while let Some(name) = open.pop() {
            if let Some(package) = self.packages.iter().find(|it| it.name == name)
                && let Some(folder) = package.manifest_path.parent()
                && found.insert(&*package.name, folder).is_none()
            {
                let linked = package.dependencies.iter().filter(is_needed);
                open.extend(linked.map(|it| &*it.name));
            }
        }
        found
    }
}

/// A program that takes its scripts from the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TunedProgram {
    Game,
    Editor,
}

#[derive(Debug)]
pub struct Workspace {
    /// The folder of each crate in the library.
    folders: Vec<PathBuf>,
    /// Those, and the folders of the bots and the rest of what the clear check runs.
    pub(super) watched: Vec<PathBuf>,
    /// The library's crates that the programs pass types of, by their manifests.
    shared: BTreeMap<PathBuf, String>,
    /// The rest, but for those that `[workspace.metadata.tuning]` lists as `optimised`.
    scripts: BTreeMap<String, PathBuf>,
}

/// Which build of each shared crate a library has.
pub(super) type SharedBuilds = BTreeMap<String, Vec<(PathBuf, Option<SystemTime>)>>;

impl Workspace {
    /// The one in the working directory.
    pub fn read() -> anyhow::Result<Self> {
        let mut cargo = cargo("metadata");
        let output = cargo.args(["--no-deps", "--format-version", "1"]).output();
        let output = output.context("cargo cannot be started")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = complaint.split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(
            output.status.success(),
            "{}",
            complaint.trim_start_matches("error: ")
        );
        Ok(Self::of(&serde_json::from_slice(&output.stdout)?))
    }

    fn of(metadata: &Metadata) -> Self {
        let always = |it: &&Dependency| it.kind.is_none() && !it.optional;
        let library = metadata.under(LIBRARY, always);
        let program = metadata.under(env!("CARGO_PKG_NAME"), always);
        let with_bots = metadata.under(LIBRARY, |it| it.kind.is_none());
        let optimised = metadata.metadata["tuning"]["optimised"].as_array();
        let is_optimised = |name: &str| optimised.is_some_and(|all| all.contains(&name.into()));
        let (shared, own): (Vec<_>, Vec<_>) =
            (library.iter()).partition(|(name, _)| program.contains_key(*name));
        Self {
            folders: library.values().map(PathBuf::from).collect(),
            watched: with_bots.values().map(PathBuf::from).collect(),
            shared: (shared.iter())
                .map(|(name, folder)| (folder.join("Cargo.toml"), name.to_string()))
                .collect(),
            scripts: (own.iter().filter(|(name, _)| !is_optimised(name)))
                .map(|(name, folder)| (name.to_string(), folder.into()))
                .collect(),
        }
    }

    /// Those of the crates that are built unoptimised.
    pub fn script_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.scripts.values()
    }

    /// Those of the library's other crates, which are built as for any other program.
    pub fn optimised_folders(&self) -> impl Iterator<Item = &PathBuf> {
        (self.folders.iter()).filter(|folder| !self.script_folders().any(|it| it == *folder))
    }

    /// The library and the programs that load it all use one unoptimised build of the scripts.
    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = cargo(subcommand);
        for name in self.scripts.keys() {
            for setting in UNOPTIMISED {
                cargo.args(["--config", &format!("profile.dev.package.{name}.{setting}")]);
            }
        }
        cargo
    }

    pub fn build_library(&self) -> anyhow::Result<Build> {
        let mut cargo = self.cargo("rustc");
        cargo.args(["--package", LIBRARY, "--lib", "--crate-type", "cdylib"]);
        cargo.args(["--features", "library"]);
        if cfg!(target_os = "linux") {
            // Linking is the largest part of a small edit's wait.
            cargo.args(["--", "-Clink-arg=-Wl,-O0,--build-id=none"]);
        }
        Build::start(cargo, Ground::Fore)
    }

    pub fn build_program(&self, program: TunedProgram) -> anyhow::Result<Build> {
        self.build_in(Ground::Fore, program)
    }

    pub(super) fn build_in(&self, ground: Ground, program: TunedProgram) -> anyhow::Result<Build> {
        let mut cargo = self.cargo("build");
        cargo.args(match program {
            TunedProgram::Game => ["--package", "executor", "--bin", "keepsake-tune"],
            TunedProgram::Editor => ["--package", "editor", "--bin", "editor-tune"],
        });
        cargo.args(["--features", "hot-reload"]);
        Build::start(cargo, ground)
    }

    /// Another program's cargo may have done the building, so it goes by the files.
    pub(super) fn shared_builds(&self, library: &Build) -> SharedBuilds {
        let mut builds = SharedBuilds::new();
        for artifact in &library.artifacts {
            if let Some(name) = self.shared.get(&artifact.manifest_path) {
                let dated = |file: &PathBuf| (file.clone(), rules::files::modified(file));
                let files = builds.entry(name.clone()).or_default();
                files.extend(artifact.filenames.iter().map(dated));
                files.sort();
            }
        }
        builds
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_scripts_are_what_the_library_links_and_the_program_does_not_share() {
        let on = |name| json!({"name": name, "kind": null, "optional": false});
        let package = |name: &str, dependencies: &[Value]| json!({"name": name, "manifest_path": format!("/{name}/Cargo.toml"), "dependencies": dependencies});
        let bot = json!({"name": "maze-tools", "kind": null, "optional": true});
        let tests = json!({"name": "game", "kind": "dev", "optional": false});
        let metadata = json!({
            "metadata": {"tuning": {"optimised": ["solver"]}},
            "packages": [
                package("game", &[on("maze"), on("props"), on("fyrox"), bot]),
                package("maze", &[on("sim"), on("solver")]),
                package("maze-tools", &[on("maze"), on("host")]),
                package("host", &[on("sim"), tests]),
                package("props", &[on("sim")]),
                package("solver", &[]),
                package("sim", &[]),
            ],
        });
        let workspace = Workspace::of(&serde_json::from_value(metadata).unwrap());
        assert!(workspace.scripts.keys().eq(["game", "maze", "props"]));
        assert!(workspace.shared.values().eq(["sim"]));
        let watched = [
            "/game",
            "/host",
            "/maze",
            "/maze-tools",
            "/props",
            "/sim",
            "/solver",
        ];
        assert_eq!(workspace.watched, watched.map(PathBuf::from));
    }
}
