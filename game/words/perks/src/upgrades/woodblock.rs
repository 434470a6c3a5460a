use crate::perk::prelude::*;

perk!(Woodblock { tiles: u64 });

impl Perk for Woodblock {
    fn fits(&self, table: &Table, _: Tile) -> bool {
        table.can_add()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        (0..self.tiles).for_each(|_| table.add_copy(tile));
    }
}

#[test]
fn prints_copies() {
    let mut bench = Bench::upgrade(Woodblock { tiles: 2 }).holding("c!at");
    bench.drop_on(0).unwrap();
    // 1 + 2.
    assert_eq!(
        bench.tiles().filter(|tile| tile.is(Special::Ruby)).count(),
        3
    );
}

#[test]
fn a_full_bag_takes_no_more() {
    let mut bench = Bench::upgrade(Woodblock { tiles: 2 }).filled();
    assert!(bench.drop_on(0).is_err());
    assert!(bench.is_silent());
}
