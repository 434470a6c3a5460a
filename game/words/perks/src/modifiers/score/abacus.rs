use crate::perk::prelude::*;

perk!(Abacus { times: u64 });

impl Perk for Abacus {
    fn word_scored(&self, _: &mut Me, play: &mut Play) {
        let digits = play.score().to_string();
        if digits.len() > 1 {
            let sum: u32 = digits.chars().filter_map(|digit| digit.to_digit(10)).sum();
            play.add(self.times * u64::from(sum));
        }
    }
}

#[test]
fn adds_the_sum_of_the_digits() {
    let mut bench = Bench::with(Abacus { times: 2 });
    // 24, and 2 × (2 + 4).
    assert_eq!(bench.play("quiz"), 36);
    assert_eq!(bench.play("cat"), 5);
    assert!(bench.is_silent());
}
