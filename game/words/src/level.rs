//! A Wordsmith level's root, which also holds the state of the run.

use crate::fields::{beside, in_field};
use crate::settings::WordsRules;
use crate::show::WordsShow;
use rules::perk::PerkId;
use serde::{Deserialize, Serialize};
use sim::scripts;
use sim::scripts::prelude::*;
use sim::{Carry, Run};
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use words_rules::progress::WordsLoadout;
use words_rules::{Dictionary, Game, Library, ListProblem, Move, Rules, Step, Tuning, notation};

/// What the screens have room for.
const MOST_UPGRADES: usize = 4;

/// On a scene's root node, makes the scene a Wordsmith level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c1b8e07-3d52-4a96-b7f1-e28a94c6d013")]
#[visit(optional)]
pub struct WordsLevel {
    /// Its name in the game. If this is empty, the file's name is used.
    pub title: InheritableVariable<String>,
    /// The points to reach in each round. The run has as many rounds as this has numbers.
    pub targets: InheritableVariable<String>,
    /// The rounds that have a twist, counted from 1.
    pub twist_rounds: InheritableVariable<String>,
    /// The rounds that a bonus round follows.
    pub bonus_rounds: InheritableVariable<String>,
    /// How many missed targets end the run.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub lives: InheritableVariable<u32>,
    /// The coins at the start.
    #[reflect(min_value = 0.0, max_value = 999.0)]
    pub coins: InheritableVariable<u32>,
    /// How many modifiers can be owned.
    #[reflect(min_value = 0.0, max_value = 7.0)]
    pub modifier_slots: InheritableVariable<u32>,
    /// How many upgrades can be held.
    #[reflect(min_value = 0.0, max_value = 4.0)]
    pub upgrade_slots: InheritableVariable<u32>,
    /// The tiles at the start, 32 to 500: one for each letter, and a wild one for each question mark.
    pub bag: InheritableVariable<String>,
    /// How many of them are made special at random.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub special_tiles: InheritableVariable<u32>,
    #[reflect(hidden)]
    state: Kept<State>,
    #[reflect(hidden)]
    #[visit(skip)]
    lists: Lists,
}

impl Default for WordsLevel {
    fn default() -> Self {
        Self {
            title: String::new().into(),
            targets: "40 60 90 130 200 300 420 600 850 1200 1700 2400".to_owned().into(),
            twist_rounds: "3 5 7 9 11 12".to_owned().into(),
            bonus_rounds: "4 8".to_owned().into(),
            lives: 3.into(),
            coins: 2.into(),
            modifier_slots: 5.into(),
            upgrade_slots: 3.into(),
            bag: "aaaaaa bb cc ddd eeeeeeeee ff gg hh iiiiii j k lll mm nnnn oooooo pp q rrrrr ssss ttttt uuu v w x yy z ?".to_owned().into(),
            special_tiles: 4.into(),
            state: Kept::default(),
            lists: Lists::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct State {
    game: Option<Game>,
    news: Option<News>,
    /// As the run's loadout has them, which is too slow to read for each move.
    own_words: BTreeSet<String>,
}

/// The latest change to the game, until a window has shown it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct News {
    /// `None` for a designer's change.
    pub choice: Option<Move>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Default)]
struct Lists {
    /// Read once for all runs of a level, which play on clones of this script.
    shipped: Arc<OnceLock<Result<Shipped, String>>>,
    /// The added words and the player's own. Only a window that is played in has them all.
    own: Option<Arc<Dictionary>>,
}

struct Shipped {
    core: Arc<Dictionary>,
    added: Dictionary,
}

impl Lists {
    fn shipped(&self) -> Result<&Shipped, GameError> {
        let read = || -> Result<_, ListProblem> {
            Ok(Shipped {
                core: Dictionary::read(Path::new(""))?.into(),
                added: Dictionary::read_added(Path::new(""))?,
            })
        };
        let explain = |problem| format!("it needs the dictionary: {problem}");
        (self
            .shipped
            .get_or_init(|| read().map_err(explain))
            .as_ref())
        .map_err(GameError::str)
    }
}

impl fmt::Debug for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Lists")
    }
}

/// The game of a run.
pub fn game(graph: &Graph) -> Result<&Game, GameError> {
    WordsLevel::of(graph)?.game()
}

/// What a run is played with now.
pub fn library(graph: &Graph) -> Result<Library, GameError> {
    WordsLevel::library(graph, Run::of(graph)?)
}

impl WordsLevel {
    pub fn of(graph: &Graph) -> Result<&Self, GameError> {
        scripts::of(graph, graph.get_root())
    }

    pub(super) fn of_mut(graph: &mut Graph) -> Result<&mut Self, GameError> {
        scripts::of_mut(graph, graph.get_root())
    }

    pub fn game(&self) -> Result<&Game, GameError> {
        (self.state.game.as_ref()).ok_or_else(|| GameError::str("the run has not begun"))
    }

    /// For a test to set a scene with. A player changes the game only by moves.
    pub fn change(graph: &mut Graph, change: impl FnOnce(&mut Game) -> Vec<Step>) -> GameResult {
        let state = &mut *Self::of_mut(graph)?.state;
        let steps = state
            .game
            .as_mut()
            .map(|game| whole_or_not_at_all(game, change))
            .unwrap_or_default();
        state.news = Some(News {
            choice: None,
            steps,
        });
        Ok(())
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.state.news.take()
    }

