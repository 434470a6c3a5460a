//! Builds the game or the editor for tuning, with the scripts' library, and runs it.
//!
//! `cargo run -p host --bin tune -- [--editor] [--build] [ARGUMENTS]`. With `--build` it only builds.
//! It must be started by `cargo run`, which tells the program where the engine's library is.

use anyhow::Context;
use host::{LIBRARY_VARIABLE, TunedProgram, Workspace};
use std::process::{Command, ExitCode};

fn run() -> anyhow::Result<ExitCode> {
    let mut arguments = std::env::args_os().skip(1).peekable();
    let program = match arguments.next_if(|it| it == "--editor") {
        Some(_) => TunedProgram::Editor,
        None => TunedProgram::Game,
    };
    let workspace = Workspace::read()?;
    let file = workspace.build_program(program)?.finish(drop)?;
    let library = workspace.build_library()?.finish(drop)?;
    if arguments.next_if(|it| it == "--build").is_some() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut command = Command::new(&file);
    command.args(arguments).env(LIBRARY_VARIABLE, library);
    // So that whoever stops this stops the program.
    #[cfg(unix)]
    let status: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let status = command.status();
    let status = status.with_context(|| format!("cannot start {}", file.display()))?;
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("keepsake: {error:#}");
        ExitCode::from(2)
    })
}
