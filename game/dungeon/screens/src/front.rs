//! The first page: the day, the difficulty and the seats.

use crate::chosen::{chosen_day, describe, left_run};
use crate::files::{CALENDAR, SHELF};
use crate::notes::Notes;
use crate::shared::{keep, longer, party, records, seats, starred};
use crate::{boons, calendar, keys, rewards, shelf};
use dungeon_rules::Loadout;
use dungeon_rules::records::RecordChange;
use pixel::ui::Panel;
use rules::leaderboard::BoardId;
use rules::party::Difficulty;
use rules::run::Aid;
use rules::seating::{Device, Sitter};
use rules::tick::as_clock;
use shell::pages::{Action, Desk};

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (day, records) = (chosen_day(desk), records(desk));
    panel.set_text("Date", day.in_full());
    panel.set_visible("Today", day == desk.today);
    panel.set_visible("Past", day != desk.today);
    let (aid, streak) = longer(|aid| records.streak(desk.today, aid));
    panel.set_text("Streak", starred(aid, format_args!("Streak {streak}")));
    let mut has_star = !aid.is_unaided();
    panel.set_visible("Flame", streak > 0);
    for difficulty in Difficulty::ALL {
        let (name, best) = (
            difficulty.title(),
            Aid::first(|aid| records.best(day, difficulty, aid)),
        );
        has_star |= best.is_some_and(|(aid, _)| !aid.is_unaided());
        panel.set_visible(&format!("{name}/Chosen"), difficulty == records.difficulty);
        panel.set_visible(&format!("{name}Blurb"), difficulty == records.difficulty);
        let time = best.map(|(aid, best)| starred(aid, as_clock(best.ticks)));
        panel.set_text(&format!("{name}/Best"), time.unwrap_or_default());
    }
    panel.set_visible("Legend", has_star);
    show_seats(panel, desk);
    boons::show_on_front(panel, desk, day);
    let left = left_run(desk);
    panel.set_visible("Continue", left.is_some());
    let words = left.map(|(day, left)| describe(day, left));
    panel.set_visible("Left", left.is_some());
    panel.set_text("LeftRun", words.unwrap_or_default());
    match desk.seating.players() {
        0 | 1 => panel.set_text("Start/Label", "Play alone"),
        players => panel.set_text("Start/Label", format_args!("Play as {players}")),
    }
}

fn show_seats(panel: &mut Panel, desk: &Desk) {
    // Styles take a moment to load.
    let is_dressed = records(desk).worn.iter().any(Option::is_some);
    let styles = if is_dressed {
        rewards::styles(desk.assets)
    } else {
        Vec::new()
    };
    for (number, seat) in seats() {
        let device = match desk.seating.sitter(seat) {
            Sitter::Playing(device) => Some(device),
            _ => None,
        };
        let name = |part: &str| format!("Seat{number}{part}");
        panel.set_visible(&name("Taken"), device.is_some());
        panel.set_visible(&name("Free"), device.is_none());
        panel.set_visible(&name("Invitation"), number == desk.seating.players() + 1);
        for (part, half) in ["JoinLeft", "JoinRight"].into_iter().zip(Device::KEYS) {
            panel.set_visible(&name(part), desk.seating.seat_of(half).is_none());
            let key = keys::of_half(half, desk.bindings).strike;
            panel.set_text(&name(&format!("{part}Key")), format_args!("press {key}"));
        }
        shelf::show_worn(panel, &name("Cosmetic"), desk, seat, &styles);
        if let Some(device) = device {
            let keys = keys::of(device, desk);
            keys::show_device(panel, &name(""), Some(device));
            panel.set_text(&name("Keys"), keys.buttons("\n"));
            let how = match device {
                Device::Touch => "Tap".into(),
                _ => keys::of_half(device, desk.bindings).shoot,
            };
            panel.set_text(&name("Quit"), format_args!("{how} to sit out"));
        }
    }
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let chosen = Difficulty::ALL.into_iter().find(|&it| it.title() == button);
    Some(match button {
        "Start" => {
            let loadout = Loadout {
                party: party(desk),
                difficulty: records(desk).difficulty,
                ..Loadout::default()
            };
            vec![Action::Play(loadout.setup(chosen_day(desk).seed()))]
        }
        "Continue" => {
            let (day, left) = left_run(desk)?;
            vec![Action::Play(left.resumed().setup(day.seed()))]
        }
        "Calendar" => {
            let day = chosen_day(desk);
            Notes::change(desk, |notes| notes.month = Some(day));
            vec![Action::Open(CALENDAR), Action::Focus(calendar::button(day))]
        }
        "Standings" => vec![Action::Standings(BoardId {
            day: chosen_day(desk),
            difficulty: records(desk).difficulty,
            players: party(desk),
            by: Default::default(),
        })],
        "Shelf" => vec![Action::Open(SHELF)],
        _ => vec![keep(RecordChange::Choose(chosen?))],
    })
}
