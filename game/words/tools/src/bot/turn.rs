//! Choosing the next move.

use super::player::Player;
use super::upgrading;
use rand::Rng;
use rules::seed::Seed;
use words_rules::{Game, Library, Move, Phase};

impl Player {
    /// The caller makes each move before asking for the next. There is none once the run is over.
    pub fn next_move(&mut self, game: &Game, library: &Library) -> Option<Move> {
        if self.plan.is_empty() {
            let imagined = game.imagined(Seed(self.whims.random()));
            let plan = match game.phase {
                Phase::Round => self.take_turn(&imagined, library),
                Phase::Shop => self.shop(&imagined, library),
                Phase::Won | Phase::Lost => return None,
            };
            self.plan.extend(plan);
            if !game.draft.is_empty() {
                self.plan.push_front(Move::Clear);
            }
        }
        self.plan.pop_front()
    }

    fn take_turn(&mut self, game: &Game, library: &Library) -> Vec<Move> {
        if !std::mem::replace(&mut self.has_upgraded, true)
            && let Some(upgrade) = upgrading::best_use(game, library)
        {
            return vec![upgrade];
        }
        self.spell(game, library)
    }
}
