//! The engine's loaders of its own formats, reading each file [`Apart`].

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::{manager::ResourceManager, options::BaseImportOptions};
use fyrox::core::{SafeLock, Uuid};
use fyrox::engine::Engine;
use fyrox::gui::loader::UserInterfaceLoader;
use fyrox::material::loader::MaterialLoader;
use fyrox::resource::model::loader::ModelLoader;
use fyrox::scene::tilemap::{brush::TileMapBrushLoader, tileset::TileSetLoader};
use sim::embedded::Apart;
use std::path::PathBuf;
use std::sync::Arc;

struct Loader<L> {
    stock: L,
    resources: ResourceManager,
}

impl<L: ResourceLoader> ResourceLoader for Loader<L> {
    fn load(&self, path: PathBuf, source: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let apart = Apart::new(&self.resources, source);
        self.stock.load(path, Arc::new(apart))
    }

    fn extensions(&self) -> &[&str] {
        self.stock.extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.stock.is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.stock.data_type_uuid()
    }

    fn try_load_import_settings(
        &self,
        path: PathBuf,
        source: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        self.stock.try_load_import_settings(path, source)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        self.stock.default_import_options()
    }
}

fn replace<L: ResourceLoader>(engine: &Engine, stock: impl FnOnce(ResourceManager) -> L) {
    let resources = engine.resource_manager.clone();
    let (loaders, stock) = (resources.state().loaders.clone(), stock(resources.clone()));
    (loaders.safe_lock()).try_replace::<L, _>(Loader { stock, resources });
}

pub fn install(engine: &Engine) {
    replace(engine, |resource_manager| ModelLoader {
        resource_manager,
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        default_import_options: Default::default(),
    });
    replace(engine, |resource_manager| UserInterfaceLoader {
        resource_manager,
        constructors: engine.widget_constructors.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
    });
    replace(engine, |resource_manager| MaterialLoader {
        resource_manager,
    });
    replace(engine, |resource_manager| TileSetLoader {
        resource_manager,
    });
    replace(engine, |resource_manager| TileMapBrushLoader {
        resource_manager,
    });
}
