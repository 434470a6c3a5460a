use crate::perk::prelude::*;

perk!(LastWord { factor: Factor });

impl Perk for LastWord {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        if play.round().plays == 0 {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_the_last_play() {
    let mut bench = Bench::with(LastWord {
        factor: Factor::of(3.0),
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 3 + 1 + 1, times 3.
    assert_eq!(bench.play("cat"), 15);
}
