//! What code needs of a screen, stated so that it can be compared with the file.

use super::lists::alternatives;
use fyrox_ui::{UiNode, button::Button, image::Image, text::Text};
use std::cell::RefCell;
use std::collections::HashSet;

type Names = &'static [&'static str];

/// The widgets that code uses in one `.ui` file. Several of these may name the same file.
///
/// In a name, `#` stands for the number of each row that the file has, from 1, and `{A,B}` for
/// both `A` and `B`.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub file: &'static str,
    texts: Names,
    pictures: Names,
    buttons: Names,
    others: Names,
    optional: Names,
}

impl Needs {
    pub const fn of(file: &'static str) -> Self {
        Self {
            file,
            texts: &[],
            pictures: &[],
            buttons: &[],
            others: &[],
            optional: &[],
        }
    }

    #[must_use]
    pub const fn texts(self, texts: Names) -> Self {
        Self { texts, ..self }
    }

    #[must_use]
    pub const fn pictures(self, pictures: Names) -> Self {
        Self { pictures, ..self }
    }

    #[must_use]
    pub const fn buttons(self, buttons: Names) -> Self {
        Self { buttons, ..self }
    }

    /// Widgets of any type, such as lists and whatever is only shown, hidden or moved.
    #[must_use]
    pub const fn others(self, others: Names) -> Self {
        Self { others, ..self }
    }

    /// Widgets that are used if the file has them.
    #[must_use]
    pub const fn optional(self, optional: Names) -> Self {
        Self { optional, ..self }
    }

    /// The same needs, of another file.
    #[must_use]
    pub const fn also_of(self, file: &'static str) -> Self {
        Self { file, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WidgetType {
    Text,
    Image,
    Button,
    Any,
}

impl WidgetType {
    fn fits(self, widget: &UiNode) -> bool {
        match self {
            Self::Text => widget.cast::<Text>().is_some(),
            Self::Image => widget.cast::<Image>().is_some(),
            Self::Button => widget.cast::<Button>().is_some(),
            Self::Any => true,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Text => "Text",
            Self::Image => "Image",
            Self::Button => "Button",
            Self::Any => "widget",
        }
    }
}

/// All that is stated of one file.
#[derive(Default)]
pub(super) struct Statement {
    required: Vec<(String, WidgetType)>,
    /// Every stated name, with `#` for each number.
    shapes: HashSet<String>,
    asked_about: RefCell<HashSet<String>>,
}

impl Statement {
    /// `spell_out` has the first go at each name.
    pub fn add(&mut self, needs: &Needs, spell_out: impl Fn(&str) -> Vec<String>) {
        for (names, required) in [
            (needs.texts, Some(WidgetType::Text)),
            (needs.pictures, Some(WidgetType::Image)),
            (needs.buttons, Some(WidgetType::Button)),
            (needs.others, Some(WidgetType::Any)),
            (needs.optional, None),
        ] {
            let names = names.iter().flat_map(|name| spell_out(name));
            for name in names.flat_map(|name| alternatives(&name)) {
                self.shapes.insert(shape(&name));
                self.required.extend(required.map(|it| (name, it)));
            }
        }
    }

    /// Such as `Text "Coins"`. What several rows lack is given for the first of them.
    pub fn lacks<'a>(&self, find: impl Fn(&str) -> Option<&'a UiNode>) -> Vec<String> {
        let mut lacks = Vec::new();
        for (name, wanted) in &self.required {
            let is_lacking = |name: &String| !find(name).is_some_and(|it| wanted.fits(it));
            let lack = in_each_row(name, &|row| find(row).is_some())
                .into_iter()
                .find(is_lacking)
                .map(|name| format!("{} \"{name}\"", wanted.noun()));
            lacks.extend(lack.filter(|lack| !lacks.contains(lack)));
        }
        lacks
    }

    /// True only the first time that it is asked about a name.
    pub fn is_newly_unstated(&self, name: &str) -> bool {
        let mut asked_about = self.asked_about.borrow_mut();
        !asked_about.contains(name)
            && asked_about.insert(name.into())
            && !self.shapes.contains(&shape(name))
    }
}

fn in_each_row(name: &str, exists: &dyn Fn(&str) -> bool) -> Vec<String> {
    let Some((row, part)) = name.split_once('#') else {
        return vec![name.into()];
    };
    let numbers = (1..).take_while(|number| *number == 1 || exists(&format!("{row}{number}")));
    (numbers.flat_map(|number| in_each_row(&format!("{row}{number}{part}"), exists))).collect()
}

fn shape(name: &str) -> String {
    let numberless = |sign: char| if sign.is_ascii_digit() { '#' } else { sign };
    let mut signs: Vec<_> = name.chars().map(numberless).collect();
    signs.dedup_by(|a, b| (*a, *b) == ('#', '#'));
    signs.into_iter().collect()
}
