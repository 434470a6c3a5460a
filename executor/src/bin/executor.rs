//! `keepsake` under the one name that the editor's Export knows. Export converts the files that it
//! copies, and a leaderboard would take those for other levels, so this plays its own.

fn main() -> std::process::ExitCode {
    executor::main_with(host::Scripts::BuiltIn, executor::Data::BuiltIn)
}
