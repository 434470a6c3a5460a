//! What a mode brings to the editor, the clear check and the command line.

use crate::advice::Adviser;
use crate::bot::{Bot, BotMaker};
use crate::command::{Balanced, CommandSet, RunOptions, Subject};
use crate::content::{Content, ReadScene};
use crate::difficulty::sense::Build;
use crate::explore::Controls;
use crate::headless::{Headless, Simulation};
use crate::own_files::OwnFiles;
use crate::palette::{Ground, Palette};
use crate::prove::{self, Examiner, Inquiry, Provable};
use crate::reach::model::ReachModel;
use crate::tiling::Tiling;
use crate::warnings::{self, Surveys, Warning, Watchful};
use fyrox::asset::manager::ResourceManager;
use fyrox::plugin::error::GameError;
use rules::proof::{Answer, ClearCheck, Progress};
use rules::replay::Replay;
use shell::lineup::Lineup;
use sim::Level;
use sim::mode::Mode;
use sim::problem::FileProblem;
use std::path::Path;
use std::time::Instant;

pub use crate::bot::JumpMeter;

/// Each tool is optional, and a mode that lacks one never gets another mode's.
pub trait ModeTools: Sync {
    fn mode(&self) -> &'static dyn Mode;

    /// What to call it in the middle of a sentence.
    fn called(&self) -> &'static str {
        self.mode().title()
    }

    /// What its levels are made of, and then any pieces that are edited as levels are.
    fn palettes(&self) -> &'static [Palette] {
        &[]
    }

    /// Those beyond what follows from its palettes and from what its scripts declare.
    fn warnings(&self) -> Option<&'static dyn Watchful> {
        None
    }

    /// As in `Some(|_| Ok(Box::new(steer)))`.
    fn bot(&self) -> Option<BotMaker> {
        None
    }

    /// Whether its bot is meant to clear this level. Where it is not, `simulate` and `play --bot`
    /// follow the stored proof, if there is one.
    fn suits_bot(&self, _level: Content) -> bool {
        true
    }

    /// The usual one plays the stored proof, lets any bot try a few seeds, and then searches.
    fn clear_check(&self) -> &'static dyn Provable {
        &prove::Usual
    }

    fn own_files(&self) -> Option<&'static dyn OwnFiles> {
        None
    }

    /// `Some` if its own tools pick a floor's pictures, so that a merge can pick them again.
    fn tiling(&self) -> Option<Tiling> {
        None
    }

    /// `Some` if the editor should draw its hero's jump.
    fn jump_arc(&self) -> Option<JumpMeter> {
        None
    }

    /// `Some` if the editor can show the ground that its hero reaches.
    fn reach(&self) -> Option<ReachModel> {
        None
    }

    /// `Some` if a modelled player can measure its levels' difficulty.
    fn modelled_player(&self) -> Option<Build> {
        None
    }

    fn balance(&self) -> Option<&'static dyn Balanced> {
        None
    }

    /// What `keepsake prove` can be asked about it.
    fn subjects(&self) -> &'static [Subject] {
        &[]
    }

    fn commands(&self) -> Option<CommandSet> {
        None
    }

    /// `Some` if the command line has a say in its loadout.
    fn run_options(&self) -> Option<&'static dyn RunOptions> {
        None
    }
}

/// The modes as the tools have them.
#[derive(Clone, Copy)]
pub struct Toolbox {
    pub lineup: Lineup,
    pub modes: &'static [&'static dyn ModeTools],
}

impl From<Toolbox> for Lineup {
    fn from(toolbox: Toolbox) -> Self {
        toolbox.lineup
    }
}

