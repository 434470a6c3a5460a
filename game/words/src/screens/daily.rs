//! The day's run: its bag, its record, the streak, and the line to share.

use super::notes::Notes;
use super::{front, starting};
use crate::Wordsmith;
use crate::files::DAILY;
use crate::wording::{capitalised, changes_in_words, counted, figure, whereabouts, word_and_score};
use pixel::ui::Panel;
use rules::day::Day;
use shell::pages::{Action, Desk};
use words_rules::progress::Progress;
use words_rules::{Daily, Game};

fn daily<'a>(desk: &'a Desk) -> &'a Daily {
    &desk.save.part::<Progress>().daily
}

fn todays_run<'a>(desk: &'a Desk) -> Option<&'a Game> {
    (daily(desk).left.as_ref()).filter(|left| left.terms.day == Some(desk.today))
}

/// One that was begun on another day, and can still count for it.
fn earlier_run<'a>(desk: &'a Desk) -> Option<(Day, &'a Game)> {
    let left = daily(desk).left.as_ref()?;
    let is_open = |day: &Day| *day != desk.today && !daily(desk).days.contains_key(day);
    Some((left.terms.day.filter(is_open)?, left))
}

pub fn open(desk: &Desk) -> Vec<Action> {
    let focus = match todays_run(desk) {
        _ if earlier_run(desk).is_some() => "Finish",
        None if daily(desk).days.contains_key(&desk.today) => "Copy",
        _ => "Today",
    };
    vec![Action::Open(DAILY), Action::Focus(focus.into())]
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let (daily, ladder) = (daily(desk), Notes::of(desk).ladder);
    let (record, left) = (daily.days.get(&desk.today), todays_run(desk));
    panel.set_text("Date", desk.today.in_full());
    if let Some(bag) = ladder.bags.get(ladder.footing_on(desk.today).bag) {
        panel.set_text("BagName", &bag.label.name);
        let changes = changes_in_words(&bag.changes);
        panel.set_text("BagText", changes.unwrap_or("The usual tiles.".into()));
    }
    let standing = match (record, left) {
        (Some(record), _) => format!(
            "{} · {}\nBest word: {}",
            capitalised(&record.ending()),
            counted(record.points, "point"),
            word_and_score(record.word.as_ref())
        ),
        (None, Some(left)) => whereabouts(left),
        (None, None) => String::new(),
    };
    panel.set_visible("Unplayed", standing.is_empty());
    panel.set_text("Standing", standing);

    let wins = daily.days.values().filter(|it| it.lives > 0).count();
    let most = daily.days.values().map(|it| it.points).max();
    panel.set_text("Streak", counted(daily.streak(desk.today) as u64, "day"));
    panel.set_text("Longest", counted(daily.longest_streak() as u64, "day"));
    panel.set_text("Wins", format_args!("{wins} of {}", daily.days.len()));
    panel.set_text("BestPoints", figure(most.unwrap_or(0)));
    let days = std::iter::successors(Some(desk.today), |day| day.previous());
    for (number, day) in (1..=panel.child_count("Week")).rev().zip(days) {
        let record = daily.days.get(&day);
        let lost = record.filter(|it| it.lives == 0);
        panel.set_text(&format!("Day{number}Date"), day.in_short());
        panel.set_visible(
            &format!("Day{number}Won"),
            record.is_some() && lost.is_none(),
        );
        let round = lost.map(|it| format!("round {}", it.round));
        panel.set_text(&format!("Day{number}Round"), round.unwrap_or_default());
    }

    let label = match (left, record) {
        (Some(_), _) => "Continue",
        (None, Some(_)) => "Practise",
        (None, None) => "Play today's",
    };
    panel.set_text("Today/Label", label);
    panel.set_enabled("Copy", record.is_some());
    let earlier = earlier_run(desk);
    panel.set_visible("Finish", earlier.is_some());
    panel.set_visible("Unfinished", earlier.is_some());
    if let Some((day, _)) = earlier {
        panel.set_text("Finish/Label", format_args!("Finish {}", day.in_short()));
    }
}

pub fn copy(desk: &Desk, day: Day) -> Option<Vec<Action>> {
    Some(vec![Action::Copy(daily(desk).line(day)?)])
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let left = match button {
        "Copy" => return copy(desk, desk.today),
        "Finish" => Some(earlier_run(desk)?.1),
        "Today" => todays_run(desk),
        _ => return None,
    };
    // Everyone has the first level, whichever is in hand.
    let level = front::choose(desk, desk.levels(&Wordsmith).into_iter().next()?);
    Notes::change(desk, |notes| notes.level = Some(level));
    match left {
        Some(left) => starting::go_on(desk, left),
        None => {
            let terms = Notes::of(desk).ladder.terms_on(desk.today);
            starting::anew(desk, desk.today.seed(), terms)
        }
    }
}
