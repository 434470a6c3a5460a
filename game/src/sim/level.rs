//! Loading a level and starting runs of it.

use super::Run;
use super::run::RunState;
use crate::assets::{Assets, FileProblem, guarded, read_scene_file};
use crate::kept::Kept;
use crate::mode::{self, LevelCard, Mode};
use crate::scripts::FollowCamera;
use crate::space::{CANVAS_PIXELS, Vec2};
use fyrox::core::reflect::prelude::*;
use fyrox::core::variable::VariableFlags;
use fyrox::graph::SceneGraph;
use fyrox::plugin::error::GameResult;
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::{Scene, dim2::collider::Collider};
use rules::level::LevelName;
use rules::replay::{PackedLevel, ReplayLevel};
use rules::run::Setup;
use rules::tick::TICK_SECONDS;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LevelSource {
    File(PathBuf),
    Packed(PackedLevel),
}

impl LevelSource {
    /// What to call it in messages and in the save.
    pub fn file(&self) -> &Path {
        match self {
            Self::File(file) => file,
            Self::Packed(_) => Path::new("the level inside the replay"),
        }
    }

    fn read(&self) -> Result<Vec<u8>, FileProblem> {
        match self {
            Self::File(file) => read_scene_file(file),
            Self::Packed(packed) => packed
                .unpack()
                .ok_or_else(|| FileProblem::new(self.file(), "it is damaged")),
        }
    }
}

impl From<&ReplayLevel> for LevelSource {
    fn from(level: &ReplayLevel) -> Self {
        match level {
            ReplayLevel::Named(name) => Self::File(name.path()),
            ReplayLevel::Packed(packed) => Self::Packed(packed.clone()),
        }
    }
}

/// A level as its file has it. Runs play on copies.
pub struct Level {
    pub file: PathBuf,
    pub mode: &'static dyn Mode,
    pub card: LevelCard,
    pub scene: Scene,
    bytes: Vec<u8>,
}

impl Level {
    pub fn load(assets: &Assets, source: &LevelSource) -> Result<Self, FileProblem> {
        let file = source.file();
        let bytes = source.read()?;
        let scene = assets.scene_from(&bytes, file)?;
        let (mode, mut card) = mode::declared_in(&scene.graph).ok_or_else(|| {
            FileProblem::new(file, "it is not a level: its root node has no level script")
        })?;
        if card.title.trim().is_empty() {
            card.title = file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .replace('_', " ");
        }
        Ok(Self {
            file: file.into(),
            mode,
            card,
            scene,
            bytes,
        })
    }

    /// Whether loading `source` would give this very level again.
    pub fn is_current(&self, source: &LevelSource) -> bool {
        self.file == source.file() && source.read().is_ok_and(|bytes| bytes == self.bytes)
    }

    /// How a replay refers to this level.
    pub fn for_replay(&self) -> ReplayLevel {
        LevelName::of_path(&self.file).map_or_else(
            || ReplayLevel::Packed(PackedLevel::pack(&self.bytes)),
            ReplayLevel::Named,
        )
    }

    /// A fresh scene, ready for tick 0.
    pub fn start(&self, setup: Setup) -> Result<Scene, FileProblem> {
        self.start_and(setup, |_, _| Ok(()))
    }

    /// The same with the hero at `place`, or as near to it as it can be. The run counts as tuned.
    pub fn start_at(&self, setup: Setup, place: Vec2) -> Result<Scene, FileProblem> {
        self.start_and(setup, |graph, run| {
            run.mark_tuned();
            self.mode.move_start(graph, run, place)
        })
    }

    /// `adjust` runs once the mode has readied the scene, and before the physics has seen it.
    fn start_and(
        &self,
        setup: Setup,
        adjust: impl FnOnce(&mut Graph, &mut Run) -> GameResult,
    ) -> Result<Scene, FileProblem> {
        guarded(&self.file, || {
            let (mut scene, _) = self.scene.clone_one_to_one();
            let graph = &mut scene.graph;
            *graph.physics.enabled = false;
            graph.update_hierarchical_data();

            let mut run = Run {
                state: Kept(RunState {
                    setup,
                    ..RunState::default()
                }),
                ..Run::default()
            };
            self.mode.start(graph, &mut run)?;
            adjust(graph, &mut run)
                .and_then(|()| FollowCamera::follow(graph, &run))
                .map_err(|error| error.kind.to_string())?;
            run.move_into(graph);
            wake_physics(graph);
            Ok(scene)
        })
    }
}

/// Casts find nothing until bodies, and then their colliders, have been through a step.
fn wake_physics(graph: &mut Graph) {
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
