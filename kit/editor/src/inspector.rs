//! Stops the Inspector from editing what is merely selected.
//!
//! To show another node, the Inspector sends each field its new value, marked as a refresh. The
//! widget around an inheritable field loses that mark, so the echo counts as an edit and the field
//! is overridden for good. A message's flags do survive, so a spare flag carries the mark instead.

use fyrox::gui::inspector::editors::{
    PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorDefinitionContainer,
    PropertyEditorDefinitionContainerEntry, PropertyEditorInstance, PropertyEditorMessageContext,
    PropertyEditorTranslationContext,
};
use fyrox::gui::inspector::{InspectorError, PropertyChanged};
use fyrox::gui::message::UiMessage;
use std::any::TypeId;

const REFRESH: u64 = 1 << 62;

/// Covers every type of field that the editor knows.
pub fn ignore_own_refreshes(editors: &PropertyEditorDefinitionContainer) {
    let mut definitions = editors.definitions_mut();
    for (field_type, entry) in std::mem::take(&mut *definitions) {
        let property_editor = Box::new(Steady(entry.property_editor));
        definitions.insert(
            field_type,
            PropertyEditorDefinitionContainerEntry {
                property_editor,
                ..entry
            },
        );
    }
}

#[derive(Debug)]
struct Steady(Box<dyn PropertyEditorDefinition>);

impl PropertyEditorDefinition for Steady {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        context: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.0.create_instance(context)
    }

    fn create_message(
        &self,
        context: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(self.0.create_message(context)?.map(|mut message| {
            message.flags |= REFRESH;
            message
        }))
    }

    fn translate_message(
        &self,
        context: PropertyEditorTranslationContext,
    ) -> Option<PropertyChanged> {
        if context.message.flags & REFRESH == 0 {
            self.0.translate_message(context)
        } else {
            None
        }
    }
}
