use crate::perk::prelude::*;

perk!(SmallTalk { length: u64 });

impl Perk for SmallTalk {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.shortest_word = rules.shortest_word.min(self.length);
    }

    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let is_small = |length: u64| length == self.length;
        let had_one = play
            .round_words()
            .iter()
            .any(|played| is_small(played.word.len() as u64));
        if is_small(play.word.length()) && !had_one {
            play.gain_plays(1);
        }
    }
}

#[test]
fn one_tiny_word_a_round_is_free() {
    let mut bench = Bench::with(SmallTalk { length: 2 }).holding("atonwwwwwwww");
    // 1 + 1, and 4 - 1 + 1 plays.
    assert_eq!(bench.spell("at"), Ok(2));
    assert_eq!(bench.round().plays, 4);
    bench.spell("on").unwrap();
    assert!(bench.is_silent());
}
