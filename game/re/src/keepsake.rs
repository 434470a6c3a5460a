use crate::lanterns::of_node;
use crate::level::{state, state_mut};
use fyrox::core::color::Color;
use fyrox::scene::dim2::rectangle::Rectangle;
use re_rules::{Explored, Lantern};
use sim::scripts::prelude::*;
use sim::{Run, Whole, scripts};

/// A treasure off the way, which the hero takes by touching its sensor collider. The player then
/// keeps it for good. It is worth no score.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d1f5b52-6c0e-4f3a-9b84-2e6a0c93d7f1")]
#[visit(optional)]
pub struct Keepsake {
    /// The checkpoint at which its section starts, or the hero for the first section. The page of
    /// sections shows it there.
    pub section: InheritableVariable<Handle<Node>>,
    /// Its Rectangle.
    pub picture: InheritableVariable<Handle<Node>>,
    /// The colour of that picture for a player who has it already.
    pub found_color: InheritableVariable<Color>,
    /// The effect prefab shown when it is taken.
    pub effect: InheritableVariable<Option<ModelResource>>,
}

impl Default for Keepsake {
    fn default() -> Self {
        Self {
            section: Default::default(),
            picture: Default::default(),
            found_color: Color::from_rgba(255, 255, 255, 90).into(),
            effect: None.into(),
        }
    }
}

impl Behaviour for Keepsake {
    fn touched(&mut self, tick: &mut Tick) -> GameResult {
        tick.run.cue(&self.effect, tick.place(), None);
        tick.graph[tick.node].set_enabled(false);
        Ok(())
    }
}

impl Declared for Keepsake {
    fn powers(&self) -> Vec<Power> {
        vec![Power::Vanishes]
    }

    fn attention(&self) -> Attention {
        Attention::Idle
    }

    fn role(&self) -> Option<Role> {
        Some(Role::Coin(0))
    }

    fn facts(&self) -> Vec<Fact> {
        vec![Fact::NeedsSensor, Fact::Treasure("keepsake")]
    }
}

impl_script!(Keepsake);

/// Those of a level whose things are all awake, each with its lasting id.
pub(super) fn all(graph: &Graph) -> Vec<(Handle<Node>, Lantern)> {
    let nodes = scripts::all::<Keepsake>(graph).map(|(node, _)| node);
    nodes.map(|node| (node, of_node(&graph[node]))).collect()
}

pub(super) fn note_taken(graph: &mut Graph, run: &mut Run) -> GameResult {
    let is_gone = |node| {
        Whole::of(graph)
            .node(node)
            .is_none_or(|it| !it.is_enabled())
    };
    if let Some(nth) = state(graph)?.lying.iter().position(|it| is_gone(it.0)) {
        let state = state_mut(graph)?;
        state.taken.push(state.lying.remove(nth).1);
        run.tell("A keepsake! It stays yours, however this run ends.");
    }
    Ok(())
}

/// Only changes pictures.
pub(super) fn fade_those_found(graph: &mut Graph, explored: &Explored) -> GameResult {
    for (node, id) in state(graph)?.lying.clone() {
        let keepsake = graph.try_get_node(node).ok();
        let keepsake = keepsake.and_then(|it| it.try_get_script::<Keepsake>());
        if let Some((picture, color)) = keepsake.map(|it| (*it.picture, *it.found_color))
            && explored.has_keepsake(&id)
            && let Ok(picture) = graph.try_get_mut_of_type::<Rectangle>(picture)
            && picture.color() != color
        {
            picture.set_color(color);
        }
    }
    Ok(())
}
