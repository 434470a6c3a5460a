//! Carrying plain serde state across a script reload.

use fyrox::core::log::Log;
use fyrox::core::visitor::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::ops::{Deref, DerefMut};

/// A value that a reload keeps. Give `T` `#[serde(default)]`, so that it can gain fields too.
#[derive(Clone, Debug, Default)]
pub struct Kept<T>(pub T);

impl<T: Serialize + DeserializeOwned + Default> Visit for Kept<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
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
