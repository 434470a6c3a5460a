//! Reading the saves of earlier versions.

use super::{SAVE_VERSION, Save};
use crate::dungeon::records::Records;
use crate::level::Register;
use serde_json::{Map, Value, json};

/// `None` if the bytes are not a whole save of that version.
pub(super) fn read(version: u64, bytes: &[u8]) -> Option<Save> {
    let mut parts: Map<String, Value> = serde_json::from_slice(bytes).ok()?;
    for from in version..SAVE_VERSION {
        match from {
            1 => add(&mut parts, "dungeon", json!(Records::default())),
            2 => add_version_3(&mut parts)?,
            _ => return None,
        }
    }
    let gauntlet = parts.get("gauntlet")?.as_object()?;
    if is_misnamed(&parts, "words", ["found", "speed"])
        || is_misnamed(gauntlet, "perks", ["found", "owned"])
    {
        return None;
    }
    let mut save: Save = serde_json::from_value(parts.into()).ok()?;
    if version < 3 && save.levels == Register::default() {
        let keys = (save.gauntlet.bests.keys())
            .chain(save.re.bests.keys().chain(save.re.journeys.keys()))
            .chain(save.turtle.high_scores.keys())
            .chain(save.words.bests.keys().chain(save.words.left.keys()));
        save.levels = Register::of_names(keys);
    }
    Some(save)
}

/// One that is there already means that only the version's digit is damaged.
fn add(part: &mut Map<String, Value>, name: &str, empty: Value) {
    part.entry(name).or_insert(empty);
}

/// Version 3 has the register of levels, and keeps assisted runs' records apart.
fn add_version_3(parts: &mut Map<String, Value>) -> Option<()> {
    add(parts, "levels", json!({}));
    for (mode, name, empty) in [
        ("gauntlet", "assisted_bests", json!({})),
        ("re", "assisted_bests", json!({})),
        ("turtle", "assisted_high_scores", json!({})),
        ("dungeon", "assisted_days", json!({})),
        ("dungeon", "assisted_rewards", json!([])),
    ] {
        add(parts.get_mut(mode)?.as_object_mut()?, name, empty);
    }
    Some(())
}

/// Some parts are absent until they are used, so a damaged key must not pass for that.
fn is_misnamed(parts: &Map<String, Value>, name: &str, fields: [&str; 2]) -> bool {
    let looks_like_it = |part: &Value| fields.iter().all(|field| part.get(field).is_some());
    !parts.contains_key(name) && parts.values().any(looks_like_it)
}
