//! Carrying plain serde state across a reload of the scripts or of the level.

use fyrox::core::visitor::prelude::*;
use fyrox::core::{log::Log, parking_lot::Mutex};
use fyrox::script::Script;
use serde::{Serialize, de::DeserializeOwned};
use std::any::Any;
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A value that a reload keeps. Give `T` `#[serde(default)]`, so that it can gain fields too.
#[derive(Clone, Debug, Default)]
pub struct Kept<T>(pub T);

/// Kept values on their way from one script to another. Reflection does not see hidden fields, so
/// they are fetched and delivered by a visit.
enum Luggage {
    Packing(VecDeque<Box<dyn Any + Send>>),
    Unpacking(VecDeque<Box<dyn Any + Send>>),
}

/// Gives `to` the [`Kept`] fields of `from`, a script of the same type, and leaves all others.
pub(crate) fn hand_over(from: &Script, to: &mut Script) -> VisitResult {
    let luggage = Arc::new(Mutex::new(Luggage::Packing(VecDeque::new())));
    let mut visitor = Visitor::new();
    visitor.blackboard.register(luggage.clone());
    from.clone().visit("From", &mut visitor)?;
    {
        let mut luggage = luggage.lock();
        if let Luggage::Packing(values) = &mut *luggage {
            *luggage = Luggage::Unpacking(std::mem::take(values));
        }
    }
    to.visit("To", &mut visitor)
}

/// The [`Kept`] fields that a visit has met, written out.
struct Transcript(Mutex<String>);

/// Adds a script's [`Kept`] fields to `text`, in RON, each as `name:value,`.
pub fn transcribe(script: &mut Script, text: &mut String) {
    let transcript = Arc::new(Transcript(Mutex::new(std::mem::take(text))));
    let mut visitor = Visitor::new();
    visitor.blackboard.register(transcript.clone());
    // A field that cannot be visited only leaves the text shorter.
    let _ = (**script).visit("Script", &mut visitor);
    *text = std::mem::take(&mut transcript.0.lock());
}

impl<T: Serialize + DeserializeOwned + Default + Clone + Send + 'static> Visit for Kept<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if let Some(luggage) = visitor.blackboard.get::<Mutex<Luggage>>() {
            match &mut *luggage.lock() {
                Luggage::Packing(values) => values.push_back(Box::new(self.0.clone())),
                Luggage::Unpacking(values) => {
                    if let Some(Ok(value)) = values.pop_front().map(|value| value.downcast()) {
                        self.0 = *value;
                    }
                }
            }
            return Ok(());
        }
        if let Some(Transcript(text)) = visitor.blackboard.get() {
            let text = &mut *text.lock();
            text.extend([name, ":"]);
            let written = ron::ser::to_writer(&mut *text, &self.0);
            text.push(',');
            return written.map_err(|error| VisitError::User(error.to_string()));
        }
        // Only a reload asks for everything. A scene file must not hold a run's state.
        if !visitor.is_reading()
            && !visitor
                .flags
                .contains(fyrox::core::visitor::VisitorFlags::SERIALIZE_EVERYTHING)
        {
            return Ok(());
        }
        if !visitor.is_reading() {
            return ron::to_string(&self.0)
                .map_err(|error| VisitError::User(error.to_string()))?
                .visit(name, visitor);
        }
        let mut text = String::new();
        if text.visit(name, visitor).is_ok() {
            self.0 = ron::from_str(&text).unwrap_or_else(|error| {
                Log::warn(format!(
                    "{} changed too much to keep, and was reset: {error}",
                    std::any::type_name::<T>()
                ));
                T::default()
            });
        }
        Ok(())
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Kept<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
