use crate::perk::prelude::*;

perk!(CookieCutter {});

impl Perk for CookieCutter {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let first = play.word.first();
        if play.round().words == 0 {
            play.add_copy(first);
        }
    }
}

#[test]
fn copies_one_tile_a_round() {
    let mut bench = Bench::with(CookieCutter {});
    bench.play("c+at");
    let copy = bench.new_tiles()[0];
    assert_eq!(
        (copy.letter.char(), copy.special),
        ('c', Some(Special::Emerald))
    );
    bench.play("dog");
    assert!(bench.is_silent());
    assert_eq!(bench.new_tiles().len(), 1);
}
