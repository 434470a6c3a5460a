//! Showing a long list a page at a time.

use super::Panel;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Which page of a list is on show. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paging {
    page: usize,
    per_page: usize,
}

impl Paging {
    /// Shows as many of the children of `rows` as the page has items, and gives those items' places.
    /// Pages are turned with the widgets `Earlier`, `Page` and `Later` in `Paging`.
    pub fn show(&mut self, panel: &mut Panel, rows: &str, items: usize) -> Range<usize> {
        let pages = self.divide(items, panel.child_count(rows));
        self.page = self.page.min(pages - 1);
        panel.set_visible("Paging", pages > 1);
        panel.set_text("Page", format_args!("{} / {pages}", self.page + 1));
        panel.set_enabled("Earlier", self.page > 0);
        panel.set_enabled("Later", self.page + 1 < pages);
        panel.show_children(rows, self.shown(items).len());
        self.shown(items)
    }

    /// The same for rows named `row` and a number, with one button, `More`, which goes from the
    /// last page round to the first.
    pub fn show_in_turn(&mut self, panel: &mut Panel, row: &str, items: usize) -> Range<usize> {
        let names = (1..).map(|number| format!("{row}{number}"));
        let rows: Vec<_> = names.take_while(|name| panel.has(name)).collect();
        let pages = self.divide(items, rows.len());
        self.page %= pages;
        panel.set_visible("More", pages > 1);
        for (index, row) in rows.iter().enumerate() {
            panel.set_visible(row, index < self.shown(items).len());
        }
        self.shown(items)
    }

    /// Turns to the page that has the item at this place, and gives the number of its row.
    pub fn turn_to(&mut self, panel: &Panel, rows: &str, item: usize) -> usize {
        self.per_page = panel.child_count(rows).max(1);
        self.page = item / self.per_page;
        item % self.per_page + 1
    }

    /// Gives the number of pages.
    fn divide(&mut self, items: usize, rows: usize) -> usize {
        self.per_page = rows.max(1);
        items.div_ceil(self.per_page).max(1)
    }

    fn shown(self, items: usize) -> Range<usize> {
        let first = self.page * self.per_page;
        first..items.min(first + self.per_page)
    }

    /// Turns the page if the button is for that, and gives whether it is.
    pub fn press(&mut self, button: &str) -> bool {
        match button {
            "Earlier" => self.page = self.page.saturating_sub(1),
            "Later" | "More" => self.page += 1,
            _ => return false,
        }
        true
    }

    /// The place of the item behind a button such as `Row1`, whose `kind` is `Row`.
    pub fn item(self, button: &str, kind: &str) -> Option<usize> {
        let number: usize = button.strip_prefix(kind)?.parse().ok()?;
        (self.page * self.per_page).checked_add(number.checked_sub(1)?)
    }
}
