//! Editing the material of a prefab's instance. The stock editor changes the loaded prefab's, which
//! shows on every instance and is never saved.

use super::filter::Filter;
use crate::materials::{contents, each_field};
use crate::tab::{self, graph_in};
use fyrox::core::{Uuid, pool::Handle};
use fyrox::graph::SceneGraph;
use fyrox::material::{MaterialResource, MaterialResourceExtension};
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

/// Gives the Material Editor a copy, which overrides the prefab's from its first change on.
#[derive(Default)]
pub struct OwnMaterial {
    /// With its tab.
    draft: Option<(Uuid, Draft)>,
}

#[derive(Clone, Debug)]
struct Draft {
    instances: Vec<Handle<Node>>,
    /// The id of the prefab's material, which outlasts a reload of the prefab.
    inherited: Uuid,
    copy: MaterialResource,
}

impl Draft {
    /// Gives the material that it has replaced, if any.
    fn put_on(&self, graph: &mut Graph) -> Option<MaterialResource> {
        let mut replaced = None;
        for &node in &self.instances {
            if let Ok(node) = graph.try_get_node_mut(node) {
                each_field(node, |mut field| {
                    if field.is_inherited && field.material.resource_uuid() == self.inherited {
                        field.set(&self.copy, false);
                        replaced = Some(field.material);
                    }
                });
            }
        }
        replaced
    }

    fn take_off(&self, graph: &mut Graph, inherited: &MaterialResource) {
        for &node in &self.instances {
            if let Ok(node) = graph.try_get_node_mut(node) {
                each_field(node, |mut field| {
                    if field.material == self.copy {
                        field.set(inherited, true);
                    }
                });
            }
        }
    }
}

/// Any command at all, since it may be one that changes the draft.
#[derive(Debug)]
struct Overriding {
    command: Command,
    draft: Draft,
    replaced: Option<MaterialResource>,
}

impl CommandTrait for Overriding {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.command.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let before = contents(&self.draft.copy);
        self.command.execute(context);
        if contents(&self.draft.copy) != before {
            self.replaced = self.draft.put_on(graph_in(context));
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.command.revert(context);
        if let Some(inherited) = self.replaced.take() {
            self.draft.take_off(graph_in(context), &inherited);
        }
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.command.finalize(context);
    }
}

fn inheriting(editor: &mut Editor, material: &MaterialResource) -> Vec<Handle<Node>> {
    let mut nodes = tab::edited(editor);
    let Some(graph) = tab::graph_mut(editor) else {
        return Vec::new();
    };
    nodes.retain(|&node| {
        let mut inherits = false;
        if let Ok(node) = graph.try_get_node_mut(node) {
            each_field(node, |field| {
                inherits |= field.is_inherited && field.material == *material
            });
        }
        inherits
    });
    nodes
}

impl Filter for OwnMaterial {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        let front = editor.scenes.current_scene_entry_ref().id;
        Some(match (message, &self.draft) {
            (Message::OpenMaterialEditor(mut material), _) => {
                let instances = inheriting(editor, &material);
                self.draft = (!instances.is_empty()).then(|| {
                    let draft = Draft {
                        instances,
                        inherited: material.resource_uuid(),
                        copy: material.deep_copy_as_embedded(),
                    };
                    material = draft.copy.clone();
                    (front, draft)
                });
                Message::OpenMaterialEditor(material)
            }
            (Message::DoCommand(command), Some((tab, draft)))
                if *tab == front && command.is_significant() =>
            {
                Message::DoCommand(Command::new(Overriding {
                    command,
                    draft: draft.clone(),
                    replaced: None,
                }))
            }
            (message, _) => message,
        })
    }
}

impl EditorPlugin for OwnMaterial {}
