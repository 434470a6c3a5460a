use crate::perk::prelude::*;

perk!(PotLid { hearts: u64 });

impl Perk for PotLid {
    fn run_started(&self, _: &mut Me, dash: &mut Dash) {
        dash.add_shields(dash.hearts().checked_div(self.hearts).unwrap_or(0));
    }
}

#[test]
fn hearts_give_shields_at_the_start() {
    let mut track = Track::with(PotLid { hearts: 3 }).starting_with(8);
    track.start();
    assert_eq!(track.shields(), 2);
    track = track.starting_with(2);
    track.start();
    assert!(track.is_silent());
}
