use crate::perk::prelude::*;

perk!(Bribe { coins: u64 });

impl Perk for Bribe {
    fn hit(&self, _: &mut Me, dash: &mut Dash) {
        if dash.spend(self.coins * dash.damage()) {
            dash.soften_to(0);
        }
    }
}

#[test]
fn pays_off_a_hit_that_the_run_can_afford() {
    let mut track = Track::with(Bribe { coins: 3 });
    track.coin(8);
    assert_eq!((track.hit(2), track.life().coins()), (0, 2));
    assert_eq!((track.hit(1), track.life().coins()), (1, 2));
    assert!(track.is_silent());
}
