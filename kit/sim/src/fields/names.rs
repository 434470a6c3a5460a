//! Finding the names in the engine's text format, `Region[Field<type:value>]{Region[]{}}`.

/// The engine stores `hit_area` as `HitArea`.
pub fn are_alike(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let name = name.trim_start_matches("r#").chars();
        name.filter(|&it| it != '_').flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

pub struct Name<'a> {
    /// The regions that it is in, outermost first.
    pub within: Vec<&'a str>,
    pub text: &'a str,
    pub start: usize,
}

/// What follows a field's `<`, without the value and its `>`.
fn after_value(value: &str) -> Option<&str> {
    let mut rest = value;
    if let Some(string) = value.strip_prefix("str:\"") {
        let mut quotes = string.match_indices('"').map(|(at, _)| at);
        rest = &string[quotes.find(|&at| !string[..at].ends_with('\\'))?..];
    }
    Some(rest.split_once('>')?.1)
}

/// Every name in the first pair of braces from `start` on. `None` if the text is damaged.
pub fn names_in(text: &str, start: usize) -> Option<Vec<Name<'_>>> {
    let mut rest = text[start..].trim_start().strip_prefix('{')?;
    let (mut names, mut within) = (Vec::new(), Vec::new());
    loop {
        rest = rest.trim_start();
        let end = rest.find(['[', ']', '<', '{', '}'])?;
        let (name, mark) = (rest[..end].trim_end(), rest.as_bytes()[end]);
        if matches!(mark, b'[' | b'<') {
            names.push(Name {
                within: within.clone(),
                text: name,
                start: text.len() - rest.len(),
            });
        }
        rest = &rest[end + 1..];
        match mark {
            b'[' => within.push(name),
            b'<' => rest = after_value(rest)?,
            b'}' if within.pop().is_none() => return Some(names),
            _ => {}
        }
    }
}
