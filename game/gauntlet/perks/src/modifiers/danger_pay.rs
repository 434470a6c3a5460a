use crate::perk::prelude::*;

perk!(DangerPay {
    factor: Factor,
    seconds: Seconds
});

impl Perk for DangerPay {
    fn coin_taken(&self, _: &mut Me, dash: &mut Dash) {
        if dash.had_a_near_miss_within(self.seconds) {
            dash.times(self.factor);
        }
    }
}

#[test]
fn multiplies_a_coin_soon_after_a_near_miss() {
    let mut track = Track::with(DangerPay {
        factor: Factor::of(3.0),
        seconds: Seconds::of(1.0),
    });
    track.near_miss();
    assert_eq!(track.coin(5), 15);
    track.wait(1.0);
    assert_eq!(track.coin(5), 5);
    assert!(track.is_silent());
}
