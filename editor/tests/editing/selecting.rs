use crate::designer::{Project, content, named};
use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use fyroxed_base::scene::{Selection, commands::ChangeSelectionCommand};
use fyroxed_base::{Editor, Message, world::selection::GraphSelection};

const LEVEL: &str = "data/levels/gauntlet/1_long_hall.rgs";

fn select(editor: &Editor, node: Handle<Node>) {
    let selection = Selection::new(GraphSelection::single_or_empty(node));
    editor
        .message_sender
        .do_command(ChangeSelectionCommand::new(selection));
}

#[test]
fn merely_selecting_things_changes_nothing() {
    Project::new().edit(LEVEL, |designer| {
        let before = designer.save();
        let mut nodes: Vec<_> = designer.with(|editor| {
            let things = content(editor)
                .nodes()
                .filter(|node| node.scripts().next().is_some());
            things
                .map(|node| (node.name_owned(), node.handle()))
                .collect()
        });
        // The Inspector goes wrong between neighbours of one kind.
        nodes.sort_by(|a, b| a.0.cmp(&b.0));
        let mut pictures = 0;
        nodes.retain(|(name, _)| name != "Picture" || (pictures += 1, pictures).1 < 20);
        assert!(nodes.len() > 100);
        for (name, node) in nodes {
            let changed = designer.with(move |editor| {
                select(editor, node);
                editor.scenes.current_scene_entry_ref().has_unsaved_changes
            });
            assert!(!changed, "before {name}");
        }
        assert!(designer.save() == before);
    });
}

#[test]
fn a_tab_closes_while_a_camera_is_selected_in_another() {
    Project::new().edit(LEVEL, |designer| {
        designer.with(|editor| select(editor, named(editor, "Camera").handle()));
        for _ in 0..2 {
            designer.send(|_| Message::LoadScene("data/prefabs/re/saw.rgs".into()));
            designer.wait_for_tab("data/prefabs/re/saw.rgs");
            designer.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
            designer.wait_for_tab(LEVEL);
            designer.send(|_| Message::SelectionChanged {
                old_selection: Selection::new_empty(),
            });
        }
        assert_eq!(designer.selected(), ["Camera"]);
    });
}
