//! The perks found so far, a kind and a page at a time.

use super::{COLLECTION, Notes};
use crate::pages::{Action, Desk};
use crate::ui::Panel;
use crate::words::wording::{Tip, icon, sort_of};
use rules::perk::{Kind, PerkId};

/// Each has a button of its name.
pub const TABS: [Kind; 4] = [Kind::Modifier, Kind::Gift, Kind::Upgrade, Kind::Gauntlet];

/// Holds the buttons `Cell1`, `Cell2` and so on.
const CELLS: &str = "Cells";

fn is_found(desk: &Desk, id: &PerkId) -> bool {
    desk.save.words.found.contains(id) || desk.save.gauntlet.perks.found.contains(id)
}

/// How many have been found, and how many there are.
pub fn count(desk: &Desk, kind: Option<Kind>) -> (usize, usize) {
    let catalogue = desk.assets.perks().catalogue();
    let perks = (catalogue.iter()).filter(|(_, entry)| kind.is_none_or(|kind| kind == entry.kind));
    perks.fold((0, 0), |(found, all), (id, _)| {
        (found + usize::from(is_found(desk, id)), all + 1)
    })
}

pub fn open(desk: &Desk) -> Vec<Action> {
    Notes::change(desk, |notes| (notes.tab, notes.page) = (0, 0));
    vec![Action::Open(COLLECTION), Action::Focus("Cell1".into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (notes, perks) = (Notes::of(desk), desk.assets.perks());
    let (catalogue, kind) = (perks.catalogue(), TABS[notes.tab % TABS.len()]);
    for tab in TABS {
        let (found, all) = count(desk, Some(tab));
        panel.set_text(&format!("{tab:?}/Count"), format_args!("{found}/{all}"));
        panel.set_visible(&format!("{tab:?}/Chosen"), tab == kind);
    }
    let mut listed: Vec<_> = catalogue.iter().filter(|it| it.1.kind == kind).collect();
    listed.sort_by_key(|(id, entry)| (!is_found(desk, id), entry.asset.rarity, &entry.asset.name));
    let per_page = panel.child_count(CELLS).max(1);
    let pages = listed.len().div_ceil(per_page).max(1);
    let page = notes.page.min(pages - 1);
    panel.set_text("Page", format_args!("{} / {pages}", page + 1));
    panel.set_visible("Paging", pages > 1);
    panel.set_enabled("Earlier", page > 0);
    panel.set_enabled("Later", page + 1 < pages);

    let shown = listed.chunks(per_page).nth(page).unwrap_or_default();
    panel.show_children(CELLS, shown.len());
    let how = match kind {
        Kind::Gauntlet => "Buy it in Gauntlet's shop to find it.",
        _ => "A perk is found once it has been on offer between rounds.",
    };
    let (found, all) = count(desk, None);
    let mut tip = Tip::new(
        format!("{found} of {all} perks found"),
        "Point at a perk to read about it.",
    );
    for (number, &(id, entry)) in (1..).zip(shown) {
        let (cell, is_found) = (format!("Cell{number}"), is_found(desk, id));
        let (frame, picture) = match is_found {
            true => ("FoundFrame", icon(panel, perks, id)),
            false => ("UnknownFrame", panel.picture("UnknownIcon")),
        };
        panel.set_picture(&format!("{cell}/Frame"), panel.picture(frame));
        panel.set_picture(&format!("{cell}/Icon"), picture);
        if desk.focus == Some(&cell) {
            tip = match is_found {
                true => Tip::of_perk(perks, id),
                false => Tip::new("Not found yet", how).and(sort_of(entry)),
            };
        }
    }
    tip.show(panel);
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let tab = TABS.iter().position(|tab| format!("{tab:?}") == button);
    Notes::change(desk, |notes| match (button, tab) {
        (_, Some(tab)) => (notes.tab, notes.page) = (tab, 0),
        ("Earlier", _) => notes.page = notes.page.saturating_sub(1),
        ("Later", _) => notes.page += 1,
        _ => {}
    });
    Some(Vec::new())
}
