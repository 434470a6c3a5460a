//! Stopping a script's panic before it reaches the engine, which takes a script out of its node
//! while it runs and would lose it.

use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::core::{ComponentProvider, Uuid};
use fyrox::event::Event;
use fyrox::plugin::error::{GameError, GameResult};
use fyrox::script::constructor::ScriptConstructorContainer;
use fyrox::script::{
    BaseScript, Script, ScriptContext, ScriptDeinitContext, ScriptMessageContext,
    ScriptMessagePayload, ScriptTrait,
};
use sim::panics;
use std::any::{Any, TypeId};

/// Shields each script of a plugin that is read from now on, and its copies.
pub fn shield_scripts(constructors: &ScriptConstructorContainer, assembly_name: &str) {
    let mut all = constructors.map();
    for own in (all.values_mut()).filter(|it| it.assembly_name == assembly_name) {
        let blank = (own.constructor)();
        own.constructor = Box::new(move || Script::new(Shielded(blank.clone_box())));
    }
}

/// To casts, reflection and files, it is the script inside.
#[derive(Debug)]
struct Shielded(Box<dyn ScriptTrait>);

impl Shielded {
    fn run(&mut self, call: impl FnOnce(&mut dyn ScriptTrait) -> GameResult) -> GameResult {
        panics::catch(|| call(&mut *self.0)).unwrap_or_else(|panic| {
            let name = self.0.type_name().rsplit(':').next().unwrap_or_default();
            panics::shield(panic, format!("the script {name}"));
            // So that the engine tries an `on_init` again.
            Err(GameError::str("it panicked"))
        })
    }
}

impl ScriptTrait for Shielded {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        self.run(|script| script.on_init(context))
    }

    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.run(|script| script.on_start(context))
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.run(|script| script.on_deinit(context))
    }

    fn on_os_event(&mut self, event: &Event<()>, context: &mut ScriptContext) -> GameResult {
        self.run(|script| script.on_os_event(event, context))
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.run(|script| script.on_update(context))
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        self.run(|script| script.on_message(message, context))
    }
}

impl BaseScript for Shielded {
    fn clone_box(&self) -> Box<dyn ScriptTrait> {
        Box::new(Self(self.0.clone_box()))
    }

    fn as_any_ref(&self) -> &dyn Any {
        self.0.as_any_ref()
    }

    fn as_any_ref_mut(&mut self) -> &mut dyn Any {
        self.0.as_any_ref_mut()
    }

    fn id(&self) -> Uuid {
        self.0.id()
    }
}

impl ComponentProvider for Shielded {
    fn query_component_ref(&self, id: TypeId) -> Option<&dyn Any> {
        self.0.query_component_ref(id)
    }

    fn query_component_mut(&mut self, id: TypeId) -> Option<&mut dyn Any> {
        self.0.query_component_mut(id)
    }
}

impl Visit for Shielded {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.0.visit(name, visitor)
    }
}

impl Reflect for Shielded {
    fn source_path() -> &'static str {
        file!()
    }

    fn derived_types() -> &'static [TypeId] {
        &[]
    }

    fn type_assembly_name() -> &'static str {
        env!("CARGO_PKG_NAME")
    }

    fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
        self.0.try_clone_box()
    }

    fn query_derived_types(&self) -> &'static [TypeId] {
        self.0.query_derived_types()
    }

    fn type_name(&self) -> &'static str {
        self.0.type_name()
    }

    fn doc(&self) -> &'static str {
        self.0.doc()
    }

    fn assembly_name(&self) -> &'static str {
        self.0.assembly_name()
    }

    fn fields_ref(&self, func: &mut dyn FnMut(&[FieldRef])) {
        self.0.fields_ref(func);
    }

    fn fields_mut(&mut self, func: &mut dyn FnMut(&mut [FieldMut])) {
        self.0.fields_mut(func);
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self.0.into_any()
    }

    fn as_any(&self, func: &mut dyn FnMut(&dyn Any)) {
        Reflect::as_any(&*self.0, func);
    }

    fn as_any_mut(&mut self, func: &mut dyn FnMut(&mut dyn Any)) {
        Reflect::as_any_mut(&mut *self.0, func);
    }

    fn as_reflect(&self, func: &mut dyn FnMut(&dyn Reflect)) {
        (*self.0).as_reflect(func);
    }

    fn as_reflect_mut(&mut self, func: &mut dyn FnMut(&mut dyn Reflect)) {
        (*self.0).as_reflect_mut(func);
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
        (*self.0).set(value)
    }

    fn field(&self, name: &str, func: &mut dyn FnMut(Option<&dyn Reflect>)) {
        (*self.0).field(name, func);
    }

    fn field_mut(&mut self, name: &str, func: &mut dyn FnMut(Option<&mut dyn Reflect>)) {
        (*self.0).field_mut(name, func);
    }
}
