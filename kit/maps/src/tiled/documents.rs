//! Gathers a map with its tile sets and templates, and hands them to the `tiled` crate.

use super::cells::{Cells, FLAGS};
use super::element::Element;
use super::{Reading, file_name, json, tidy::tidy};
use crate::Problem;
use std::collections::HashMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tiled::{Loader, ResourceReader};

const MAX_OBJECTS: usize = 20_000;
const MAX_LAYERS: usize = 10_000;
const MAX_TILE_SETS: usize = 2_000;
/// Stands in for one that cannot be read, so that its cells are kept.
const EMPTY_TILE_SET: &[u8] =
    br#"<tileset tilecount="0" columns="0" tilewidth="0" tileheight="0"/>"#;

/// Each file as checked XML. The crate gets nothing else.
#[derive(Default)]
struct Checked(HashMap<PathBuf, Arc<[u8]>>);

impl ResourceReader for &Checked {
    type Resource = Cursor<Arc<[u8]>>;
    type Error = io::Error;

    fn read_from(&mut self, file: &Path) -> io::Result<Self::Resource> {
        let xml = self.0.get(file).ok_or(io::ErrorKind::NotFound)?;
        Ok(Cursor::new(xml.clone()))
    }
}

pub struct Documents<'a, 'b> {
    reading: &'a mut Reading<'b>,
    checked: Checked,
    /// The length of each, or none if it cannot be read.
    templates: HashMap<PathBuf, Option<usize>>,
    cells: Cells,
    objects: usize,
    layers: usize,
}

impl<'a, 'b> Documents<'a, 'b> {
    pub fn load(file: &Path, reading: &'a mut Reading<'b>) -> Result<(tiled::Map, Cells), Problem> {
        let mut this = Self {
            reading,
            checked: Checked::default(),
            templates: HashMap::new(),
            cells: Cells::default(),
            objects: 0,
            layers: 0,
        };
        let bytes = this.reading.files.bytes(file)?;
        let mut map = this.parse(file, &bytes, "map")?;
        // The crate knows only the tile sets that come before an object.
        let order = |it: &Element| (it.name != "tileset", it.number::<u32>("firstgid").ok());
        map.children.sort_by_cached_key(order);
        this.cells.first_gids = this.tile_sets(file, &map)?;
        this.walk(file, &mut map)?;
        this.keep(file, &map)?;
        let map = Loader::with_reader(&this.checked).load_tmx_map(file);
        Ok((map.map_err(|it| damaged(file, it))?, this.cells))
    }

    /// Goes by what the file holds, since its name may not tell.
    fn parse(&mut self, file: &Path, bytes: &[u8], root: &str) -> Result<Element, Problem> {
        let at_fault = |cause: String| Problem::new(file, cause);
        self.reading.allow_text(bytes.len()).map_err(at_fault)?;
        let text = decode(bytes).replace("\r\n", "\n");
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let parsed = match text.starts_with(['{', '[']) {
            true => json::parse(text),
            false => Element::parse(text),
        };
        let mut element = parsed.map_err(at_fault)?;
        if element.name != root {
            let [found, wanted] = [&element.name, root].map(|it| it.replace("tileset", "tile set"));
            return Err(at_fault(match found.as_str() {
                "map" | "tile set" | "template" => format!("it is a Tiled {found}, not a {wanted}"),
                _ => format!("it is not a Tiled {wanted}"),
            }));
        }
        tidy(&mut element, 1).map_err(at_fault)?;
        Ok(element)
    }

    fn keep(&mut self, file: &Path, root: &Element) -> Result<(), Problem> {
        let xml = root.to_xml().map_err(|cause| Problem::new(file, cause))?;
        self.checked.0.insert(file.into(), xml.into());
        Ok(())
    }

