use crate::perk::prelude::*;

perk!(Prism {});

impl Perk for Prism {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if play.tile(index).special.is_some() {
            play.again(index);
        }
    }
}

#[test]
fn special_tiles_score_twice() {
    let mut bench = Bench::with(Prism {}).rich(0);
    // 3 × 4 twice, 1 twice with a coin each time, and 1.
    assert_eq!(bench.play("c+a$t"), 27);
    assert_eq!(bench.coins(), 2);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
