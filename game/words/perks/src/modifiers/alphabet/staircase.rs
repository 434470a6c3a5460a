use crate::perk::prelude::*;

perk!(Staircase {
    factor: Factor,
    length: u64
});

impl Perk for Staircase {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let mut stairs = play
            .word
            .tiles()
            .chunk_by(|tile, next| tile.letter <= next.letter);
        if stairs.any(|stair| stair.len() as u64 >= self.length) {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_word_with_a_rising_stretch() {
    let mut bench = Bench::with(Staircase {
        factor: Factor::of(2.5),
        length: 4,
    });
    // 4 + 1 + 1 + 1 + 1 and 5 for the length, times 2.5 for HORS.
    assert_eq!(bench.play("horse"), 32);
    assert_eq!(bench.play("stone"), 10);
    assert!(bench.is_silent());
}
