//! `keepsake` with hot reloading and a scratch save. Start it with `./dev tune`.

// Naming this crate is all it takes to link the engine dynamically, so nothing is built twice.
use fyrox_dylib as _;

fn main() -> std::process::ExitCode {
    cli::main(
        executor::KEEPSAKE,
        cli::Scripts::Reloading,
        cli::Data::Nearest,
    )
}
