//! Keepsake in a browser. `./dev web` builds it, and the page starts it.

fn main() {
    #[cfg(target_arch = "wasm32")]
    web::main(game::LINEUP);
}
