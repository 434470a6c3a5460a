use crate::perk::prelude::*;

perk!(TopRow {
    points: u64,
    letters: Letters
});

impl Perk for TopRow {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if self.letters.has(play.tile(index).letter) {
            play.add(self.points);
        }
    }
}

#[test]
fn pays_for_each_of_its_letters() {
    let mut bench = Bench::with(TopRow {
        points: 4,
        letters: Letters::parse("qwertyuiop").unwrap(),
    });
    // 1 + 1 + 1, and 4 each for I and T.
    assert_eq!(bench.play("sit"), 11);
    assert_eq!(bench.play("dad"), 5);
    assert!(bench.is_silent());
}
