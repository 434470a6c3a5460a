use crate::tab;
use crate::widgets::{colour, paragraph, replace_children};
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::{Uuid, pool::Handle, reflect::Reflect};
use fyrox::graph::SceneGraph;
use fyrox::gui::inspector::{
    FieldAction, Inspector, InspectorBuilder, InspectorContext, InspectorContextArgs,
    InspectorMessage, PropertyChanged,
};
use fyrox::gui::{
    BuildContext, Thickness, UiNode, message::UiMessage, stack_panel::StackPanelBuilder,
    widget::WidgetBuilder,
};
use fyrox::{scene::node::Node, script::Script};
use fyroxed_base::command::Command;
use fyroxed_base::plugins::inspector::handlers::node::SceneNodePropertyChangedHandler;
use fyroxed_base::plugins::inspector::{EditorEnvironment, InspectorPlugin};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::any::TypeId;
use std::sync::Arc;

const NAME_WIDTH: f32 = 125.0;

/// Shows the selected node's script fields at the top of the Inspector, each with its help text.
/// With nothing selected, it shows the level's own.
#[derive(Default)]
pub struct ScriptFields {
    panel: Handle<UiNode>,
    /// The tab and the node on show.
    shown: (Uuid, Handle<Node>),
    scripts: Vec<(Uuid, Handle<Inspector>)>,
}

/// Where the Inspector would find a node's script.
fn path_to(node: &dyn Reflect, id: Uuid) -> Option<String> {
    let mut found = None;
    node.enumerate_fields_recursively(
        &mut |path, _, value| {
            value.downcast_ref::<Option<Script>>(&mut |script| {
                if script
                    .is_some_and(|script| script.as_ref().is_some_and(|script| script.id() == id))
                {
                    found.get_or_insert_with(|| format!("{path}.Some@0"));
                }
            })
        },
        &[TypeId::of::<UntypedResource>()],
    );
    found
}

fn help(ctx: &mut BuildContext, doc: &str) -> Handle<UiNode> {
    let margin = Thickness {
        left: 6.0,
        top: 0.0,
        right: 4.0,
        bottom: 6.0,
    };
    let text = doc.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = paragraph(
        ctx,
        WidgetBuilder::new().with_margin(margin),
        &text,
        colour::FAINT,
    );
    ctx[text]
        .formatted_text
        .borrow_mut()
        .set_font_size(12.0.into());
    text.to_base()
}

impl ScriptFields {
    fn rebuild(&mut self, editor: &mut Editor, node: Option<&Node>) {
        let engine = &mut editor.engine;
        let environment = Arc::new(EditorEnvironment {
            resource_manager: engine.resource_manager.clone(),
            serialization_context: engine.serialization_context.clone(),
            dyn_type_constructors: engine.dyn_type_constructors.clone(),
            available_animations: Vec::new(),
            sender: editor.message_sender.clone(),
            icon_request_sender: editor.asset_browser.preview_sender.clone(),
            style: None,
        });
        let ui = engine.user_interfaces.first_mut();
        let (ctx, mut parts) = (&mut ui.build_ctx(), Vec::new());
        self.scripts.clear();
        for (node, script) in node
            .iter()
            .flat_map(|node| node.scripts().map(move |script| (node, script)))
        {
            let context = InspectorContext::from_object(InspectorContextArgs {
                object: script,
                ctx,
                definition_container: editor.property_editors.clone(),
                environment: Some(environment.clone()),
                layer_index: 0,
                generate_property_string_values: true,
                filter: Default::default(),
                name_column_width: NAME_WIDTH,
                base_path: String::new(),
                has_parent_object: node.resource().is_some(),
            });
            script.fields_ref(&mut |fields| {
                for field in fields {
                    if let Some(entry) = context.find_property_editor(field.name) {
                        let help = help(ctx, field.doc);
                        ctx.link(entry.property_container, context.stack_panel);
                        ctx.link(help, context.stack_panel);
                    }
                }
            });
            let names = engine.serialization_context.script_constructors.map();
            let name = names
                .get(&script.id())
                .map_or("Script", |known| &known.name);
            let margin = WidgetBuilder::new().with_margin(Thickness::uniform(4.0));
            let title = paragraph(
                ctx,
                margin,
                &format!("{}  ·  {name}", node.name()),
                colour::CAUTION,
            );
            let inspector = InspectorBuilder::new(WidgetBuilder::new())
                .with_context(context)
                .build(ctx);
            parts.extend([
                title.to_base(),
                help(ctx, script.doc()),
                inspector.to_base(),
            ]);
            self.scripts.push((script.id(), inspector));
        }
        replace_children(ui, self.panel, parts);
    }

    /// False if the fields on show are not this node's.
    fn refresh(&self, editor: &mut Editor, node: &Node) -> bool {
        let ui = editor.engine.user_interfaces.first_mut();
        node.scripts()
            .map(|script| script.id())
            .eq(self.scripts.iter().map(|&(id, _)| id))
            && node
                .scripts()
                .zip(&self.scripts)
                .all(|(script, &(_, inspector))| {
                    let context = ui[inspector].context().clone();
                    context
                        .sync(script, ui, 0, true, Default::default(), String::new())
                        .is_ok()
                })
    }
}

impl EditorPlugin for ScriptFields {
    fn on_start(&mut self, editor: &mut Editor) {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        self.panel = StackPanelBuilder::new(WidgetBuilder::new().with_name("Script fields"))
            .build(ctx)
            .to_base();
        ctx.link(self.panel, editor.plugins.get::<InspectorPlugin>().head);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        // It follows a reload of the scripts, whose fields may have changed.
        if let Message::ForceSync = message {
            self.shown = Default::default();
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let handle = tab::edited(editor).first().copied().unwrap_or_default();
        let node = tab::content(editor)
            .and_then(|content| content.graph.try_get_node(handle).ok().cloned());
        let wanted = (editor.scenes.current_scene_entry_ref().id, handle);
        let is_same = std::mem::replace(&mut self.shown, wanted) == wanted;
        if !(is_same && node.as_ref().is_some_and(|node| self.refresh(editor, node))) {
            self.rebuild(editor, node.as_ref());
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(InspectorMessage::PropertyChanged(change)) = message.data() else {
            return;
        };
        let Some(&(script, _)) = self
            .scripts
            .iter()
            .find(|&&(_, inspector)| message.is_from(inspector))
        else {
            return;
        };
        let (nodes, sender) = (tab::edited(editor), editor.message_sender.clone());
        let Some(graph) = tab::graph_mut(editor) else {
            return;
        };
        let command = |handle| -> Option<Command> {
            let node = graph.try_get_node_mut(handle).ok()?;
            let change = PropertyChanged {
                name: path_to(node, script)?,
                action: FieldAction::InspectableAction(Box::new(change.clone())),
            };
            SceneNodePropertyChangedHandler.handle(&change, handle, node)
        };
        sender.do_command_group_with_inheritance(
            nodes.into_iter().filter_map(command).collect(),
            change,
        );
    }
}
