use crate::perk::prelude::*;

perk!(BirthdayCake {
    letters: Letters,
    points: u64
});

impl Perk for BirthdayCake {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let behind = table.round().number.saturating_sub(1)
            + u64::from(table.round().kind == RoundKind::Bonus);
        for letter in self.letters.iter() {
            table.add_tile(letter, None, self.points * behind);
        }
    }
}

#[test]
fn is_richer_later_in_the_run() {
    let bench = Bench::empty().in_round(5, RoundKind::Plain).given(
        PerkRole::Gift,
        BirthdayCake {
            letters: Letters::parse("e").unwrap(),
            points: 3,
        },
    );
    // 4 × 3.
    assert_eq!(bench.new_tiles()[0].bonus, 12);
}

#[test]
fn a_full_bag_takes_no_more() {
    let bench = Bench::empty().filled().given(
        PerkRole::Gift,
        BirthdayCake {
            letters: Letters::parse("e").unwrap(),
            points: 3,
        },
    );
    assert!(bench.is_silent());
}
