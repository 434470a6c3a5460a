use crate::perk::prelude::*;

perk!(Waystone {
    hearts: u64,
    percent: u64
});

impl Perk for Waystone {
    fn got_further(&self, _: &mut Me, dash: &mut Dash, percent: u64) {
        if percent.is_multiple_of(self.percent) {
            dash.heal(self.hearts);
        }
    }
}

#[test]
fn heals_once_at_each_stone() {
    let mut track = Track::with(Waystone {
        hearts: 1,
        percent: 20,
    });
    track.hit(3);
    track.walk_to(45);
    assert_eq!(track.hearts(), 3);
    track.walk_to(30);
    track.walk_to(59);
    assert!(track.is_silent());
}
