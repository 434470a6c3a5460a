//! How the engine reads each kind of asset. Where the files come from is the platform's affair.

mod apart;
mod media;
mod perk;
mod whole;

pub use media::{is_picture_or_sound, media_flaw, options_flaw, use_stand_ins};
pub use perk::Perk;
pub use whole::is_whole;

use fyrox::core::SafeLock;
use fyrox::engine::Engine;

/// Once for each engine, before that looks for its assets.
pub fn install(engine: &Engine) {
    apart::install(engine);
    sim::animation::Shelf::install(&engine.resource_manager);
    let resources = engine.resource_manager.state();
    resources.constructors_container.add::<Perk>();
    let mut loaders = resources.loaders.safe_lock();
    loaders.set(perk::PerkLoader);
    media::replace_loaders(&mut loaders);
}
