use crate::perk::prelude::*;

perk!(ShrinkingViolet { factor: Factor });

impl Perk for ShrinkingViolet {
    fn bend_hero(&self, _: &Me, dash: &mut Dash) {
        dash.bend(Knack::HitArea, self.factor);
    }
}

#[test]
fn narrows_the_hit_area_and_pings_only_at_first() {
    let perk = || ShrinkingViolet {
        factor: Factor::of(0.5),
    };
    let mut track = Track::with(perk()).and(perk());
    track.start();
    // Each of the two multiplies.
    assert_eq!(track.knacks().of(Knack::HitArea), Factor::of(0.25));
    assert!(!track.is_silent());
    track.wait(1.0);
    assert!(track.is_silent());
}
