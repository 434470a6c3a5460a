//! The real editor with no window, selecting one node after another.
#![cfg(test)]

use desktop_tests::Sandbox;
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyroxed_base::scene::{GameScene, Selection, commands::ChangeSelectionCommand};
use fyroxed_base::world::selection::GraphSelection;
use fyroxed_base::{Editor, plugin::EditorPlugin};
use std::sync::mpsc::{Sender, channel};

/// Reports each node's name, and whether the level had changed after selecting it.
struct SelectEach {
    waiting: Option<Vec<(Handle<Node>, String)>>,
    selected: Option<String>,
    reports: Sender<(String, bool)>,
}

impl EditorPlugin for SelectEach {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        let Some(tab) = editor.scenes.entries.first() else {
            return;
        };
        if let Some(name) = self.selected.take() {
            self.reports.send((name, tab.has_unsaved_changes)).unwrap();
        }
        let waiting = self.waiting.get_or_insert_with(|| {
            let scene = tab.controller.downcast_ref::<GameScene>().unwrap();
            let nodes = editor.engine.scenes[scene.scene]
                .graph
                .traverse_iter(scene.scene_content_root);
            let mut nodes: Vec<_> = nodes
                .map(|(handle, node)| (handle, node.name_owned()))
                .collect();
            // The Inspector goes wrong between neighbours of one kind.
            nodes.sort_by(|a, b| a.1.cmp(&b.1));
            nodes
        });
        let Some((node, name)) = waiting.pop() else {
            return controller.exit();
        };
        editor
            .message_sender
            .do_command(ChangeSelectionCommand::new(Selection::new(
                GraphSelection::single_or_empty(node),
            )));
        self.selected = Some(name);
    }
}

#[test]
fn merely_selecting_things_changes_nothing() {
    let sandbox = Sandbox::new().unwrap();
    std::env::set_current_dir(sandbox.project()).unwrap();
    host::log_to(None);
    let settings = std::fs::read("settings.ron").unwrap();
    let (reports, received) = channel();
    let mut editor = editor::create(
        vec!["data/levels/gauntlet/1_long_hall.rgs".into()],
        host::Scripts::BuiltIn,
    )
    .unwrap();
    editor.add_editor_plugin(SelectEach {
        waiting: None,
        selected: None,
        reports,
    });
    editor.run_headless();

    let reports: Vec<_> = received.try_iter().collect();
    assert!(reports.len() > 300);
    assert_eq!(reports.iter().find(|(_, changed)| *changed), None);
    assert_eq!(std::fs::read("settings.ron").unwrap(), settings);
}
