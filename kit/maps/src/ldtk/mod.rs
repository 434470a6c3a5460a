//! Reading an LDtk project, from version 0.9 on.

mod backdrop;
mod defs;
mod entities;
mod fields;
mod json;
mod level;
mod limits;
mod pictures;
mod remarks;
mod tiles;

use crate::{Map, Problem, Tag, files::Files};
use defs::Defs;
use limits::Limits;
use pictures::Pictures;
use remarks::{Remarks, quoted};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What lasts from one level to the next.
struct Reader<'a> {
    defs: &'a Defs,
    folder: &'a Path,
    files: &'a mut Files,
    limits: Limits,
    pictures: Pictures,
    /// Of the level that is being read.
    remarks: Remarks,
    /// The tags of grid values that have no name.
    numbers: HashMap<i32, Arc<Tag>>,
    entity_ids: Ids,
    has_auto_tiles: bool,
}

/// Keeps ids apart where a file repeats one, as it may after a merge.
#[derive(Default)]
struct Ids(HashMap<String, u32>);

impl Ids {
    fn unique(&mut self, mut id: String) -> String {
        while let Some(uses) = self.0.get_mut(&id) {
            *uses += 1;
            id = format!("{id}-{uses}");
        }
        self.0.insert(id.clone(), 1);
        id
    }
}

/// A project that was saved on Windows may have its slashes.
fn resolve(folder: &Path, path: &str) -> PathBuf {
    folder.join(path.replace('\\', "/"))
}

pub fn read(file: &Path, files: &mut Files) -> Result<Vec<Map>, Problem> {
    let refuse = |cause: String| Problem::new(file, cause);
    let project: json::Project = json::parse(&files.bytes(file)?, "project").map_err(refuse)?;
    let mut limits = Limits::new();
    let levels = all_levels(project.levels, project.worlds, &mut limits).map_err(refuse)?;
    let defs = Defs::new(project.defs, project.default_grid_size, &mut limits).map_err(refuse)?;
    let mut reader = Reader {
        defs: &defs,
        folder: file.parent().unwrap_or(Path::new("")),
        files,
        limits,
        pictures: Pictures::default(),
        remarks: Remarks::default(),
        numbers: HashMap::new(),
        entity_ids: Ids::default(),
        has_auto_tiles: false,
    };
    let mut maps: Vec<(Map, Vec<String>)> = Vec::new();
    let mut ids: HashSet<String> = HashSet::new();
    for (world, level) in levels {
        let (file, level) = reader.whole_level(file, level)?;
        let refuse = |cause: String| {
            Problem::new(
                &file,
                format!("in the level {}, {cause}", quoted(&level.identifier)),
            )
        };
        let mut map = reader.level(&level).map_err(refuse)?;
        // This also keeps one large file from being read for each of many levels.
        if !ids.insert(map.id.clone()) {
            return Err(refuse("the id is the same as another level's".into()));
        }
        if let Some(world) = world {
            map.name = format!("{world} {}", map.name);
        }
        maps.push((map, tiles::unsaved(&level, &defs)));
    }
    // Rules may well match nothing in one layer, but hardly in a whole project.
    if !reader.has_auto_tiles {
        (maps.iter_mut()).for_each(|(map, unsaved)| map.remarks.append(unsaved));
    }
    Ok(maps.into_iter().map(|(map, _)| map).collect())
}

/// Each after its world's name, if there are several worlds.
fn all_levels(
    levels: Vec<json::Level>,
    worlds: Vec<json::World>,
    limits: &mut Limits,
) -> Result<Vec<(Option<String>, json::Level)>, String> {
    limits.levels.take(levels.len())?;
    let has_several = worlds.len() > 1;
    let mut all = Vec::from_iter(levels.into_iter().map(|it| (None, it)));
    for world in worlds {
        limits.levels.take(world.levels.len())?;
        for level in world.levels {
            let name = has_several.then(|| limits.copy(&world.identifier));
            all.push((name.transpose()?, level));
        }
    }
    match all.is_empty() {
        true => Err("the project has no level".into()),
        false => Ok(all),
    }
}

impl Reader<'_> {
    /// A level with its layers, after the file that holds them.
    fn whole_level(
        &mut self,
        project: &Path,
        level: json::Level,
    ) -> Result<(PathBuf, json::Level), Problem> {
        let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) else {
            return Ok((project.into(), level));
        };
        let file = resolve(self.folder, path);
        let level = json::parse(&self.files.bytes(&file)?, "level");
        let level = level.map_err(|cause| Problem::new(&file, cause))?;
        Ok((file, level))
    }
}
