use crate::perk::{Perk, PerkLoader};
use crate::project_files::{Access, ProjectFiles};
use fyrox::core::{SafeLock, log::Log};
use fyrox::engine::Engine;
use std::fs::{self, File};
use std::path::Path;

/// Gives an engine Keepsake's loaders, and hides clutter from it. Call it once for each engine,
/// before that looks for its assets.
pub fn prepare(engine: &Engine) {
    prepare_with(engine, Access::ReadWrite);
}

pub fn prepare_with(engine: &Engine, access: Access) {
    let versions = None;
    ProjectFiles { access, versions }.install(engine);
    crate::copies::keep_apart(engine);
    sim::animation::Shelf::install(&engine.resource_manager);
    let resources = engine.resource_manager.state();
    resources.constructors_container.add::<Perk>();
    let mut loaders = resources.loaders.safe_lock();
    loaders.set(PerkLoader);
    crate::media::replace_loaders(&mut loaders);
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
