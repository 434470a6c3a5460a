//! A run, from its first round to its ending.

use super::{
    Effect, Library, Move, Pick, Played, Refusal, Round, RoundKind, Rules, Step, Table, Terms,
    Tile, Word, scoring,
};
use rules::perk::{MOST_POINTS, Owned, PerkId};
use rules::seed::{Seed, Stream};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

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
// So that `mend` can step in when one is read.
#[serde(remote = "Self")]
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
    /// The added words and the player's own that it has needed. It replays with only these.
    #[serde(default)]
    pub own_words: BTreeSet<String>,
    /// Its library's tuning must have had them applied. A plain run is stored and hashed without.
    #[serde(default, skip_serializing_if = "Terms::is_plain")]
    pub terms: Terms,
    /// Paid for on this perk screen.
    pub(super) rerolls: u64,
    pub(super) shop_luck: Stream,
}

impl Game {
    pub fn new(library: &Library, seed: Seed) -> Self {
        let (mut table, tuning) = (Table::new(seed), &library.tuning);
        (table.lives, table.coins) = (
            tuning.lives.clamp(1, Rules::MOST_TURNS),
            tuning.coins.min(Rules::MOST_COINS),
        );
        table.fill_bag(tuning);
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
            terms: Terms::default(),
            rerolls: 0,
            shop_luck: seed.stream("words offers"),
        };
        game.line_up(library, 1, game.kind_of(library, 1));
        game.start_round(library);
        game.settle(library);
        game
    }

    /// `library` is the level's, as it is.
    pub fn on_terms(mut library: Library, seed: Seed, terms: Terms) -> Self {
        terms.apply(&mut library.tuning);
        Self {
            terms,
            ..Self::new(&library, seed)
        }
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
            (Phase::Round, Move::Pass) => self.pass(),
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
            Phase::Shop => {
                self.table.round.target = self.coming_target(library);
                self.table.fill_hand();
            }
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
        let score = scoring::score(&library.perks, &mut self.modifiers, &mut self.table, word);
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

    fn pass(&mut self) {
        let table = &mut self.table;
        (table.round.plays, table.round.has_refreshed) =
            (table.round.plays.saturating_sub(1), false);
        table.record(Effect::Plays(-1));
        table.spent.append(&mut table.hand);
        self.draft.clear();
    }

    /// The tiles that a refresh would swap now, and whether that would be free.
    pub fn refreshable(&self) -> (Vec<Tile>, bool) {
        let is_chosen = |tile: &Tile| {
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
}
