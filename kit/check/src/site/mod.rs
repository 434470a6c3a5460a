//! The web build: a folder of static files, made of the compiled game, the page and `data/`.

mod folder;
mod needs;
mod release;
mod sky;
mod sources;

pub use folder::Folder;

use crate::headless::Headless;
use crate::toolbox::Toolbox;
use anyhow::ensure;
use fyrox::asset::registry::{RegistryContainerExt, ResourceRegistry};
use release::Release;
use serde::Serialize;
use std::path::{Path, PathBuf};

/// What wasm-bindgen calls its output.
const MODULE: &str = "keepsake_bg.wasm";
const GLUE: &str = "keepsake.js";
/// Within the project.
const ICON: &str = "packaging/keepsake.png";

const MEGABYTE: u64 = 1_000_000;
const MOST_CODE: u64 = 8 * MEGABYTE;
const MOST_IN_ALL: u64 = 20 * MEGABYTE;

/// What a player downloads, in bytes.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Sizes {
    /// The module, and the script that starts it.
    pub code: u64,
    pub first_part: u64,
    /// Those two and the page.
    pub before_title: u64,
    pub all: u64,
}

pub fn in_megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}

impl Sizes {
    pub fn warnings(self) -> Vec<String> {
        let limits = [
            ("The code", self.code, MOST_CODE),
            ("The whole game", self.all, MOST_IN_ALL),
        ];
        let over = limits.into_iter().filter(|(_, size, most)| size > most);
        let warning = |(what, _, most)| {
            let most = most / MEGABYTE;
            format!("{what} is over {most} MB, which is a long wait on a phone.")
        };
        over.map(warning).collect()
    }
}

pub struct Order {
    /// wasm-bindgen's output.
    pub code: PathBuf,
    /// `index.html`, `worker.js` and what they load.
    pub page: PathBuf,
    pub out: Folder,
}

pub struct Built {
    /// The name of the folder that holds all but the page's entry.
    pub release: String,
    pub sizes: Sizes,
}

impl Order {
    /// The working directory must be the project's.
    pub fn carry_out(&self, toolbox: Toolbox, headless: &Headless) -> anyhow::Result<Built> {
        let module_file = self.code.join(MODULE);
        let mut module = sources::read(&module_file)?;
        ensure!(
            module.starts_with(b"\0asm"),
            "{}: it is not a WebAssembly module",
            module_file.display()
        );
        sky::blank(&mut module)?;
        let mut page = sources::page(&self.page, &self.code)?;
        if Path::new(ICON).exists() {
            page.insert("icon.png".into(), sources::read(ICON.as_ref())?);
        }

        let registry = (headless.engine.resource_manager.state().resource_registry).clone();
        let registry = registry.lock().inner().clone();
        let listed = registry.serialize_to_string();
        let listed = listed.map_err(|error| anyhow::anyhow!("{error}"))?;
        let mut data = sources::under("data".as_ref(), "data/")?;
        data.insert(ResourceRegistry::DEFAULT_PATH.into(), listed.into());

        let groups = needs::split(toolbox, &data, &registry);
        let release = Release::new(&self.page, page, &module, &data, &groups)?;
        self.out.receive(&release)?;
        Ok(Built {
            release: release.name,
            sizes: release.sizes,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_size_past_its_limit_is_warned_of() {
        let warnings = |code, all| {
            let sizes = Sizes {
                code,
                all,
                ..Sizes::default()
            };
            sizes.warnings().concat()
        };
        assert_eq!(warnings(MOST_CODE, MOST_IN_ALL), "");
        assert!(warnings(MOST_CODE + 1, MOST_IN_ALL).starts_with("The code is over 8 MB"));
        assert!(warnings(1, MOST_IN_ALL + 1).starts_with("The whole game is over 20 MB"));
    }
}
