use crate::perk::prelude::*;

perk!(LongHaul {
    factor: Factor,
    length: u64
});

impl Perk for LongHaul {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.word.length() >= self.length {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_long_word() {
    let mut bench = Bench::with(LongHaul {
        factor: Factor::of(2.0),
        length: 7,
    });
    // Seven letters of 1 and 16 for the length, times 2.
    assert_eq!(bench.play("streets"), 46);
    assert_eq!(bench.play("street"), 16);
    assert!(bench.is_silent());
}
