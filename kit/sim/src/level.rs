//! Loading a level and starting runs of it.

use super::carry::Motion;
use super::origin::Origin;
use super::run::RunState;
use super::sleep::{self, Crowding, Sleepers};
use super::{Carry, Digests, Parts, Run, tick};
use crate::assets::{Assets, read_scene_file, used_by};
use crate::kept::Kept;
use crate::mode::{self, LevelCard, Mode};
use crate::perks::Perks;
use crate::problem::{FileProblem, guarded};
use crate::roster::Roster;
use crate::scripts::{Effect, FollowCamera};
use crate::space::{CANVAS_PIXELS, Vec2};
use fyrox::core::parking_lot::Mutex;
use fyrox::core::reflect::prelude::*;
use fyrox::core::variable::VariableFlags;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::{Scene, dim2::collider::Collider};
use rules::level::{AssetId, LevelKey, LevelName, Mark};
use rules::pack::{Inside, PackLink};
use rules::replay::{Edition, PackedLevel, RULES_VERSION, Replay, ReplayLevel};
use rules::run::{Setup, StateHash};
use rules::seed::Seed;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LevelSource {
    File(PathBuf),
    Packed(PackedLevel),
    /// Its pack is not here.
    Absent(PackLink),
}

impl LevelSource {
    /// Wherever a replay's level is now: in the project, or in one of these packs.
    pub fn of_replay(replay: &Replay, packs: impl FnOnce() -> Vec<PathBuf>) -> Self {
        match &replay.level {
            ReplayLevel::Named(name) => {
                let found = replay.level_mark().and_then(|it| it.find_in_project());
                Self::File(found.unwrap_or_else(|| name.path()))
            }
            ReplayLevel::Packed(packed) => Self::Packed(packed.clone()),
            ReplayLevel::InPack(link) => {
                (link.find_in(&packs())).map_or_else(|| Self::Absent(link.clone()), Self::File)
            }
        }
    }

    /// What to call it in messages and in the save.
    pub fn file(&self) -> &Path {
        match self {
            Self::File(file) => file,
            Self::Packed(_) => Path::new("the level inside the replay"),
            Self::Absent(_) => Path::new("the replay's level"),
        }
    }

    fn read(&self) -> Result<Vec<u8>, FileProblem> {
        match self {
            Self::File(file) => read_scene_file(file),
            Self::Packed(packed) => packed
                .unpack()
                .ok_or_else(|| FileProblem::new(self.file(), "it is damaged")),
            Self::Absent(link) => {
                let cause = format!("it needs the pack {}, which is not in Shared", link.pack);
                Err(FileProblem::new(self.file(), cause))
            }
        }
    }
}

/// It looks in no pack.
impl From<&Replay> for LevelSource {
    fn from(replay: &Replay) -> Self {
        Self::of_replay(replay, Vec::new)
    }
}

/// A level as its file has it. Runs play on copies.
pub struct Level {
    pub file: PathBuf,
    /// What its records and bests are kept under. A window takes it from the player's save.
    pub key: LevelKey,
    pub mode: &'static dyn Mode,
    pub card: LevelCard,
    pub scene: Scene,
    /// `Some` if it is a pack's.
    pub pack: Option<PackLink>,
    /// Shared by its runs.
    pub perks: Perks,
    bytes: Vec<u8>,
    digest: OnceLock<StateHash>,
    packed: OnceLock<PackedLevel>,
    /// The files that its mode's parts were in as it was read.
    part_files: Vec<PathBuf>,
    roster: Roster,
    assets: Assets,
    /// Of the prefabs other than parts, for the parts that were last asked about.
    prefab_digests: Mutex<Option<(Vec<ModelResource>, Digests)>>,
}

impl Level {
    pub fn load(
        roster: Roster,
        assets: &Assets,
        source: &LevelSource,
    ) -> Result<Self, FileProblem> {
        Self::from_bytes(roster, assets, source.read()?, source.file())
    }

    /// The same version of the level, with its prefabs as they are now.
    pub fn read_again(&self, assets: &Assets) -> Result<Self, FileProblem> {
        Self::from_bytes(self.roster, assets, self.bytes.clone(), &self.file)
    }

