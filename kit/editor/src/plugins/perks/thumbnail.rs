use fyrox::asset::{manager::ResourceManager, untyped::UntypedResource};
use fyrox::core::{color::Color, pool::Handle};
use fyrox::engine::Engine;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::{Scene, camera::Camera, node::Node};
use fyroxed_base::asset::preview::{AssetPreviewGenerator, AssetPreviewTexture};
use host::Perk;

/// Shows a perk in the asset browser as its icon.
pub struct Icon;

impl AssetPreviewGenerator for Icon {
    fn generate_scene(
        &mut self,
        _: &UntypedResource,
        _: &ResourceManager,
        _: &mut Scene,
        _: Handle<Camera>,
    ) -> Handle<Node> {
        Handle::NONE
    }

    fn generate_preview(
        &mut self,
        resource: &UntypedResource,
        _: &mut Engine,
    ) -> Option<AssetPreviewTexture> {
        let perk = resource.try_cast::<Perk>()?;
        let asset = perk.data_ref().as_loaded_ref()?.asset.clone().ok()?;
        Some(AssetPreviewTexture {
            texture: sim::perks::read_icon(&asset.icon).ok()?,
            flip_y: false,
            color: Color::WHITE,
        })
    }

    fn simple_icon(&self, _: &UntypedResource, _: &ResourceManager) -> Option<TextureResource> {
        None
    }
}
