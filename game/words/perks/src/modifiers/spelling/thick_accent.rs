use crate::perk::prelude::*;

perk!(ThickAccent {});

impl Perk for ThickAccent {
    fn bend(&self, _: &Me, rules: &mut Rules) {
        let vowels = Letter::all().filter(|letter| letter.is_vowel());
        for from in vowels.clone() {
            rules.stand_ins.extend(vowels.clone().map(|to| (from, to)));
        }
    }
}

#[test]
fn a_u_spells_an_a() {
    let mut bench = Bench::with(ThickAccent {}).holding("cutgodwwwwww");
    assert!(bench.type_in("s").is_err());
    // 3 + 1 + 1.
    assert_eq!(bench.spell("cat"), Ok(5));
    assert!(bench.is_silent());
}