    fn from_bytes(
        roster: Roster,
        assets: &Assets,
        bytes: Vec<u8>,
        file: &Path,
    ) -> Result<Self, FileProblem> {
        let scene = assets.scene_from(&bytes, file)?;
        Self::from_scene(roster, assets, scene, bytes, file)
    }

    /// For a scene that has just been read from `bytes`.
    pub fn from_scene(
        roster: Roster,
        assets: &Assets,
        scene: Scene,
        bytes: Vec<u8>,
        file: &Path,
    ) -> Result<Self, FileProblem> {
        let (scene, mode, mut card) = assemble(roster, assets, scene, file)?;
        if card.title.trim().is_empty() {
            card.title = file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .replace('_', " ");
        }
        Ok(Self {
            file: file.into(),
            key: LevelKey::of_path(file),
            mode,
            card,
            scene,
            pack: Inside::of(file).and_then(|it| it.link()),
            perks: assets.perks().clone(),
            bytes,
            digest: OnceLock::new(),
            packed: OnceLock::new(),
            part_files: part_files(mode),
            roster,
            assets: assets.clone(),
            prefab_digests: Mutex::default(),
        })
    }

    /// Whether loading `source` would give this very level again.
    pub fn is_current(&self, source: &LevelSource) -> bool {
        self.file == source.file()
            && source.read().is_ok_and(|bytes| bytes == self.bytes)
            && Inside::of(&self.file).and_then(|it| it.link()) == self.pack
            && part_files(self.mode) == self.part_files
    }

    /// The prefabs that can affect play: those in the level, and those that scripts may add to it.
    pub fn prefabs(&self) -> Vec<ModelResource> {
        self.prefabs_but(&[])
    }

    /// Without these, and without those that only they lead to.
    fn prefabs_but(&self, left_out: &[ModelResource]) -> Vec<ModelResource> {
        let mut prefabs = left_out.to_vec();
        add_prefabs(&self.scene, &mut prefabs);
        let mut searched = left_out.len();
        while let Some(prefab) = prefabs.get(searched).cloned() {
            if let Some(model) = prefab.data_ref().as_loaded_ref() {
                add_prefabs(model.get_scene(), &mut prefabs);
            }
            searched += 1;
        }
        prefabs.split_off(left_out.len())
    }

    /// Of all that decides a run of this seed.
    pub fn edition(&self, seed: Seed) -> Edition {
        let cast = (self.mode.parts()).map(|parts| parts.cast(&self.scene.graph, seed));
        let cast = cast.unwrap_or_default();
        let mut known = self.prefab_digests.lock();
        known.take_if(|(left_out, _)| *left_out != cast.left_out);
        let (_, others) = known.get_or_insert_with(|| {
            let mut digests = Digests::default();
            for prefab in self.prefabs_but(&cast.left_out) {
                if let Some(file) = self.assets.file_of(&prefab)
                    && !cast.parts.contains(&prefab)
                {
                    // The same in each version of a pack, and in its author's project.
                    let id = Inside::of(&file).and_then(|it| it.first_id());
                    let id = id.unwrap_or_else(|| prefab.resource_uuid().to_string());
                    digests.add_file(&id, &file);
                }
            }
            (cast.left_out.clone(), digests)
        });
        let mut groups = cast.folders;
        let recorded = self.mode.recorded();
        let folders = recorded.data_folders().iter();
        groups.extend(folders.map(|it| Digests::of_folder(it, |_| true)));
        groups.extend(recorded.offers_perks_of().map(|mode| {
            let is_its = |file: &Path| self.perks.read(file).is_ok_and(|it| it.kind.mode == mode);
            Digests::of_folder(rules::perk::PERKS_FOLDER, is_its)
        }));
        groups.push(cast.digests.and(others));
        let (content, names) = Digests::sum(&groups);
        Edition {
            rules: RULES_VERSION + self.mode.recorded().revisions(),
            level: self.digest(),
            content,
            names: Some(names),
        }
    }

