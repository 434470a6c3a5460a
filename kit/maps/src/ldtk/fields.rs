//! The fields of levels and entities.

use super::json::{self, Number};
use super::{Reader, remarks::quoted};
use crate::{Field, Place, Value};
use serde_json::Value as Json;

impl Reader<'_> {
    /// Points are cells of the grid that is given.
    pub(super) fn fields(&mut self, saved: &[json::Field], grid: u32, offset: Place) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        for field in saved {
            let mut is_whole = true;
            let mut read = |saved: &Json| {
                let value = single(saved, grid, offset);
                is_whole &= value.is_some() || saved.is_null();
                value
            };
            let value = match &field.value {
                Json::Array(items) => {
                    let items: Vec<Value> = items.iter().filter_map(read).collect();
                    (!items.is_empty()).then_some(Value::List(items))
                }
                saved => read(saved),
            };
            if !is_whole {
                self.remarks.say(format!(
                    "the field {} holds a value of the type {}; it is left out",
                    quoted(&field.name),
                    quoted(&field.kind)
                ));
            }
            let name = field.name.clone();
            fields.extend(value.map(|value| Field { name, value }));
        }
        fields
    }
}

/// Goes by its form, since the names of types differ between versions.
fn single(saved: &Json, grid: u32, offset: Place) -> Option<Value> {
    match saved {
        Json::Bool(value) => Some(Value::Bool(*value)),
        Json::Number(number) => number.as_f64().map(Value::Number),
        Json::String(text) => Some(Value::Text(text.clone())),
        Json::Object(keys) => {
            if let Some(id) = keys.get("entityIid") {
                return Some(Value::Link(id.as_str()?.into()));
            }
            let centre = |key: &str, offset: f32| {
                let Number(cell) = keys.get(key)?.as_f64()?.try_into().ok()?;
                Some(offset + (cell + 0.5) * grid as f32)
            };
            Some(Value::Place([
                centre("cx", offset[0])?,
                centre("cy", offset[1])?,
            ]))
        }
        Json::Null | Json::Array(_) => None,
    }
}
