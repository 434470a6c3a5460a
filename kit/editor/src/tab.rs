//! The scene in the tab that is in front.

mod origins;

pub use origins::{Origins, Quieting};

use check::content::Content;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::{Uuid, pool::Handle, reflect::Reflect};
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::{Command, CommandContext};
use fyroxed_base::scene::commands::{ChangeSelectionCommand, GameSceneContext};
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::{Editor, world::selection::GraphSelection};
use std::any::TypeId;
use std::path::Path;

/// Where the editor keeps backups, unsaved work and other things of one person's. Git ignores it.
pub const OWN_FOLDER: &str = ".editor";

/// `None` if that tab is a menu, or if there is none.
pub fn scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}

pub fn front(editor: &Editor) -> Uuid {
    editor.scenes.current_scene_entry_ref().id
}

pub fn content(editor: &Editor) -> Option<Content<'_>> {
    content_of(editor, front(editor))
}

/// Of any tab.
pub fn content_of(editor: &Editor, tab: Uuid) -> Option<Content<'_>> {
    let tab = editor.scenes.entry_by_scene_id(tab)?;
    let scene: &GameScene = tab.controller.downcast_ref()?;
    Some(Content {
        graph: &editor.engine.scenes.try_get(scene.scene).ok()?.graph,
        root: scene.scene_content_root,
    })
}

pub fn graph_mut(editor: &mut Editor) -> Option<&mut Graph> {
    let scene = scene(editor)?.scene;
    Some(&mut editor.engine.scenes.try_get_mut(scene).ok()?.graph)
}

pub fn nodes_of(selection: &Selection) -> &[Handle<Node>] {
    selection.as_graph().map_or(&[], GraphSelection::nodes)
}

pub fn selected(editor: &Editor) -> &[Handle<Node>] {
    nodes_of(&editor.scenes.current_scene_entry_ref().selection)
}

/// The nodes whose fields are on show. With nothing selected, that is the root.
pub fn edited(editor: &Editor) -> Vec<Handle<Node>> {
    match content(editor) {
        Some(content) if editor.scenes.current_scene_entry_ref().selection.is_empty() => {
            vec![content.root]
        }
        _ => selected(editor).into(),
    }
}

/// Visits every `T` in a node or a script, and marks no field as overridden.
pub fn each_value<T: Reflect>(whole: &mut dyn Reflect, mut visit: impl FnMut(&mut T)) {
    whole.apply_recursively_mut(
        &mut |value| {
            let mut is_wrapper = false;
            value.as_inheritable_variable(&mut |wrapper| is_wrapper = wrapper.is_some());
            if !is_wrapper {
                value.downcast_mut::<T>(&mut |value| value.into_iter().for_each(&mut visit));
            }
        },
        &[TypeId::of::<UntypedResource>()],
    );
}

pub fn selecting(nodes: Vec<Handle<Node>>) -> Command {
    let selection = match nodes[..] {
        [] => Selection::new_empty(),
        _ => Selection::new(GraphSelection::from_list(nodes)),
    };
    Command::new(ChangeSelectionCommand::new(selection))
}

/// The graph that a command is working on.
pub fn graph_in(context: &mut dyn CommandContext) -> &mut Graph {
    &mut context.get_mut::<GameSceneContext>().scene.graph
}

/// Writes a tab as it stands to another file, in one step. The tab stays unsaved.
pub fn snapshot(editor: &mut Editor, tab: Uuid, file: &Path) -> anyhow::Result<()> {
    let quieting = Origins::before_writing(editor, tab);
    let Some((tab, quieting)) = editor.scenes.entry_by_scene_id_mut(tab).zip(quieting) else {
        anyhow::bail!("its tab has been closed");
    };
    let part = file.with_extension("part");
    (tab.controller
        .save(&part, &editor.settings, &mut editor.engine))
    .map_err(anyhow::Error::msg)?;
    quieting.finish(&part);
    Ok(std::fs::rename(part, file)?)
}
