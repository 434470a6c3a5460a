use crate::perk::prelude::*;

perk!(GoldLeaf {});

impl Perk for GoldLeaf {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        tile.special.is_none()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        for own in table.hand().to_vec() {
            if own.letter == tile.letter && own.special.is_none() {
                table.change_tile(own, |own| own.special = Some(Special::Gold));
            }
        }
    }
}

#[test]
fn gilds_a_whole_letter() {
    let mut bench = Bench::upgrade(GoldLeaf {}).holding("streetdogcai").rich(0);
    bench.drop_on(3).unwrap();
    assert!(bench.drop_on(4).is_err());
    assert!(bench.is_silent());
    bench.spell("tree").unwrap();
    // 1 coin for each of the 2 Es.
    assert_eq!(bench.coins(), 2);
}
