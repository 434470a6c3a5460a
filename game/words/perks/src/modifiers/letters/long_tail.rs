use crate::perk::prelude::*;

perk!(LongTail { length: u64 });

impl Perk for LongTail {
    fn letter_scored(&self, _: &mut Me, play: &mut Play, index: usize) {
        if index as u64 >= self.length {
            play.again(index);
        }
    }
}

#[test]
fn repeats_the_later_letters() {
    let mut bench = Bench::with(LongTail { length: 2 });
    // 10 + 1, then 1 and 10 twice each, and 2 for the length.
    assert_eq!(bench.play("quiz"), 35);
    assert_eq!(bench.play("at"), 2);
    assert!(bench.is_silent());
}
