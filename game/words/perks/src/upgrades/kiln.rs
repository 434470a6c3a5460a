use crate::perk::prelude::*;

perk!(Kiln {});

impl Perk for Kiln {
    fn fits(&self, _: &Table, tile: Tile) -> bool {
        tile.special.is_none()
    }

    fn dropped_on(&self, _: &mut Me, table: &mut Table, tile: Tile) {
        let heated = table.beside(tile).into_iter().flatten().chain([tile]);
        for tile in heated.filter(|tile| tile.special.is_none()) {
            table.change_tile(tile, |tile| tile.special = Some(Special::Glass));
        }
    }
}

#[test]
fn the_heat_spreads_to_the_neighbours() {
    let mut bench = Bench::upgrade(Kiln {}).holding("ca$tdog");
    assert!(bench.drop_on(1).is_err());
    assert!(bench.is_silent());
    bench.drop_on(2).unwrap();
    let glass = bench.hand().iter().filter(|tile| tile.is(Special::Glass));
    // The T and the D, as the A is gold.
    assert_eq!(
        glass.map(|tile| tile.letter.char()).collect::<String>(),
        "td"
    );
}
