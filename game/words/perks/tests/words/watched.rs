//! A script with someone looking over its shoulder.

use rules::perk::{Built, Me, Subject};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use words_rules::{Effect, Perk, Play, Rules, Table, Tile};

/// Each script that has done something, with the trigger.
pub type Log = Arc<Mutex<BTreeSet<(String, &'static str)>>>;

/// It panics if the script changes the table without a record, which is what makes it ping, or
/// records an effect that it did not have.
pub struct Watched {
    pub name: String,
    pub script: Built,
    pub log: Log,
}

fn seen(table: &Table) -> impl PartialEq + use<> {
    let counts = [
        table.lives(),
        table.coins(),
        table.free_picks(),
        table.free_rerolls(),
    ];
    let piles = [table.hand(), table.bag(), table.spent()].map(<[_]>::to_vec);
    (
        counts,
        piles,
        table.round().clone(),
        table.upgrade_uses().to_vec(),
    )
}

impl Watched {
    fn script(&self) -> &dyn Perk {
        self.script.get::<dyn Perk>().unwrap()
    }

    fn note(&self, trigger: &'static str, has_acted: bool) {
        if has_acted {
            self.log
                .lock()
                .unwrap()
                .insert((self.name.clone(), trigger));
        }
    }

    fn watch<S: Subject, T: PartialEq>(
        &self,
        trigger: &'static str,
        me: &mut Me,
        subject: &mut S,
        look: fn(&S) -> T,
        call: impl FnOnce(&mut Me, &mut S),
    ) {
        let (old_me, before, first) = (*me, look(subject), subject.effects_so_far());
        call(me, subject);
        let (has_changed, effects) = (look(subject) != before, subject.effects_so_far() - first);
        let name = &self.name;
        assert!(
            effects > 0 || !has_changed,
            "{name} acted in silence on {trigger}"
        );
        // Two effects may cancel out, and a letter that is to score again has yet to.
        assert!(
            has_changed || effects != 1 || trigger == "letter_scored",
            "{name} pinged for nothing on {trigger}"
        );
        self.note(trigger, effects > 0 || *me != old_me);
    }
}

macro_rules! watch_the_table {
    ($($trigger:ident($($name:ident: $type:ty)?)),*) => {
        pub const TABLE_TRIGGERS: &[&str] = &[$(stringify!($trigger)),*];

        impl Perk for Watched {
            $(fn $trigger(&self, me: &mut Me, table: &mut Table $(, $name: $type)?) {
                self.watch(stringify!($trigger), me, table, seen, |me, table| {
                    self.script().$trigger(me, table $(, $name)?)
                });
            })*

            fn letter_scored(&self, me: &mut Me, play: &mut Play, index: usize) {
                let look = |play: &Play| (play.score(), seen(play));
                self.watch("letter_scored", me, play, look, |me, play| {
                    self.script().letter_scored(me, play, index)
                });
            }

            fn word_scored(&self, me: &mut Me, play: &mut Play) {
                let look = |play: &Play| (play.score(), seen(play));
                self.watch("word_scored", me, play, look, |me, play| {
                    self.script().word_scored(me, play)
                });
            }

            fn fits(&self, table: &Table, tile: Tile) -> bool {
                self.script().fits(table, tile)
            }

            fn bend(&self, me: &Me, rules: &mut Rules) {
                let before = rules.clone();
                self.script().bend(me, rules);
                self.note("bend", *rules != before);
            }

            fn readings(&self, spelled: &str) -> Vec<String> {
                let readings = self.script().readings(spelled);
                self.note("readings", !readings.is_empty());
                readings
            }
        }
    };
}

watch_the_table!(
    acquired(),
    dropped_on(tile: Tile),
    round_started(),
    round_won(),
    refreshed(tiles: &[Tile]),
    tile_added(tile: Tile),
    tile_destroyed(tile: Tile),
    upgrade_used(tile: Tile),
    modifier_sold(),
    sold(),
    shop_opened(),
    rerolled(),
    life_lost(),
    game_over()
);

#[test]
#[should_panic(expected = "liar pinged for nothing on word_scored")]
fn a_ping_for_nothing_is_caught() {
    struct Liar;
    impl Perk for Liar {
        fn word_scored(&self, _: &mut Me, play: &mut Play) {
            play.record(Effect::Points(1));
        }
    }
    let mut desk = super::Desk::tuned(|library| {
        let mut entry = library.perks.get(&"crab".into()).unwrap().clone();
        entry.script = Built::of::<dyn Perk>(Box::new(Watched {
            name: "liar".into(),
            script: Built::of::<dyn Perk>(Box::new(Liar)),
            log: Log::default(),
        }));
        Arc::make_mut(&mut library.perks).insert("liar".into(), entry);
    });
    desk.own(&["liar"]);
    desk.spell("cat");
}
