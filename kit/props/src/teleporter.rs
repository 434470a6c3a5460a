use sim::Body;
use sim::scripts::prelude::*;
use sim::space::place_of;

/// A fast hero is told of a touch on the tick after it has left, so it is a guest for this many.
const STAY_TICKS: u8 = 2;

/// Sends the hero, or any loose body, that enters its sensor collider to its partner. What has
/// arrived must leave before it is sent back.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e39a6f15-8c02-47bd-b6d1-70f5a2c48e93")]
#[visit(optional)]
pub struct Teleporter {
    /// Where it sends things. Clear this on one of a pair, and that one is only an exit.
    pub partner: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown at both ends.
    pub effect: InheritableVariable<Option<ModelResource>>,
    /// For how many more ticks the hero counts as having arrived here.
    #[reflect(hidden)]
    hero_stay: Kept<u8>,
    /// How many other bodies have arrived here and not left.
    #[reflect(hidden)]
    guests: Kept<usize>,
}

impl Teleporter {
    fn send(&self, tick: &mut Tick, body: &Body) {
        let partner = tick.graph.try_get_node(*self.partner).ok();
        if let Some(exit) = partner.filter(|it| it.is_globally_enabled()).map(place_of) {
            tick.run.cue(&self.effect, tick.place(), None);
            tick.run.cue(&self.effect, exit, None);
            tick.teleport(body, exit);
        }
    }
}

impl Behaviour for Teleporter {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let mut inside = tick.bodies_inside();
        let hero = inside.extract_if(.., |body| body.is_hero).last();
        *self.hero_stay = match hero {
            Some(hero) if hero.has_arrived || *self.hero_stay > 0 => STAY_TICKS,
            _ => self.hero_stay.saturating_sub(1),
        };

        let arrivals = inside.iter().filter(|body| body.has_arrived).count();
        *self.guests = (*self.guests + arrivals).min(inside.len());
        // Those that have just come in are the furthest from its middle.
        let distance = |body: &Body| (body.place - tick.place()).norm();
        inside.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        for body in &inside[*self.guests..] {
            self.send(tick, body);
        }
        Ok(())
    }

    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        if let Some(hero) = tick.hero()
            && !hero.has_arrived
            && *self.hero_stay == 0
        {
            self.send(tick, &hero);
        }
        Ok(())
    }
}

impl Declared for Teleporter {
    fn powers(&self) -> Vec<Power> {
        Vec::from_iter((self.partner.is_some()).then(|| Power::Sends(*self.partner)))
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        let paired = Fact::Paired {
            name: "teleporter",
            field: field!(self.partner),
            partner: *self.partner,
        };
        vec![Fact::NeedsSensor, paired]
    }
}

impl_script!(Teleporter);
