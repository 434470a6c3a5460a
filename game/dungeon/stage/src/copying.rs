use sim::scripts::prelude::*;

/// Copies a node and all that is under it into another graph.
pub fn copy_across(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    let (all, before, after) = (
        &mut |_, _: &Node| true,
        &mut |_, _: &mut Node| {},
        &mut |_, _, _: &mut Node| {},
    );
    from.copy_node(node, to, false, all, before, after).0
}
