//! The trophies, and what each player wears.

use crate::notes::Notes;
use crate::rewards;
use crate::rewards::Prizes;
use crate::shared::{keep, records, seat_of, seats, starred};
use dungeon_rules::records::RecordChange;
use pixel::ui::Panel;
use rules::input::Seat;
use rules::party::Difficulty;
use shell::pages::{Action, Desk};

/// Lays a player's cosmetic over their hero's picture. Gives its style.
pub fn show_worn<'a>(
    panel: &mut Panel,
    picture: &str,
    desk: &Desk,
    seat: Seat,
    styles: &'a [Prizes],
) -> Option<(&'a Prizes, Difficulty)> {
    let worn = records(desk).worn[seat.index()].as_ref().and_then(|worn| {
        let style = styles.iter().find(|style| style.name == worn.style)?;
        Some((style, worn.difficulty))
    });
    panel.set_visible(
        picture,
        worn.is_some_and(|(style, _)| style.cosmetic.is_some()),
    );
    let (style, difficulty) = worn?;
    panel.set_picture(picture, style.cosmetic.clone());
    panel.show_frame(picture, difficulty as usize, 0);
    worn
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (styles, records) = (rewards::styles(desk.assets), records(desk));
    let mut shown = 0..0;
    Notes::change(desk, |notes| {
        shown = notes.shelf.show_in_turn(panel, "Shelf", styles.len())
    });
    for (shelf, style) in (1..).zip(&styles[shown]) {
        panel.set_text(&format!("Shelf{shelf}Title"), &style.title);
        for difficulty in Difficulty::ALL {
            let name = |part: &str| format!("Shelf{shelf}{}{part}", difficulty.title());
            let won = records.won(&style.reward(difficulty));
            let is_won = won.is_some();
            panel.set_text(
                &name("Name"),
                starred(won.unwrap_or_default(), difficulty.title()),
            );
            panel.set_visible(&name("Trophy"), is_won && style.trophy.is_some());
            panel.set_visible(&name("Empty"), !is_won);
            panel.set_picture(&name("Trophy"), style.trophy.clone());
            panel.show_frame(&name("Trophy"), difficulty as usize, 0);
        }
    }
    let owned = (records.rewards.union(&records.assisted_rewards))
        .filter(|it| styles.iter().any(|style| style.name == it.style));
    let (owned, all) = (owned.count(), styles.len() * Difficulty::ALL.len());
    panel.set_text("Count", format_args!("{owned} of {all} won"));
    panel.set_visible(
        "Legend",
        !records.assisted_rewards.is_subset(&records.rewards),
    );
    panel.set_visible("NothingYet", owned == 0);
    panel.set_visible("HowToWear", owned > 0);
    for (number, seat) in seats() {
        let worn = show_worn(
            panel,
            &format!("Wear{number}/Cosmetic"),
            desk,
            seat,
            &styles,
        );
        let words =
            worn.map(|(style, difficulty)| format!("{}\n{}", style.title, difficulty.title()));
        panel.set_text(
            &format!("Wear{number}/Label"),
            words.as_deref().unwrap_or("Nothing"),
        );
        panel.set_enabled(&format!("Wear{number}"), owned > 0);
    }
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    if button == "More" {
        Notes::change(desk, |notes| _ = notes.shelf.press(button));
        return Some(Vec::new());
    }
    let (seat, styles) = (seat_of(button, "Wear")?, rewards::styles(desk.assets));
    let next = records(desk).next_to_wear(seat, |reward| {
        styles.iter().any(|style| style.name == reward.style)
    });
    Some(vec![keep(RecordChange::Wear(seat, next))])
}
