//! The runs that are played, and what is noted of each.

use crate::bot::Shopping;
use rules::perk::PerkId;
use rules::seed::Seed;
use std::collections::{BTreeMap, BTreeSet};
use words_rules::{Footing, Game, Ladder, Library, PerkRole, Phase, RoundKind, Source, Step};

/// There are so many ordinary runs for each run with a given perk.
pub const ORDINARY_PER_PERK: u32 = 16;

/// For each run with a given perk alone and a further bag, there are so many with the first bag.
const FIRST_BAG_PER_OTHER: u32 = 4;

/// What a run starts with, and whether the bot takes any more.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Ordinary,
    /// No perk, ever.
    Bare,
    /// An ordinary run with this perk. See [`Record::take_due_perk`].
    With(PerkId),
    /// This perk and no other.
    Alone(PerkId),
}

impl Setting {
    pub fn perk(&self) -> Option<&PerkId> {
        match self {
            Self::Ordinary | Self::Bare => None,
            Self::With(id) | Self::Alone(id) => Some(id),
        }
    }

    pub fn shopping(&self) -> Shopping {
        match self {
            Self::Ordinary => Shopping::Freely,
            Self::With(id) => Shopping::Keeping(id.clone()),
            Self::Bare | Self::Alone(_) => Shopping::Never,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub setting: Setting,
    pub seed: Seed,
    pub footing: Footing,
}

impl Trial {
    /// Every setting on the same `count` seeds, and ordinary runs on more.
    pub fn all(perks: &[PerkId], first: Seed, count: u32) -> Vec<Self> {
        let of_perks = perks
            .iter()
            .flat_map(|id| [Setting::With(id.clone()), Setting::Alone(id.clone())]);
        let settings = [Setting::Ordinary, Setting::Bare]
            .into_iter()
            .chain(of_perks);
        let trials = settings.flat_map(|setting| {
            let times = if setting == Setting::Ordinary {
                ORDINARY_PER_PERK
            } else {
                1
            };
            (0..u64::from(count) * u64::from(times)).map(move |run| Self {
                setting: setting.clone(),
                seed: first.plus(run),
                footing: Footing::default(),
            })
        });
        trials.collect()
    }

    /// As many ordinary runs on each further rung and with each further bag, and a few with each
    /// perk alone and each of those bags.
    pub fn of_ladder(ladder: &Ladder, perks: &[PerkId], first: Seed, count: u32) -> Vec<Self> {
        let rungs = (1..ladder.rungs.len()).map(|rung| Footing { rung, bag: 0 });
        let bags = (1..ladder.bags.len()).map(|bag| Footing { rung: 0, bag });
        let ordinary = u64::from(count) * u64::from(ORDINARY_PER_PERK);
        let ordinary = (rungs.chain(bags.clone())).map(|it| (it, Setting::Ordinary, ordinary));
        let alone = bags.flat_map(|footing| {
            let runs = u64::from(count / FIRST_BAG_PER_OTHER);
            (perks.iter()).map(move |id| (footing, Setting::Alone(id.clone()), runs))
        });
        let trials = ordinary.chain(alone).flat_map(|(footing, setting, runs)| {
            (0..runs).map(move |run| Self {
                setting: setting.clone(),
                seed: first.plus(run),
                footing,
            })
        });
        trials.collect()
    }
}

/// What a perk did in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// In how many rounds it was held, and in how many of those it fired.
    pub held: u32,
    pub fired: u32,
    /// How many words it was held for, and the sum of the logarithms of what it multiplied them by.
    pub words: u32,
    pub log_lift: f64,
}

/// How one run went.
#[derive(Clone, Debug)]
pub struct Record {
    pub trial: Trial,
    pub is_won: bool,
    /// Bonus rounds do not count.
    pub rounds_won: u64,
    /// The number of the round that cost each life.
    pub misses: Vec<u64>,
    pub words: u64,
    pub letters: u64,
    pub usage: BTreeMap<PerkId, Usage>,
    /// Since the last round ended.
    held: BTreeSet<PerkId>,
    fired: BTreeSet<PerkId>,
    was_in_round: bool,
    has_perk: bool,
}

impl Record {
    pub fn new(trial: Trial) -> Self {
        Self {
            trial,
            is_won: false,
            rounds_won: 0,
            misses: Vec::new(),
            words: 0,
            letters: 0,
            usage: BTreeMap::new(),
            held: BTreeSet::new(),
            fired: BTreeSet::new(),
            was_in_round: true,
            has_perk: false,
        }
    }

    /// The trial's perk, if the time has come to hand it over, which it does once. That is at the
    /// start, but a gift in an ordinary run waits until a third of the rounds are won, since many
    /// gifts are made from what the run has gathered.
    pub fn take_due_perk(&mut self, library: &Library) -> Option<PerkId> {
        let setting = &self.trial.setting;
        let id = setting.perk().filter(|_| !self.has_perk)?;
        let waits = matches!(setting, Setting::With(_)) && library.role_of(id)? == PerkRole::Gift;
        self.has_perk = !waits || self.rounds_won >= library.tuning.targets.len() as u64 / 3;
        self.has_perk.then(|| id.clone())
    }

    /// Before the word that has been spelled is played: scores it with each modifier silent in turn.
    pub fn weigh_word(&mut self, game: &Game, library: &Library) {
        let Ok((word, _)) = game.read_draft(library) else {
            return;
        };
        let score = |game: &Game| Some(game.try_word(library, word.text()).ok()?.1.max(1) as f64);
        let with = score(game);
        for slot in 0..game.modifiers.len() {
            let mut without = game.clone();
            // One with no asset keeps its place, which its neighbours may count on.
            let id = std::mem::replace(&mut without.modifiers[slot].id, "".into());
            without.bend_rules(library);
            let usage = self.usage.entry(id).or_default();
            usage.words += 1;
            usage.log_lift += with
                .zip(score(&without))
                .map_or(0.0, |(with, without)| (with / without).ln());
        }
    }

    /// After each move, with the steps that followed from it.
    pub fn note(&mut self, game: &Game, steps: &[Step]) {
        for step in steps {
            if let Source::Modifier(perk) | Source::Item(perk) = &step.source {
                self.fired.insert(perk.id.clone());
            }
        }
        let is_in_round = game.phase == Phase::Round;
        for perk in game.modifiers.iter().chain(&game.upgrades) {
            if is_in_round && !self.held.contains(&perk.id) {
                self.held.insert(perk.id.clone());
            }
        }
        if std::mem::replace(&mut self.was_in_round, is_in_round) && !is_in_round {
            self.end_round(game);
        }
    }

    fn end_round(&mut self, game: &Game) {
        let (held, fired) = (
            std::mem::take(&mut self.held),
            std::mem::take(&mut self.fired),
        );
        for id in held.union(&fired) {
            let usage = self.usage.entry(id.clone()).or_default();
            usage.held += 1;
            usage.fired += u32::from(fired.contains(id));
        }
        match &game.last_round {
            Some(round) if round.kind == RoundKind::Bonus => {}
            Some(round) if round.score >= round.target => self.rounds_won = round.number,
            Some(round) => self.misses.push(round.number),
            None => {}
        }
        let history = game.table.history();
        self.words = history.len() as u64;
        self.letters = history.iter().map(|played| played.word.len() as u64).sum();
        self.is_won = game.phase == Phase::Won;
    }
}
