//! Calling the modifiers, and whatever their deeds set off in turn.

use super::table::Trigger;
use super::{Effect, Game, Library, Perk, RoundKind, Source, Table};
use rules::perk::{Fired, Me, Owned, Subject, fire};

/// A chain of triggers stops after so many links.
const LONGEST_CHAIN: usize = 3;

type Call<'a> = &'a dyn Fn(&(dyn Perk + 'static), &mut Me, &mut Table);

impl Game {
    pub(super) fn fire(&mut self, library: &Library, trigger: Call) {
        fire(
            &library.perks,
            &mut self.modifiers,
            &mut self.table,
            trigger,
        );
        self.follow_chain(library);
    }

    /// Calls one perk by itself.
    pub(super) fn call(
        &mut self,
        library: &Library,
        perk: &mut Owned,
        source: &Source,
        trigger: Call,
    ) {
        let first = self.table.effects_so_far();
        if let Some(script) = library.script(&perk.id) {
            let mut me = perk.placed(0, 0);
            trigger(script, &mut me, &mut self.table);
            (perk.me.count, perk.me.note) = (me.count, me.note);
        }
        self.table.blame(first, source);
        self.follow_chain(library);
    }

    pub(super) fn follow_chain(&mut self, library: &Library) {
        for _ in 0..LONGEST_CHAIN {
            for trigger in std::mem::take(&mut self.table.waiting) {
                fire::<dyn Perk, _>(
                    &library.perks,
                    &mut self.modifiers,
                    &mut self.table,
                    &|perk, me, table| match trigger {
                        Trigger::TileAdded(tile) => perk.tile_added(me, table, tile),
                        Trigger::TileDestroyed(tile) => perk.tile_destroyed(me, table, tile),
                    },
                );
            }
        }
        self.table.waiting.clear();
    }

    /// Works the rules out afresh, and gives the modifiers that bent them.
    pub fn bend_rules(&mut self, library: &Library) -> Vec<Fired> {
        let bent = |table: &Table| {
            let (mut rules, mut benders) = (library.tuning.rules.clone(), Vec::new());
            rules.keep_playable();
            for (slot, perk) in self.modifiers.iter().enumerate() {
                if let Some(script) = library.script(&perk.id).filter(|_| !table.is_muted(slot)) {
                    let before = rules.clone();
                    script.bend(&perk.placed(slot, self.modifiers.len()), &mut rules);
                    benders.extend((rules != before).then(|| Fired {
                        id: perk.id.clone(),
                        slot,
                    }));
                    rules.keep_playable();
                }
            }
            (rules, benders)
        };
        // A perk that turns twists off is asked before a twist can silence it.
        self.table.rules.has_twists = false;
        self.table.rules = bent(&self.table).0;
        let (mut rules, benders) = bent(&self.table);
        if let RoundKind::Twist(twist) = self.table.round.kind
            && rules.has_twists
        {
            twist.bend(&mut rules);
            rules.keep_playable();
        }
        self.table.rules = rules;
        benders
    }

    pub(super) fn ping(&mut self, perk: &Fired) {
        let first = self.table.effects_so_far();
        self.table.record(Effect::Rule);
        self.table.credit(first, perk);
    }
}
