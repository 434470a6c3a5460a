//! The files of a web build, packed and named.

use super::needs::Group;
use super::sources::Files;
use super::{GLUE, Sizes};
use anyhow::{Context, anyhow, ensure};
use flate2::{Compression, write::ZlibEncoder};
use rules::run::StateHash;
use rules::site::{CONTENTS_FILE, Contents, DOWNLOADS_FILE, Download, Downloads, Part};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

pub(super) const INDEX: &str = "index.html";
pub(super) const WORKER: &str = "worker.js";
/// In both of those, it stands for the release's name.
const RELEASE_MARK: &str = "{{release}}";
/// In the worker, it stands for an object with the size of each of the release's files.
const FILES_MARK: &str = "\"{{files}}\"";

pub(super) struct Release {
    /// A digest of all the rest, so that no cache can mix two releases.
    pub name: String,
    /// Those in the folder of that name.
    pub files: Files,
    pub index: String,
    pub worker: String,
    pub sizes: Sizes,
}

/// Not as gzip, which some hosts recognise and have the browser unpack too early.
fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    packed.write_all(bytes)?;
    packed.finish()
}

fn tar<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        header.set_mtime(0);
        archive.append_data(&mut header, name, bytes)?;
    }
    archive.into_inner()
}

/// One compressed tar file for each group.
fn parts(data: &Files, groups: &[Group]) -> anyhow::Result<Vec<Vec<u8>>> {
    let mut contents = Contents::new();
    for (number, group) in groups.iter().enumerate() {
        contents.extend(group.files.iter().map(|name| (name.into(), number)));
    }
    let contents = serde_json::to_vec(&contents)?;
    let part = |(number, group): (usize, &Group)| {
        let list = (number == 0).then_some((CONTENTS_FILE, &contents[..]));
        let files = group.files.iter().map(|&name| (name, &data[name][..]));
        Ok(deflate(&tar(list.into_iter().chain(files))?)?)
    };
    groups.iter().enumerate().map(part).collect()
}

/// Takes one of the two files that lie beside the release's folder.
fn take_template(files: &mut Files, page: &Path, name: &str) -> anyhow::Result<String> {
    let file = page.join(name);
    let bytes = (files.remove(name)).with_context(|| format!("{} is missing", file.display()))?;
    let text = String::from_utf8(bytes);
    let text = text.with_context(|| format!("{}: it is not UTF-8 text", file.display()))?;
    ensure!(
        text.contains(RELEASE_MARK),
        "{}: it must have {RELEASE_MARK} where the release's folder is meant",
        file.display()
    );
    Ok(text)
}

impl Release {
    /// `files` are the page's, which come from the folder `page`.
    pub fn new(
        page: &Path,
        mut files: Files,
        module: &[u8],
        data: &Files,
        groups: &[Group],
    ) -> anyhow::Result<Self> {
        let index = take_template(&mut files, page, INDEX)?;
        let worker = take_template(&mut files, page, WORKER)?;
        let (code, parts) = std::thread::scope(|scope| {
            let code = scope.spawn(|| deflate(module));
            let parts = parts(data, groups);
            (code.join(), parts)
        });
        let code = code.map_err(|_| anyhow!("the module could not be packed"))??;

        let mut add = |name: String, packed: Vec<u8>| {
            let (file, bytes) = (format!("{name}.bin"), packed.len() as u64);
            files.insert(file.clone(), packed);
            Download { file, bytes }
        };
        let code = add("code".into(), code);
        let parts =
            (parts?.into_iter().zip(groups).enumerate()).map(|(number, (packed, group))| Part {
                download: add(format!("data-{number}"), packed),
                modes: group.modes.iter().map(|&it| it.into()).collect(),
            });
        let parts = Vec::from_iter(parts);
        let downloads = Downloads { code, parts };
        files.insert(DOWNLOADS_FILE.into(), serde_json::to_vec(&downloads)?);

        let entry = [(INDEX, index.as_bytes()), (WORKER, worker.as_bytes())];
        let all = files.iter().map(|(name, bytes)| (&name[..], &bytes[..]));
        let digests =
            (all.chain(entry)).map(|(name, it)| format!("{name} {}\n", StateHash::of(it)));
        let name = StateHash::of(String::from_iter(digests).as_bytes()).to_string();

        let lengths = BTreeMap::from_iter(files.iter().map(|(name, it)| (name, it.len() as u64)));
        let index = index.replace(RELEASE_MARK, &name);
        let worker = (worker.replace(RELEASE_MARK, &name))
            .replace(FILES_MARK, &serde_json::to_string(&lengths)?);
        let all = lengths.values().sum::<u64>() + (index.len() + worker.len()) as u64;
        let mut parts = downloads.parts.iter().map(|it| it.download.bytes);
        let sizes = Sizes {
            code: downloads.code.bytes + files.get(GLUE).map_or(0, |it| it.len() as u64),
            first_part: parts.next().unwrap_or_default(),
            before_title: all - parts.sum::<u64>() - worker.len() as u64,
            all,
        };
        Ok(Self {
            name,
            files,
            index,
            worker,
            sizes,
        })
    }
}
