use crate::perk::prelude::*;

perk!(Posy {
    letters: Letters,
    points: u64
});

impl Perk for Posy {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        for letter in self.letters.iter() {
            table.add_tile(letter, None, self.points);
        }
    }
}

#[test]
fn adds_its_letters_raised() {
    let bench = Bench::gift(Posy {
        letters: Letters::parse("ae").unwrap(),
        points: 4,
    });
    let points = bench
        .new_tiles()
        .into_iter()
        .map(|tile| (tile.letter.char(), bench.rules().points(tile)));
    // 1 + 4 each.
    assert_eq!(points.collect::<Vec<_>>(), [('a', 5), ('e', 5)]);
}

#[test]
fn a_full_bag_takes_no_more() {
    let bench = Bench::empty().filled().given(
        PerkRole::Gift,
        Posy {
            letters: Letters::parse("ae").unwrap(),
            points: 4,
        },
    );
    assert!(bench.is_silent());
}
