fn main() -> std::process::ExitCode {
    editor::main(host::Scripts::BuiltIn)
}
