//! Packs `data/` into a program that must need no checkout: one with the feature `packed-data`, or a
//! release build such as `cargo install` makes.

#[path = "../kit/core/src/files/clutter.rs"]
mod clutter;

use flate2::{Compression, write::GzEncoder};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};
use walkdir::WalkDir;

/// The engine makes it again from the `.meta` files.
const REGISTRY: &str = "resources.registry";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let (mut packed, mut files) = (Vec::new(), 0);
    if cfg!(feature = "packed-data") || env::var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed=../data");
        let mut archive = tar::Builder::new(GzEncoder::new(&mut packed, Compression::default()));
        archive.mode(tar::HeaderMode::Deterministic);
        let walk = WalkDir::new("../data")
            .follow_links(true)
            .sort_by_file_name();
        for entry in walk {
            // An editor's lock may be a link that leads nowhere, which is an error to follow.
            let path = (entry.as_ref()).map_or_else(|error| error.path(), |it| Some(it.path()));
            if path.is_some_and(|path| path.ancestors().any(clutter::is_clutter)) {
                continue;
            }
            let entry = entry?;
            if entry.file_type().is_file() && entry.file_name() != REGISTRY {
                archive.append_path_with_name(entry.path(), entry.path().strip_prefix("..")?)?;
                files += 1;
            }
        }
        archive.into_inner()?.finish()?;
    }
    let (out, digest) = (
        PathBuf::from(env::var("OUT_DIR")?),
        xxhash_rust::xxh3::xxh3_64(&packed),
    );
    fs::write(out.join("data.tar.gz"), packed)?;
    let archive = r#"include_bytes!(concat!(env!("OUT_DIR"), "/data.tar.gz"))"#;
    let pack = format!("Pack {{ archive: {archive}, digest: {digest}, files: {files} }}");
    Ok(fs::write(out.join("pack.rs"), pack)?)
}
