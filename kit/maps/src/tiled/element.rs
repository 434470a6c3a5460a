//! An XML document as a tree, so that it can be checked and changed before it is read.

use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};
use std::str::FromStr;

/// The `tiled` crate calls itself for each level, with much on the stack.
pub const MAX_DEPTH: usize = 40;
pub const MAX_ELEMENTS: usize = 1_000_000;
const MAX_ATTRIBUTES: usize = 64;

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        (self.attributes.iter()).find_map(|(name, value)| (name == key).then_some(value.as_str()))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<T, String> {
        let name = &self.name;
        let value = (self.get(key)).ok_or_else(|| format!("a <{name}> has no {key}"))?;
        (value.parse()).map_err(|_| format!("a <{name}> cannot have the {key} \"{value:.40}\""))
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        let index = self.attributes.iter().position(|(name, _)| name == key)?;
        Some(self.attributes.remove(index).1)
    }

    pub fn set(&mut self, key: &str, value: impl Into<String>) {
        self.take(key);
        self.attributes.push((key.into(), value.into()));
    }

    pub fn set_if_missing(&mut self, key: &str, value: &str) {
        if self.get(key).is_none() {
            self.set(key, value);
        }
    }

    /// Refuses a tree that is too deep to be walked.
    pub fn check_depth(depth: usize) -> Result<(), String> {
        match depth <= MAX_DEPTH {
            true => Ok(()),
            false => Err(format!(
                "its groups or properties are nested over the limit of {MAX_DEPTH} deep"
            )),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let mut open: Vec<Element> = Vec::new();
        let mut count: usize = 0;
        loop {
            let event = reader.read_event().map_err(damaged)?;
            match (event, open.last_mut()) {
                (Event::Start(start), _) => {
                    open.push(Self::opened(&start)?);
                    Self::check_depth(open.len())?;
                }
                (Event::Text(text), Some(last)) => {
                    last.text += &text.unescape().map_err(damaged)?
                }
                (Event::CData(text), Some(last)) => last.text += &String::from_utf8_lossy(&text),
                (Event::End(_), _) => {
                    let closed = open.pop().ok_or("it is damaged XML")?;
                    let Some(parent) = open.last_mut() else {
                        return Ok(closed);
                    };
                    // An element for each cell would take far more room than its number does.
                    if closed.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
                        parent.text.truncate(parent.text.trim_end().len());
                        parent.text.extend([closed.get("gid").unwrap_or("0"), ","]);
                        continue;
                    }
                    count += 1;
                    if count > MAX_ELEMENTS {
                        return Err(format!("it is over the limit of {MAX_ELEMENTS} elements"));
                    }
                    parent.children.push(closed);
                }
                (Event::Eof, None) => return Err("it holds neither XML nor JSON of Tiled's".into()),
                (Event::Eof, Some(_)) => return Err("it is cut short".into()),
                _ => {}
            }
        }
    }

    fn opened(start: &BytesStart) -> Result<Self, String> {
        let mut element = Self::new(&String::from_utf8_lossy(start.local_name().as_ref()));
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|error| damaged(error.into()))?;
            if element.attributes.len() == MAX_ATTRIBUTES {
                return Err(format!("an element has over {MAX_ATTRIBUTES} attributes"));
            }
            // The `tiled` crate ignores prefixes, so checks must too.
            let key = String::from_utf8_lossy(attribute.key.local_name().into_inner());
            element.set(&key, attribute.unescape_value().map_err(damaged)?);
        }
        Ok(element)
    }

    pub fn to_xml(&self) -> Result<Vec<u8>, String> {
        let mut writer = Writer::new(Vec::new());
        self.write(&mut writer).map_err(damaged)?;
        Ok(writer.into_inner())
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> quick_xml::Result<()> {
        let attributes = (self.attributes.iter()).map(|(key, it)| (key.as_str(), it.as_str()));
        let start = BytesStart::new(self.name.as_str()).with_attributes(attributes);
        // The crate takes the end tag of a reference to a tile set for the end of the map.
        if self.children.is_empty() && self.text.is_empty() {
            return writer.write_event(Event::Empty(start));
        }
        writer.write_event(Event::Start(start))?;
        if self.children.is_empty() {
            writer.write_event(Event::Text(BytesText::new(&self.text)))?;
        }
        self.children.iter().try_for_each(|it| it.write(writer))?;
        writer.write_event(Event::End(BytesEnd::new(self.name.as_str())))
    }
}

fn damaged(error: quick_xml::Error) -> String {
    format!("it is damaged XML ({error})")
}
