use crate::perk::prelude::*;

perk!(LookingGlass {});

impl Perk for LookingGlass {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let reversed: String = play.score().to_string().chars().rev().collect();
        play.set(play.score().max(reversed.parse().unwrap_or(0)));
    }
}

#[test]
fn reverses_a_score_that_gains_by_it() {
    let mut bench = Bench::with(LookingGlass {});
    // 22 and 2 for the length is 24.
    assert_eq!(bench.play("quiz"), 42);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