    /// Fetches those of a map or a template, and gives each one's first gid.
    fn tile_sets(&mut self, file: &Path, root: &Element) -> Result<Vec<u32>, Problem> {
        let mut first_gids: Vec<u32> = Vec::new();
        for set in root.children.iter().filter(|it| it.name == "tileset") {
            first_gids.push(
                set.number("firstgid")
                    .map_err(|it| Problem::new(file, it))?,
            );
            check_count(file, first_gids.len(), MAX_TILE_SETS, "tile sets")?;
            let Some(source) = set.get("source").map(|it| beside(file, it)) else {
                continue;
            };
            if source == file {
                return Err(Problem::new(file, "it has itself as a tile set"));
            }
            if !self.checked.0.contains_key(&source)
                && let Err(problem) = self.tile_set(&source)
            {
                self.reading.remark(format!(
                    "the tile set \"{}\" cannot be read, so its tiles have no pictures: {}",
                    file_name(&source),
                    problem.cause
                ));
                self.checked.0.insert(source, EMPTY_TILE_SET.into());
            }
        }
        Ok(first_gids)
    }

    fn tile_set(&mut self, file: &Path) -> Result<(), Problem> {
        let bytes = self.reading.files.bytes(file)?;
        let set = self.parse(file, &bytes, "tileset")?;
        self.keep(file, &set)?;
        // Tried alone, since the crate's errors do not tell which file they are about.
        let set = Loader::with_reader(&self.checked).load_tsx_tileset(file);
        set.map(drop).map_err(|it| damaged(file, it))
    }

    /// Meets the layers in the order that the crate will list them in.
    fn walk(&mut self, file: &Path, parent: &mut Element) -> Result<(), Problem> {
        for layer in &mut parent.children {
            match layer.name.as_str() {
                "group" => self.walk(file, layer)?,
                "layer" => self
                    .cells
                    .take(layer)
                    .map_err(|it| Problem::new(file, it))?,
                "objectgroup" => (layer.children.iter_mut())
                    .filter(|it| it.name == "object")
                    .try_for_each(|it| self.object(file, it))?,
                "imagelayer" => {}
                _ => continue,
            }
            self.layers += 1;
            check_count(file, self.layers, MAX_LAYERS, "layers")?;
        }
        Ok(())
    }

    fn object(&mut self, file: &Path, object: &mut Element) -> Result<(), Problem> {
        let at_fault = |cause: String| Problem::new(file, cause);
        self.objects += 1;
        check_count(file, self.objects, MAX_OBJECTS, "objects")?;
        if object.get("gid").is_some() {
            let gid: u32 = object.number("gid").map_err(at_fault)?;
            if gid & !FLAGS != 0 {
                self.cells.find(gid).map_err(at_fault)?;
            }
        }
        let Some(source) = object.get("template").map(|it| beside(file, it)) else {
            return Ok(());
        };
        if !self.templates.contains_key(&source) {
            let length = self.template(&source)?;
            self.templates.insert(source.clone(), length);
        }
        match self.templates[&source] {
            Some(length) => self.reading.allow_text(length).map_err(at_fault)?,
            None => drop(object.take("template")),
        }
        Ok(())
    }

    fn template(&mut self, file: &Path) -> Result<Option<usize>, Problem> {
        let bytes = match self.reading.files.bytes(file) {
            Ok(bytes) => bytes,
            Err(problem) => {
                self.reading.remark(format!(
                    "the template \"{}\" cannot be read, so its objects lack what it gives them: {}",
                    file_name(file),
                    problem.cause
                ));
                return Ok(None);
            }
        };
        let mut template = self.parse(file, &bytes, "template")?;
        template.children.sort_by_key(|it| it.name != "tileset");
        if (template.children.iter()).any(|it| it.get("template").is_some()) {
            return Err(Problem::new(
                file,
                "a template cannot be made from a template",
            ));
        }
        if !template.children.iter().any(|it| it.name == "object") {
            return Err(Problem::new(file, "the template has no object"));
        }
        self.tile_sets(file, &template)?;
        self.keep(file, &template)?;
        Ok(Some(bytes.len()))
    }
}

/// Some editors on Windows save text as UTF-16.
fn decode(bytes: &[u8]) -> String {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into(),
    };
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    String::from_utf16_lossy(&Vec::from_iter(units))
}

/// The same path as the crate will ask for.
fn beside(file: &Path, source: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(source)
}

fn check_count(file: &Path, count: usize, limit: usize, what: &str) -> Result<(), Problem> {
    match count <= limit {
        true => Ok(()),
        false => Err(Problem::new(
            file,
            format!("it is over the limit of {limit} {what}"),
        )),
    }
}

fn damaged(file: &Path, error: tiled::Error) -> Problem {
    Problem::new(file, format!("it is damaged ({error})"))
}
