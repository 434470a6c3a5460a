//! Changing a level's theme, as one step of the undo history.

use crate::modes::Modes;
use crate::switchboard::Overrides;
use crate::tab::{self, graph_in};
use crate::workbench::gestures::{SwapTiles, step};
use check::art::theme::{self, Look};
use fyrox::core::{algebra::Vector3, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::gui::widget::WidgetMessage;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::{graph::SubGraph, node::Node, tilemap::TileMap};
use fyroxed_base::Editor;
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::scene::commands::{GameSceneContext, graph::DeleteSubGraphCommand};
use std::path::Path;

const NAME: &str = "Change theme";

/// Gives it to the level in front, if that can have one. With no folder, it is the mode's own.
pub fn give_theme(editor: &mut Editor, modes: Modes, folder: Option<&Path>) -> anyhow::Result<()> {
    let palette = modes
        .palette_in(editor, tab::front(editor))
        .filter(|it| theme::suits(it));
    let Some((palette, level)) = palette.zip(tab::content(editor)) else {
        return Ok(());
    };
    let studio = super::studio(modes, editor);
    let change = studio.change(level, &studio.theme(palette, folder)?);
    (editor.engine.user_interfaces.first()).send(editor.scene_viewer.frame(), WidgetMessage::Focus);
    let Some(graph) = tab::graph_mut(editor).filter(|_| !change.is_empty()) else {
        return Ok(());
    };
    let overrides = Overrides::of(graph, &Vec::from_iter(change.shown.iter().map(|it| it.0)));
    let (looks, shown) = (change.looks, change.shown);
    let mut commands = vec![
        tab::selecting(Vec::new()),
        overrides.kept_by(Command::new(SwapLooks { looks, shown })),
    ];
    for (map, tiles) in change.tiles {
        let tiles = tiles
            .into_iter()
            .map(|(at, tile)| (at, Some(tile)))
            .collect();
        commands.push(Command::new(SwapTiles { map, tiles }));
    }
    commands.extend(
        change
            .removed
            .into_iter()
            .map(|it| Command::new(DeleteSubGraphCommand::new(it))),
    );
    commands.extend(change.added.map(|(prefab, camera)| {
        Command::new(AddScenery {
            prefab,
            camera,
            added: Handle::NONE,
            undone: None,
        })
    }));
    step(NAME, commands)
        .into_iter()
        .for_each(|it| editor.message_sender.send_command(it));
    Ok(())
}

#[derive(Debug)]
struct SwapLooks {
    looks: Vec<(Handle<Node>, Look)>,
    shown: Vec<(Handle<Node>, bool)>,
}

impl CommandTrait for SwapLooks {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        NAME.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = graph_in(context);
        for (map, look) in &mut self.looks {
            if let Ok(map) = graph.try_get_mut_of_type::<TileMap>(*map) {
                let Look { tile_set, brush } = std::mem::replace(look, Look::of(map));
                map.set_tile_set(tile_set);
                map.set_active_brush(brush);
            }
        }
        for (node, is_shown) in &mut self.shown {
            if let Ok(node) = graph.try_get_node_mut(*node) {
                *is_shown = node.set_visibility(*is_shown);
            }
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

#[derive(Debug)]
struct AddScenery {
    prefab: ModelResource,
    camera: Handle<Node>,
    added: Handle<Node>,
    undone: Option<SubGraph>,
}

impl CommandTrait for AddScenery {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        NAME.into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let scene = &mut *context.get_mut::<GameSceneContext>().scene;
        if let Some(undone) = self.undone.take() {
            scene.graph.put_sub_graph_back(undone);
            return;
        }
        self.added = self.prefab.instantiate(scene);
        scene.graph.link_nodes(self.added, self.camera);
        let depth = -scene.graph[self.camera].global_position().z;
        (scene.graph[self.added].local_transform_mut()).set_position(Vector3::new(0.0, 0.0, depth));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.undone = Some(graph_in(context).take_reserve_sub_graph(self.added));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        (self.undone.take().into_iter()).for_each(|it| graph_in(context).forget_sub_graph(it));
    }
}
