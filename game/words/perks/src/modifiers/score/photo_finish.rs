use crate::perk::prelude::*;

perk!(PhotoFinish { share: Factor });

impl Perk for PhotoFinish {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let round = play.round();
        if round.score + play.score() >= self.share.apply(round.target) {
            play.set(play.score().max(round.target.saturating_sub(round.score)));
        }
    }
}

#[test]
fn makes_up_a_near_miss() {
    let mut bench = Bench::with(PhotoFinish {
        share: Factor::of(0.75),
    })
    .aiming_for(20);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
    // 5 + 10 is three quarters of 20, so the word gets the 15 that are missing.
    assert_eq!(bench.play("stone"), 15);
}
