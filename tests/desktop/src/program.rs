use anyhow::{Context, bail, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Long enough for a slow machine that is busy. Nothing waits for it when all is well. With
/// `KEEPSAKE_TEST_PATIENCE`, in seconds, a test that is being written fails sooner.
fn patience() -> Duration {
    let given = std::env::var("KEEPSAKE_TEST_PATIENCE").ok();
    Duration::from_secs(given.and_then(|it| it.parse().ok()).unwrap_or(300))
}

pub(crate) fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap_or(Path::new("../.."))
}

/// Builds one of the workspace's programs, and gives its file.
pub fn built(package: &str, program: &str) -> anyhow::Result<PathBuf> {
    // Asking cargo again would also mean waiting for any other test's build.
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    if !built.contains_key(program) {
        built.insert(program.into(), build(package, program)?);
    }
    Ok(built[program].clone())
}

fn build(package: &str, program: &str) -> anyhow::Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    host::forget_cargo(&mut cargo);
    cargo.current_dir(workspace()).args([
        "build",
        "--quiet",
        "--message-format",
        "json-render-diagnostics",
        "--package",
        package,
        "--bin",
        program,
    ]);
    if program.ends_with("-tune") {
        cargo.args(["--features", "hot-reload"]);
    }
    let output = cargo.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{program} did not build");
    let mut reports = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten();
    reports
        .find_map(|report| report["executable"].as_str().map(PathBuf::from))
        .context("cargo named no program")
}

/// Polls until `check` gives a value.
pub fn wait_until<T>(
    what: &str,
    mut check: impl FnMut() -> anyhow::Result<Option<T>>,
) -> anyhow::Result<T> {
    let started = Instant::now();
    while started.elapsed() < patience() {
        if let Some(value) = check()? {
            return Ok(value);
        }
        std::thread::sleep(Duration::from_millis(25));
    }
    bail!("gave up waiting for {what}")
}

/// A running program, which is killed when this is dropped.
pub struct Program(pub(crate) Child);

impl Program {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        let child = command.stdin(Stdio::null()).spawn();
        child
            .map(Self)
            .with_context(|| format!("cannot start {:?}; run ./dev setup", command.get_program()))
    }

    pub fn ensure_running(&mut self) -> anyhow::Result<()> {
        self.0
            .try_wait()?
            .map_or(Ok(()), |status| bail!("the program has ended: {status}"))
    }

    pub fn wait_for_clean_exit(mut self) -> anyhow::Result<()> {
        let status = wait_until("the program to end", || Ok(self.0.try_wait()?))?;
        ensure!(status.success(), "the program ended badly: {status}");
        Ok(())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
