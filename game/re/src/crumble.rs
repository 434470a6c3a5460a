use crate::row::{rows_of, stretch, switch};
use rules::tick::ticks_in;
use serde::{Deserialize, Serialize};
use sim::scripts::prelude::*;
use sim::scripts::{self, set_visible};

/// A block that gives way soon after the hero or a corpse has come into its sensor collider. It is
/// back after a while, a death or Restart, as soon as nothing is in its place.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d4c81e6b-0a53-4b97-95f0-1b6e8a27c3df")]
#[visit(optional)]
pub struct Crumble {
    /// How long it holds after the first touch, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub hold_seconds: InheritableVariable<f32>,
    /// How long it stays away, in seconds. With zero, only a death or Restart brings it back.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub away_seconds: InheritableVariable<f32>,
    /// The collider that goes.
    pub solid: InheritableVariable<Handle<Node>>,
    /// The picture shown until it is touched.
    pub whole_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown while it still holds.
    pub cracking_picture: InheritableVariable<Handle<Node>>,
    /// The picture shown while it is away.
    pub away_picture: InheritableVariable<Handle<Node>>,
    /// The effect prefab shown at the first touch.
    pub crack_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when it gives way.
    pub fall_effect: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    stage: Kept<Stage>,
    #[reflect(hidden)]
    seat: Kept<Seat>,
}

/// With the ticks that are left of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Whole,
    Cracking(u32),
    Away(u32),
    AwayForThisLife,
}

/// The first block of a row lays the colliders of them all, so that no gap opens between two.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Seat {
    #[default]
    Alone,
    First(Vec<Handle<Node>>),
    Later,
}

impl Default for Crumble {
    fn default() -> Self {
        Self {
            hold_seconds: 0.5.into(),
            away_seconds: 3.0.into(),
            solid: Default::default(),
            whole_picture: Default::default(),
            cracking_picture: Default::default(),
            away_picture: Default::default(),
            crack_effect: None.into(),
            fall_effect: None.into(),
            stage: Kept::default(),
            seat: Kept::default(),
        }
    }
}

impl Crumble {
    pub(super) fn join_rows(graph: &mut Graph) -> GameResult {
        for node in Vec::from_iter(scripts::all::<Self>(graph).map(|(node, _)| node)) {
            // In a run that is carried over, it has its seat in the old level's row.
            let block = scripts::of_mut::<Self>(graph, node)?;
            let (solid, seat) = (*block.solid, std::mem::take(&mut *block.seat));
            if !matches!(seat, Seat::Alone) {
                stretch(graph, solid, 1);
            }
        }
        for row in rows_of::<Self>(graph, |it| *it.solid) {
            for (nth, &block) in row.iter().enumerate() {
                *scripts::of_mut::<Self>(graph, block)?.seat = match nth {
                    0 => Seat::First(row[1..].to_vec()),
                    _ => Seat::Later,
                };
            }
        }
        Ok(())
    }

    fn is_solid(&self) -> bool {
        matches!(*self.stage, Stage::Whole | Stage::Cracking(_))
    }

    fn next_stage(&self, tick: &mut Tick) -> Stage {
        let stage = match *self.stage {
            Stage::Cracking(_) if tick.run.hero_is_back() => Stage::Whole,
            Stage::Away(_) | Stage::AwayForThisLife if tick.run.hero_is_back() => Stage::Away(0),
            stage => stage,
        };
        match stage {
            Stage::Whole if !tick.bodies_inside().is_empty() => {
                tick.run.cue(&self.crack_effect, tick.place(), None);
                Stage::Cracking(ticks_in(*self.hold_seconds))
            }
            Stage::Cracking(0 | 1) => {
                tick.run.cue(&self.fall_effect, tick.place(), None);
                match ticks_in(*self.away_seconds) {
                    0 => Stage::AwayForThisLife,
                    ticks => Stage::Away(ticks),
                }
            }
            Stage::Cracking(left) => Stage::Cracking(left - 1),
            Stage::Away(0) if tick.bodies_inside().is_empty() => Stage::Whole,
            Stage::Away(left) => Stage::Away(left.saturating_sub(1)),
            Stage::Whole | Stage::AwayForThisLife => stage,
        }
    }

    fn lay(&self, graph: &mut Graph, others: &[Handle<Node>]) {
        // A script may have removed one.
        let others = others.iter().map(|&block| {
            let script = scripts::of::<Self>(graph, block).ok();
            let script = script.filter(|_| graph[block].is_globally_enabled());
            script.map_or((Handle::NONE, false), |it| (*it.solid, it.is_solid()))
        });
        let row = Vec::from_iter([(*self.solid, self.is_solid())].into_iter().chain(others));
        for run in row.chunk_by(|a, b| a.1 && b.1) {
            for (nth, &(solid, is_solid)) in run.iter().enumerate() {
                stretch(
                    graph,
                    solid,
                    if is_solid && nth == 0 { run.len() } else { 0 },
                );
            }
        }
    }
}

impl Behaviour for Crumble {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        *self.stage = self.next_stage(tick);
        match &*self.seat {
            Seat::Alone => switch(tick.graph, *self.solid, self.is_solid()),
            Seat::First(others) => self.lay(tick.graph, others),
            Seat::Later => {}
        }
        let is_cracking = matches!(*self.stage, Stage::Cracking(_));
        set_visible(tick.graph, *self.whole_picture, *self.stage == Stage::Whole);
        set_visible(tick.graph, *self.cracking_picture, is_cracking);
        set_visible(tick.graph, *self.away_picture, !self.is_solid());
        Ok(())
    }
}

impl Declared for Crumble {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Switches(*self.solid)]
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Machine)
    }

    fn facts(&self) -> Vec<Fact> {
        vec![
            Fact::NeedsSensor,
            Fact::SwitchesCollider(field!(self.solid), *self.solid),
        ]
    }
}

impl_script!(Crumble);
