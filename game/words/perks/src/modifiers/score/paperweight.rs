use crate::perk::prelude::*;

perk!(Paperweight { points: u64 });

impl Perk for Paperweight {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        play.add(self.points);
    }
}

#[test]
fn adds_to_a_word_and_not_to_a_refresh() {
    let mut bench = Bench::with(Paperweight { points: 12 });
    // 3 + 1 + 1, and 12.
    assert_eq!(bench.play("cat"), 17);
    bench.refresh("cat");
    assert!(bench.is_silent());
}
