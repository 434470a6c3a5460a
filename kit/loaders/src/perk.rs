//! A `.perk` file as a resource of the engine's, so that the editor lists, makes and copies it.
//!
//! It belongs to the program and not to the reloaded library, because a loader cannot be replaced.
//! It knows nothing of scripts: the game reads the files itself.

use fyrox::asset::ResourceData;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use rules::perk::{Asset, PERK_EXTENSION};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "5c1f6d0e-8a37-4b92-a4e1-93d7c2f0b658")]
#[reflect(hide_all)]
pub struct Perk {
    /// A damaged file loads too, with the cause, so that the Inspector can show that.
    #[visit(skip)]
    pub asset: Result<Asset, String>,
}

impl Default for Perk {
    fn default() -> Self {
        Self {
            asset: Ok(Asset::blank()),
        }
    }
}

impl ResourceData for Perk {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        Ok(self.asset.clone()?.write(path)?)
    }

    fn can_be_saved(&self) -> bool {
        self.asset.is_ok()
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

pub(crate) struct PerkLoader;

impl ResourceLoader for PerkLoader {
    fn extensions(&self) -> &[&str] {
        &[PERK_EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Perk as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let asset = Asset::read(&path).map_err(|cause| cause.to_string());
            Ok(LoaderPayload::new(Perk { asset }))
        })
    }
}
