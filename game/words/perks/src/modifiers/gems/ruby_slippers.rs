use crate::perk::prelude::*;

perk!(RubySlippers {});

impl Perk for RubySlippers {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        rules.rubies_anywhere = true;
    }
}

#[test]
fn every_ruby_counts() {
    let mut bench = Bench::with(RubySlippers {});
    // 3 + 1 + 1, times 2, times 2.
    assert_eq!(bench.play("c!a!t"), 20);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
