//! Changing the title in a level's file and nothing else, so that git shows one line, and nothing
//! is lost that the game cannot read.

use super::cards::Title;
use anyhow::Context;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::Uuid;
use fyrox::core::visitor::Visitor;
use sim::assets::{Assets, as_text};
use sim::embedded::Apart;
use std::collections::HashMap;
use std::path::Path;

/// As the engine writes it in a file.
fn stored(text: &str) -> String {
    let text = text.replace('"', "\\\"").replace('\n', "\\n");
    format!("<str:\"{text}\">")
}

/// `file` names the level in errors. One whose mode gives it no title stays as it is.
pub fn retitled(assets: &Assets, bytes: &[u8], file: &Path, title: &str) -> anyhow::Result<String> {
    let title_in = |bytes: &[u8]| {
        let scene = assets.scene_from(bytes, file)?;
        anyhow::Ok(Title::of(&scene.graph[scene.graph.get_root()]))
    };
    let old = title_in(bytes)?;
    let is_binary = bytes.starts_with(Visitor::MAGIC_BINARY_CURRENT.as_bytes());
    let text = match str::from_utf8(bytes) {
        Ok(text) if !is_binary => text.to_owned(),
        _ => as_text(bytes).map_err(anyhow::Error::msg)?,
    };
    let Some(old) = old.filter(|old| old.text != title) else {
        return Ok(text);
    };
    let (name, value) = (old.field.label().replace(' ', ""), stored(&old.text));
    let is_its_field = |before: &str| {
        let before = before.strip_suffix("[Value").unwrap_or(before);
        before.ends_with(&name)
    };
    // Another script may have a field of that name with the same text.
    let places = text.match_indices(&value).map(|(at, _)| at);
    let mut tries = (places.filter(|&at| is_its_field(&text[..at])))
        .map(|at| [&text[..at], &stored(title), &text[at + value.len()..]].concat());
    let has_it =
        |new: &String| matches!(title_in(new.as_bytes()), Ok(Some(it)) if it.text == title);
    tries.find(has_it).with_context(|| {
        format!(
            "{} holds no title of its own. Set {} in the Inspector first, and save.",
            file.display(),
            old.field.label()
        )
    })
}

/// With new ids for its nodes, and for the tiles and materials that are stored in it.
pub fn with_new_ids(text: &str, resources: &ResourceManager) -> Vec<u8> {
    const OF_NODE: &str = "InstanceId<uuid:";
    let (mut bytes, mut new_ids) = (text.as_bytes().to_vec(), HashMap::new());
    for start in text
        .match_indices(OF_NODE)
        .map(|(at, _)| at + OF_NODE.len())
    {
        let old = text[start..].split('>').next().unwrap_or_default();
        let new = new_ids
            .entry(old)
            .or_insert_with(|| Uuid::new_v4().to_string());
        if new.len() == old.len() {
            bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
        }
    }
    Apart::new(resources, resources.resource_io()).disguise(&bytes)
}
