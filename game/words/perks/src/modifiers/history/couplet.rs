use crate::perk::prelude::*;

perk!(Couplet {
    factor: Factor,
    length: u64
});

impl Perk for Couplet {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let rhyme = play.previous().map_or(0, |played| {
            let pairs = played
                .word
                .chars()
                .rev()
                .zip(play.word.text().chars().rev());
            pairs.take_while(|(old, new)| old == new).count() as u64
        });
        if rhyme >= self.length {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_rhyme() {
    let mut bench = Bench::with(Couplet {
        factor: Factor::of(3.0),
        length: 2,
    });
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 4 + 1 + 1, times 3.
    assert_eq!(bench.play("hat"), 18);
    assert_eq!(bench.play("sit"), 3);
    assert!(bench.is_silent());
}
