use crate::perk::prelude::*;

perk!(DoggyBag { coins: u64 });

impl Perk for DoggyBag {
    fn run_ended(&self, _: &mut Me, dash: &mut Dash, outcome: Outcome) {
        if outcome == Outcome::Cleared {
            dash.add((dash.hearts() + dash.shields()) * self.coins);
        }
    }
}

#[test]
fn hearts_left_pay_at_the_goal_only() {
    let mut track = Track::with(DoggyBag { coins: 2 });
    track.coin(1);
    track.hit(1);
    assert_eq!(track.runner.settled(&track.catalogue).life().coins(), 1);
    // 1 + 3 × 2.
    assert_eq!(track.clear(), 7);
    track = track.starting_with(1);
    track.hit(1);
    assert!(track.is_silent());
}
