//! Making a copy of a file independent of its original.

mod ids;
mod loaders;

pub use ids::{give_copies_ids, renew_registry};

use fyrox::engine::Engine;

pub(crate) fn keep_apart(engine: &Engine) {
    loaders::install(engine);
    give_copies_ids(&engine.resource_manager);
}