    /// Of its own file.
    pub(super) fn digest(&self) -> StateHash {
        *self.digest.get_or_init(|| StateHash::of_text(&self.bytes))
    }

    /// What its file was like as it was read.
    pub fn mark(&self) -> Mark {
        Mark {
            // A save can hold only text.
            file: self.file.to_string_lossy().as_ref().into(),
            id: AssetId::of_file(&self.file),
            digest: Some(self.digest()),
        }
    }

    /// How a replay refers to this level.
    pub fn for_replay(&self) -> ReplayLevel {
        if let Some(link) = &self.pack {
            return ReplayLevel::InPack(link.clone());
        }
        LevelName::of_path(&self.file).map_or_else(
            || {
                ReplayLevel::Packed(
                    (self.packed.get_or_init(|| PackedLevel::pack(&self.bytes))).clone(),
                )
            },
            ReplayLevel::Named,
        )
    }

    /// A fresh scene, ready for tick 0.
    pub fn start(&self, setup: Setup) -> Result<Scene, FileProblem> {
        self.start_and(RunState::of(setup), Crowding::AsNeeded, |_, _| Ok(()))
    }

    /// The same for playing a replay's inputs again, with the physics as that run had it.
    pub fn start_like(&self, replay: &Replay, setup: Setup) -> Result<Scene, FileProblem> {
        let crowding = match &replay.record {
            Some(record) if record.log.crowded => Crowding::AsNeeded,
            _ => Crowding::Never,
        };
        self.start_and(RunState::of(setup), crowding, |_, _| Ok(()))
    }

    /// The same with the hero at `place`, or as near to it as it can be. The run counts as tuned.
    pub fn start_at(&self, setup: Setup, place: Vec2) -> Result<Scene, FileProblem> {
        self.start_and(RunState::of(setup), Crowding::AsNeeded, |graph, run| {
            run.mark_tuned();
            run.state.start_at = Some(place);
            self.mode.tunable().move_start(graph, run, place)
        })
    }

    /// A scene in which the run of `old`, an earlier version of this level, goes on as a tuned one.
    pub fn carry_on(&self, old: &Graph) -> Result<Scene, FileProblem> {
        let before = Run::of(old).map_err(|error| FileProblem::new(&self.file, error.kind))?;
        let mut motions = Vec::new();
        let state = RunState {
            tuned: true,
            ..RunState::of(before.setup().clone())
        };
        let mut scene = self.start_and(state, Crowding::AsNeeded, |graph, run| {
            if let Some(place) = before.state.start_at {
                self.mode.tunable().move_start(graph, run, place)?;
            }
            let carry = Carry::nodes(old, graph, run)?;
            *run.state = RunState {
                // A result that is in stands.
                tuned: before.is_tuned() || !before.is_over(),
                bounds: run.state.bounds,
                origins: std::mem::take(&mut run.state.origins),
                ..(*before.state).clone()
            };
            carry.routes(graph, run);
            self.mode.tunable().carry_on(graph, run, &carry)?;
            run.notices.clear();
            motions = Motion::of_all(graph);
            // Twice in all, so that the camera does not glide in from wherever it was.
            FollowCamera::follow(graph, run)
        })?;
        // Waking the physics has stopped each body that was about to hit something.
        for (body, motion) in motions {
            motion.apply_to(&mut scene.graph[body]);
        }
        Ok(scene)
    }