    pub(super) fn has_own_words(&self) -> bool {
        self.lists.own.is_some()
    }

    pub(super) fn set_own_words(&mut self, words: Dictionary) -> GameResult {
        self.lists.own = Some(words.with(&self.lists.shipped()?.added).into());
        Ok(())
    }

    /// `graph` is its own level's, which need not have been started.
    pub fn tuning(&self, graph: &Graph) -> Result<Tuning, String> {
        Ok(Tuning {
            rules: beside::<WordsRules>(graph, "Words Rules")?.rules()?,
            lives: (*self.lives).into(),
            coins: (*self.coins).into(),
            modifier_slots: (*self.modifier_slots as usize).min(Rules::MOST_MODIFIERS as usize),
            upgrade_slots: (*self.upgrade_slots as usize).min(MOST_UPGRADES),
            targets: in_field("Targets", notation::targets(&self.targets))?,
            twist_rounds: in_field("Twist Rounds", notation::numbers(&self.twist_rounds))?,
            bonus_rounds: in_field("Bonus Rounds", notation::numbers(&self.bonus_rounds))?,
            bag: in_field("Bag", notation::bag(&self.bag))?,
            special_tiles: (*self.special_tiles).into(),
            endless: None,
        })
    }

    /// What the run is played with now. A reload may change it, so ask again for each move.
    pub fn library(graph: &Graph, run: &Run) -> Result<Library, GameError> {
        let mut library = Self::plain_library(graph, run)?;
        Self::of(graph)?.game()?.terms.apply(&mut library.tuning);
        Ok(library)
    }

    /// The same without the run's terms.
    fn plain_library(graph: &Graph, run: &Run) -> Result<Library, GameError> {
        let level = Self::of(graph)?;
        let recorded = || Arc::new(level.state.own_words.iter().map(String::as_str).collect());
        Ok(Library {
            tuning: level.tuning(graph).map_err(GameError::str)?,
            perks: run.perks().catalogue(),
            dictionary: level.lists.shipped()?.core.clone(),
            own_words: level.lists.own.clone().unwrap_or_else(recorded),
        })
    }
}

impl Declared for WordsLevel {
    fn facts(&self) -> Vec<Fact> {
        vec![Fact::Titled(field!(self.title))]
    }
}

impl ScriptTrait for WordsLevel {}

pub(super) fn start(graph: &mut Graph, run: &Run) -> GameResult {
    WordsShow::of(graph)?;
    let WordsLoadout {
        resume,
        own_words,
        terms,
        endless,
    } = run.setup().loadout.get();
    WordsLevel::of_mut(graph)?.state.own_words = own_words;
    let library = WordsLevel::plain_library(graph, run)?;
    let game = match (resume, endless) {
        (None, _) => Game::on_terms(library, run.setup().seed, terms),
        (Some(left), None) => *left,
        (Some(mut won), Some(endless)) => {
            won.go_on(library, endless);
            *won
        }
    };
    *graph.physics2d.enabled = false;
    WordsLevel::of_mut(graph)?.state.game = Some(game);
    Ok(())
}

/// A tuned run goes on after a perk has panicked, and must not find a move half made.
fn whole_or_not_at_all<T>(game: &mut Game, change: impl FnOnce(&mut Game) -> T) -> T {
    let mut changed = game.clone();
    let result = change(&mut changed);
    *game = changed;
    result
}

/// A refused move changes nothing.
pub(super) fn judge(graph: &mut Graph, run: &mut Run) -> GameResult {
    let Some(choice) = run.input().choice.and_then(|it| it.read()) else {
        return Ok(());
    };
    let library = WordsLevel::library(graph, run)?;
    let State {
        game,
        news,
        own_words,
    } = &mut *WordsLevel::of_mut(graph)?.state;
    if let Some(game) = game
        && let Ok(steps) = whole_or_not_at_all(game, |game| game.make(&library, choice))
    {
        let choice = Some(choice);
        *news = Some(News { choice, steps });
        // So its replay needs no list.
        if !game.own_words.is_subset(own_words) {
            own_words.extend(game.own_words.iter().cloned());
            let loadout = run.setup().loadout.get::<WordsLoadout>();
            run.loadout_mut().set(&WordsLoadout {
                own_words: own_words.clone(),
                ..loadout
            });
        }
    }
    Ok(())
}

pub(super) fn carry_on(graph: &mut Graph, run: &Run, carry: &Carry) -> GameResult {
    let before = WordsLevel::library(carry.old, run)?;
    let (old, level) = (WordsLevel::of(carry.old)?, WordsLevel::of_mut(graph)?);
    level.lists.own.clone_from(&old.lists.own);
    level.state.own_words.clone_from(&old.state.own_words);
    level.state.game = Some(old.game()?.clone());
    let after = WordsLevel::library(graph, run)?;
    WordsLevel::change(graph, |game| game.retune(&before, &after))
}

pub(super) fn grant(graph: &mut Graph, run: &Run, perk: &PerkId) -> GameResult {
    let library = WordsLevel::library(graph, run)?;
    WordsLevel::change(graph, |game| game.try_out(&library, perk))
}
