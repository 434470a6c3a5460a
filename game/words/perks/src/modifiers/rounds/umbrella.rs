use crate::perk::prelude::*;

perk!(Umbrella {});

impl Perk for Umbrella {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.has_twists = false;
    }
}

#[test]
fn keeps_a_twist_off() {
    let mumble = RoundKind::Twist(Twist::MuteVowels);
    assert_eq!(Bench::empty().in_round(3, mumble).play("cat"), 4);
    let mut bench = Bench::with(Umbrella {}).in_round(3, mumble);
    // 3 + 1 + 1.
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
