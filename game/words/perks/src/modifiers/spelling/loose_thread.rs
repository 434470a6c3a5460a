use crate::perk::prelude::*;

perk!(LooseThread {});

impl Perk for LooseThread {
    fn readings(&self, spelled: &str) -> Vec<String> {
        let mut word = spelled.to_owned();
        word.pop();
        vec![word]
    }
}

#[test]
fn the_extra_letter_scores_too() {
    let mut bench = Bench::with(LooseThread {}).holding("catqzwwwwwww");
    assert!(bench.spell("catqz").is_err());
    // 3 + 1 + 1 + 10, and 2 for length.
    assert_eq!(bench.spell("catq"), Ok(17));
    bench = bench.holding("catwwwwwwwww");
    assert_eq!(bench.spell("cat"), Ok(5));
    assert!(bench.is_silent());
}
