fn main() -> std::process::ExitCode {
    executor::main(host::Scripts::BuiltIn)
}
