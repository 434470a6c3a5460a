use crate::perk::prelude::*;

perk!(DailySpecial {
    factor: Factor,
    shortest: u64,
    longest: u64
});

impl Perk for DailySpecial {
    fn round_started(&self, me: &mut Me, table: &mut Table) {
        me.count = self.shortest + table.roll(self.longest.saturating_sub(self.shortest) + 1);
    }

    fn word_scored(&self, me: &mut Me, play: &mut Play) {
        if play.word.length() == me.count {
            play.times(self.factor);
        }
    }
}

#[test]
fn multiplies_words_of_the_length_that_it_shows() {
    let mut bench = Bench::with(DailySpecial {
        factor: Factor::of(2.0),
        shortest: 5,
        longest: 5,
    });
    bench.win_round();
    bench.next_round();
    assert_eq!(bench.me().count, 5);
    // 5 and 5 for the length, times 2.
    assert_eq!(bench.play("stone"), 20);
    assert_eq!(bench.play("street"), 16);
    assert!(bench.is_silent());
}
