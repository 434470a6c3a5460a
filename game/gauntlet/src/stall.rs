//! The shop's page of perks. Its widgets are numbered from 1: `Ware1`, `Slot1` and so on.

use super::GauntletLevel;
use fyrox::plugin::error::{GameError, GameResult};
use gauntlet_rules::{CarriedPerks, Deal, GauntletChange, NoDeal, Progress, Stall};
use pixel::ui::Panel;
use rules::perk::{PerkId, Rarity};
use rules::save::Change;
use shell::pages::{Action, Desk, StallPage};
use shell::showing::Showing;

pub struct PerkStall;

fn stall_of(showing: &Showing) -> Result<Stall, GameError> {
    let level = GauntletLevel::of(showing.graph)?;
    Ok(level.settings(showing.graph)?.stall())
}

fn wares(stall: Stall, showing: &Showing) -> Vec<PerkId> {
    let (catalogue, setup) = (showing.run.perks().catalogue(), showing.run.setup());
    let CarriedPerks(carried) = setup.loadout.get();
    stall.wares(
        &catalogue,
        setup.seed,
        showing.save.part::<Progress>().runs,
        &carried,
    )
}

/// `Sell2` is `Sell` and index 1.
fn split(button: &str) -> Option<(&str, usize)> {
    let verb = button.trim_end_matches(|c: char| c.is_ascii_digit());
    let number: usize = button[verb.len()..].parse().ok()?;
    Some((verb, number.checked_sub(1)?))
}

/// A perk's name and description.
pub(super) fn wording(showing: &Showing, id: &PerkId) -> (String, String) {
    match showing.run.perks().catalogue().get(id) {
        Some(entry) => (entry.asset.name.clone(), entry.asset.described()),
        None => (
            id.to_string(),
            "Its file is missing or broken, so it does nothing.".into(),
        ),
    }
}

fn show_wares(panel: &mut Panel, showing: &Showing, stall: Stall) {
    let (perks, wares) = (showing.run.perks(), wares(stall, showing));
    let catalogue = perks.catalogue();
    panel.show_children("Wares", wares.len());
    for (number, id) in (1..).zip(&wares) {
        let (part, button) = (|part| format!("Ware{number}{part}"), format!("Buy{number}"));
        let (name, description) = wording(showing, id);
        panel.set_picture(&part("Icon"), perks.icon(id));
        panel.set_text(&part("Name"), name);
        panel.set_text(&part("Description"), description);
        let rarity = catalogue.get(id).map(|entry| entry.asset.rarity);
        panel.set_visible(&part("Uncommon"), rarity == Some(Rarity::Uncommon));
        panel.set_visible(&part("Rare"), rarity == Some(Rarity::Rare));

        let answer = showing
            .save
            .part::<Progress>()
            .can_deal(&stall.buying(&catalogue, id));
        panel.set_text(&format!("{button}/Label"), stall.price(&catalogue, id));
        panel.set_enabled(&button, answer.is_ok());
        panel.set_visible(&part("Bought"), answer == Err(NoDeal::AlreadyOwned));
        let why_not = match answer {
            Err(NoDeal::NoFreeSlot) => "No free slot".into(),
            Err(NoDeal::Short(coins)) => format!("Need {coins} more"),
            _ => String::new(),
        };
        panel.set_text(&part("Refusal"), why_not);
    }
}

fn show_owned(panel: &mut Panel, showing: &Showing, stall: Stall, focus: Option<&str>) {
    let (perks, owned) = (
        showing.run.perks(),
        &showing.save.part::<Progress>().perks.owned,
    );
    let used = format!("{} of {}", owned.len(), stall.slots);
    panel.set_text("SlotsUsed", used);
    panel.show_children("EmptySlots", stall.slots);
    panel.show_children("Slots", owned.len());
    for (number, perk) in (1..).zip(owned) {
        let name = wording(showing, &perk.id).0;
        panel.set_picture(&format!("Own{number}/Icon"), perks.icon(&perk.id));
        panel.set_text(&format!("Own{number}/Label"), name);
        panel.set_visible(&format!("Up{number}"), number > 1);
        panel.set_visible(&format!("Down{number}"), number < owned.len());
        let refund = stall.refund(&perks.catalogue(), &perk.id);
        panel.set_text(&format!("Sell{number}/Label"), format!("Sell {refund}"));
    }

    let focus = focus.and_then(split).filter(|&(verb, _)| verb != "Buy");
    let chosen = focus.and_then(|(_, slot)| owned.get(slot));
    panel.set_visible("Advice", chosen.is_none());
    let about = chosen.map(|perk| match (wording(showing, &perk.id).1, perk.me.count) {
        (description, 0) => description,
        (description, count) => format!("{description} Now {count}."),
    });
    panel.set_text("About", about.unwrap_or_default());
}

impl StallPage for PerkStall {
    fn file(&self) -> &'static str {
        "data/ui/gauntlet/perks.ui"
    }

    fn show(&self, panel: &mut Panel, desk: &Desk) -> GameResult {
        let showing = desk.run()?;
        let stall = stall_of(showing)?;
        panel.set_text("Bank", showing.save.part::<Progress>().bank);
        show_wares(panel, showing, stall);
        show_owned(panel, showing, stall, desk.focus);
        Ok(())
    }

    fn press(&self, button: &str, desk: &Desk) -> Option<Vec<Action>> {
        let (showing, (verb, index)) = (desk.showing.as_ref()?, split(button)?);
        let (stall, catalogue) = (stall_of(showing).ok()?, showing.run.perks().catalogue());
        let owned = &showing.save.part::<Progress>().perks.owned;
        let last = owned.len().saturating_sub(1);
        // The focus goes with a perk that moves, and never stays on a Sell button for the next one.
        let (deal, focus) = match verb {
            "Buy" => {
                let wares = wares(stall, showing);
                (stall.buying(&catalogue, wares.get(index)?), button.into())
            }
            "Sell" => {
                let focus = match last {
                    0 => "Back".into(),
                    _ => format!("Own{}", last.min(index + 1)),
                };
                (stall.selling(&catalogue, &owned.get(index)?.id), focus)
            }
            "Up" | "Down" => {
                let (to, end) = match verb {
                    "Up" => (index.saturating_sub(1), 0),
                    _ => (index + 1, last),
                };
                let (id, verb) = (
                    owned.get(index)?.id.clone(),
                    if to == end { "Own" } else { verb },
                );
                (Deal::Move { id, to }, format!("{verb}{}", to + 1))
            }
            _ => return None,
        };
        let save = Action::Save(Change::of::<Progress>(&GauntletChange::Deal(deal)));
        Some(vec![save, Action::Focus(focus)])
    }
}
