use crate::perk::prelude::*;

perk!(Breadcrumbs {
    seconds: Seconds,
    coins: u64
});

impl Perk for Breadcrumbs {
    fn coin_taken(&self, _: &mut Me, dash: &mut Dash) {
        if dash.took_a_coin_within(self.seconds) {
            dash.add(self.coins);
        }
    }
}

#[test]
fn a_coin_soon_after_another_pays_more() {
    let mut track = Track::with(Breadcrumbs {
        seconds: Seconds::of(1.0),
        coins: 2,
    });
    assert_eq!([track.coin(1), track.coin(1)], [1, 3]);
    track.wait(1.0);
    assert_eq!(track.coin(1), 1);
    assert!(track.is_silent());
}
