//! From one round to the next: twists, bonus rounds, lives and the ending.

use super::{Effect, Endless, Game, Library, Phase, Round, RoundKind, Table, Twist};
use rand::seq::SliceRandom;

impl Game {
    /// A run has no twist twice until it has had them all.
    pub(super) fn kind_of(&self, library: &Library, number: u64) -> RoundKind {
        let mut twists = Twist::ALL;
        twists.shuffle(&mut self.seed.stream("words twists"));
        let turn = library.tuning.twist_turn(number);
        turn.map_or(RoundKind::Plain, |turn| {
            RoundKind::Twist(twists[(turn % twists.len() as u64) as usize])
        })
    }

    /// The target of the round that is on or comes next, as the rules stand.
    pub fn coming_target(&self, library: &Library) -> u64 {
        let target = library.tuning.target(self.table.round.number);
        self.table.rules.target_factor.apply(target).max(1)
    }

    /// Takes a run that has been won on to the perk screen before its first endless round. It is
    /// then no longer a day's run. `library` is the level's, as it is.
    pub fn go_on(&mut self, mut library: Library, endless: Endless) {
        if self.phase != Phase::Won {
            return;
        }
        (self.terms.endless, self.terms.day) = (Some(endless), None);
        self.terms.apply(&mut library.tuning);
        let next = self.table.round.number.saturating_add(1);
        self.line_up(&library, next, self.kind_of(&library, next));
        self.open_shop(&library);
        self.settle(&library);
    }

    pub(super) fn line_up(&mut self, library: &Library, number: u64, kind: RoundKind) {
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
            match tuning.has_bonus_after(round.number) {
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
        } else if !tuning.has_round(number) {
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
