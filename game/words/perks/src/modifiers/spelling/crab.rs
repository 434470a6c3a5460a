use crate::perk::prelude::*;

perk!(Crab {});

impl Perk for Crab {
    fn readings(&self, spelled: &str) -> Vec<String> {
        vec![spelled.chars().rev().collect()]
    }
}

#[test]
fn reads_from_the_right() {
    let mut bench = Bench::with(Crab {}).holding("enotscatwwww");
    // 5 letters + 5 for length.
    assert_eq!(bench.spell("enots"), Ok(10));
    assert!(!bench.is_silent());
    bench = bench.holding("catwwwwwwwww");
    assert!(bench.spell("atc").is_err());
    assert_eq!(bench.spell("cat"), Ok(5));
    assert!(bench.is_silent());
}
