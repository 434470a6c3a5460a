//! Copying and pasting. The editor copies each selected node by itself, so a link from one to
//! another would still lead to the original.

use crate::tab::{each_value, graph_in, nodes_of};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::scene::{GameScene, clipboard::Clipboard, commands::GameSceneContext};
use fyroxed_base::{Editor, world::selection::GraphSelection};
use sim::space::{Vec2, mirror, move_to, place_of};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// Each paste lands this much further from the originals, in tiles rightwards and upwards.
const PASTE_STEP: Vec2 = Vec2::new(2.0, 0.0);

/// Stands for a copied node and where its scripts' links led.
struct Original {
    node: Handle<Node>,
    links: Vec<Handle<Node>>,
}

/// What was last copied in each tab.
pub type Clipboards = Rc<RefCell<HashMap<Uuid, Copied>>>;

pub struct Copied {
    clipboard: Clipboard,
    /// The selected nodes' parents, and where those nodes were.
    homes: Vec<(Handle<Node>, Vec2)>,
    originals: Vec<Original>,
    pastes: u16,
}

fn each_link(node: &mut Node, mut visit: impl FnMut(&mut Handle<Node>)) {
    for script in node.scripts_mut() {
        each_value(script, &mut visit);
    }
}

fn with_descendants(graph: &Graph, roots: &[Handle<Node>]) -> Vec<Handle<Node>> {
    roots
        .iter()
        .flat_map(|&root| graph.traverse_handle_iter(root))
        .collect()
}

impl Copied {
    /// Takes what has just been copied, and leaves a clipboard that is ready but holds no node.
    pub fn take_from(editor: &mut Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_mut();
        let scene = entry.controller.downcast_mut::<GameScene>()?;
        if scene.clipboard.is_empty()
            || scene
                .clipboard
                .paste(&mut Graph::new())
                .root_nodes
                .is_empty()
        {
            return None;
        }
        let clipboard = std::mem::take(&mut scene.clipboard);
        (scene.clipboard).fill_from_selection(
            &GraphSelection::default(),
            scene.scene,
            &editor.engine,
        );

        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let roots = entry.selection.as_graph()?.root_nodes(graph);
        let nodes = with_descendants(graph, &roots);
        let original = |node| {
            let mut links = Vec::new();
            each_link(&mut graph[node], |link| links.push(*link));
            Original { node, links }
        };
        Some(Self {
            clipboard,
            originals: nodes.into_iter().map(original).collect(),
            homes: roots
                .iter()
                .map(|&root| (graph[root].parent(), place_of(&graph[root])))
                .collect(),
            pastes: 0,
        })
    }

    /// Runs the editor's paste, and mends its result. Gives each copy with its parent.
    fn paste(
        &mut self,
        command: &mut Command,
        context: &mut dyn CommandContext,
    ) -> Vec<(Handle<Node>, Handle<Node>)> {
        std::mem::swap(
            context.get_mut::<GameSceneContext>().clipboard,
            &mut self.clipboard,
        );
        command.execute(context);
        let context = context.get_mut::<GameSceneContext>();
        std::mem::swap(context.clipboard, &mut self.clipboard);

        let (graph, roots) = (&mut context.scene.graph, nodes_of(context.selection));
        let copies = with_descendants(graph, roots);
        let pairs = || self.originals.iter().zip(copies.iter().copied());
        let copy_of: HashMap<_, _> = pairs()
            .map(|(original, copy)| (original.node, copy))
            .collect();
        for (original, copy) in pairs() {
            let mut links = original.links.iter();
            each_link(&mut graph[copy], |link| {
                *link = links
                    .next()
                    .map_or(*link, |old| *copy_of.get(old).unwrap_or(old));
            });
        }

        self.pastes = self.pastes.saturating_add(1);
        let mut homes = Vec::new();
        for (&copy, &(parent, place)) in roots.iter().zip(&self.homes) {
            // Pasting under a chosen node stays as it is.
            if graph[copy].parent() == *context.scene_content_root && graph.is_valid_handle(parent)
            {
                graph.link_nodes(copy, parent);
                graph.update_hierarchical_data_for_descendants(copy);
                move_to(
                    graph,
                    copy,
                    place + mirror(PASTE_STEP) * f32::from(self.pastes),
                );
                homes.push((copy, parent));
            }
        }
        homes
    }
}

/// Any command of the editor's. If it pastes or adds instances, they get their links and numbers,
/// and materials and tiles of their own.
pub struct Adding {
    command: Command,
    /// Until the command has run once.
    clipboard: Option<Clipboards>,
    tab: Uuid,
    homes: Vec<(Handle<Node>, Handle<Node>)>,
}

impl Adding {
    pub fn new(command: Command, clipboard: Clipboards, tab: Uuid) -> Self {
        Self {
            command,
            clipboard: Some(clipboard),
            tab,
            homes: Vec::new(),
        }
    }
}

impl std::fmt::Debug for Adding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.command.fmt(f)
    }
}

impl CommandTrait for Adding {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.command.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let Some(clipboard) = self.clipboard.take() else {
            self.command.execute(context);
            let graph = graph_in(context);
            return self
                .homes
                .iter()
                .for_each(|&(copy, parent)| graph.link_nodes(copy, parent));
        };
        // A command tells nothing about itself but its name.
        let name = self.command.name(context);
        match clipboard.borrow_mut().get_mut(&self.tab) {
            Some(copied) if name == "Paste" => {
                self.homes = copied.paste(&mut self.command, context)
            }
            _ => self.command.execute(context),
        }
        if name == "Paste" || name.contains("Load Model") {
            let context = context.get_mut::<GameSceneContext>();
            let new = nodes_of(context.selection);
            let graph = &mut context.scene.graph;
            check::naming::number(graph, *context.scene_content_root, new);
            for copy in with_descendants(graph, new) {
                crate::materials::part_from_original(&mut graph[copy]);
            }
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.command.revert(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.command.finalize(context);
    }
}
