use crate::perk::{Perk, PerkLoader};
use fyrox::core::{SafeLock, log::Log};
use fyrox::engine::Engine;
use fyrox::resource::texture::loader::TextureLoader;
use std::fs::{self, File};
use std::path::Path;

/// Makes perks known, and every picture load as pixel art with no options file beside it. Call it
/// once for each engine.
pub fn prepare(engine: &Engine) {
    crate::copies::keep_apart(engine);
    let resources = engine.resource_manager.state();
    resources.constructors_container.add::<Perk>();
    let mut loaders = resources.loaders.safe_lock();
    loaders.set(PerkLoader);
    loaders.set(TextureLoader {
        default_import_options: game::assets::pixel_art(),
    });
}

/// Takes the engine's log off the standard output, and sends it to `file` if that can be written.
pub fn log_to(file: Option<&Path>) {
    Log::enable_writing_to_stdout(false);
    let file = file.and_then(|file| {
        fs::create_dir_all(file.parent()?).ok()?;
        File::create(file).ok()
    });
    Log::set_log_info(file.is_some());
    Log::set_file(file);
}
