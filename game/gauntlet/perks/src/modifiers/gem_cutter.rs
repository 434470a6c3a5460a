use crate::perk::prelude::*;

perk!(GemCutter {
    factor: Factor,
    least: u64
});

impl Perk for GemCutter {
    fn coin_taken(&self, _: &mut Me, dash: &mut Dash) {
        if dash.pay() >= self.least {
            dash.times(self.factor);
        }
    }
}

#[test]
fn multiplies_what_is_already_worth_enough() {
    let mut track = Track::with(GemCutter {
        factor: Factor::of(1.5),
        least: 2,
    });
    // 7.5, rounded down.
    assert_eq!(track.coin(5), 7);
    assert_eq!(track.coin(1), 1);
    assert!(track.is_silent());
}
