use crate::project_files::{Access, ProjectFiles};
use fyrox::core::log::Log;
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
    loaders::install(engine);
    crate::copies::give_copies_ids(&engine.resource_manager);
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
