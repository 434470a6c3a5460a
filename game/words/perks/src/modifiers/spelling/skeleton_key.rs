use crate::perk::prelude::*;

perk!(SkeletonKey { letters: Letters });

impl Perk for SkeletonKey {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        for from in self.letters.iter() {
            rules.stand_ins.extend(Letter::all().map(|to| (from, to)));
        }
    }
}

#[test]
fn an_awkward_tile_opens_any_word() {
    let mut bench = Bench::with(SkeletonKey {
        letters: Letters::parse("qz").unwrap(),
    })
    .holding("qatxgodwwwww");
    assert!(bench.spell("bed").is_err());
    // 3 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(5));
    assert!(bench.is_silent());
}
