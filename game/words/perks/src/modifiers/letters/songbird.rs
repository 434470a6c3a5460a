use crate::perk::prelude::*;

perk!(Songbird { factor: Factor });

impl Perk for Songbird {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if play.tile(index).is_vowel() {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_what_comes_before_each_vowel() {
    let mut bench = Bench::with(Songbird {
        factor: Factor::of(1.5),
    });
    // 10 + 1, times 1.5 is 16; and 1, times 1.5 is 25.
    assert_eq!(bench.play("zoo"), 25);
    assert_eq!(bench.play("shy"), 9);
    assert!(bench.is_silent());
}
