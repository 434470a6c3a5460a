//! Keeping the steps to undo across a reload of the scripts.
//!
//! A command may hold scripts, or values of their fields, as one build laid them out. So it only
//! ever runs on that build's scripts, which are set aside when the build is replaced. Their code
//! stays loaded. Whatever the command changes in them is then read into scripts of the latest build.

use super::filter::Filter;
use crate::tab;
use fyrox::core::reflect::GetField;
use fyrox::core::visitor::{VisitorFlags, prelude::*};
use fyrox::core::{Uuid, log::Log, pool::Handle};
use fyrox::fxhash::FxHashMap;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::{Base, ScriptRecord};
use fyrox::scene::{graph::Graph, node::Node};
use fyrox::script::Script;
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};
use std::cell::RefCell;
use std::rc::Rc;

type Scripts = FxHashMap<Handle<Node>, Vec<ScriptRecord>>;

/// One build's scripts in one tab, as they were when the history last left that build's commands.
/// `None` while the scene's own are those.
type SetAside = Rc<RefCell<Option<Scripts>>>;

/// A tab's [`SetAside`] for the latest build.
type Latest = Rc<RefCell<SetAside>>;

/// It must come after every filter that wraps a command.
#[derive(Clone, Default)]
pub struct History {
    tabs: Rc<RefCell<FxHashMap<Uuid, Latest>>>,
}

impl History {
    /// Call it just before a reload.
    pub fn leave_build(&self, editor: &Editor) {
        self.tabs.borrow_mut().retain(|&tab, latest| {
            let content = tab::content_of(editor, tab);
            content
                .inspect(|content| set_aside(&latest.take(), content.graph))
                .is_some()
        });
    }
}

impl EditorPlugin for History {}

impl Filter for History {
    fn pass(&mut self, message: Message, editor: &mut Editor) -> Option<Message> {
        Some(match message {
            Message::DoCommand(command)
                if command.is_significant() && tab::scene(editor).is_some() =>
            {
                let latest = self
                    .tabs
                    .borrow_mut()
                    .entry(tab::front(editor))
                    .or_default()
                    .clone();
                let own = latest.borrow().clone();
                Message::DoCommand(Command::new(Dated {
                    command,
                    own,
                    latest,
                }))
            }
            message => message,
        })
    }
}

fn set_aside(build: &SetAside, graph: &Graph) {
    let copy = |(handle, node): (_, &Node)| {
        let mut copy = None;
        Base::get_field::<Vec<ScriptRecord>>(node, "scripts", &mut |it| copy = it.cloned());
        Some((handle, copy.filter(|it| !it.is_empty())?))
    };
    (build.borrow_mut()).get_or_insert_with(|| graph.pair_iter().filter_map(copy).collect());
}

/// Gives a node these scripts, and gives back its own. The engine's ways would tell the scripts.
fn exchange(node: &mut Base, mut scripts: Vec<ScriptRecord>) -> Vec<ScriptRecord> {
    node.get_field_mut::<Vec<ScriptRecord>>("scripts", &mut |own| {
        own.into_iter()
            .for_each(|own| std::mem::swap(own, &mut scripts))
    });
    scripts
}

fn bytes_of(script: &mut Script) -> Result<Vec<u8>, VisitError> {
    let mut writer = Visitor::new();
    writer.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    script.visit("Script", &mut writer)?;
    writer.save_binary_to_vec()
}

fn contents(scripts: &mut [ScriptRecord]) -> Vec<Option<(Uuid, Vec<u8>)>> {
    let of_one = |script: &mut Script| Some((script.id(), bytes_of(script).ok()?));
    scripts.iter_mut().map(|it| of_one(it.as_mut()?)).collect()
}

/// It goes into the node's script of the same type, if there is one, so that new fields keep their values.
fn renewed(
    old: &mut Script,
    latest: &mut [ScriptRecord],
    context: &GameSceneContext,
) -> Result<Script, VisitError> {
    let (id, types) = (old.id(), &context.serialization_context);
    let mut script = (latest
        .iter_mut()
        .find_map(|it| it.take_if(|it| it.id() == id)))
    .or_else(|| types.script_constructors.try_create(&id))
    .ok_or_else(|| VisitError::User(format!("there is no script {id} any more")))?;
    host::carry_values(old, &mut script, &context.resource_manager)?;
    Ok(script)
}

/// A command that knows which build it was made with.
struct Dated {
    command: Command,
    own: SetAside,
    latest: Latest,
}

impl Dated {
    fn run(
        &mut self,
        context: &mut dyn CommandContext,
        step: fn(&mut Command, &mut dyn CommandContext),
    ) {
        let latest = self.latest.borrow().clone();
        if Rc::ptr_eq(&self.own, &latest) {
            latest.take();
            return step(&mut self.command, context);
        }
        let graph = tab::graph_in(context);
        set_aside(&latest, graph);
        let (mut own, mut displaced) = (self.own.take().unwrap_or_default(), FxHashMap::default());
        for (handle, node) in graph.pair_iter_mut() {
            let mut old = own.remove(&handle).unwrap_or_default();
            displaced.insert(handle, (contents(&mut old), exchange(node, old)));
        }

        step(&mut self.command, context);

        let context = context.get_mut::<GameSceneContext>();
        for handle in Vec::from_iter(context.scene.graph.pair_iter().map(|(handle, _)| handle)) {
            let mut old = exchange(&mut context.scene.graph[handle], Vec::new());
            let (before, mut scripts) = displaced.remove(&handle).unwrap_or_default();
            if contents(&mut old) != before {
                let name = context.scene.graph[handle].name();
                let renew = |old: &mut ScriptRecord| {
                    let mut record = ScriptRecord::default();
                    match old.as_mut().map(|old| renewed(old, &mut scripts, context)) {
                        Some(Err(error)) => {
                            Log::err(format!("A script of {name} cannot come back: {error}"))
                        }
                        script => *record = script.and_then(Result::ok),
                    }
                    record
                };
                scripts = old.iter_mut().map(renew).collect();
            }
            exchange(&mut context.scene.graph[handle], scripts);
            own.extend((!old.is_empty()).then_some((handle, old)));
        }
        self.own.replace(Some(own));
    }
}

impl std::fmt::Debug for Dated {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.command.fmt(f)
    }
}

impl CommandTrait for Dated {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.command.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.run(context, |command, context| command.execute(context));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.run(context, |command, context| command.revert(context));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.command.finalize(context);
    }
}
