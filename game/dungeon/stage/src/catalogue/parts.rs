//! Giving a level its rooms: all of them, or one to be played alone.

use super::loading::room_files;
use super::periods;
use super::script::Catalogue;
use crate::charter::{DungeonCharter, file_of};
use crate::copying::copy_across;
use crate::drawing::Drawing;
use dungeon_rules::charter::CHARTER_FILE;
use dungeon_rules::layout::{Entry, Picks};
use dungeon_rules::plan::Plan;
use dungeon_rules::puzzle::blocks::LIBRARY_FILE;
use dungeon_rules::schedule::period_of;
use dungeon_rules::{Loadout, Outing, layout};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use rules::run::{Setup, StateHash};
use rules::seed::Seed;
use sim::assets::Assets;
use sim::mode::{Mode, level_files};
use sim::problem::FileProblem;
use sim::scripts::prelude::*;
use sim::{Cast, Digests, Parts};
use std::path::{Path, PathBuf};

/// How many plans are searched for a place for a room that is played alone.
const PLANS_SEARCHED: u64 = 5000;

/// The rooms of the dungeon, which is this mode.
pub struct Rooms(pub &'static dyn Mode);

impl Parts for Rooms {
    fn files(&self) -> Vec<PathBuf> {
        let charter = Some(PathBuf::from(CHARTER_FILE)).filter(|it| rules::files::is_file(it));
        room_files().into_iter().chain(charter).collect()
    }

    fn add_all(&self, assets: &Assets, level: &mut Graph) -> Result<(), FileProblem> {
        let mut catalogue = Catalogue::read(assets)?;
        catalogue.state.periods = periods::load(&mut catalogue, assets)?;
        let entries = &catalogue.state.entries;
        let gaps = layout::gaps(entries);
        let is_unready = |entry: &Entry| gaps.iter().any(|gap| gap.style == entry.style);
        if let Some(gap) = gaps.first().filter(|_| entries.iter().all(is_unready)) {
            let advice = gap.to_string();
            return Err(FileProblem::new(&gap.style, advice.trim_end_matches('.')));
        }
        let root = level.get_root();
        level[root].add_script(catalogue);
        Ok(())
    }

    fn cast(&self, level: &Graph, seed: Seed) -> Cast {
        let Ok(catalogue) = Catalogue::of(level) else {
            return Cast::default();
        };
        let (state, mut cast) = (&*catalogue.state, Cast::default());
        let period = period_of(&state.periods, |it| it.from, seed);
        let mut library = Digests::default();
        match period {
            Some(period) => library.add(LIBRARY_FILE, period.library),
            None => library.add_file(LIBRARY_FILE, LIBRARY_FILE.as_ref()),
        }
        cast.folders.push(library);
        if state.lone_room.is_some() {
            let mut around = Digests::default();
            let first = level_files(self.0).into_iter().take(1);
            first.for_each(|file| around.add_file("level", &file));
            cast.folders.push(around);
            return cast;
        }

        let own = state.entries.iter().cloned().zip(state.places.clone());
        let rooms = period.map_or_else(|| own.collect(), |period| period.rooms.clone());
        let mut styles = Vec::new();
        for (entry, place) in rooms {
            let name = format!("{} {}", entry.file, entry.style);
            cast.digests.add(&name, state.digests[place]);
            cast.parts.extend(catalogue.rooms[place].clone());
            styles.extend(catalogue.styles[place].clone());
        }
        let held = catalogue.rooms.iter().chain(&*catalogue.styles).flatten();
        let unused = held.filter(|it| !cast.parts.contains(it) && !styles.contains(it));
        cast.left_out = unused.cloned().collect();
        // Its file also has words, and what waits for a later date.
        cast.left_out.extend((*catalogue.charter).clone());
        if let Some(charter) = period.and_then(|it| it.charter.as_ref()) {
            let undated = DungeonCharter::of(level).map(|it| it.undated()).ok();
            let terms = format!("{charter:?} {undated:?}");
            (cast.digests).add(CHARTER_FILE, StateHash::of(terms.as_bytes()));
            (charter.perks()).for_each(|id| cast.digests.add_file(&id.0, &file_of(id)));
        }
        cast
    }

    fn is_part(&self, root: &Node) -> bool {
        Drawing::is_room(root)
    }

    fn add_only(
        &self,
        assets: &Assets,
        level: &mut Graph,
        room: &Graph,
        file: &Path,
    ) -> Result<(), FileProblem> {
        let mut catalogue = Catalogue::default();
        catalogue.add(assets, room, file, None)?;
        let wings = BaseBuilder::new().with_name("Room on trial");
        let wings =
            PivotBuilder::new(wings.with_enabled(false).with_visibility(false)).build(level);
        let copy = copy_across(room, room.get_root(), level);
        level.link_nodes(copy, wings);
        catalogue.state.lone_room = Some(copy);
        let root = level.get_root();
        level[root].add_script(catalogue);
        Ok(())
    }

    /// Takes the first plan, from the run's seed on, that has a place for the room.
    fn aim(&self, level: &Graph, setup: &mut Setup) -> Result<(), String> {
        let catalogue = Catalogue::of(level).ok();
        let Some(catalogue) = catalogue.filter(|one| one.state.lone_room.is_some()) else {
            return Ok(());
        };
        let place = (0..PLANS_SEARCHED).find_map(|step| {
            let plan = Plan::of(setup.seed.plus(step));
            let picks = Picks::of(&plan, catalogue.entries()).rooms;
            let fitting = plan
                .rooms
                .iter()
                .zip(picks)
                .filter(|(_, pick)| pick.is_some());
            let (room, _) = fitting.max_by_key(|(room, _)| room.seed.0)?;
            Some((plan.seed, room.id))
        });
        let (seed, room) = place.ok_or(
            "no dungeon has a place for it; a start room comes Early, and a boss's room Late",
        )?;
        let loadout = Loadout {
            outing: Outing::Room(room),
            resume: None,
            ..Loadout::of(setup)
        };
        *setup = loadout.setup(seed);
        Ok(())
    }
}
