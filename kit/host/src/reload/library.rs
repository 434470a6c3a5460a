//! One build of the scripts, loaded.

use anyhow::Context;
use fyrox::plugin::Plugin;
use fyrox::script::constructor::ScriptConstructorContainer;
use shell::{SharedBuildStatus, SharedFileNews, SharedPadEvents};
use sim::declared::Declarations;
use std::env::consts::DLL_SUFFIX;
use std::path::Path;

type MakePlugin =
    fn(Option<&str>, SharedBuildStatus, SharedFileNews, SharedPadEvents) -> Box<dyn Plugin>;

/// The functions in `game/src/library.rs`.
#[derive(Clone, Copy)]
pub struct Library {
    pub plugin: MakePlugin,
    pub declarations: fn() -> Declarations,
    pub flaw_in_perk: fn(&[u8]) -> Option<String>,
    register: fn(&ScriptConstructorContainer),
}

impl Library {
    pub fn load(file: &Path) -> anyhow::Result<Self> {
        let folder = file.parent().context("it is in no folder")?;
        // A kill leaves its copy behind, and Windows cannot delete one while it is loaded.
        let name = rules::files::TemporaryName::new("reloaded-", DLL_SUFFIX);
        name.sweep(folder);
        let copy = name.builder().tempfile_in(folder)?.into_temp_path();
        std::fs::copy(file, &copy)?;
        // SAFETY: cargo has just built it from this workspace, with this program's compiler and
        // engine, so the symbols have these types. It is leaked, so the functions stay valid.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(copy.as_os_str())?));
            Ok(Self {
                plugin: *library.get("keepsake_plugin")?,
                declarations: *library.get("keepsake_declarations")?,
                flaw_in_perk: *library.get("keepsake_flaw_in_perk")?,
                register: *library.get("keepsake_register")?,
            })
        }
    }

    /// Apart from any engine's.
    pub fn scripts(self) -> ScriptConstructorContainer {
        let scripts = ScriptConstructorContainer::new();
        (self.register)(&scripts);
        scripts
    }
}
