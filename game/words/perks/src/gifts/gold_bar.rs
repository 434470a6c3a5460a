use crate::perk::prelude::*;

perk!(GoldBar {
    letters: Letters,
    coins: u64
});

impl Perk for GoldBar {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let tiles = table.coins() / self.coins.max(1);
        for letter in self.letters.iter().take(tiles as usize) {
            table.add_tile(letter, Some(Special::Gold), 0);
        }
    }
}

#[test]
fn wealth_draws_gold() {
    let bench = Bench::empty().rich(5).given(
        PerkRole::Gift,
        GoldBar {
            letters: Letters::parse("et").unwrap(),
            coins: 3,
        },
    );
    let tiles = bench
        .new_tiles()
        .into_iter()
        .filter(|tile| tile.is(Special::Gold));
    // 5 / 3 = 1.
    assert_eq!(
        tiles.map(|tile| tile.letter.char()).collect::<String>(),
        "e"
    );
}

#[test]
fn gives_the_poor_nothing() {
    let bench = Bench::empty().rich(2).given(
        PerkRole::Gift,
        GoldBar {
            letters: Letters::parse("et").unwrap(),
            coins: 3,
        },
    );
    assert!(bench.is_silent());
}
