//! The ids in the text of a scene or a tile set.

use crate::files::without_bom;
use crate::run::StateHash;
use std::collections::BTreeSet;
use std::path::Path;

const AUTHORED_KINDS: [&str; 4] = ["rgs", "tileset", "tile_map_brush", "material"];
/// How the engine's text begins.
const MAGIC: &str = "FTAX";
const BEFORE_ID: &str = "<uuid:";
const ID_LENGTH: usize = 36;
/// The engine's id for that type of resource. A shader is a program.
const SHADER_TYPE: &str = "f1346417-b726-492a-b80f-c02096c6c019";

/// Whether it is a kind of file that the editor writes, and so may refer to others.
pub fn is_authored(file: &Path) -> bool {
    let kind = file.extension().unwrap_or_default();
    (AUTHORED_KINDS.iter()).any(|it| kind.eq_ignore_ascii_case(it))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    File,
    /// Of a resource that is stored in the text itself.
    Embedded,
    Script,
    Other,
}

/// Each with where it starts.
fn ids_in(text: &str) -> impl Iterator<Item = (usize, &str, Meaning)> {
    text.match_indices(BEFORE_ID).filter_map(|(field, _)| {
        let start = field + BEFORE_ID.len();
        let (id, after) = text[start..].split_at_checked(ID_LENGTH)?;
        let within = after.strip_prefix(">]").map(str::trim_start);
        let within = within.and_then(|it| it.strip_prefix('{'));
        let meaning = match within.map(str::trim_start) {
            Some(it) if it.starts_with("Embedded[") => Meaning::Embedded,
            Some(it) if it.starts_with("ScriptData[") => Meaning::Script,
            Some(it) if it.starts_with('}') && text[..field].ends_with("[Uuid") => Meaning::File,
            _ => Meaning::Other,
        };
        Some((start, id, meaning))
    })
}

/// What one file refers to, by id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mentions {
    pub files: BTreeSet<String>,
    pub scripts: BTreeSet<String>,
    pub(super) has_shader: bool,
}

impl Mentions {
    /// `None` unless it is the engine's text.
    pub fn in_file(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(without_bom(bytes)).ok()?;
        let mut found = Self::default();
        for (_, id, meaning) in ids_in(text.strip_prefix(MAGIC)?) {
            let is_nil = id.chars().all(|it| "0-".contains(it));
            match meaning {
                Meaning::File if !is_nil => _ = found.files.insert(id.into()),
                Meaning::Script if !is_nil => _ = found.scripts.insert(id.into()),
                _ => found.has_shader |= id.eq_ignore_ascii_case(SHADER_TYPE),
            }
        }
        Some(found)
    }
}

/// What an id becomes in the pack with this digest.
pub(super) fn apart(pack: StateHash, id: &str) -> String {
    let half = |half| StateHash::of(format!("{half} {pack} {id}").as_bytes());
    let mut digits = format!("{}{}", half(0), half(1));
    for dash in [8, 13, 18, 23] {
        digits.insert(dash, '-');
    }
    digits
}

/// Changes the ids of the pack's own files, and of all that the text embeds.
pub(super) fn set_apart(bytes: &[u8], pack: StateHash, is_own: impl Fn(&str) -> bool) -> Vec<u8> {
    let mut changed = bytes.to_vec();
    for (start, id, meaning) in ids_in(str::from_utf8(bytes).unwrap_or_default()) {
        if meaning == Meaning::Embedded || is_own(id) {
            changed[start..][..ID_LENGTH].copy_from_slice(apart(pack, id).as_bytes());
        }
    }
    changed
}
