//! A run, from its first round to its ending.

use super::{
    Dictionary, Letter, Pick, Played, Round, RoundKind, Special, Step, Table, Tuning, Twist, Word,
    play,
};
use crate::perk::{Catalogue, Effect, MOST_POINTS, Owned, PerkId, Subject};
use crate::seed::{Seed, Stream};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a run is played with. Any of it may change between two moves.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub tuning: Tuning,
    pub perks: Arc<Catalogue>,
    pub dictionary: Arc<Dictionary>,
    /// The player's own list. In a replay, the recorded run's [`Game::own_words`] instead.
    pub own_words: Arc<Dictionary>,
}

/// Slots count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Type(Letter),
    /// Adds a tile of the hand to the word, or takes it out.
    Pick(u8),
    Backspace,
    Clear,
    Play,
    /// Swaps the word's tiles, or the whole hand if there are none.
    Refresh,
    Upgrade {
        upgrade: u8,
        tile: u8,
    },
    Scrap(u8),
    Reorder {
        from: u8,
        to: u8,
    },
    Sell(u8),
    Take(u8),
    Reroll,
    NextRound,
}

/// A refused move costs nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("{0} is not in the dictionary.")]
    NotAWord(String),
    #[error("A word needs at least {0} letters.")]
    TooShort(u64),
    #[error("A word can have at most {0} letters.")]
    TooLong(u64),
    #[error("You have no {0} left.")]
    NoTile(Letter),
    #[error("You have no refreshes left.")]
    NoRefreshes,
    #[error("You need {0} more to pay for that.")]
    ShortOfCoins(u64),
    #[error("Sell a modifier to make room.")]
    ModifiersFull,
    #[error("Use or scrap an upgrade to make room.")]
    UpgradesFull,
    #[error("That upgrade does nothing to that tile.")]
    DoesNotFit,
    #[error("There is nothing there.")]
    NothingThere,
    #[error("That cannot be done now.")]
    NotNow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Round,
    /// The perk screen.
    Shop,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub seed: Seed,
    pub phase: Phase,
    pub table: Table,
    /// In the player's order.
    pub modifiers: Vec<Owned>,
    pub upgrades: Vec<Owned>,
    pub offers: Vec<PerkId>,
    /// The word being spelled.
    pub draft: Vec<Pick>,
    /// The round that ended last, as it ended.
    pub last_round: Option<Round>,
    /// The words of the player's own list that it has needed. It replays with only these.
    #[serde(default)]
    pub own_words: BTreeSet<String>,
    /// Paid for on this perk screen.
    pub(super) rerolls: u64,
    pub(super) shop_luck: Stream,
}

impl Game {
    pub fn new(library: &Library, seed: Seed) -> Self {
        let (mut table, tuning) = (Table::new(seed), &library.tuning);
        (table.lives, table.coins) = (
            tuning.lives.clamp(1, super::Rules::MOST_TURNS),
            tuning.coins.min(super::Rules::MOST_COINS),
        );
        let wild = |sign| {
            Letter::all()
                .next()
                .filter(|_| sign == '?')
                .map(|letter| (letter, Some(Special::Wild)))
        };
        let faces = tuning.bag.chars().filter_map(|sign| {
            Letter::of(sign)
                .map(|letter| (letter, None))
                .or_else(|| wild(sign))
        });
        let faces: Vec<_> = faces.take(Table::MOST_TILES).collect();
        let filler = Letter::all().map(|letter| (letter, None)).cycle();
        for (letter, special) in faces
            .iter()
            .copied()
            .chain(filler)
            .take(faces.len().max(Table::FEWEST_TILES))
        {
            let tile = table.make_tile(letter, special, 0);
            table.bag.push(tile);
        }
        table.gather();
        let plain = table.bag.iter_mut().filter(|tile| tile.special.is_none());
        for (tile, &special) in plain
            .zip(Special::ALL[..4].iter().cycle())
            .take(tuning.special_tiles as usize)
        {
            tile.special = Some(special);
        }
        table.gather();
        let mut game = Self {
            seed,
            phase: Phase::Round,
            table,
            modifiers: Vec::new(),
            upgrades: Vec::new(),
            offers: Vec::new(),
            draft: Vec::new(),
            last_round: None,
            own_words: BTreeSet::new(),
            rerolls: 0,
            shop_luck: seed.stream("words offers"),
        };
        game.line_up(library, 1, game.kind_of(library, 1));
        game.start_round(library);
        game.settle(library);
        game
    }

