//! The perks found so far, a tab and a page at a time.

use super::notes::Notes;
use crate::files::COLLECTION;
use crate::wording::{Tip, capitalised, icon, sort_of};
use pixel::ui::{Paging, Panel};
use rules::perk::PerkKind;
use shell::pages::{Action, Desk};
use std::collections::BTreeSet;
use words_rules::PerkRole;

/// Holds the buttons `Cell1`, `Cell2` and so on.
const CELLS: &str = "Cells";

/// A tab is a button that is named after one of Wordsmith's own kinds, or else after another mode.
fn tab_of(kind: PerkKind) -> String {
    capitalised(PerkRole::of(kind).map_or(kind.mode, |_| kind.name))
}

fn tabs(desk: &Desk) -> BTreeSet<String> {
    let catalogue = desk.assets.perks().catalogue();
    let kinds = catalogue.iter().map(|(_, entry)| entry.kind);
    kinds
        .chain(PerkRole::ALL.map(PerkRole::kind))
        .map(tab_of)
        .collect()
}

/// How many have been found, and how many there are.
pub fn count(desk: &Desk, tab: Option<&str>) -> (usize, usize) {
    let catalogue = desk.assets.perks().catalogue();
    let perks =
        (catalogue.iter()).filter(|(_, entry)| tab.is_none_or(|tab| tab == tab_of(entry.kind)));
    perks.fold((0, 0), |(found, all), (id, _)| {
        (found + usize::from(desk.save.has_found(id)), all + 1)
    })
}

fn turn_to(desk: &Desk, tab: Option<String>) {
    Notes::change(desk, |notes| {
        (notes.tab, notes.paging) = (tab, Paging::default())
    });
}

pub fn open(desk: &Desk) -> Vec<Action> {
    turn_to(desk, None);
    vec![Action::Open(COLLECTION), Action::Focus("Cell1".into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (mut notes, perks) = (Notes::of(desk), desk.assets.perks());
    let chosen = (notes.tab.clone()).unwrap_or_else(|| tab_of(PerkRole::Modifier.kind()));
    for tab in tabs(desk) {
        let (found, all) = count(desk, Some(&tab));
        panel.set_text(&format!("{tab}/Count"), format_args!("{found}/{all}"));
        panel.set_visible(&format!("{tab}/Chosen"), tab == chosen);
    }
    let catalogue = perks.catalogue();
    let mut listed: Vec<_> = catalogue
        .iter()
        .filter(|it| tab_of(it.1.kind) == chosen)
        .collect();
    listed.sort_by_key(|(id, entry)| {
        (
            !desk.save.has_found(id),
            entry.asset.rarity,
            &entry.asset.name,
        )
    });
    let shown = &listed[notes.paging.show(panel, CELLS, listed.len())];
    desk.notes.write(&notes);

    let (found, all) = count(desk, None);
    let mut tip = Tip::new(
        format!("{found} of {all} perks found"),
        "Choose a perk to read about it.",
    );
    for (number, &(id, entry)) in (1..).zip(shown) {
        let (cell, is_found) = (format!("Cell{number}"), desk.save.has_found(id));
        let (frame, picture) = match is_found {
            true => ("FoundFrame", icon(panel, perks, id)),
            false => ("UnknownFrame", panel.picture("UnknownIcon")),
        };
        panel.set_picture(&format!("{cell}/Frame"), panel.picture(frame));
        panel.set_picture(&format!("{cell}/Icon"), picture);
        if desk.focus == Some(&cell) {
            tip = match is_found {
                true => Tip::of_perk(perks, id),
                false => Tip::new("Not found yet", entry.kind.how_found).and(sort_of(entry)),
            };
        }
    }
    tip.show(panel);
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    match tabs(desk).take(button) {
        Some(tab) => turn_to(desk, Some(tab)),
        None => Notes::change(desk, |notes| _ = notes.paging.press(button)),
    }
    Some(Vec::new())
}
