//! Loading what the daily dungeon's schedule lists.

use super::loading::digest_of;
use super::script::{Catalogue, Period};
use crate::charter::{DungeonCharter, file_of};
use crate::drawing::Drawing;
use dungeon_rules::boon::{BOON, TWIST};
use dungeon_rules::charter::CHARTER_FILE;
use dungeon_rules::puzzle::blocks::LIBRARY_FILE;
use dungeon_rules::schedule;
use dungeon_rules::schedule::{SCHEDULE_FILE, Schedule};
use fyrox::graph::NodeMapping;
use fyrox::resource::model::{Model, ModelResource};
use rules::level::AssetId;
use rules::replay::PackedLevel;
use rules::run::StateHash;
use sim::assets::Assets;
use sim::problem::FileProblem;
use sim::scripts;
use std::collections::BTreeMap;

/// Gives the catalogue whatever rooms and enemies it lacks for the schedule's periods.
pub(super) fn load(catalogue: &mut Catalogue, assets: &Assets) -> Result<Vec<Period>, FileProblem> {
    let schedule = Schedule::read(SCHEDULE_FILE.as_ref())
        .map_err(|error| FileProblem::new(SCHEDULE_FILE, error))?;
    let library = digest_of(LIBRARY_FILE.as_ref());
    let mut loader = Loader {
        catalogue,
        assets,
        schedule: &schedule,
    };
    let load = |schedule::Period { from, stock }: &schedule::Period| {
        let mut period = Period {
            from: *from,
            rooms: Vec::new(),
            enemies: BTreeMap::new(),
            library: stock.library,
            library_copy: None,
            charter: stock.charter.clone(),
            trouble: None,
        };
        let trouble = loader.fill(&mut period, stock, library).err();
        period.trouble = trouble.map(|cause| format!("the days from {from} on need {cause}"));
        period
    };
    Ok(schedule.periods().iter().map(load).collect())
}

struct Loader<'a> {
    catalogue: &'a mut Catalogue,
    assets: &'a Assets,
    schedule: &'a Schedule,
}

impl Loader<'_> {
    fn fill(
        &mut self,
        period: &mut Period,
        stock: &schedule::Stock,
        library: Option<StateHash>,
    ) -> Result<(), String> {
        for room in &stock.rooms {
            let file = &room.entry.file;
            let place = self.room(room);
            let place = place.map_err(|cause| format!("{file} as it was, but {cause}"))?;
            period.rooms.push((room.entry.clone(), place));
        }
        for (style, enemies) in &stock.enemies {
            let places = enemies.iter().map(|id| self.enemy(id));
            let places = places.collect::<Result<_, _>>();
            let places = places.map_err(|cause| format!("the enemies of {style}, but {cause}"))?;
            period.enemies.insert(style.clone(), places);
        }
        if stock.charter.is_some() {
            let prefab = self.assets.prefab(CHARTER_FILE.as_ref());
            let prefab = Some(prefab.map_err(|problem| problem.to_string())?);
            scripts::of_prefab::<DungeonCharter>(&prefab, "")
                .map_err(|_| format!("the Dungeon Charter script on the root of {CHARTER_FILE}"))?;
            *self.catalogue.charter = prefab;
        }
        if library != Some(stock.library) {
            let copy = self.copy_of(stock.library);
            let copy = copy.map_err(|cause| format!("{LIBRARY_FILE} as it was, but {cause}"))?;
            period.library_copy = Some(PackedLevel::pack(&copy));
        }
        Ok(())
    }

    fn copy_of(&self, digest: StateHash) -> Result<Vec<u8>, String> {
        (self.schedule.copy_of(digest)).ok_or_else(|| "its copy is damaged".into())
    }

    /// Any file with the same contents will do, whatever its name is now.
    fn room(&mut self, room: &schedule::Room) -> Result<usize, String> {
        if let Some(place) = self.catalogue.place_of(room.digest) {
            return Ok(place);
        }
        let (bytes, file) = (self.copy_of(room.digest)?, room.entry.file.as_ref());
        let scene = (self.assets.scene_from(&bytes, file)).map_err(|problem| problem.cause)?;
        let drawing = Drawing::read(&scene.graph, scene.graph.get_root())?;
        let prefab = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene));
        Ok(self.catalogue.shelve(Some(prefab), drawing, room.digest))
    }

    fn enemy(&mut self, AssetId(id): &AssetId) -> Result<usize, String> {
        let id = id.parse().map_err(|_| format!("{id} is no id"))?;
        let enemies = &mut *self.catalogue.enemies;
        let is_it = |known: &Option<ModelResource>| {
            known.as_ref().is_some_and(|it| it.resource_uuid() == id)
        };
        if let Some(place) = enemies.iter().position(is_it) {
            return Ok(place);
        }
        let file = self.assets.file_with_id(id);
        let file = file.ok_or_else(|| format!("the one with id {id} is not in data/"))?;
        let prefab = self.assets.prefab(&file);
        enemies.push(Some(prefab.map_err(|problem| problem.to_string())?));
        Ok(enemies.len() - 1)
    }
}

/// Why any days of the schedule cannot be built.
pub fn schedule_troubles(assets: &Assets) -> Result<Vec<String>, FileProblem> {
    let periods = load(&mut Catalogue::default(), assets)?;
    let (perks, mut troubles) = (assets.perks().catalogue(), Vec::new());
    // Without the perks' scripts there is no telling.
    let can_tell = perks.iter().next().is_some();
    for period in periods {
        troubles.extend(period.trouble);
        for charter in period.charter.iter().filter(|_| can_tell) {
            for (place, id) in charter.perks().enumerate() {
                let kind = if place < charter.twists.len() {
                    TWIST
                } else {
                    BOON
                };
                if perks.get(id).is_none_or(|perk| perk.kind != kind) {
                    troubles.push(format!(
                        "the days from {} on need the {} {}, but it is missing, broken or of another kind",
                        period.from,
                        kind.name,
                        file_of(id).display()
                    ));
                }
            }
        }
    }
    Ok(troubles)
}
