//! A month of days, each with its best time.

use crate::chosen::open_front;
use crate::notes::Notes;
use crate::shared::{counted, longer, records, starred};
use pixel::ui::Panel;
use rules::day::Day;
use rules::party::Difficulty;
use rules::run::Aid;
use rules::tick::as_clock;
use shell::pages::{Action, Desk};

/// A month of 31 days that begins on a Sunday reaches the 37th place.
const PLACES: u32 = 37;

fn blanks(month: Day) -> u32 {
    month.numbered(1).map_or(0, Day::weekday)
}

pub fn button(day: Day) -> String {
    format!("Day{}", blanks(day) + day.number())
}

fn day_at(month: Day, place: u32) -> Option<Day> {
    month.numbered(place.checked_sub(blanks(month))?)
}

fn day_of(button: &str, desk: &Desk) -> Option<Day> {
    day_at(month(desk), button.strip_prefix("Day")?.parse().ok()?)
}

fn month(desk: &Desk) -> Day {
    Notes::of(desk).month.unwrap_or(desk.today)
}

fn next_month(desk: &Desk) -> Option<Day> {
    let first = month(desk).month_after()?.numbered(1)?;
    (first <= desk.today).then_some(first)
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (month, records) = (month(desk), records(desk));
    panel.set_text("Month", month.month());
    panel.set_enabled("Earlier", month.month_before().is_some());
    panel.set_enabled("Later", next_month(desk).is_some());
    for (name, (aid, days)) in [
        ("Streak", longer(|aid| records.streak(desk.today, aid))),
        ("Longest", longer(|aid| records.longest_streak(aid))),
    ] {
        panel.set_text(name, starred(aid, counted(days, "day")));
    }
    panel.set_visible("Legend", !records.assisted_days.is_empty());
    for place in 1..=PLACES {
        let (name, day) = (format!("Day{place}"), day_at(month, place));
        panel.set_visible(&name, day.is_some());
        let Some(day) = day else {
            continue;
        };
        let hardest = Aid::first(|aid| records.cleared(day, aid)?.bests.last_key_value());
        let part = |part: &str| format!("{name}/{part}");
        panel.set_enabled(&name, day <= desk.today);
        panel.set_text(&part("Label"), day.number());
        let time = match hardest {
            Some((aid, (_, best))) => starred(aid, as_clock(best.ticks)),
            None if day == desk.today => "Today".into(),
            None => String::new(),
        };
        panel.set_text(&part("Time"), time);
        panel.set_visible(&part("Medal"), hardest.is_some());
        panel.show_frame(
            &part("Medal"),
            hardest.map_or(0, |(_, (&it, _))| it as usize),
            0,
        );
        panel.set_visible(&part("Flame"), records.is_on_the_day(day, Aid::Assisted));
        panel.set_visible(&part("Left"), records.left.contains_key(&day));
    }

    let day = desk.focus.and_then(|button| day_of(button, desk));
    panel.set_visible("Details", day.is_some());
    if let Some(day) = day {
        panel.set_text("Date", day.in_short());
        for difficulty in Difficulty::ALL {
            let best = Aid::first(|aid| records.best(day, difficulty, aid));
            let words = best.map(|(aid, best)| {
                format!("{} {}", starred(aid, as_clock(best.ticks)), best.party)
            });
            let name = format!("{}Best", difficulty.title());
            panel.set_text(&name, words.as_deref().unwrap_or("—"));
        }
    }
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let turned = match button {
        "Earlier" => month(desk).month_before()?,
        "Later" => next_month(desk)?,
        _ => {
            let day = day_of(button, desk).filter(|&day| day <= desk.today)?;
            Notes::change(desk, |notes| notes.day = (day != desk.today).then_some(day));
            return Some(open_front(desk));
        }
    };
    Notes::change(desk, |notes| notes.month = Some(turned));
    Some(Vec::new())
}
