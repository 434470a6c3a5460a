//! Losing hearts, going down and getting up again.

use super::script::DungeonHero;
use crate::perks;
use dungeon_rules::Health;
use dungeon_rules::boon::Source;
use rules::tick::ticks_in;
use sim::Run;
use sim::declared::harm_of;
use sim::scripts::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// In hearts.
    pub damage: u32,
    /// The place that it throws the hero away from, if it does.
    pub from: Option<Vec2>,
}

impl DungeonHero {
    pub fn health(&self) -> Health {
        self.state.health
    }

    pub fn health_mut(&mut self) -> &mut Health {
        &mut self.state.health
    }

    pub fn hearts(&self) -> u32 {
        self.state.health.hearts()
    }

    pub fn most_hearts(&self) -> u32 {
        self.state.health.most()
    }

    pub fn is_down(&self) -> bool {
        self.state.health.is_down()
    }

    pub fn downs(&self) -> u32 {
        self.state.downs
    }

    /// The tick from which it can be hurt again.
    pub fn safe_until(&self) -> u32 {
        self.state.safe_until
    }

    /// Its hearts and where it is seen, unless nothing can hurt it now.
    pub(crate) fn exposed(&self, run: &Run) -> Option<(u32, Vec2)> {
        let is_safe = run.is_over() || run.tick() < self.state.safe_until || *self.is_choosing;
        (self.is_able() && !is_safe).then(|| (self.hearts(), self.seen_at(self.place())))
    }

    /// For a hero who is [exposed](Self::exposed). One whom a perk has spared only gets a moment's
    /// safety.
    pub(crate) fn hurt(&mut self, run: &mut Run, blow: Blow, is_spared: bool) {
        self.shield(run);
        if is_spared {
            return;
        }
        let state = &mut *self.state;
        state.hits += 1;
        state.health.lose(blow.damage);
        state.downs += u32::from(state.health.is_down());
        let away = blow
            .from
            .and_then(|from| (state.place - from).try_normalize(1e-3));
        state.thrown = away.unwrap_or_default() * self.knockback.clamp(0.0, 3.0);
        let effect = if self.is_down() {
            &self.down_effect
        } else {
            &self.hurt_effect
        };
        run.cue(effect, self.seen_at(self.place()), None);
    }

    /// Says whether it gained a heart.
    pub fn heal(&mut self, run: &mut Run, hearts: u32) -> bool {
        let helps = self.state.health.heal(hearts);
        if helps {
            run.cue(&self.heal_effect, self.seen_at(self.place()), None);
        }
        helps
    }

    pub(crate) fn shield(&mut self, run: &Run) {
        self.state.safe_until = run.tick().saturating_add(ticks_in(*self.safe_seconds));
    }

    /// A tick of lying down, with or without a friend beside it.
    pub(crate) fn lie(&mut self, run: &mut Run, is_helped: bool) {
        let helped = &mut self.state.helped;
        *helped = if is_helped {
            *helped + 1
        } else {
            helped.saturating_sub(1)
        };
        if is_helped && *helped >= ticks_in(*self.revive_seconds) {
            self.get_up(run);
        }
    }

    /// Also tops up a hero who is not down.
    pub fn get_up(&mut self, run: &mut Run) {
        if self.is_down() {
            self.shield(run);
            run.cue(&self.revived_effect, self.seen_at(self.place()), None);
        }
        self.state.helped = 0;
        self.state.health.raise_to(*self.revive_hearts);
    }

    /// A hazard's own report does not say whom it hit.
    pub(super) fn meet_hazards(&mut self, tick: &mut Tick, touched: &[Handle<Node>]) {
        let hazards = touched
            .iter()
            .filter_map(|&body| harm_of(tick.graph.try_get_node(body).ok()?));
        if let Some(damage) = hazards.map(|harm| harm.damage).max()
            && let Some(hero) = self.exposed(tick.run)
        {
            let blow = Blow { damage, from: None };
            let is_spared = perks::spares(tick.graph, tick.run, hero, (blow, Source::Trap));
            self.hurt(tick.run, blow, is_spared);
        }
    }
}
