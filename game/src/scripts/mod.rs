//! Scripts of your own, one to a file. `docs/programmers/scripts.md` shows how to write one.

pub use sim::scripts::prelude;

pub(crate) fn register(constructors: &prelude::ScriptList) {
    // The list. Add yours to its end, as in `.add::<Fuse>("Fuse")`.
    constructors.add_all(props::register);
}
