//! Giving a script the fields that a source has under the same names.

use super::names::words;
use fyrox::core::reflect::Reflect;
use fyrox::scene::node::Node;
use maps::{Field, Value};
use sim::space::Vec2;

/// The value as each type that can hold it.
fn forms(value: &Value) -> Vec<Box<dyn Reflect>> {
    let mut forms = Vec::<Box<dyn Reflect>>::new();
    match value {
        &Value::Bool(it) => forms.push(Box::new(it)),
        &Value::Number(it) if (it as f32).is_finite() => {
            forms.extend([Box::new(it as f32) as _, Box::new(it) as _]);
            let whole = it.to_string();
            forms.extend(whole.parse::<u32>().map(|it| Box::new(it) as _));
            forms.extend(whole.parse::<i32>().map(|it| Box::new(it) as _));
            forms.extend(whole.parse::<u8>().map(|it| Box::new(it) as _));
            forms.extend(whole.parse::<usize>().map(|it| Box::new(it) as _));
        }
        // Older maps have nothing but text.
        Value::Text(text) => {
            forms.push(Box::new(super::plain(text)));
            forms.extend(text.parse::<bool>().map(|it| Box::new(it) as _));
            forms.extend(
                text.parse()
                    .iter()
                    .flat_map(|&it| self::forms(&Value::Number(it))),
            );
            let number = |it: &str| it.trim().parse().ok().filter(|it: &f32| it.is_finite());
            let pair = text
                .split_once(',')
                .and_then(|(x, y)| number(x).zip(number(y)));
            forms.extend(pair.map(|(x, y)| Box::new(Vec2::new(x, y)) as _));
        }
        _ => {}
    }
    forms
}

/// Gives whether any of the node's scripts has such a field, of a type that fits.
pub fn set(node: &mut Node, field: &Field) -> bool {
    let (wanted, mut is_set) = (words(&field.name).concat(), false);
    for script in node.scripts_mut() {
        let mut name = None;
        script.fields_ref(&mut |fields| {
            name = (fields.iter().find(|it| words(it.name).concat() == wanted))
                .map(|it| it.name.to_owned());
        });
        let Some(name) = name else { continue };
        for form in forms(&field.value) {
            script.set_field(&name, form, &mut |outcome| is_set |= outcome.is_ok());
        }
    }
    is_set
}
