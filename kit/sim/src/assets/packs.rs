//! Letting the engine find the files in a pack.

use super::{Assets, check_nesting, check_tile_chunks, check_tree};
use fyrox::core::Uuid;
use rules::files::without_bom;
use rules::pack::{Inside, Pack, is_authored};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each by the name that its author's game had for it.
fn named(ids: BTreeSet<&String>, names: &BTreeMap<String, String>) -> Option<String> {
    let names = Vec::from_iter(ids.into_iter().map(|id| &**names.get(id).unwrap_or(id)));
    (!names.is_empty()).then(|| names.join(", "))
}

impl Assets {
    /// A scene as the engine must read it. If it is in a pack, the engine then knows what it needs.
    pub(super) fn admit<'a>(&self, bytes: &'a [u8], file: &Path) -> Result<Cow<'a, [u8]>, String> {
        let Some(inside) = Inside::of(file) else {
            return Ok(bytes.into());
        };
        let names = inside.pack.needed_by(&inside.name);
        self.check_lacks(&inside.pack, &names)?;
        for name in names {
            self.register(&inside, name)
                .map_err(|cause| format!("it needs {name}, which cannot be loaded: {cause}"))?;
        }
        Ok(inside.pack.for_engine(bytes).into())
    }

    /// The engine would drop a script that it does not know, and play on.
    fn check_lacks(&self, pack: &Pack, names: &[&str]) -> Result<(), String> {
        let mentions = || names.iter().filter_map(|name| pack.mentions(name));
        let known = &self.scripts.script_constructors;
        let is_script = |id: &String| id.parse().is_ok_and(|id| known.map().contains_key(&id));
        let scripts = mentions().flat_map(|it| &it.scripts);
        let scripts = scripts.filter(|id| !is_script(id)).collect();
        if let Some(lacks) = named(scripts, &pack.manifest.scripts) {
            return Err(format!("it needs a script that this game lacks: {lacks}"));
        }
        let is_file = |id: &String| {
            pack.has_id(id) || id.parse().is_ok_and(|id| self.file_with_id(id).is_some())
        };
        let files = mentions().flat_map(|it| &it.files);
        let files = files.filter(|id| !is_file(id)).collect();
        named(files, &pack.manifest.needs).map_or(Ok(()), |lacks| {
            Err(format!("it needs a file that this game lacks: {lacks}"))
        })
    }

    /// All that it needs has been registered by now, so reading it sends for nothing unchecked.
    fn register(&self, inside: &Inside, name: &str) -> Result<(), String> {
        let (pack, path) = (&inside.pack, inside.pack_file.join(name));
        let Some(id) = pack.engine_id(name).and_then(|id| id.parse::<Uuid>().ok()) else {
            return Ok(());
        };
        // The engine's loaders have none of the guards against damaged files.
        if self.file_with_id(id).is_none() && is_authored(&path) {
            let bytes = pack.for_engine(without_bom(&pack.files()[name]));
            check_nesting(&bytes).and_then(|()| check_tile_chunks(&bytes))?;
            let own_id = &pack.manifest.files[name];
            if pack
                .mentions(name)
                .is_some_and(|it| it.files.contains(own_id))
            {
                return Err("it contains itself".into());
            }
            if path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("rgs"))
            {
                check_tree(&self.read_graph(&bytes)?)?;
            }
        }
        let registry = self.resources.state().resource_registry.clone();
        let mut registry = registry.lock();
        let mut change = registry.modify();
        change.register(id, path);
        // Dropping it would write the pack's files into the project's list.
        std::mem::forget(change);
        Ok(())
    }
}
