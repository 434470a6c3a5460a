fn main() -> std::process::ExitCode {
    cli::main(
        executor::KEEPSAKE,
        cli::Scripts::BuiltIn,
        cli::Data::Nearest,
    )
}
