//! Finding a texture's [`Sheet`].
//!
//! The engine's texture has no room for one, so they are kept beside it. The program and a
//! reloaded library each have their own statics, and so the library takes the program's shelf
//! from among the engine's loaders.

use super::Sheet;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, ResourceLoader};
use fyrox::asset::{manager::ResourceManager, state::LoadError};
use fyrox::core::sparse::AtomicIndex;
use fyrox::core::{ImmutableString, SafeLock, Uuid, parking_lot::RwLock};
use fyrox::fxhash::FxHashMap;
use fyrox::material::MaterialResource;
use fyrox::resource::texture::{Texture, TextureResource};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, OnceLock, Weak};

static SHELF: OnceLock<Shelf> = OnceLock::new();
static DIFFUSE: LazyLock<ImmutableString> = LazyLock::new(|| "diffuseTexture".into());

/// Each version of a texture has a `cache_index` of its own, whose address stays taken for as long
/// as it is held weakly.
type Entries = FxHashMap<usize, (Weak<AtomicIndex>, Arc<Sheet>)>;

#[derive(Default)]
struct Contents {
    sheets: RwLock<Entries>,
    loads: AtomicU64,
}

/// The sheets of all textures that are loaded.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Contents>);

impl Shelf {
    /// The program does this for each engine.
    pub fn install(resources: &ResourceManager) {
        let shelf = SHELF.get_or_init(Self::default).clone();
        resources.state().loaders.safe_lock().set(shelf);
    }

    pub(crate) fn join(resources: &ResourceManager) {
        if let Some(shelf) = resources.state().loaders.safe_lock().find::<Self>() {
            SHELF.get_or_init(|| shelf.clone());
        }
    }

    /// It rises whenever a picture is loaded.
    pub fn loads() -> u64 {
        (SHELF.get()).map_or(0, |it| it.0.loads.load(Ordering::Acquire))
    }

    pub(super) fn note(texture: &Texture, sheet: Option<Sheet>) {
        let contents = &SHELF.get_or_init(Self::default).0;
        let mut sheets = contents.sheets.write();
        sheets.retain(|_, (texture, _)| texture.strong_count() > 0);
        let key = &texture.cache_index;
        let entry = |sheet| (Arc::downgrade(key), Arc::new(sheet));
        sheets.extend(sheet.map(|it| (Arc::as_ptr(key).addr(), entry(it))));
        contents.loads.fetch_add(1, Ordering::Release);
    }

    /// `None` for a picture that says nothing of frames.
    pub fn sheet_of(texture: &TextureResource) -> Option<Arc<Sheet>> {
        let key = Arc::as_ptr(&texture.data_ref().as_loaded_ref()?.cache_index).addr();
        Some(SHELF.get()?.0.sheets.read().get(&key)?.1.clone())
    }

    /// The outer `None` is for a material or a picture that is not loaded.
    pub(super) fn sheet_in(material: &MaterialResource) -> Option<Option<Arc<Sheet>>> {
        let texture = (material.data_ref().as_loaded_ref()?).texture(DIFFUSE.clone());
        match texture {
            Some(texture) => (!texture.is_loading()).then(|| Self::sheet_of(&texture)),
            None => Some(None),
        }
    }
}

/// It loads nothing.
impl ResourceLoader for Shelf {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn data_type_uuid(&self) -> Uuid {
        Uuid::nil()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async { Err(LoadError::new("it is no kind of file that the game reads")) })
    }
}

/// Remembers one material's sheet until a picture is loaded, so that asking again takes no lock.
#[derive(Clone, Debug, Default)]
pub struct Sheets(Option<([u64; 2], Option<Arc<Sheet>>)>);

impl Sheets {
    pub fn of(&mut self, material: &MaterialResource) -> Option<&Arc<Sheet>> {
        let key = [material.key(), Shelf::loads()];
        if self.0.as_ref().is_none_or(|(known, _)| *known != key) {
            self.0 = Shelf::sheet_in(material).map(|sheet| (key, sheet));
        }
        self.0.as_ref()?.1.as_ref()
    }
}
