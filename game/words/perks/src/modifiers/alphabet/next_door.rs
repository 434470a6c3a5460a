use crate::perk::prelude::*;

perk!(NextDoor { points: u64 });

impl Perk for NextDoor {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let pairs = play
            .word
            .pairs()
            .filter(|(letter, next)| letter.index().abs_diff(next.index()) == 1);
        play.add(self.points * pairs.count() as u64);
    }
}

#[test]
fn pays_for_neighbours_either_way_round() {
    let mut bench = Bench::with(NextDoor { points: 14 });
    // 5 and 5 for the length, and 14 each for ST and ON.
    assert_eq!(bench.play("stone"), 38);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
