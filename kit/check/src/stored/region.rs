//! The engine's text format, `Region[Field<kind:value>]{Region[]{}}`.

use fyrox::core::pool::Handle;
use fyrox::scene::node::Node;
use std::str::FromStr;

/// Real scenes nest about 20 deep.
pub const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    /// Such as `u32`.
    pub kind: String,
    /// As it is written, so a string has its quotes.
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    pub name: String,
    pub fields: Vec<Field>,
    pub regions: Vec<Region>,
}

impl Field {
    pub fn new(name: &str, kind: &str, value: impl ToString) -> Self {
        Self {
            name: name.into(),
            kind: kind.into(),
            value: value.to_string(),
        }
    }

    /// Of a vector or a rotation.
    pub fn numbers(&self) -> Option<Vec<f32>> {
        (self.value.split(';').map(|it| it.trim().parse().ok())).collect()
    }

    fn read(text: &mut &str) -> Option<Self> {
        let (name, rest) = text.split_once('<')?;
        let (kind, rest) = rest.split_once(':')?;
        let mut end = 0;
        if kind.trim() == "str" {
            let mut quotes = rest.match_indices('"').map(|(at, _)| at).skip(1);
            end = quotes.find(|&at| !rest[..at].ends_with('\\'))?;
        }
        end += rest[end..].find('>')?;
        *text = &rest[end + 1..];
        let field = Self::new(name.trim(), kind.trim(), rest[..end].trim());
        (is_name(&field.name) && is_name(&field.kind)).then_some(field)
    }
}

fn is_name(text: &str) -> bool {
    !text.contains(['[', ']', '{', '}', '<', '>', '\n'])
}

impl Region {
    pub fn new(name: &str, fields: Vec<Field>, regions: Vec<Self>) -> Self {
        Self {
            name: name.into(),
            fields,
            regions,
        }
    }

    /// Takes one from the start of `text`. If it is damaged, `text` is left near the damage.
    pub fn read(text: &mut &str, depth: usize) -> Option<Self> {
        let (name, rest) = text.split_once('[')?;
        let mut region = Self::new(name.trim(), Vec::new(), Vec::new());
        if depth > MAX_DEPTH || !is_name(&region.name) {
            return None;
        }
        *text = rest;
        let take = |text: &mut &str, mark| {
            *text = text.trim_ascii_start();
            (text.strip_prefix(mark).map(|rest| *text = rest)).is_some()
        };
        while !take(text, ']') {
            region.fields.push(Field::read(text)?);
        }
        take(text, '{').then_some(())?;
        while !take(text, '}') {
            region.regions.push(Self::read(text, depth + 1)?);
        }
        Some(region)
    }

    /// Laid out as the engine does it.
    pub fn write(&self, text: &mut String, depth: usize, line_end: &str) {
        let indent = "\t".repeat(depth);
        text.extend([&indent, &self.name, "["]);
        for Field { name, kind, value } in &self.fields {
            text.extend([name, "<", kind, ":", value, ">"]);
        }
        if self.regions.is_empty() {
            return text.extend(["]{}", line_end]);
        }
        text.extend(["]", line_end, &indent, "{", line_end]);
        for region in &self.regions {
            region.write(text, depth + 1, line_end);
        }
        text.extend([&indent, "}", line_end]);
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.regions.iter().find(|it| it.name == name)
    }

    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |region, name| region.get(name))
    }

    pub fn at_mut(&mut self, path: &[&str]) -> Option<&mut Self> {
        path.iter().try_fold(self, |region, name| {
            region.regions.iter_mut().find(|it| it.name == *name)
        })
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|it| it.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        Some(&self.field(name)?.value)
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.value(name)?.parse().ok()
    }

    /// Does nothing if it has no such field.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        if let Some(field) = self.fields.iter_mut().find(|it| it.name == name) {
            field.value = value.to_string();
        }
    }

    /// Itself and all that is in it, in the file's order.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.regions.iter().for_each(|it| it.each(visit));
    }

    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.regions.iter_mut().for_each(|it| it.each_mut(visit));
    }

    pub fn of_link(name: &str, link: Handle<Node>) -> Self {
        let fields = [("Index", link.index()), ("Generation", link.generation())];
        let fields = fields.map(|(name, value)| Field::new(name, "u32", value));
        Self::new(name, fields.into(), Vec::new())
    }

    /// `Some` if it is a handle.
    pub fn link(&self) -> Option<Handle<Node>> {
        (self.fields.len() == 2 && self.regions.is_empty()).then_some(())?;
        Some(Handle::new(
            self.parsed("Index")?,
            self.parsed("Generation")?,
        ))
    }

    /// `Some` if it is a list of nothing but handles.
    pub fn links(&self) -> Option<Vec<Handle<Node>>> {
        (self.is_list() && self.fields.len() == 1).then_some(())?;
        self.regions.iter().map(Self::link).collect()
    }

    pub fn is_list(&self) -> bool {
        self.fields.first().is_some_and(|it| it.name == "Length")
    }

    /// Whether it is a hash map, whose items are in no order of their own.
    pub fn is_map(&self) -> bool {
        let is_item = |it: &Self| it.field("Key").is_some() || it.get("Key").is_some();
        matches!(&self.fields[..], [count] if count.name == "Count")
            && self.regions.iter().all(is_item)
    }

    /// Of an item of a map.
    pub fn key(&self) -> String {
        let mut key = self.value("Key").unwrap_or_default().to_owned();
        (self.get("Key").iter()).for_each(|it| it.write(&mut key, 0, ""));
        key
    }

    /// Fills a list or a map, and numbers its items.
    pub fn set_items(&mut self, items: impl IntoIterator<Item = Self>) {
        self.regions = items.into_iter().collect();
        for (index, item) in self.regions.iter_mut().enumerate() {
            item.name = format!("Item{index}");
        }
        for name in ["Length", "Count"] {
            self.set(name, self.regions.len());
        }
    }

    pub fn set_links(&mut self, links: impl IntoIterator<Item = Handle<Node>>) {
        self.set_items(links.into_iter().map(|it| Self::of_link("", it)));
    }
}
