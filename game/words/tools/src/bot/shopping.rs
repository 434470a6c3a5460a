//! The perk screen: what to take, what to sell for it, and in which order to hold it all.

use super::player::{Player, Shopping};
use rand::Rng;
use rules::perk::PerkId;
use words_rules::{Game, Library, Move, PerkRole};

/// What it guesses that a common, an uncommon and a rare modifier add to its scores, as a share,
/// when its latest words do not show more. A person's guess is from nothing to twice that.
const HUNCHES: [f64; 3] = [0.15, 0.2, 0.3];
/// The same for a gift or an upgrade.
const ITEM_HUNCH: f64 = 0.08;
/// It pays for nothing that adds less.
const LEAST_GAIN: f64 = 0.04;
/// A perk may make rerolls or picks free for ever.
const MOST_DEALS: u32 = 8;

/// An offer, and how to fit it in.
struct Deal {
    /// As a share of its scores.
    gain: f64,
    moves: Vec<Move>,
}

impl Player {
    pub(super) fn shop(&mut self, game: &Game, library: &Library) -> Vec<Move> {
        self.deals += 1;
        if self.shopping != Shopping::Never && self.deals <= MOST_DEALS {
            let weakest = self.weakest(game, library);
            let offers = 0..game.offers.len() as u8;
            let deals = offers.filter_map(|offer| self.deal(game, library, offer, weakest));
            let is_free = game.table.free_picks() > 0;
            let least = if is_free { 0.0 } else { LEAST_GAIN };
            let best = deals.max_by(|a, b| a.gain.total_cmp(&b.gain));
            if let Some(deal) = best.filter(|deal| deal.gain > least) {
                return deal.moves;
            }
            let cheapest = if is_free {
                0
            } else {
                game.table.rules().prices[0]
            };
            if game.table.coins() >= game.reroll_price() + cheapest {
                return vec![Move::Reroll];
            }
        }
        self.deals = 0;
        let mut moves = self.tidy(game, library);
        moves.push(Move::NextRound);
        moves
    }

    /// What its latest words would have scored.
    fn strength(&self, game: &Game, library: &Library) -> f64 {
        let points = game.clone().score_again(library, &self.latest_words);
        points.max(1) as f64
    }

    /// The same all through a run.
    fn hunch(&self, library: &Library, id: &PerkId) -> f64 {
        let usual = (library.perks.get(id)).map_or(0.0, |entry| match PerkRole::of(entry.kind) {
            Some(PerkRole::Modifier) => HUNCHES[entry.asset.rarity as usize],
            _ => ITEM_HUNCH,
        });
        match self.is_strong() {
            true => usual,
            false => usual * self.seed.stream(&id.0).random_range(0.0..2.0),
        }
    }

    /// When the slots are full: the one that it would miss least, and the share that it adds.
    fn weakest(&self, game: &Game, library: &Library) -> Option<(u8, f64)> {
        if game.modifiers.len() < library.tuning.modifier_slots {
            return None;
        }
        let with = self.strength(game, library);
        let is_for_sale =
            |id: &PerkId| !matches!(&self.shopping, Shopping::Keeping(kept) if kept == id);
        let held = game.modifiers.iter().enumerate();
        let worths = held
            .filter(|(_, perk)| is_for_sale(&perk.id))
            .map(|(slot, perk)| {
                let mut without = game.clone();
                without.modifiers.remove(slot);
                let gain = with / self.strength(&without, library) - 1.0;
                (slot as u8, gain.max(self.hunch(library, &perk.id)))
            });
        worths.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    fn deal(
        &self,
        game: &Game,
        library: &Library,
        offer: u8,
        weakest: Option<(u8, f64)>,
    ) -> Option<Deal> {
        let id = &game.offers[usize::from(offer)];
        let is_modifier = library.role_of(id)? == PerkRole::Modifier;
        let (mut game, mut moves, mut loss) = (game.clone(), Vec::new(), 0.0);
        if is_modifier && let Some((slot, worth)) = weakest {
            game.make(library, Move::Sell(slot)).ok()?;
            moves.push(Move::Sell(slot));
            loss = worth;
        }
        let before = game.clone();
        game.make(library, Move::Take(offer)).ok()?;
        moves.push(Move::Take(offer));
        let mut gain = self.hunch(library, id);
        if is_modifier {
            let from = game.modifiers.len().checked_sub(1)? as u8;
            // A person tries it only at either end.
            let places = (0..=from).filter(|&to| self.is_strong() || to == 0 || to == from);
            let placings = places.map(|to| Move::Reorder { from, to });
            let (strength, placing) = self.best_of(&game, library, placings)?;
            moves.push(placing);
            gain = gain.max(strength / self.strength(&before, library) - 1.0);
        }
        Some(Deal {
            gain: (1.0 + gain) / (1.0 + loss) - 1.0,
            moves,
        })
    }

    /// The move that leaves it strongest, and how strong. Of equals, the last.
    fn best_of(
        &self,
        game: &Game,
        library: &Library,
        moves: impl Iterator<Item = Move>,
    ) -> Option<(f64, Move)> {
        let tried = moves.filter_map(|choice| {
            let mut after = game.clone();
            after.make(library, choice).ok()?;
            Some((self.strength(&after, library), choice))
        });
        tried.max_by(|(a, _), (b, _)| a.total_cmp(b))
    }

    /// A person makes the best swap of two neighbours. The strong bot drags until nothing helps.
    fn tidy(&self, game: &Game, library: &Library) -> Vec<Move> {
        let (mut game, mut moves) = (game.clone(), Vec::new());
        let count = game.modifiers.len() as u8;
        let mut strength = self.strength(&game, library);
        while self.is_strong() || moves.is_empty() {
            let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
            let drags = pairs
                .filter(|&(from, to)| to == from + 1 || self.is_strong() && to != from)
                .map(|(from, to)| Move::Reorder { from, to });
            match self.best_of(&game, library, drags) {
                Some((better, drag)) if better > strength && game.make(library, drag).is_ok() => {
                    strength = better;
                    moves.push(drag);
                }
                _ => break,
            }
        }
        moves
    }
}
