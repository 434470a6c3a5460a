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
use fyrox::asset::options::{BaseImportOptions, OPTIONS_EXTENSION};
use fyrox::asset::{TypedResourceData, state::LoadError};
use fyrox::core::{SafeLock, TypeUuidProvider, Uuid, append_extension, log::Log};
use fyrox::engine::Engine;
use fyrox::resource::texture::{Texture, loader::TextureLoader};
use fyrox::scene::sound::{SoundBuffer, SoundBufferImportOptions, SoundBufferLoader};
use sim::animation::{self, PictureOptions};
use sim::picture;
use sim::problem::FileProblem;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A picture or a sound. Errors are causes, as in "it is damaged".
trait Medium: TypedResourceData + Sized {
    type Options: BaseImportOptions + Default + Send;
    const EXTENSIONS: &[&str];

    /// Of the `.options` file beside it.
    fn read_options(bytes: &[u8]) -> Result<Self::Options, String>;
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
    type Options = PictureOptions;
    const EXTENSIONS: &[&str] = &picture::EXTENSIONS;

    fn read_options(bytes: &[u8]) -> Result<Self::Options, String> {
        PictureOptions::read(bytes)
    }

    fn decode(bytes: &[u8], options: Self::Options) -> Result<Self, String> {
        animation::load(bytes, options)
    }

    fn stand_in() -> Result<Self, String> {
        picture::stand_in()
    }
}

impl Medium for SoundBuffer {
    type Options = SoundBufferImportOptions;
    const EXTENSIONS: &[&str] = &["wav", "ogg"];

    fn read_options(bytes: &[u8]) -> Result<Self::Options, String> {
        ron::de::from_bytes(bytes)
            .map_err(|error| format!("its .options file is damaged ({error})"))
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
        Texture::read(file, bytes, PictureOptions::default()).err()
    } else if SoundBuffer::has_extension(file) {
        // Music is then not decoded to its end.
        SoundBuffer::read(file, bytes, SoundBufferImportOptions { stream: true }).err()
    } else {
        None
    }
}

/// Why the text of a picture's `.options` file cannot be used, if it cannot.
pub fn options_flaw(picture: &Path, options: &[u8]) -> Option<String> {
    (Texture::read_options(options).err()).filter(|_| Texture::has_extension(picture))
}

/// `None` if it has none that can be used.
async fn options_of<T: Medium>(file: &Path, io: &dyn ResourceIo) -> Option<T::Options> {
    let beside = append_extension(file, OPTIONS_EXTENSION);
    let options = T::read_options(&io.load_file(&beside).await.ok()?);
    (options.map_err(|cause| Log::warn(format!("{}: {cause}", file.display())))).ok()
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
            let options = options_of::<T>(&file, &*io).await;
            let loaded = match io.load_file(&file).await {
                Ok(bytes) => T::read(&file, &bytes, options.unwrap_or_default()),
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
        Box::pin(async move {
            let options = options_of::<T>(&file, &*io).await?;
            Some(Box::new(options) as Box<dyn BaseImportOptions>)
        })
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        Some(Box::new(T::Options::default()))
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
