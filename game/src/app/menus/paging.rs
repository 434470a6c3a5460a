//! Showing a long list a page at a time, with the widgets `Earlier`, `Page` and `Later` in `Paging`.

use crate::ui::Panel;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default)]
pub struct Paging {
    first_shown: usize,
    per_page: usize,
}

impl Paging {
    /// Shows as many of the children of `rows` as the page has items, and gives those items' places.
    pub fn show(&mut self, panel: &mut Panel, rows: &str, items: usize) -> Range<usize> {
        self.per_page = panel.child_count(rows).max(1);
        let pages = items.div_ceil(self.per_page);
        let page = (self.first_shown / self.per_page).min(pages.saturating_sub(1));
        self.first_shown = page * self.per_page;
        let shown = self.first_shown..items.min(self.first_shown + self.per_page);
        panel.show_children(rows, shown.len());
        panel.set_visible("Paging", pages > 1);
        panel.set_text("Page", format_args!("{} / {pages}", page + 1));
        panel.set_enabled("Earlier", page > 0);
        panel.set_enabled("Later", page + 1 < pages);
        shown
    }

    /// Turns the page if the button is for that.
    pub fn press(&mut self, button: &str) {
        match button {
            "Earlier" => self.first_shown = self.first_shown.saturating_sub(self.per_page),
            "Later" => self.first_shown += self.per_page,
            _ => {}
        }
    }

    /// The place of the item behind a button such as `Row1`, whose `kind` is `Row`.
    pub fn item(self, button: &str, kind: &str) -> Option<usize> {
        let number: usize = button.strip_prefix(kind)?.parse().ok()?;
        self.first_shown.checked_add(number.checked_sub(1)?)
    }
}
