//! Reading the saves of earlier versions.

use super::{SAVE_VERSION, Save};
use crate::dungeon::records::Records;
use serde_json::{Map, Value};

/// `None` if the bytes are not a whole save of that version.
pub(super) fn read(version: u64, bytes: &[u8]) -> Option<Save> {
    let mut parts: Map<String, Value> = serde_json::from_slice(bytes).ok()?;
    for from in version..SAVE_VERSION {
        let (name, added) = match from {
            1 => ("dungeon", serde_json::to_value(Records::default())),
            _ => return None,
        };
        // One that is there already means that only the version's digit is damaged.
        parts.entry(name).or_insert(added.ok()?);
    }
    let gauntlet = parts.get("gauntlet")?.as_object()?;
    if is_misnamed(&parts, "words", ["found", "speed"])
        || is_misnamed(gauntlet, "perks", ["found", "owned"])
    {
        return None;
    }
    serde_json::from_value(parts.into()).ok()
}

/// Some parts are absent until they are used, so a damaged key must not pass for that.
fn is_misnamed(parts: &Map<String, Value>, name: &str, fields: [&str; 2]) -> bool {
    let looks_like_it = |part: &Value| fields.iter().all(|field| part.get(field).is_some());
    !parts.contains_key(name) && parts.values().any(looks_like_it)
}
