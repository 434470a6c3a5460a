//! The steps of the undo history that the tools are made of.

use crate::level::fields::Slot;
use crate::level::prefab::{Marker, Prefab};
use crate::level::view::with_tiles;
use crate::switchboard::Overrides;
use crate::tab::{self, graph_in};
use fyrox::core::algebra::Vector2;
use fyrox::core::{pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResourceExtension;
use fyrox::scene::graph::{Graph, SubGraph};
use fyrox::scene::node::Node;
use fyrox::scene::tilemap::TileDefinitionHandle;
use fyroxed_base::command::{
    Command, CommandContext, CommandGroup, CommandTrait, SetPropertyCommand,
};
use fyroxed_base::scene::commands::{GameSceneContext, graph::MoveNodeCommand};
use sim::space::{Vec2, move_to};

/// One step out of many, or `None` if there are none.
pub fn step(name: &str, commands: Vec<Command>) -> Option<Command> {
    (!commands.is_empty())
        .then(|| Command::new(CommandGroup::from(commands).with_custom_name(name)))
}

fn setting(slot: Slot, value: impl Reflect) -> Command {
    Command::new(SetPropertyCommand::new(
        slot.field.name().into(),
        Box::new(value),
        move |context| {
            let node = graph_in(context).try_get_node_mut(slot.node).ok()?;
            Some(node.script_mut(slot.script)? as &mut dyn Reflect)
        },
    ))
}

pub fn set_field(graph: &mut Graph, slot: Slot, value: impl Reflect) -> Command {
    Overrides::of(graph, &[slot.node]).kept_by(setting(slot, value))
}

/// The field of a placed marker that names a prefab.
pub fn slot_of(marker: &Marker, instance: &Node) -> Option<Slot> {
    Some(Slot {
        node: instance.handle(),
        script: marker.script_on(instance)?,
        field: marker.field,
    })
}

pub fn move_node(graph: &mut Graph, node: Handle<Node>, place: Vec2) -> Command {
    let before = graph[node].local_transform().clone();
    move_to(graph, node, place);
    let after = std::mem::replace(graph[node].local_transform_mut(), before.clone());
    let command = MoveNodeCommand::new(node, **before.position(), **after.position());
    Overrides::of(graph, &[node]).kept_by(Command::new(command))
}

/// Exchanges some of a tile map's tiles for these.
#[derive(Debug)]
pub struct SwapTiles {
    pub map: Handle<Node>,
    pub tiles: Vec<(Vector2<i32>, Option<TileDefinitionHandle>)>,
}

impl CommandTrait for SwapTiles {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Paint".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        with_tiles(graph_in(context), self.map, |data| {
            self.tiles
                .iter_mut()
                .for_each(|(at, tile)| *tile = data.replace(*at, *tile))
        });
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Adds numbered instances of a prefab, and selects them.
#[derive(Debug)]
pub struct AddInstances {
    prefab: Prefab,
    parent: Handle<Node>,
    places: Vec<Vec2>,
    added: Vec<Handle<Node>>,
    undone: Vec<SubGraph>,
    selecting: Option<Command>,
}

impl AddInstances {
    pub fn new(prefab: Prefab, parent: Handle<Node>, places: Vec<Vec2>) -> Self {
        Self {
            prefab,
            parent,
            places,
            added: Vec::new(),
            undone: Vec::new(),
            selecting: None,
        }
    }
}

impl CommandTrait for AddInstances {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Place".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        for instance in self.undone.drain(..) {
            graph_in(context).put_sub_graph_back(instance);
        }
        for place in self.places.drain(..) {
            let scene = &mut *context.get_mut::<GameSceneContext>().scene;
            let node = self.prefab.model.instantiate(scene);
            scene.graph.link_nodes(node, self.parent);
            scene.graph.update_hierarchical_data_for_descendants(node);
            move_to(&mut scene.graph, node, place);
            if let Some((marker, named)) = &self.prefab.stands_for
                && let Some(slot) = slot_of(marker, &scene.graph[node])
            {
                setting(slot, Some(named.clone())).execute(context);
            }
            self.added.push(node);
        }
        let selecting = self.selecting.get_or_insert_with(|| {
            let GameSceneContext {
                scene,
                scene_content_root,
                ..
            } = context.get_mut();
            check::naming::number(&mut scene.graph, **scene_content_root, &self.added);
            tab::selecting(self.added.clone())
        });
        selecting.execute(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.selecting
            .iter_mut()
            .for_each(|selecting| selecting.revert(context));
        let graph = graph_in(context);
        self.undone = self
            .added
            .iter()
            .map(|&node| graph.take_reserve_sub_graph(node))
            .collect();
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.undone
            .drain(..)
            .for_each(|instance| graph_in(context).forget_sub_graph(instance));
    }
}
