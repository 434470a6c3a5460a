use crate::perk::prelude::*;

perk!(Spyglass {
    tiles: u64,
    factor: Factor
});

impl Perk for Spyglass {
    fn hit(&self, cut: Cut, _: &mut Me, party: &mut Party) {
        if cut.distance >= self.tiles as f32 {
            party.hit_harder(self.factor);
        }
    }
}

#[test]
fn only_far_hits_are_harder() {
    let mut bench = Bench::with(Spyglass {
        tiles: 2,
        factor: Factor::of(2.0),
    });
    assert_eq!(bench.hit(|it| it.distance = 2.0).force(), 2.0);
    assert!(bench.hit(|_| {}).is_silent());
}
