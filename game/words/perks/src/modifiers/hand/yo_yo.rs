use crate::perk::prelude::*;

perk!(YoYo {});

impl Perk for YoYo {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let last = play.word.last();
        play.draw_tile(last);
    }
}

#[test]
fn a_ruby_can_end_word_after_word() {
    let mut bench = Bench::with(YoYo {}).holding("cat!si");
    // 3 + 1 + 1, times 2; then 1 + 1 + 1, times 2.
    assert_eq!(bench.spell("cat"), Ok(10));
    assert_eq!(bench.spell("sit"), Ok(6));
}

#[test]
fn a_full_hand_has_no_room_for_it() {
    let mut bench = Bench::with(YoYo {}).holding("abcdefghijklmnop");
    bench.play("cat");
    assert!(bench.is_silent());
}
