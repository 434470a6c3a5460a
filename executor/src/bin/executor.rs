//! `keepsake` as the editor's Export builds it. It plays its own data, even from a folder inside the
//! project.

fn main() -> std::process::ExitCode {
    cli::main(
        executor::KEEPSAKE,
        cli::Scripts::BuiltIn,
        cli::Data::BuiltIn,
    )
}