impl Toolbox {
    pub fn named(self, mode: &str) -> Option<&'static dyn ModeTools> {
        self.modes
            .iter()
            .copied()
            .find(|it| it.mode().name() == mode)
    }

    pub fn palettes(self) -> impl Iterator<Item = &'static Palette> {
        self.modes.iter().flat_map(|it| it.palettes())
    }

    /// `None` for a prefab or any other scene that is neither a level nor a piece of one.
    pub fn palette_of(self, content: Content) -> Option<&'static Palette> {
        self.palettes().find(|palette| palette.fits(content))
    }

    /// What is wrong with a scene that can be seen without playing it. The graph's global positions
    /// must be up to date.
    pub fn warnings(self, content: Content, resources: &ResourceManager) -> Vec<Warning> {
        let watchers: Vec<_> = self.modes.iter().filter_map(|it| it.warnings()).collect();
        let mut found = Vec::new();
        if let Some(palette) = self.palette_of(content) {
            let own = self.named(palette.mode).and_then(|it| it.warnings());
            found.extend(warnings::of_level(content, palette, own));
        }
        for node in content.nodes() {
            found.extend(warnings::of_node(content.graph, node, resources));
            found.extend(
                watchers
                    .iter()
                    .flat_map(|it| it.of_node(content.graph, node)),
            );
        }
        found
    }

    /// For the warnings that show only when a scene is seen beside other files.
    pub fn surveys(self) -> Surveys {
        let watchers = self.modes.iter().filter_map(|it| it.warnings());
        Surveys(watchers.filter_map(|it| it.survey()).collect())
    }

    /// The bot for a run that has not begun.
    pub fn bot(self, run: &Simulation) -> Result<Bot, FileProblem> {
        let mode = run.mode().name();
        match self.named(mode).and_then(|it| it.bot()) {
            Some(make) => make(run),
            None => Err(run.blame(GameError::str(format!("there is no bot for {mode}")))),
        }
    }

    pub fn adviser(self, mode: &str) -> Adviser {
        let tools = self.named(mode);
        let rules = tools.map_or(&prove::Usual as &dyn Provable, |it| it.clear_check());
        Adviser::new(
            tools.map_or(&[], |it| it.palettes()),
            tools.and_then(|it| it.jump_arc()),
            rules.gauge().is_doomed,
        )
    }

    fn examiner(self, mode: &str) -> Examiner {
        let tools = self.named(mode);
        Examiner {
            rules: tools.map_or(&prove::Usual, |it| it.clear_check()),
            bot: tools.and_then(|it| it.bot()),
            adviser: self.adviser(mode),
        }
    }

    /// Plays the stored proof, looks for a reason why no run can clear the level, and then lets the
    /// bot and the search try until the inquiry's limit is up. The stored proof is played to its end,
    /// and does not count towards that.
    ///
    /// It is an error only if the level cannot start or one of its scripts fails.
    pub fn clear_check(
        self,
        headless: &mut Headless,
        level: &Level,
        stored: Option<&Replay>,
        inquiry: impl Into<Inquiry>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let (examiner, proofs) = (self.examiner(level.mode.name()), stored.as_slice());
        examiner.check(headless, level, proofs, inquiry.into(), progress)
    }

    /// What the search presses in a mode, if it can play that.
    pub fn controls(self, mode: &dyn Mode) -> Option<Controls> {
        self.examiner(mode.name()).controls(mode)
    }

    /// Only the quick part of the check: [`Answer::Impossible`], if there is a reason for it.
    pub fn impossibility(
        self,
        headless: &mut Headless,
        level: &Level,
    ) -> Result<Option<Answer>, FileProblem> {
        self.examiner(level.mode.name())
            .impossibility(headless, level)
    }

    /// The clear check of a level or a piece that may be half built. A level may have several proofs
    /// on offer, and the first that still holds wins. Loading a level counts towards the limit.
    pub fn prove(
        self,
        headless: &mut Headless,
        file: &Path,
        proofs: &[Replay],
        inquiry: impl Into<Inquiry>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let read = ReadScene::of(
            &headless.assets(),
            sim::assets::read_scene_file(file)?,
            file,
        )?;
        self.prove_read(headless, file, read, proofs, inquiry.into(), progress)
    }

    /// The same for a file that has been read already.
    pub(crate) fn prove_read(
        self,
        headless: &mut Headless,
        file: &Path,
        ReadScene { scene, bytes, took }: ReadScene,
        proofs: &[Replay],
        mut inquiry: Inquiry,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<ClearCheck, FileProblem> {
        let (assets, began) = (headless.assets(), Instant::now());
        let content = Content::of(&scene.graph);
        if let Some(piece) = self
            .palette_of(content)
            .filter(|it| it.ground == Ground::Piece)
        {
            let rules = self.examiner(piece.mode).rules;
            return rules.check_piece(headless, file, content, inquiry.limit, progress);
        }
        let loaded = Level::from_scene(headless.lineup.roster, &assets, scene, bytes, file);
        match prove::started_once_loaded(headless, file, loaded) {
            Ok(level) => {
                inquiry.limit = inquiry.limit.saturating_sub(took + began.elapsed());
                let (examiner, proofs) = (self.examiner(level.mode.name()), Vec::from_iter(proofs));
                examiner.check(headless, &level, &proofs, inquiry, progress)
            }
            Err(refusal) => Ok(*refusal),
        }
    }
}
