use crate::perk::prelude::*;

perk!(Buckler { blows: u64 });

impl Perk for Buckler {
    fn taken(&self, me: &mut Me, _: &mut Party) {
        me.count = self.blows;
    }

    fn entered(&self, me: &mut Me, _: &mut Party) {
        me.count = self.blows;
    }

    fn threatened(&self, _: Harm, me: &mut Me, party: &mut Party) {
        if me.count > 0 {
            me.count -= 1;
            party.spare();
        }
    }
}

#[test]
fn it_blocks_so_many_hits_in_each_room() {
    let mut bench = Bench::with(Buckler { blows: 2 });
    for trigger in [Trigger::Taken, Trigger::Entered] {
        bench.on(trigger);
        let spared = [(); 2].map(|()| bench.on(Trigger::Threatened(BLOW)).is_spared());
        assert_eq!(spared, [true; 2]);
        assert!(bench.on(Trigger::Threatened(BLOW)).is_silent());
    }
}
