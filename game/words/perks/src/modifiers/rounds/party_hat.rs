use crate::perk::prelude::*;

perk!(PartyHat {
    plays: u64,
    factor: Factor
});

impl Perk for PartyHat {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.bonus_plays += self.plays;
        rules.bonus_coins = self.factor.apply(rules.bonus_coins);
    }
}

#[test]
fn a_bonus_round_is_longer_and_richer() {
    let mut bench = Bench::with(PartyHat {
        plays: 2,
        factor: Factor::of(2.0),
    })
    .in_round(4, RoundKind::Plain);
    bench.win_round();
    assert!(bench.is_silent());
    bench.next_round();
    // 3 + 2 plays, and 6 × 2 coins for the target.
    assert_eq!(bench.round().plays, 5);
    bench = bench.rich(0);
    bench.win_round();
    assert_eq!(bench.coins(), 12);
}
