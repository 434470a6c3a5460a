use crate::perk::prelude::*;

perk!(Souvenir { points: u64 });

impl Perk for Souvenir {
    fn acquired(&self, _: &mut Me, table: &mut Table) {
        let best = table.history().iter().max_by_key(|played| played.score);
        let word = best.map(|played| played.word.clone()).unwrap_or_default();
        for letter in word.chars().filter_map(Letter::of) {
            table.add_tile(letter, None, self.points);
        }
    }
}

#[test]
fn keeps_the_best_word() {
    let mut bench = Bench::empty();
    bench.play("zoo");
    bench.play("cat");
    bench = bench.given(PerkRole::Gift, Souvenir { points: 3 });
    let points = bench
        .new_tiles()
        .into_iter()
        .map(|tile| bench.rules().points(tile));
    // 10 + 3, 1 + 3 and 1 + 3.
    assert_eq!(points.collect::<Vec<_>>(), [13, 4, 4]);
}

#[test]
fn has_nothing_to_keep_before_the_first_word() {
    let bench = Bench::gift(Souvenir { points: 3 });
    assert!(bench.is_silent());
}
