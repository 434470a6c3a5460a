//! Keeping the ledger of fields, and the values of renamed ones through a reload.
//!
//! The engine carries each script over by its fields' names, out of anyone's reach. So it is made to
//! restore a script that has a renamed field as the old type, which is then turned into the new one.

use fyrox::asset::manager::ResourceManager;
use fyrox::core::reflect::GetField;
use fyrox::core::visitor::{VisitorFlags, prelude::*};
use fyrox::core::{Uuid, log::Log};
use fyrox::engine::{Engine, SerializationContext};
use fyrox::graph::SceneGraph;
use fyrox::plugin::PluginContext;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::{Scene, graph::Graph};
use fyrox::script::Script;
use fyrox::script::constructor::{ScriptConstructor, ScriptConstructorContainer};
use sim::fields::{LEDGER_FILE, Ledger, with_current_names};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// Brings the ledger up to date with an engine's scripts, and logs what has changed.
pub fn note_fields(engine: &Engine) {
    keep_ledger(&engine.serialization_context.script_constructors, None);
}

/// `last` is the ledger of the scripts that these replace. Another program may have written the
/// file since, so it is the better guide to what is news.
pub fn keep_ledger(scripts: &ScriptConstructorContainer, last: Option<&Ledger>) -> Ledger {
    let (mut today, file) = (Ledger::of(scripts), Path::new(LEDGER_FILE));
    let since_last = last.map(|last| today.clone().follow(last));
    let written = Ledger::read(file).and_then(|before| {
        for news in since_last.unwrap_or(today.follow(&before)) {
            Log::warn(news.to_string());
            eprintln!("{news}");
        }
        today.write(file)
    });
    if let Err(problem) = written {
        Log::err(format!("Renamed fields may lose their values. {problem}"));
        eprintln!("Renamed fields may lose their values. {problem}");
        last.map(|last| today.follow(last));
    }
    today.adopt();
    today
}

/// The new constructors of the scripts that are being restored as their old types.
#[derive(Default)]
pub struct Renaming(BTreeMap<Uuid, ScriptConstructor>);

impl Renaming {
    /// Once the engine has the new scripts, and before it restores the scenes.
    pub fn begin(
        engine: &SerializationContext,
        old: &ScriptConstructorContainer,
        ledger: &Ledger,
    ) -> Self {
        let (mut scripts, mut renaming) = (engine.script_constructors.map(), Self::default());
        for (id, old) in std::mem::take(&mut *old.map()) {
            if let Some(new) = scripts.get_mut(&id).filter(|_| ledger.has_renames(id)) {
                renaming.0.insert(id, std::mem::replace(new, old));
            }
        }
        renaming
    }

    /// Once it has restored them.
    pub fn finish(mut self, context: &mut PluginContext) {
        if self.0.is_empty() {
            return;
        }
        let (engine, resources) = (context.serialization_context, context.resource_manager);
        let held = resources.state().resources();
        for prefab in held.iter().filter_map(|it| it.try_cast::<Model>()) {
            // Reading a script looks through all resources, so none may be locked meanwhile.
            let mut graph = Graph::default();
            swap_graph(&prefab, &mut graph);
            self.convert_all(&mut graph, resources);
            swap_graph(&prefab, &mut graph);
        }
        for scene in context.scenes.iter_mut() {
            self.convert_all(&mut scene.graph, resources);
        }
        engine.script_constructors.map().extend(self.0);
    }

    fn convert_all(&mut self, graph: &mut Graph, resources: &ResourceManager) {
        for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
            if let Some(new) = self.0.get_mut(&script.id()) {
                let mut old = std::mem::replace(script, (new.constructor)());
                let converted = carry_values(&mut old, script, resources);
                Log::verify_message(converted, format!("{} has lost values", new.name));
            }
        }
    }
}

fn swap_graph(prefab: &ModelResource, graph: &mut Graph) {
    if let Some(model) = prefab.state().data() {
        model.get_field_mut::<Scene>("scene", &mut |scene| match scene {
            Some(scene) => std::mem::swap(&mut scene.graph, graph),
            None => Log::err("A prefab has kept its old scripts. Restart."),
        });
    }
}

/// Gives `new` the values of `old`, an earlier build of the same script, whatever they are called now.
pub fn carry_values(
    old: &mut Script,
    new: &mut Script,
    resources: &ResourceManager,
) -> VisitResult {
    let mut writer = Visitor::new();
    writer.flags = VisitorFlags::SERIALIZE_EVERYTHING;
    {
        let mut region = writer.enter_region("Script")?;
        old.id().visit("TypeUuid", &mut region)?;
        old.visit("ScriptData", &mut region)?;
    }
    let (text, binary) = (writer.save_ascii_to_string(), writer.save_binary_to_vec()?);
    let mut read = |bytes: &[u8]| {
        let mut reader = Visitor::load_from_memory(bytes)?;
        reader.blackboard.register(Arc::new(resources.clone()));
        new.visit("ScriptData", &mut *reader.enter_region("Script")?)
    };
    // Text cannot hold every string, so it is used only where it has to be.
    match with_current_names(&text) {
        translated if translated == text => read(&binary),
        translated => read(translated.as_bytes()).inspect_err(|_| _ = read(&binary)),
    }
}