    /// `adjust` runs once the mode has readied the scene, and before the physics has seen it.
    fn start_and(
        &self,
        mut state: RunState,
        crowding: Crowding,
        adjust: impl FnOnce(&mut Graph, &mut Run) -> GameResult,
    ) -> Result<Scene, FileProblem> {
        guarded(&self.file, || {
            let (mut scene, _) = self.scene.clone_one_to_one();
            let graph = &mut scene.graph;
            *graph.physics.enabled = false;
            graph.update_hierarchical_data();

            let formats = self.mode.outfitted().loadout_formats();
            state.setup.loadout =
                (state.setup.loadout.settled(formats)).map_err(|it| it.to_string())?;
            if let Some(parts) = self.mode.parts() {
                parts.aim(graph, &mut state.setup)?;
            }
            let mut run = Run {
                state: Kept(state),
                perks: self.perks.clone(),
                ..Run::default()
            };
            self.mode.start(graph, &mut run)?;
            run.state.origins = Origin::of_all(graph, &self.scene.graph);
            adjust(graph, &mut run)
                .and_then(|()| tick::note(graph, &mut run, self.mode))
                .and_then(|()| FollowCamera::follow(graph, &run))
                .map_err(|error| error.kind.to_string())?;
            if self.mode.manner().lets_things_sleep
                && let Some(sleepers) = Sleepers::of(graph, crowding)
            {
                run.log.crowded = sleepers.is_crowded();
                run.sleepers = sleep::lodge(sleepers);
            }
            run.move_into(graph);
            wake_physics(graph);
            Ok(scene)
        })
    }
}

fn part_files(mode: &dyn Mode) -> Vec<PathBuf> {
    mode.parts().map(Parts::files).unwrap_or_default()
}

/// A level gets its mode's parts. A part gets the mode's first level around it.
fn assemble(
    roster: Roster,
    assets: &Assets,
    mut scene: Scene,
    file: &Path,
) -> Result<(Scene, &'static dyn Mode, LevelCard), FileProblem> {
    if let Some((mode, card)) = roster.declared_in(&scene.graph) {
        if let Some(parts) = mode.parts() {
            (assets.send_for(&parts.files())).map_err(|late| FileProblem::new(file, late))?;
            parts.add_all(assets, &mut scene.graph)?;
        }
        return Ok((scene, mode, card));
    }
    let root = &scene.graph[scene.graph.get_root()];
    let (mode, parts) = (roster.modes.iter())
        .find_map(|&mode| Some((mode, mode.parts().filter(|parts| parts.is_part(root))?)))
        .ok_or_else(|| {
            FileProblem::new(file, "it is not a level: its root node has no level script")
        })?;
    let no_level = || {
        let cause = format!("there is no {} level to play it in", mode.name());
        FileProblem::new(file, cause)
    };
    let mut level = assets.scene(mode::level_files(mode).first().ok_or_else(no_level)?)?;
    let mut card = (mode.card(&level.graph[level.graph.get_root()])).ok_or_else(no_level)?;
    (card.title, card.picture) = Default::default();
    parts.add_only(assets, &mut level.graph, &scene.graph, file)?;
    Ok((level, mode, card))
}

/// Leaves out effects, which play in a scene of their own.
fn add_prefabs(scene: &Scene, prefabs: &mut Vec<ModelResource>) {
    let is_effect = |prefab: &ModelResource| {
        prefab.data_ref().as_loaded_ref().is_some_and(|model| {
            let graph = &model.get_scene().graph;
            graph[graph.get_root()].has_script::<Effect>()
        })
    };
    let placed = scene.graph.linear_iter().filter_map(|node| node.resource());
    let named = used_by(scene).into_iter();
    let named = named.filter_map(|resource| resource.try_cast::<Model>());
    for prefab in placed.chain(named.filter(|prefab| !is_effect(prefab))) {
        if !prefabs.contains(&prefab) {
            prefabs.push(prefab);
        }
    }
}

/// Casts find nothing until bodies, and then their colliders, have been through a step.
pub fn wake_physics(graph: &mut Graph) {
    for _ in 0..2 {
        graph.update(
            CANVAS_PIXELS,
            TICK_SECONDS,
            GraphUpdateSwitches {
                physics_dt: false,
                ..Default::default()
            },
        );
    }
    // The engine never clears this mark, and would hand every collider to rapier on every tick.
    for collider in graph
        .linear_iter_mut()
        .filter_map(|node| node.cast_mut::<Collider>())
    {
        collider.field_mut("density", &mut |density| {
            let Some(density) = density else { return };
            density.as_inheritable_variable_mut(&mut |density| {
                if let Some(density) = density {
                    density.set_flags(density.flags() - VariableFlags::NEED_SYNC);
                }
            });
        });
    }
}