    /// Gives what followed from it, in order.
    pub fn make(&mut self, library: &Library, choice: Move) -> Result<Vec<Step>, Refusal> {
        self.bend_rules(library);
        match (self.phase, choice) {
            (Phase::Round, Move::Type(letter)) => {
                return self.type_letter(letter).map(|()| Vec::new());
            }
            (Phase::Round, Move::Pick(slot)) => return self.pick(slot).map(|()| Vec::new()),
            (Phase::Round, Move::Backspace) => _ = self.draft.pop(),
            (Phase::Round, Move::Clear) => self.draft.clear(),
            (Phase::Round, Move::Play) => self.play(library)?,
            (Phase::Round, Move::Refresh) => self.refresh(library)?,
            (Phase::Round | Phase::Shop, Move::Upgrade { upgrade, tile }) => {
                self.upgrade(library, upgrade, tile)?
            }
            (Phase::Round | Phase::Shop, Move::Scrap(slot)) => _ = self.scrap(slot)?,
            (Phase::Round | Phase::Shop, Move::Reorder { from, to }) => self.reorder(from, to)?,
            (Phase::Shop, Move::Sell(slot)) => self.sell(library, slot)?,
            (Phase::Shop, Move::Take(offer)) => self.take(library, offer)?,
            (Phase::Shop, Move::Reroll) => self.reroll(library)?,
            (Phase::Shop, Move::NextRound) => self.start_round(library),
            _ => return Err(Refusal::NotNow),
        }
        if matches!(choice, Move::Reorder { .. }) {
            // Another order may bend the rules of spelling another way.
            self.draft.clear();
        }
        Ok(self.settle(library))
    }

    /// Scores a word that is not from the hand, and leaves the round as it is. Gives its steps too.
    pub fn score(&mut self, library: &Library, word: &Word) -> (u64, Vec<Step>) {
        self.table.steps.clear();
        let score = play::score(&library.perks, &mut self.modifiers, &mut self.table, word);
        self.follow_chain(library);
        (score, std::mem::take(&mut self.table.steps))
    }

    /// Ends a round that is decided, and otherwise sees that there is a word to play.
    pub(super) fn settle(&mut self, library: &Library) -> Vec<Step> {
        let round = &self.table.round;
        let is_reached =
            round.score >= round.target && round.kind != RoundKind::Bonus && round.words > 0;
        if self.phase == Phase::Round && (is_reached || round.plays == 0) {
            self.end_round(library);
        }
        self.bend_rules(library);
        match self.phase {
            Phase::Round => self.deal(library),
            Phase::Shop => self.table.fill_hand(),
            Phase::Won | Phase::Lost => {}
        }
        std::mem::take(&mut self.table.steps)
    }

    fn play(&mut self, library: &Library) -> Result<(), Refusal> {
        let (word, reading) = self.spelled_word(library)?;
        reading.reader.iter().for_each(|reader| self.ping(reader));
        if !library.dictionary.has(&reading.entry) {
            self.own_words.insert(reading.entry);
        }
        self.draft.clear();
        self.play_word(library, &word);
        Ok(())
    }

    pub(super) fn play_word(&mut self, library: &Library, word: &Word) -> u64 {
        word.tiles()
            .iter()
            .for_each(|tile| _ = self.table.spend(tile.id));
        self.table.round.plays = self.table.round.plays.saturating_sub(1);
        let score = play::score(&library.perks, &mut self.modifiers, &mut self.table, word);
        let table = &mut self.table;
        for points in [&mut table.round.score, &mut table.tally.points] {
            *points = points.saturating_add(score).min(MOST_POINTS);
        }
        (table.round.words, table.round.has_refreshed) =
            (table.round.words.saturating_add(1), false);
        table.history.push(Played {
            word: word.text().into(),
            score,
        });
        if table.rules.returns_tiles {
            word.tiles()
                .iter()
                .for_each(|tile| table.return_to_bag(tile.id));
        }
        self.follow_chain(library);
        score
    }

    /// The tiles that a refresh would swap now, and whether that would be free.
    pub fn refreshable(&self) -> (Vec<super::Tile>, bool) {
        let is_chosen = |tile: &super::Tile| {
            self.draft.is_empty() || self.draft.iter().any(|pick| pick.tile == tile.id)
        };
        let tiles: Vec<_> = self.table.hand.iter().copied().filter(is_chosen).collect();
        let is_free = tiles.len() as u64 <= self.table.rules.free_refresh_tiles
            && !self.table.round.has_refreshed;
        (tiles, is_free)
    }

