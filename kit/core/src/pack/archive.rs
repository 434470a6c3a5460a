//! A pack's file: a gzipped tar file that begins with its manifest.

use super::{Manifest, PACK_EXTENSION, PackError, is_authored};
use crate::files::{read_limited, read_start};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_PACK_BYTES: u64 = 64 << 20;
pub const MAX_UNPACKED_BYTES: u64 = 128 << 20;
pub const MAX_PACK_FILES: usize = 2_000;

const MANIFEST: &str = "keepsake-pack.json";
const MAX_MANIFEST_BYTES: u64 = 1 << 20;
/// What tar's headers and padding may add to each file.
const WRAPPING_BYTES: u64 = 4096;
/// Besides the editor's own files. None of them can name another file.
const PLAIN_KINDS: [&str; 15] = [
    "png", "aseprite", "ase", "jpg", "jpeg", "tga", "gif", "bmp", "tiff", "tif", "dds", "wav",
    "ogg", "options", "replay",
];

/// Whether a pack may have this kind of file.
pub fn can_hold(file: &Path) -> bool {
    let kind = file.extension().unwrap_or_default();
    is_authored(file) || PLAIN_KINDS.iter().any(|it| kind.eq_ignore_ascii_case(it))
}

/// Whether it begins as a pack does, or is called one. It may still be damaged.
pub fn is_pack(file: &Path) -> bool {
    let Some(start) = read_start(file, 4096) else {
        return false;
    };
    let mut name = [0; MANIFEST.len()];
    let is_read = GzDecoder::new(&start[..]).read_exact(&mut name).is_ok();
    (is_read && name == MANIFEST.as_bytes())
        || (file.extension()).is_some_and(|it| it.eq_ignore_ascii_case(PACK_EXTENSION))
}

pub(super) fn bytes_of(file: &Path) -> Result<Vec<u8>, PackError> {
    read_limited(file, MAX_PACK_BYTES).map_err(|error| PackError::Unreadable(error.to_string()))
}

pub(super) fn stays_inside(name: &str) -> bool {
    !name.contains(|sign: char| sign.is_control() || "\\:".contains(sign))
        && name.split('/').all(|part| !["", ".", ".."].contains(&part))
}

fn contents(mut entry: tar::Entry<impl Read>) -> Result<Vec<u8>, PackError> {
    let mut bytes = Vec::new();
    match entry.read_to_end(&mut bytes) {
        Ok(length) if length as u64 == entry.size() => Ok(bytes),
        _ => Err(PackError::CutOff),
    }
}

fn manifest_in(entries: &mut tar::Entries<impl Read>) -> Result<Manifest, PackError> {
    let first = entries.next().and_then(Result::ok);
    let first = first.filter(|it| *it.path_bytes() == *MANIFEST.as_bytes());
    let first = first.ok_or(PackError::NoPack)?;
    if first.size() > MAX_MANIFEST_BYTES {
        return Err(PackError::OverLimit(1, "MiB for its list of contents"));
    }
    Manifest::from_json(&contents(first)?)
}

/// It reads no more of the file than it must.
pub(super) fn read_manifest(file: &Path) -> Result<Manifest, PackError> {
    let most = MAX_MANIFEST_BYTES + WRAPPING_BYTES;
    let start = read_start(file, most).ok_or(PackError::NoPack)?;
    let mut archive = tar::Archive::new(GzDecoder::new(&start[..]).take(most));
    manifest_in(&mut archive.entries().map_err(|_| PackError::NoPack)?)
}

pub(super) fn read(bytes: &[u8]) -> Result<(Manifest, BTreeMap<String, Vec<u8>>), PackError> {
    if bytes.len() as u64 > MAX_PACK_BYTES {
        return Err(PackError::OverLimit(MAX_PACK_BYTES >> 20, "MiB"));
    }
    let most = MAX_UNPACKED_BYTES + MAX_MANIFEST_BYTES + MAX_PACK_FILES as u64 * WRAPPING_BYTES;
    let mut archive = tar::Archive::new(GzDecoder::new(bytes).take(most));
    let mut entries = archive.entries().map_err(|_| PackError::NoPack)?;
    let manifest = manifest_in(&mut entries)?;
    let (mut files, mut total) = (BTreeMap::new(), 0u64);
    for entry in entries {
        let entry = entry.map_err(|_| PackError::CutOff)?;
        let kind = entry.header().entry_type();
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        total = total.saturating_add(entry.size());
        if total > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(PackError::OverLimit(limit, "MiB when unpacked"));
        } else if kind.is_dir() {
            continue;
        } else if files.len() == MAX_PACK_FILES {
            return Err(PackError::OverLimit(MAX_PACK_FILES as u64, "files"));
        } else if !kind.is_file() || !stays_inside(&name) {
            return Err(PackError::Outside(name));
        } else if !can_hold(name.as_ref()) {
            return Err(PackError::NotData(name));
        } else if files.contains_key(&name) {
            return Err(PackError::Damaged(format!("it has {name} twice")));
        }
        files.insert(name, contents(entry)?);
    }
    // Gzip's checksum comes last.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(|_| PackError::CutOff)?;
    Ok((manifest, files))
}

pub(super) fn write(manifest: &Manifest, files: &BTreeMap<String, Vec<u8>>) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    let manifest = serde_json::to_vec_pretty(manifest)?;
    let files = files.iter().map(|(name, bytes)| (name.as_str(), bytes));
    for (name, bytes) in std::iter::once((MANIFEST, &manifest)).chain(files) {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, name, &bytes[..])?;
    }
    archive.into_inner()?.finish()
}
