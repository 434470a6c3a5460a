use crate::perk::prelude::*;

perk!(Butterfingers {});

impl Perk for Butterfingers {
    fn readings(&self, spelled: &str) -> Vec<String> {
        let swapped = |index: usize| {
            let mut letters: Vec<_> = spelled.chars().collect();
            letters.swap(index - 1, index);
            letters.into_iter().collect()
        };
        (1..spelled.len()).map(swapped).collect()
    }
}

#[test]
fn forgives_one_slip() {
    let mut bench = Bench::with(Butterfingers {}).holding("stonewwwwwww");
    assert!(bench.spell("tsoen").is_err());
    // 5 letters + 5 for length.
    assert_eq!(bench.spell("stoen"), Ok(10));
    bench = bench.holding("catwwwwwwwww");
    assert_eq!(bench.spell("cat"), Ok(5));
    assert!(bench.is_silent());
}
