use crate::perk::prelude::*;

perk!(PhoenixFeather { percent: u64 });

impl Perk for PhoenixFeather {
    fn hurt(&self, me: &mut Me, dash: &mut Dash) {
        if dash.hearts() == 0 && me.note == 0 {
            me.note = 1;
            dash.heal((u64::from(dash.life().full_hearts()) * self.percent).div_ceil(100));
        }
    }
}

#[test]
fn undoes_the_first_fall_only() {
    let mut track = Track::with(PhoenixFeather { percent: 30 });
    track.hit(4);
    // 1.2, rounded up.
    assert_eq!((track.hearts(), track.life().outcome()), (2, None));
    track.hit(2);
    assert_eq!(track.life().outcome(), Some(Outcome::Died));
    assert!(track.is_silent());
}
