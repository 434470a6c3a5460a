use crate::perk::prelude::*;

perk!(CoinSoup {
    coins: u64,
    hearts: u64
});

impl Perk for CoinSoup {
    fn coin_taken(&self, me: &mut Me, dash: &mut Dash) {
        if dash.hearts() < dash.life().full_hearts().into() && self.coins > 0 {
            me.grow(dash.pay());
            dash.heal(me.count / self.coins * self.hearts);
            me.count %= self.coins;
        }
    }
}

#[test]
fn coins_heal_a_hurt_hero() {
    let mut track = Track::with(CoinSoup {
        coins: 4,
        hearts: 1,
    });
    track.coin(5);
    assert!(track.is_silent());
    track.hit(3);
    track.coin(5);
    track.coin(5);
    // Ten coins are two helpings, with two left over.
    assert_eq!((track.hearts(), track.count()), (3, 2));
}
