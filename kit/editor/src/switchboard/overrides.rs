//! Making undo take back an override. By itself it restores the value, but leaves the field cut
//! off from its prefab.

use crate::tab::graph_in;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::pool::Handle;
use fyrox::core::variable::{VariableFlags, do_with_inheritable_variables};
use fyrox::graph::SceneGraph;
use fyrox::scene::{graph::Graph, node::Node};
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use std::any::TypeId;

/// Which fields of some instances' nodes are overridden.
#[derive(Debug, Default)]
pub struct Overrides(Vec<(Handle<Node>, Vec<bool>)>);

fn each_field(node: &mut Node, mut visit: impl FnMut(&mut VariableFlags)) {
    do_with_inheritable_variables(
        node,
        &mut |field| {
            let mut flags = field.flags();
            visit(&mut flags);
            field.set_flags(flags);
        },
        &[TypeId::of::<UntypedResource>()],
    );
}

fn overridden(node: &mut Node) -> Vec<bool> {
    let mut fields = Vec::new();
    each_field(node, |flags| {
        fields.push(flags.contains(VariableFlags::MODIFIED))
    });
    fields
}

impl Overrides {
    pub fn of(graph: &mut Graph, nodes: &[Handle<Node>]) -> Self {
        let of_node = |&handle| {
            let node = graph.try_get_node_mut(handle).ok()?;
            node.resource().map(|_| (handle, overridden(node)))
        };
        Self(nodes.iter().filter_map(of_node).collect())
    }

    /// Makes undoing `command` bring these back.
    pub fn kept_by(self, command: Command) -> Command {
        Command::new(Restoring {
            command,
            before: self,
        })
    }

    pub fn restore(&self, graph: &mut Graph) {
        for (handle, before) in &self.0 {
            if let Ok(node) = graph.try_get_node_mut(*handle)
                && overridden(node).len() == before.len()
            {
                let mut before = before.iter();
                each_field(node, |flags| {
                    flags.set(VariableFlags::MODIFIED, before.next() == Some(&true))
                });
            }
        }
    }
}

#[derive(Debug)]
struct Restoring {
    command: Command,
    before: Overrides,
}

impl CommandTrait for Restoring {
    fn is_significant(&self) -> bool {
        self.command.is_significant()
    }

    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.command.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.command.execute(context);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.command.revert(context);
        self.before.restore(graph_in(context));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.command.finalize(context);
    }
}
