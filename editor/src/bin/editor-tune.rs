//! The editor with hot reloading. Start it with `./dev edit`.

// Naming this crate is all it takes to link the engine dynamically, so nothing is built twice.
use fyrox_dylib as _;

fn main() -> std::process::ExitCode {
    workshop::main(game::TOOLBOX, game::extensions!(), host::Scripts::Reloading)
}
