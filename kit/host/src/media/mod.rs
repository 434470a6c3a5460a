//! Loading pictures and sounds in place of the engine's own loaders, which get some ordinary files
//! wrong and do not say why they refuse others.

mod samples;
mod sound;
#[cfg(test)]
mod tests;
mod wav;

use crate::whole::is_whole;
use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{
    BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader,
    ResourceLoadersContainer,
};
use fyrox::asset::options::{
    BaseImportOptions, ImportOptions, try_get_import_settings, try_get_import_settings_opaque,
};
use fyrox::asset::{TypedResourceData, state::LoadError};
use fyrox::core::{SafeLock, TypeUuidProvider, Uuid};
use fyrox::engine::Engine;
use fyrox::resource::texture::{Texture, TextureImportOptions, loader::TextureLoader};
use fyrox::scene::sound::{SoundBuffer, SoundBufferImportOptions, SoundBufferLoader};
use sim::picture;
use sim::problem::FileProblem;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A picture or a sound. Errors are causes, as in "it is damaged".
trait Medium: TypedResourceData + Sized {
    type Options: ImportOptions + Send;
    const EXTENSIONS: &[&str];

    /// For a file with no `.options` file beside it.
    fn usual_options() -> Self::Options;
    fn decode(bytes: &[u8], options: Self::Options) -> Result<Self, String>;
    fn stand_in() -> Result<Self, String>;

    fn has_extension(file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        (Self::EXTENSIONS.iter()).any(|own| extension.eq_ignore_ascii_case(own))
    }

    fn read(file: &Path, bytes: &[u8], options: Self::Options) -> Result<Self, String> {
        let decoded = catch_unwind(AssertUnwindSafe(|| Self::decode(bytes, options)));
        match decoded.unwrap_or_else(|_| Err("it is damaged".into())) {
            Err(_) if !is_whole(file, bytes) => Err("it is cut off or damaged".into()),
            decoded => decoded,
        }
    }
}

impl Medium for Texture {
    type Options = TextureImportOptions;
    const EXTENSIONS: &[&str] = &picture::EXTENSIONS;

    fn usual_options() -> Self::Options {
        picture::pixel_art()
    }

    fn decode(bytes: &[u8], options: Self::Options) -> Result<Self, String> {
        picture::decode(bytes, options)
    }

    fn stand_in() -> Result<Self, String> {
        picture::stand_in()
    }
}

impl Medium for SoundBuffer {
    type Options = SoundBufferImportOptions;
    const EXTENSIONS: &[&str] = &["wav", "ogg"];

    fn usual_options() -> Self::Options {
        Self::Options::default()
    }

    fn decode(bytes: &[u8], options: Self::Options) -> Result<Self, String> {
        sound::decode(bytes, options)
    }

    fn stand_in() -> Result<Self, String> {
        sound::silence()
    }
}

pub fn is_picture_or_sound(file: &Path) -> bool {
    Texture::has_extension(file) || SoundBuffer::has_extension(file)
}

/// Why a picture or a sound cannot be used, if it cannot. A file of any other kind has no flaw.
pub fn media_flaw(file: &Path, bytes: &[u8]) -> Option<String> {
    if Texture::has_extension(file) {
        Texture::read(file, bytes, Texture::usual_options()).err()
    } else if SoundBuffer::has_extension(file) {
        // Music is then not decoded to its end.
        SoundBuffer::read(file, bytes, SoundBufferImportOptions { stream: true }).err()
    } else {
        None
    }
}

/// Hears of each file that has been given a stand-in.
type Listener = Arc<dyn Fn(FileProblem) + Send + Sync>;

struct Loader<T> {
    /// Without one, a file that cannot be used fails to load.
    listener: Option<Listener>,
    medium: PhantomData<fn() -> T>,
}

impl<T> Loader<T> {
    fn new(listener: Option<Listener>) -> Self {
        Self {
            listener,
            medium: PhantomData,
        }
    }
}

impl<T: Medium> ResourceLoader for Loader<T> {
    fn extensions(&self) -> &[&str] {
        T::EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, file: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let listener = self.listener.clone();
        Box::pin(async move {
            let options = try_get_import_settings(&file, &*io).await;
            let loaded = match io.load_file(&file).await {
                Ok(bytes) => T::read(&file, &bytes, options.unwrap_or_else(T::usual_options)),
                Err(error) => Err(error.to_string()),
            };
            let loaded = match (loaded, listener) {
                (Err(cause), Some(listener)) => {
                    listener(FileProblem::new(file, cause));
                    T::stand_in()
                }
                (loaded, _) => loaded,
            };
            loaded.map(LoaderPayload::new).map_err(LoadError::new)
        })
    }

    fn try_load_import_settings(
        &self,
        file: PathBuf,
        io: Arc<dyn ResourceIo>,
    ) -> BoxedImportOptionsLoaderFuture {
        Box::pin(async move { try_get_import_settings_opaque::<T::Options>(&file, &*io).await })
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        Some(Box::new(T::usual_options()))
    }
}

pub(crate) fn replace_loaders(loaders: &mut ResourceLoadersContainer) {
    loaders.try_replace::<TextureLoader, _>(Loader::<Texture>::new(None));
    loaders.try_replace::<SoundBufferLoader, _>(Loader::<SoundBuffer>::new(None));
}

/// Makes a picture that cannot be used load as pink checks, and such a sound as silence, and tells
/// `listener` of each. It is not for the editor, which could save a stand-in over the real file.
pub fn use_stand_ins(engine: &Engine, listener: impl Fn(FileProblem) + Send + Sync + 'static) {
    let listener: Listener = Arc::new(listener);
    let resources = engine.resource_manager.state();
    let mut loaders = resources.loaders.safe_lock();
    loaders.set(Loader::<Texture>::new(Some(listener.clone())));
    loaders.set(Loader::<SoundBuffer>::new(Some(listener)));
}
