use crate::perk::prelude::*;

perk!(Megaphone { share: Factor });

impl Perk for Megaphone {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(
            self.share
                .apply(play.score().saturating_sub(play.base_score())),
        );
    }
}

#[test]
fn adds_to_what_earlier_modifiers_added() {
    let mut bench = Bench::with(Megaphone {
        share: Factor::of(1.5),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    let mut bench = Bench::with(Adds(10)).and(Megaphone {
        share: Factor::of(1.5),
    });
    // 5 + 10, and 1.5 × 10.
    assert_eq!(bench.play("cat"), 30);
}
