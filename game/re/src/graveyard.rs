use crate::hero::SquareHero;
use crate::level::ReLevel;
use crate::support::body_mut;
use crate::sweep::Swept;
use crate::way::Way;
use fyrox::scene::graph::GraphUpdateSwitches;
use rules::tick::TICK_SECONDS;
use sim::declared::all_with;
use sim::scripts;
use sim::scripts::prelude::*;
use sim::space::{CANVAS_PIXELS, place_of};
use sim::{Area, Run, Steps, hit_areas};
use std::cell::OnceCell;

/// Holds the corpses as its children, oldest first. It clears them at each new checkpoint, and
/// removes any that touch a saw, are crushed or fall out of the level.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "205f89aa-2a42-44e1-8e27-8cec630289d2")]
#[visit(optional)]
pub struct Graveyard {
    /// The prefab of a corpse. Its root is a dynamic body.
    pub corpse: InheritableVariable<Option<ModelResource>>,
    /// With more corpses than this, the oldest goes. Zero switches corpses off.
    #[reflect(min_value = 0.0, max_value = 500.0)]
    pub most_corpses: InheritableVariable<u32>,
    /// If corpses leave the hero no room at the checkpoint, those this near go, in tiles.
    #[reflect(min_value = 1.0, max_value = 10.0, step = 0.5)]
    pub clearing: InheritableVariable<f32>,
    /// The effect prefab shown when a corpse is cleared away.
    pub vanish_effect: InheritableVariable<Option<ModelResource>>,
    /// The effect prefab shown when a saw destroys a corpse.
    pub shred_effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Graveyard {
    fn default() -> Self {
        Self {
            corpse: None.into(),
            most_corpses: 100.into(),
            clearing: 3.0.into(),
            vanish_effect: None.into(),
            shred_effect: None.into(),
        }
    }
}

impl Graveyard {
    /// Leaves a corpse with the hero's place, angle, velocity and spin.
    pub(super) fn bury(
        graph: &mut Graph,
        run: &mut Run,
        graveyard: Handle<Node>,
        hero: Handle<Node>,
    ) -> GameResult {
        let script = scripts::of::<Self>(graph, graveyard)?;
        let most = *script.most_corpses as usize;
        let prefab = (*script.corpse)
            .clone()
            .ok_or_else(|| GameError::str("the graveyard has no Corpse prefab"))?;
        // On this very tick, it may have flown through a saw or out of the level.
        let passage = &scripts::of::<SquareHero>(graph, hero)?.passage;
        if most == 0 || !passage.leaves_a_body(graph) {
            return Ok(());
        }
        let corpse = scripts::instantiate_under(graph, &prefab, graveyard)
            .ok_or_else(|| GameError::str("the corpse prefab is not loaded"))?;
        let (place, angle) = (
            graph[hero].global_position(),
            **graph[hero].local_transform().rotation(),
        );
        let (velocity, spin) =
            body_mut(graph, hero).map(|hero| (hero.lin_vel(), hero.ang_vel()))?;
        let body = body_mut(graph, corpse)?;
        body.local_transform_mut().set_rotation(angle);
        body.set_lin_vel(velocity);
        body.set_ang_vel(spin);
        graph.set_global_position(corpse, place);

        // A collider joins the physics only after its body has, which could take an extra tick.
        let only_sync = GraphUpdateSwitches {
            physics: false,
            physics2d: false,
            node_overrides: Some(Default::default()),
            ..Default::default()
        };
        graph.update(CANVAS_PIXELS, TICK_SECONDS, only_sync);

        let surplus: Vec<_> = graph[graveyard]
            .children()
            .iter()
            .copied()
            .rev()
            .skip(most)
            .collect();
        Self::clear_where(graph, run, graveyard, |corpse| {
            surplus.contains(&corpse.handle())
        })
    }

