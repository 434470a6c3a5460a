//! Boons and the day's twist, on the front page, the HUD and the pause screen.

use crate::notes::Notes;
use crate::shared::seats;
use dungeon_rules::boon::{Offer, TWIST};
use dungeon_rules::schedule::{SCHEDULE_FILE, Schedule};
use dungeon_stage::{Journey, Progress, party};
use pixel::ui::Panel;
use rules::day::Day;
use rules::perk::{Owned, PerkId};
use shell::pages::Desk;
use shell::showing::Showing;
use sim::perks::Perks;

/// For how many ticks a perk that has done something is lit.
const PING: u32 = 20;

/// Its name and its description.
fn wording(perks: &Perks, id: &PerkId) -> (String, String) {
    match perks.catalogue().get(id) {
        Some(perk) => (perk.asset.name.clone(), perk.asset.described()),
        None => (id.to_string(), "Its file is missing.".into()),
    }
}

/// Fills in `PREFIXIcon`, `PREFIXName` and `PREFIXWords`.
fn describe(panel: &mut Panel, prefix: &str, perks: &Perks, id: &PerkId) {
    let (name, words) = wording(perks, id);
    let is_twist = perks.catalogue().get(id).is_some_and(|it| it.kind == TWIST);
    let title = if is_twist { "Twist: " } else { "" };
    panel.set_picture(&format!("{prefix}Icon"), perks.icon(id));
    panel.set_text(&format!("{prefix}Name"), format_args!("{title}{name}"));
    panel.set_text(&format!("{prefix}Words"), words);
}

fn held<'a>(showing: &Showing<'a>) -> &'a [Owned] {
    Progress::of(showing.graph).map_or(&[], |it| &it.trail.perks)
}

/// The name and the description of a run's.
pub fn twist_of(showing: &Showing) -> Option<(String, String)> {
    let (first, perks) = (held(showing).first()?, showing.run.perks());
    (perks.catalogue().get(&first.id)?.kind == TWIST).then(|| wording(perks, &first.id))
}

pub fn show_on_front(panel: &mut Panel, desk: &Desk, day: Day) {
    let known = Notes::of(desk).twist.filter(|(of, _)| *of == day);
    let (_, twist) = known.unwrap_or_else(|| {
        // A run that is started says what is wrong with a schedule.
        let schedule = Schedule::read(SCHEDULE_FILE.as_ref()).unwrap_or_default();
        let charter = schedule.charter_of(day.seed());
        let found = (day, charter.and_then(|it| it.twist_on(day).cloned()));
        Notes::change(desk, |notes| notes.twist = Some(found.clone()));
        found
    });
    panel.set_visible("Twist", twist.is_some());
    if let Some(twist) = twist {
        describe(panel, "Twist", desk.assets.perks(), &twist);
    }
}

pub fn show_on_hud(panel: &mut Panel, showing: &Showing) {
    let (progress, held) = (Progress::of(showing.graph), held(showing));
    let fired_on = Journey::of(showing.graph).map(|it| &it.aftermath.fired_on);
    panel.show_children("Helds", held.len());
    for (number, perk) in (1..=panel.child_count("Helds")).zip(held) {
        let name = |part: &str| format!("Held{number}{part}");
        let fired_on = fired_on.as_ref().ok().and_then(|it| it.get(&perk.id));
        let is_lit = fired_on.is_some_and(|&it| showing.run.tick().saturating_sub(it) < PING);
        panel.set_picture(&name("Icon"), showing.run.perks().icon(&perk.id));
        panel.set_visible(&name("Ping"), is_lit && showing.run.allows_flashes());
        panel.set_visible(&name("Count"), perk.me.count > 0);
        panel.set_text(&name("Count"), perk.me.count);
    }

    let is_first_room = held.len() == 1 && progress.is_some_and(|it| it.splits.is_empty());
    let twist = twist_of(showing).filter(|_| is_first_room);
    panel.set_visible("Twist", twist.is_some());
    if let Some((name, words)) = twist {
        panel.set_text("TwistWords", format_args!("{name}: {words}"));
    }

    let offer = progress.and_then(|it| it.offer.as_ref());
    panel.set_visible("Offer", offer.is_some());
    if let Some(offer) = offer {
        show_offer(panel, showing, offer);
    }
}

fn show_offer(panel: &mut Panel, showing: &Showing, offer: &Offer) {
    let perks = showing.run.perks();
    panel.show_children("Cards", offer.cards().len());
    for (place, id) in offer.cards().iter().enumerate() {
        let card = format!("Card{}", place + 1);
        describe(panel, &card, perks, id);
        let rarity = perks.catalogue().get(id).map(|it| it.asset.rarity);
        let rarity = ["Common", "Uncommon", "Rare"][rarity.unwrap_or_default() as usize];
        panel.set_text(&format!("{card}Rarity"), rarity);
        let mut is_lit = false;
        for (number, seat) in seats() {
            let points =
                party::in_seat(showing.graph, seat).is_some() && offer.card_of(seat) == place;
            panel.set_visible(&format!("{card}Mark{number}"), points);
            let has_voted = points && offer.has_voted(seat);
            panel.set_visible(&format!("{card}Vote{number}"), has_voted);
            is_lit |= points;
        }
        panel.set_visible(&format!("{card}Lit"), is_lit);
    }
}

/// They are listed while their button has the focus.
pub fn show_on_pause(panel: &mut Panel, desk: &Desk, showing: &Showing) {
    let held = held(showing);
    panel.set_visible("Boons", !held.is_empty());
    let is_open = !held.is_empty() && desk.focus == Some("Boons");
    panel.set_visible("BoonCase", is_open);
    panel.set_visible("MapHeading", !is_open);
    if is_open {
        panel.set_visible("Map", false);
    }
    panel.show_children("BoonList", held.len());
    for (number, perk) in (1..=panel.child_count("BoonList")).zip(held) {
        describe(
            panel,
            &format!("Boon{number}"),
            showing.run.perks(),
            &perk.id,
        );
    }
}
