use crate::perk::prelude::*;

perk!(Parrot {});

impl Perk for Parrot {
    fn letter_scored(&self, me: &mut Me, play: &mut Play, _: usize) {
        self.word_scored(me, play);
    }

    fn word_scored(&self, me: &mut Me, _: &mut Play) {
        if let Some(before) = me.slot().checked_sub(1) {
            me.echo(before);
        }
    }
}

#[test]
fn repeats_the_modifier_before_it() {
    let mut bench = Bench::with(Adds(10)).and(Parrot {});
    // 3 + 1 + 1, and 10 twice.
    assert_eq!(bench.play("cat"), 25);
    let mut bench = Bench::with(Parrot {}).and(Adds(10));
    assert_eq!(bench.play("cat"), 15);
    assert!(bench.is_silent_at(0));
}
