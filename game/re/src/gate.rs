use crate::plate::Plate;
use crate::support::{body_mut, contacts};
use rules::tick::TICK_SECONDS;
use sim::Carry;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{mirror, move_to};

/// Slides its kinematic body open while all of its plates are down.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "35819067-373a-42a0-940d-5a683ed62fcd")]
#[visit(optional)]
pub struct Gate {
    /// The plates that open it.
    pub plates: InheritableVariable<Vec<Handle<Node>>>,
    /// Where it slides to, in tiles rightwards (X) and upwards (Y).
    #[reflect(min_value = -20.0, max_value = 20.0, step = 1.0)]
    pub travel: InheritableVariable<Vec2>,
    /// How long it takes to open or to shut, in seconds.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    shut_place: Kept<Option<Vec2>>,
    /// From 0, shut, to 1.
    #[reflect(hidden)]
    openness: Kept<f32>,
}

impl Default for Gate {
    fn default() -> Self {
        Self {
            plates: Default::default(),
            travel: Vec2::new(0.0, 3.5).into(),
            seconds: 0.3.into(),
            shut_place: Kept(None),
            openness: Kept(0.0),
        }
    }
}

impl Gate {
    /// Each stays as far open as it was, wherever it now stands and slides to.
    pub(super) fn carry_on(graph: &mut Graph, carry: &Carry) -> GameResult {
        let nodes: Vec<_> = scripts::all::<Self>(graph).map(|(node, _)| node).collect();
        for node in nodes {
            if let Some(shut_place) = carry.place_in_file(node) {
                let gate = scripts::of_mut::<Self>(graph, node)?;
                *gate.shut_place = Some(shut_place);
                let place = shut_place + mirror(*gate.travel) * *gate.openness;
                move_to(graph, node, place);
            }
        }
        Ok(())
    }
}

impl Behaviour for Gate {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        if self.plates.is_empty()
            || self
                .plates
                .iter()
                .any(|&plate| !tick.graph.is_valid_handle(plate))
        {
            return Err(GameError::str(
                "the gate needs plates; fill in each entry of its Plates list",
            ));
        }
        let travel = mirror(*self.travel);
        let is_held_open = || {
            contacts(tick.graph, tick.node)
                .any(|contact| contact.normal.dot(&travel) > 0.5 * travel.norm())
        };
        let way = match self
            .plates
            .iter()
            .all(|&plate| Plate::is_down(tick.graph, plate))
        {
            true => 1.0,
            // It rests on whatever is under it, and never squeezes that into the floor.
            false if is_held_open() => 0.0,
            false => -1.0,
        };
        *self.openness =
            (*self.openness + way * TICK_SECONDS / self.seconds.max(TICK_SECONDS)).clamp(0.0, 1.0);
        let place = *self.shut_place.get_or_insert(tick.place()) + travel * *self.openness;
        body_mut(tick.graph, tick.node)?.set_next_kinematic_translation(place);
        Ok(())
    }
}

impl Declared for Gate {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Slides(mirror(*self.travel))]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsBody,
            Fact::OnTheWay("gate"),
            Fact::Travels(field!(self.travel), *self.travel),
            Fact::Triggered {
                name: "gate",
                trigger: "plate",
                field: field!(self.plates),
                triggers: (*self.plates).clone(),
            },
        ]
    }
}

impl_script!(Gate);
