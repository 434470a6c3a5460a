use crate::perk::prelude::*;

perk!(FamilyCrest { points: u64 });

impl Perk for FamilyCrest {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        !tile.is(Special::Wild)
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        let family = table
            .tiles()
            .filter(|own| own.letter == tile.letter && !own.is(Special::Wild));
        for own in family.collect::<Vec<_>>() {
            table.change_tile(own, |own| own.raise(self.points));
        }
    }
}

#[test]
fn raises_a_letter_in_the_hand_and_in_the_bag() {
    let mut bench = Bench::upgrade(FamilyCrest { points: 2 }).holding("streetdogcai?");
    assert!(bench.drop_on(11).is_err());
    assert!(bench.is_silent());
    bench.drop_on(3).unwrap();
    assert!(bench.bag().iter().any(|tile| tile.bonus == 2));
    // 1 + 1 + 3 + 3, and 2 for length.
    assert_eq!(bench.spell("tree"), Ok(10));
}
