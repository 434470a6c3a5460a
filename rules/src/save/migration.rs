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
    // Wordsmith's part is absent until it is played, so a damaged key must not pass for that.
    let is_wordsmiths = |part: &Value| part.get("found").and(part.get("speed")).is_some();
    if !parts.contains_key("words") && parts.values().any(is_wordsmiths) {
        return None;
    }
    serde_json::from_value(parts.into()).ok()
}
