use crate::perk::prelude::*;

perk!(Heart { times: u64 });

impl Perk for Heart {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if 2 * index as u64 + 1 == play.word.length() {
            play.add(self.times * play.points(play.tile(index)));
        }
    }
}

#[test]
fn pays_for_the_middle_of_an_odd_word() {
    let mut bench = Bench::with(Heart { times: 8 });
    // 9 and 5 for the length, and 8 × 3 for the second P.
    assert_eq!(bench.play("apple"), 38);
    assert_eq!(bench.play("tree"), 6);
    assert!(bench.is_silent());
}
