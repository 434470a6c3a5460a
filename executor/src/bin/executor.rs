//! `keepsake` as the editor's Export builds it. It plays its own data, even from a folder inside the
//! project.

fn main() -> std::process::ExitCode {
    executor::main_with(host::Scripts::BuiltIn, executor::Data::BuiltIn)
}
