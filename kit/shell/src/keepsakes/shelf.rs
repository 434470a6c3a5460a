//! The shelf's screen: a page of keepsakes, and a card for the one that the player has moved to.

use super::{Catalogue, Keepsake};
use pixel::ui::{Paging, Panel};
use rules::save::Save;

pub const PANEL: &str = "data/ui/shelf.ui";

/// Its buttons are `Place1`, `Place2` and so on.
const PLACE: &str = "Place";

#[derive(Default)]
pub struct ShelfPage {
    paging: Paging,
    /// Its card stays while the focus is on another kind of button.
    chosen: usize,
}

/// Only one of the two pictures shows. The designer has tinted the silhouette.
fn show_picture(panel: &mut Panel, scope: &str, keepsake: &Keepsake, is_won: bool) {
    for (part, is_shown) in [("Picture", is_won), ("Silhouette", !is_won)] {
        let name = format!("{scope}{part}");
        panel.set_picture(&name, Some(keepsake.picture.clone()));
        panel.set_visible(&name, is_shown);
    }
}

fn show_card(panel: &mut Panel, keepsake: &Keepsake, save: &Save) {
    let (is_won, progress) = (keepsake.is_won(save), keepsake.progress(save));
    show_picture(panel, "Large", keepsake, is_won);
    panel.set_text("Mode", keepsake.mode.title());
    panel.set_text("Goal", &keepsake.goal);
    panel.set_visible("IfWon", is_won);
    panel.set_text("Name", &keepsake.name);
    panel.set_text("Story", &keepsake.story);
    panel.set_visible("IfNotWon", !is_won);
    panel.set_text("Progress", format_args!("{progress} of {}", keepsake.count));
    panel.fill_bar("Bar", progress as f32 / keepsake.count as f32);
}

impl ShelfPage {
    pub fn show(
        &mut self,
        panel: &mut Panel,
        catalogue: &Catalogue,
        save: &Save,
        focus: Option<&str>,
    ) {
        let all = &catalogue.keepsakes;
        let page = self.paging.show(panel, "Places", all.len());
        for (number, keepsake) in (1..).zip(&all[page.clone()]) {
            let scope = format!("{PLACE}{number}/");
            show_picture(panel, &scope, keepsake, keepsake.is_won(save));
        }
        let focused = focus.and_then(|button| self.paging.item(button, PLACE));
        let mut choices = focused.into_iter().chain([self.chosen]);
        self.chosen = choices.find(|it| page.contains(it)).unwrap_or(page.start);
        panel.set_visible("Card", !all.is_empty());
        if let Some(keepsake) = all.get(self.chosen) {
            show_card(panel, keepsake, save);
        }
        let won = catalogue.count_won(save);
        panel.set_text("Count", format_args!("{won} of {} won", all.len()));
    }

    pub fn press(&mut self, button: &str) {
        self.paging.press(button);
    }
}
