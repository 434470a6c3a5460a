use crate::materials::{MATERIAL_EDITOR, contents};
use crate::switchboard::backups::{self, Keep};
use crate::tab::{OWN_FOLDER, Quieting};
use crate::versions::{Version, Versions, is_readable};
use crate::widgets::{close_window, tell};
use check::stored::Earlier;
use fyrox::asset::{Resource, TypedResourceData, event::ResourceEvent};
use fyrox::core::log::Log;
use fyrox::engine::ApplicationLoopController;
use fyrox::material::MaterialResource;
use fyrox::scene::tilemap::tileset::{TileSet, TileSetPageSource};
use fyrox::scene::tilemap::{ChangeFlag, brush::TileMapBrush};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use sim::assets::read_scene_file;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

/// Saves tile sets and brushes, which have no tab, as they change.
pub struct Saving {
    versions: Versions,
    loads: Receiver<ResourceEvent>,
    /// The tile sets' materials that have been in the Material Editor, which does not tell a tile
    /// set of a change.
    materials: Vec<Opened>,
}

struct Opened {
    tile_set: Resource<TileSet>,
    material: MaterialResource,
    saved: Option<Vec<u8>>,
}

fn loaded<T: TypedResourceData>(editor: &Editor) -> Vec<Resource<T>> {
    let all = editor.engine.resource_manager.state().resources();
    let wanted = Some(<T as fyrox::core::TypeUuidProvider>::type_uuid());
    let of_type = (all.into_iter()).filter(|one| one.type_uuid_non_blocking() == wanted);
    of_type.map(Resource::from).collect()
}

fn has_material(tile_set: &Resource<TileSet>, material: &MaterialResource) -> bool {
    let tile_set = tile_set.data_ref();
    let mut pages = (tile_set.as_loaded_ref().into_iter()).flat_map(|set| set.pages.values());
    pages.any(|page| match &page.source {
        TileSetPageSource::Atlas(atlas) => atlas.material == *material,
        TileSetPageSource::Freeform(tiles) => {
            (tiles.values()).any(|tile| tile.material_bounds.material == *material)
        }
        _ => false,
    })
}

impl Saving {
    pub fn new(editor: &Editor, versions: Versions) -> Self {
        let (sender, loads) = channel();
        (editor.engine.resource_manager.state().event_broadcaster).add(sender);
        Self {
            versions,
            loads,
            materials: Vec::new(),
        }
    }

    fn note_loads(&mut self, editor: &Editor) {
        for event in self.loads.try_iter() {
            let is_again = matches!(event, ResourceEvent::Reloaded(_));
            let (ResourceEvent::Loaded(one) | ResourceEvent::Reloaded(one)) = event else {
                continue;
            };
            if (one.try_cast::<TileSet>().is_some() || one.try_cast::<TileMapBrush>().is_some())
                && let Some(file) = editor.engine.resource_manager.resource_path(&one)
                && is_readable(&file)
            {
                self.versions.hold(&file, Version::on_disk(&file));
            }
            let open = self.materials.last();
            if is_again && open.is_some_and(|open| *open.tile_set.as_ref() == one) {
                close_window(editor, MATERIAL_EDITOR);
            }
        }
    }

    fn save_changed<T: TypedResourceData>(
        &self,
        editor: &mut Editor,
        flag: impl Fn(&mut T) -> &mut ChangeFlag,
    ) {
        for resource in loaded::<T>(editor) {
            let mut data = resource.data_ref();
            let Some(flag) = data.as_loaded_mut().map(&flag).filter(|it| it.needs_save()) else {
                continue;
            };
            flag.reset();
            drop(data);
            if let Some(file) = editor.engine.resource_manager.resource_path(&resource)
                && let Err(error) = self.save(editor, &file, |file| resource.save(file))
            {
                let text = format!("{}: {error}", file.display());
                tell(editor, "That is not saved", text);
            }
        }
    }

    fn save(
        &self,
        editor: &Editor,
        file: &Path,
        write: impl FnOnce(&Path) -> Result<(), Box<dyn std::error::Error>>,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let folder = backups::folder_for(file);
        if self.versions.held(file).is_some() && self.versions.is_behind(file) {
            std::fs::create_dir_all(OWN_FOLDER)?;
            let scratch = tempfile::tempdir_in(OWN_FOLDER)?;
            let mine: PathBuf = scratch.path().join(file.file_name().unwrap_or_default());
            write(&mine)?;
            backups::back_up(&mine, &folder, Keep::ForGood)?;
            let advice = match is_readable(file) {
                true => "Make your change again",
                false => "Mend the file first, because it cannot be read now",
            };
            let folder = folder.join(backups::FOR_GOOD);
            return Err(format!(
                "another program has changed it. {advice}. Your version is kept in {}.",
                folder.display()
            )
            .into());
        }
        if file.exists() {
            Log::verify(backups::back_up(file, &folder, Keep::ForAWhile));
        }
        let earlier = Earlier::read(&read_scene_file(file).unwrap_or_default());
        write(file)?;
        Quieting::new(earlier.into(), editor).finish(file);
        self.versions.hold(file, Version::on_disk(file));
        Ok(())
    }
}

impl EditorPlugin for Saving {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::OpenMaterialEditor(material) = message {
            self.materials.retain(|open| open.material != *material);
            let owners = loaded::<TileSet>(editor).into_iter();
            let owners = owners.filter(|tile_set| has_material(tile_set, material));
            self.materials.extend(owners.map(|tile_set| Opened {
                tile_set,
                material: material.clone(),
                saved: contents(material),
            }));
        }
    }

    /// Its changes would count as the new tab's, and the old one would not know to save them.
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        close_window(editor, MATERIAL_EDITOR);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.note_loads(editor);
        for open in &mut self.materials {
            let now = contents(&open.material);
            if std::mem::replace(&mut open.saved, now) != open.saved
                && let Some(tile_set) = open.tile_set.data_ref().as_loaded_mut()
            {
                tile_set.change_flag.set();
            }
        }
        self.save_changed::<TileSet>(editor, |tile_set| &mut tile_set.change_flag);
        self.save_changed::<TileMapBrush>(editor, |brush| &mut brush.change_flag);
    }
}
