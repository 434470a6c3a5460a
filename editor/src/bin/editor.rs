fn main() -> std::process::ExitCode {
    workshop::main(game::TOOLBOX, game::extensions!(), host::Scripts::BuiltIn)
}
