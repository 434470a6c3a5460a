use crate::tab;
use fyrox::graph::SceneGraph;
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// Puts a space after a name or a text that ends in a backslash. The engine would save it so that
/// it swallows the next field when it is read.
pub struct Backslashes;

impl EditorPlugin for Backslashes {
    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let edited = tab::edited(editor);
        let Some(graph) = tab::graph_mut(editor) else {
            return;
        };
        for node in edited {
            let Ok(node) = graph.try_get_node_mut(node) else {
                continue;
            };
            if node.name().ends_with('\\') {
                let name = format!("{} ", node.name());
                node.set_name(name);
            }
            tab::each_value(node, |text: &mut String| {
                text.extend(text.ends_with('\\').then_some(' '))
            });
        }
    }
}
