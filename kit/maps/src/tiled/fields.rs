//! Properties as fields.

use super::Reading;
use crate::{Field, Value};
use std::collections::BTreeMap;
use tiled::{Properties, PropertyValue};

pub fn convert(properties: &Properties, reading: &mut Reading) -> Result<Vec<Field>, String> {
    merge([properties], reading)
}

/// In order of name, and later properties replace earlier ones. A class's member is named as
/// in `door.key`.
pub fn merge<'a>(
    all: impl IntoIterator<Item = &'a Properties>,
    reading: &mut Reading,
) -> Result<Vec<Field>, String> {
    let mut values: BTreeMap<String, Option<Value>> = BTreeMap::new();
    for properties in all {
        flatten("", properties, &mut values, reading)?;
    }
    let field = |(name, value): (String, Option<Value>)| {
        Some(Field {
            name,
            value: value?,
        })
    };
    Ok(values.into_iter().filter_map(field).collect())
}

fn flatten(
    prefix: &str,
    properties: &Properties,
    values: &mut BTreeMap<String, Option<Value>>,
    reading: &mut Reading,
) -> Result<(), String> {
    for (name, property) in properties {
        reading.allow_text(size_of::<Field>() + prefix.len() + name.len())?;
        match property {
            PropertyValue::ClassValue { properties, .. } => {
                flatten(&format!("{prefix}{name}."), properties, values, reading)?;
            }
            _ => drop(values.insert(format!("{prefix}{name}"), value(property, reading)?)),
        }
    }
    Ok(())
}

/// A reference to no object has none.
fn value(property: &PropertyValue, reading: &mut Reading) -> Result<Option<Value>, String> {
    reading.allow_text(size_of::<Value>())?;
    Ok(Some(match property {
        PropertyValue::BoolValue(it) => Value::Bool(*it),
        PropertyValue::IntValue(it) => Value::Number(f64::from(*it)),
        // By way of its digits, so that 0.1 stays 0.1.
        PropertyValue::FloatValue(it) => Value::Number(it.to_string().parse().unwrap_or(0.0)),
        PropertyValue::StringValue(it) | PropertyValue::FileValue(it) => {
            reading.allow_text(it.len())?;
            Value::Text(it.clone())
        }
        // Colours were made text before the crate saw them.
        PropertyValue::ColorValue(_) | PropertyValue::ObjectValue(0) => return Ok(None),
        PropertyValue::ObjectValue(id) => Value::Link(id.to_string()),
        PropertyValue::ListValue(items) => {
            let values = items.iter().filter_map(|it| value(it, reading).transpose());
            Value::List(values.collect::<Result<_, _>>()?)
        }
        PropertyValue::ClassValue { properties, .. } => Value::List(
            convert(properties, reading)?
                .into_iter()
                .map(|it| it.value)
                .collect(),
        ),
    }))
}
