//! A whole file.

use super::region::{Field, Region};
use super::sharing;
use fyrox::core::visitor::Visitor;
use rules::files::without_bom;
use sim::assets::as_text;
use sim::embedded::check_merged;

pub const POOL: [&str; 3] = ["Scene", "Graph", "Pool"];

/// What a checkout or a text editor may have done to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    has_bom: bool,
    has_windows_line_ends: bool,
    /// The blank space after the last brace.
    ending: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub layout: Layout,
    /// The format and its version.
    heading: String,
    pub root: Region,
}

impl Document {
    /// Renamed fields get today's names.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let (plain, converted) = (without_bom(bytes), || as_text(bytes));
        let converted = (!plain.starts_with(Visitor::MAGIC_ASCII_CURRENT.as_bytes()))
            .then(converted)
            .transpose()?;
        check_merged(plain)?;
        let text = match &converted {
            Some(text) => text,
            None => str::from_utf8(plain).map_err(|_| "it is damaged (it is not UTF-8)")?,
        };
        let text = &*sim::fields::with_current_names(text);
        let (heading, mut rest) = text.split_once(';').unwrap_or((text, ""));
        let layout = Layout {
            has_bom: plain.len() < bytes.len(),
            has_windows_line_ends: rest.starts_with("\r\n"),
            ending: text[text.trim_end().len()..].into(),
        };
        let root = Region::read(&mut rest, 0).filter(|_| rest.trim().is_empty());
        let mut root = root.ok_or_else(|| {
            let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
            format!("it is cut off or damaged, at line {line}")
        })?;
        sharing::spell_out(&mut root)?;
        Ok(Self {
            layout,
            heading: heading.into(),
            root,
        })
    }

    pub fn into_text(mut self) -> String {
        sharing::share(&mut self.root);
        let line_end = match self.layout.has_windows_line_ends {
            true => "\r\n",
            false => "\n",
        };
        let bom = if self.layout.has_bom { "\u{feff}" } else { "" };
        let mut text = [bom, &self.heading, ";", line_end].concat();
        self.root.write(&mut text, 0, line_end);
        text.truncate(text.len() - line_end.len());
        text + &self.layout.ending
    }

    /// The slots of a scene's nodes. A menu has none.
    pub fn slots(&self) -> &[Region] {
        let records = self.root.at(&POOL).and_then(|it| it.get("Records"));
        records.map_or(&[], |it| &it.regions)
    }

    pub fn take_slots(&mut self) -> Vec<Region> {
        let pool = self.root.at_mut(&POOL);
        let slots = pool.and_then(|it| it.at_mut(&["Records"]));
        let slots = slots.map(|it| std::mem::take(&mut it.regions));
        self.set_slots(Vec::new());
        slots.unwrap_or_default()
    }

    /// Lists the vacant ones as free too.
    pub fn set_slots(&mut self, slots: Vec<Region>) {
        let Some(pool) = self.root.at_mut(&POOL) else {
            return;
        };
        if let Some(free) = pool.at_mut(&["FreeStack"]) {
            let vacant = Vec::from_iter((0..slots.len()).filter(|&at| is_vacant(&slots[at])));
            let item = |(nth, slot)| Field::new(&format!("Item{nth}"), "u32", slot);
            free.fields = vec![Field::new("Length", "u32", vacant.len())];
            free.fields.extend(vacant.iter().enumerate().map(item));
        }
        if let Some(records) = pool.at_mut(&["Records"]) {
            records.set_items(slots);
        }
    }
}

/// With no node, it is vacant.
pub fn slot(generation: u32, node: Option<Region>) -> Region {
    let is_some = Field::new("IsSome", "u8", u8::from(node.is_some()));
    let payload = Region::new("Payload", vec![is_some], Vec::from_iter(node));
    let generation = Field::new("Generation", "u32", generation);
    Region::new("", vec![generation], vec![payload])
}

pub const NODE: [&str; 2] = ["Payload", "Data"];

pub fn is_vacant(slot: &Region) -> bool {
    slot.at(&NODE).is_none()
}
