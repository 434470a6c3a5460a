//! Choosing the rung and the bag of the next run.

use super::notes::Notes;
use crate::files::LADDER;
use crate::wording::{Tip, changes_in_words, counted};
use pixel::ui::Panel;
use rules::save::Change;
use shell::pages::{Action, Desk};
use words_rules::progress::{Progress, WordsChange};
use words_rules::{Ascent, Footing};

pub fn open(desk: &Desk) -> Vec<Action> {
    let rung = Notes::of(desk).ascent(desk).chosen().rung;
    vec![
        Action::Open(LADDER),
        Action::Focus(format!("Rung{}", rung + 1)),
    ]
}

/// What a button is for, such as 2 for `Rung3`.
fn index_in(row: &str, button: &str) -> Option<usize> {
    button
        .strip_prefix(row)?
        .parse::<usize>()
        .ok()?
        .checked_sub(1)
}

pub fn show(panel: &mut Panel, desk: &Desk) {
    let notes = Notes::of(desk);
    let (ascent, ladder) = (notes.ascent(desk), &notes.ladder);
    let chosen = ascent.chosen();
    panel.show_children("Rungs", ladder.rungs.len());
    panel.show_children("Bags", ladder.bags.len());
    let mut row = |button: String, name: &str, [is_open, is_chosen, is_won]: [bool; 3]| {
        panel.set_text(&format!("{button}/Label"), name);
        panel.set_enabled(&button, is_open);
        panel.set_visible(&format!("{button}/Lock"), !is_open);
        panel.set_visible(&format!("{button}/Chosen"), is_chosen);
        panel.set_visible(&format!("{button}/Won"), is_won);
    };
    for (index, rung) in ladder.rungs.iter().enumerate() {
        let marks = [
            ascent.is_rung_open(index),
            index == chosen.rung,
            ascent.has_won(rung),
        ];
        row(format!("Rung{}", index + 1), &rung.label.name, marks);
    }
    for (index, bag) in ladder.bags.iter().enumerate() {
        let is_won = (ladder.rungs.get(chosen.rung)).is_some_and(|it| ascent.has_won_with(it, bag));
        let marks = [ascent.is_bag_open(index), index == chosen.bag, is_won];
        row(format!("Bag{}", index + 1), &bag.label.name, marks);
    }
    panel.set_enabled("Retry", notes.level.is_some());
    let focus = desk.focus.unwrap_or_default();
    let tip = (index_in("Rung", focus).and_then(|rung| of_rung(ascent, rung)))
        .or_else(|| of_bag(ascent, index_in("Bag", focus)?));
    let of_both = || {
        let changes = changes_in_words(&ladder.terms(chosen).changes);
        Tip::new(notes.names(chosen), changes.unwrap_or(AS_IT_IS.into()))
    };
    tip.unwrap_or_else(of_both).show(panel);
}

const AS_IT_IS: &str = "The usual targets, lives and tiles.";

fn of_rung(ascent: Ascent, rung: usize) -> Option<Tip> {
    let (ladder, own) = (ascent.ladder, ascent.ladder.rungs.get(rung)?);
    let changes = changes_in_words(&ladder.terms(Footing { rung, bag: 0 }).changes);
    let tip = Tip::new(&own.label.name, changes.unwrap_or(AS_IT_IS.into()));
    let bags = ladder
        .bags
        .iter()
        .filter(|bag| ascent.has_won_with(own, bag));
    Some(tip.and(match bags.count() {
        _ if !ascent.is_rung_open(rung) && own.wins > ascent.wins => {
            to_open(own.wins - ascent.wins)
        }
        _ if !ascent.is_rung_open(rung) => {
            format!("win as {} to open it", ladder.rungs[rung - 1].label.name)
        }
        0 => "not won yet".into(),
        count => format!(
            "won with {count} of {}",
            counted(ladder.bags.len() as u64, "bag")
        ),
    }))
}

fn of_bag(ascent: Ascent, bag: usize) -> Option<Tip> {
    let own = ascent.ladder.bags.get(bag)?;
    let rung = ascent.ladder.rungs.get(ascent.chosen().rung)?;
    let changes = changes_in_words(&own.changes);
    let tip = Tip::new(
        &own.label.name,
        changes.unwrap_or("The usual tiles.".into()),
    );
    Some(tip.and(match ascent.has_won_with(rung, own) {
        _ if !ascent.is_bag_open(bag) => to_open(own.wins - ascent.wins),
        true => format!("won as {}", rung.label.name),
        false => format!("not won as {} yet", rung.label.name),
    }))
}

fn to_open(wins: u64) -> String {
    format!("win {} to open it", counted(wins, "more run"))
}

/// The change that makes these the next run's.
pub fn choose(notes: &Notes, footing: Footing) -> Option<Action> {
    let ids = notes.ladder.terms(footing).ids().map(String::from);
    let change = WordsChange::Chose(notes.level.as_ref()?.key.clone(), ids);
    Some(Action::Save(Change::of::<Progress>(&change)))
}

pub fn press(button: &str, desk: &Desk) -> Option<Vec<Action>> {
    let notes = Notes::of(desk);
    let (ascent, chosen) = (notes.ascent(desk), notes.ascent(desk).chosen());
    let footing = match (index_in("Rung", button), index_in("Bag", button)) {
        (Some(rung), _) if ascent.is_rung_open(rung) => Footing { rung, ..chosen },
        (_, Some(bag)) if ascent.is_bag_open(bag) => Footing { bag, ..chosen },
        _ => return None,
    };
    Some(vec![choose(&notes, footing)?])
}