    fn refresh(&mut self, library: &Library) -> Result<(), Refusal> {
        let ((tiles, is_free), table) = (self.refreshable(), &mut self.table);
        table.round.refreshes = table
            .round
            .refreshes
            .checked_sub((!is_free).into())
            .ok_or(Refusal::NoRefreshes)?;
        table.round.has_refreshed = true;
        for count in [&mut table.round.refreshes_used, &mut table.tally.refreshes] {
            *count = count.saturating_add(1);
        }
        tiles.iter().for_each(|tile| _ = table.spend(tile.id));
        table.fill_hand();
        self.draft.clear();
        self.fire(library, &|perk, me, table| {
            perk.refreshed(me, table, &tiles)
        });
        Ok(())
    }

    /// A run has no twist twice until it has had them all.
    fn kind_of(&self, library: &Library, number: u64) -> RoundKind {
        let mut twists = Twist::ALL;
        twists.shuffle(&mut self.seed.stream("words twists"));
        let turn = library
            .tuning
            .twist_rounds
            .iter()
            .position(|&round| round == number);
        turn.map_or(RoundKind::Plain, |turn| {
            RoundKind::Twist(twists[turn % twists.len()])
        })
    }

    /// The target of the round that is on or comes next, as the rules stand.
    pub fn coming_target(&self, library: &Library) -> u64 {
        let target = library
            .tuning
            .targets
            .get((self.table.round.number as usize).saturating_sub(1));
        self.table
            .rules
            .target_factor
            .apply(target.copied().unwrap_or(0))
            .max(1)
    }

    fn line_up(&mut self, library: &Library, number: u64, kind: RoundKind) {
        self.table.round = Round {
            number,
            kind,
            ..Round::default()
        };
        self.table.round.target = self.coming_target(library);
    }

    pub(super) fn start_round(&mut self, library: &Library) {
        (self.phase, self.table.is_in_round) = (Phase::Round, true);
        (self.table.free_picks, self.table.free_rerolls) = (0, 0);
        self.offers.clear();
        self.bend_rules(library)
            .iter()
            .for_each(|perk| self.ping(perk));
        self.table.round.target = self.coming_target(library);
        let Table { round, rules, .. } = &mut self.table;
        round.plays = if round.kind == RoundKind::Bonus {
            rules.bonus_plays
        } else {
            rules.plays
        };
        round.refreshes = rules.refreshes;
        self.table.fill_hand();
        self.fire(library, &|perk, me, table| perk.round_started(me, table));
    }

    pub(super) fn end_round(&mut self, library: &Library) {
        let (round, rules, tuning) = (
            self.table.round.clone(),
            self.table.rules.clone(),
            &library.tuning,
        );
        self.draft.clear();
        self.table.is_in_round = false;
        let next = round.number.saturating_add(1);
        let (number, kind) = if round.kind == RoundKind::Bonus {
            let share = u128::from(rules.bonus_coins) * u128::from(round.score)
                / u128::from(round.target.max(1));
            self.table
                .gain_coins(share.min(u128::from(3 * rules.bonus_coins)) as u64);
            (next, self.kind_of(library, next))
        } else if round.score >= round.target {
            self.table
                .gain_coins(rules.round_coins + rules.spare_play_coins.saturating_mul(round.plays));
            self.fire(library, &|perk, me, table| perk.round_won(me, table));
            match tuning.bonus_rounds.contains(&round.number)
                && next as usize <= tuning.targets.len()
            {
                true => (round.number, RoundKind::Bonus),
                false => (next, self.kind_of(library, next)),
            }
        } else {
            self.lose_life(library);
            (round.number, round.kind)
        };
        self.last_round = Some(round);
        if self.table.lives == 0 {
            self.phase = Phase::Lost;
        } else if number as usize > tuning.targets.len() {
            self.phase = Phase::Won;
        } else {
            self.line_up(library, number, kind);
            self.open_shop(library);
        }
    }

    fn lose_life(&mut self, library: &Library) {
        self.table.lives = self.table.lives.saturating_sub(1);
        self.table.tally.lives_lost = self.table.tally.lives_lost.saturating_add(1);
        self.table.record(Effect::Lives(-1));
        self.fire(library, &|perk, me, table| perk.life_lost(me, table));
        // Once one perk has saved the run, the others keep what they have.
        self.fire(library, &|perk, me, table| {
            if table.lives() == 0 {
                perk.game_over(me, table);
            }
        });
    }
}