    pub(super) fn clear_where(
        graph: &mut Graph,
        run: &mut Run,
        graveyard: Handle<Node>,
        goes: impl Fn(&Node) -> bool,
    ) -> GameResult {
        let effect = (*scripts::of::<Self>(graph, graveyard)?.vanish_effect).clone();
        let going = graph[graveyard]
            .children()
            .iter()
            .copied()
            .filter(|&corpse| goes(&graph[corpse]))
            .collect();
        remove(graph, run, going, &effect);
        Ok(())
    }

    /// Removes the corpses that have not come through the physics' step.
    pub(super) fn lose(
        graph: &mut Graph,
        run: &mut Run,
        graveyard: Handle<Node>,
        corpses: &[(Handle<Node>, Swept)],
        steps: &Steps,
    ) -> GameResult {
        let (longest, all_saws) = (steps.longest_without(Handle::NONE), OnceCell::new());
        let is_sawn = |way: &Way| {
            let mut saws = all_saws.get_or_init(|| saws(graph)).iter();
            saws.any(|(saw, area)| {
                let step = steps.of(graph, *saw).unwrap_or_default();
                way.first_touch(area, step, |_, _| true).is_some()
            })
        };
        let lost = corpses.iter().filter(|(_, swept)| {
            swept.is_crushed
                || ReLevel::is_in_the_abyss(run, swept.way.end())
                || swept.way.is_fast(longest) && is_sawn(&swept.way)
        });
        let lost: Vec<_> = lost.map(|&(corpse, _)| corpse).collect();
        if !lost.is_empty() {
            let effect = (*scripts::of::<Self>(graph, graveyard)?.shred_effect).clone();
            remove(graph, run, lost, &effect);
        }
        Ok(())
    }

    /// The areas of all its corpses.
    pub(super) fn areas(
        graph: &Graph,
        graveyard: Handle<Node>,
    ) -> impl Iterator<Item = (Handle<Node>, Area)> {
        graph[graveyard]
            .children()
            .iter()
            .flat_map(|&corpse| hit_areas(graph, corpse).map(move |area| (corpse, area)))
    }
}

/// The hit areas that destroy bodies, with their nodes.
fn saws(graph: &Graph) -> Vec<(Handle<Node>, Area)> {
    let saws = all_with(graph, |it| {
        matches!(it.role()?, Role::Hazard(harm) if harm.destroys_bodies).then_some(())
    });
    saws.flat_map(|(saw, ())| hit_areas(graph, saw).map(move |area| (saw, area)))
        .collect()
}

fn remove(
    graph: &mut Graph,
    run: &mut Run,
    corpses: Vec<Handle<Node>>,
    effect: &Option<ModelResource>,
) {
    for corpse in corpses {
        run.cue(effect, place_of(&graph[corpse]), None);
        graph.remove_node(corpse);
    }
}

impl Behaviour for Graveyard {
    fn tick(&mut self, tick: &mut Tick) -> GameResult {
        let graph = &*tick.graph;
        if graph[tick.node].children().is_empty() {
            return Ok(());
        }
        let saws = saws(graph);
        let touching = Self::areas(graph, tick.node).filter(|(_, corpse)| {
            saws.iter()
                .any(|(_, saw)| corpse.would_touch(corpse.centre, saw))
        });
        let mut sawn: Vec<_> = touching.map(|(corpse, _)| corpse).collect();
        sawn.dedup();
        remove(tick.graph, tick.run, sawn, &self.shred_effect);
        Ok(())
    }
}

impl Declared for Graveyard {
    fn powers(&self) -> Vec<Power> {
        let corpse = (*self.corpse).clone().filter(|_| *self.most_corpses > 0);
        (corpse.map(Power::Spawns).into_iter())
            .chain([Power::Vanishes])
            .collect()
    }

    fn attention(&self) -> Attention {
        Attention::Nearby
    }

    fn facts(&self) -> Vec<Fact> {
        Vec::from_iter(
            self.corpse
                .is_none()
                .then(|| Fact::LacksFile(field!(self.corpse))),
        )
    }
}

impl_script!(Graveyard);
