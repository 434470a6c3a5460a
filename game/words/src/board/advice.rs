//! The line above the hand, which always says what to do next.

use crate::view::{Remark, Spot, Tone, View};
use crate::wording::{counted, figure};
use words_rules::{Dictionary, Game, Letter, Library, Phase, RoundKind, Special};

pub const REDRAWN: &str = "That hand had no word in it, so here is a new one, free.";
pub const NO_FOCUS: &str = "Choose with the arrows or the mouse first.";
pub const NOTHING_TO_SELL: &str = "Pick up a modifier, and put it down here to sell it.";
pub const TAP_AGAIN: &str = "Tap it again to take it.";
pub const PASSING: &str = "No refreshes left. Press again to give up a play for a new hand.";
pub const PICK_LEFT: &str = "You still have a free pick. Press again to go without it.";

/// Short enough to leave the player better words to find.
const EXAMPLE_LETTERS: usize = 4;

/// An easy word to begin a run with.
pub fn example(game: &Game, library: &Library) -> Option<String> {
    if !game.table.history().is_empty() {
        return None;
    }
    let endings = |dictionary: &Dictionary, word: &str| {
        // A word that takes these endings is nearly always an everyday one.
        (["s", "ed", "ing", "er"].iter())
            .filter(|ending| dictionary.has(&format!("{word}{ending}")))
            .count()
    };
    let is_in_sight = |word: &str| {
        let has = |letter| {
            game.table
                .hand()
                .iter()
                .any(|tile| tile.letter == letter && !tile.is(Special::Wild))
        };
        word.chars().filter_map(Letter::of).all(has)
    };
    let words = game.words_in_hand(&library.dictionary);
    let best = words.max_by_key(|word| {
        let fit = std::cmp::Reverse(word.len().abs_diff(EXAMPLE_LETTERS));
        (is_in_sight(word), fit, endings(&library.dictionary, word))
    });
    best.map(str::to_uppercase)
}

pub fn taken(name: &str, before: &Game, game: &Game) -> String {
    if game.upgrades.len() > before.upgrades.len() {
        format!("Drag {name} onto a tile, now or in a round.")
    } else if game.modifiers.len() > before.modifiers.len().max(1) {
        format!("{name} is yours. Modifiers act from the left: drag them into order.")
    } else {
        format!("{name} is yours.")
    }
}

pub fn line(view: &View, game: &Game) -> Option<Remark> {
    if let Some(scoring) = &view.scoring {
        return scoring.caption.clone();
    }
    let held = view.held.map(|held| match (held, game.phase) {
        (Spot::Upgrade(_), _) => "Put it down on a tile.",
        (_, Phase::Shop) => "Put it down in another slot, or on Sell.",
        _ => "Put it down in another slot.",
    });
    let held = held.map(|text| (Tone::Gold, text.into()));
    held.or(view.remark.clone()).or_else(|| match game.phase {
        Phase::Round => Some(in_round(view, game)),
        Phase::Shop => Some(in_shop(game)),
        Phase::Won | Phase::Lost => None,
    })
}

fn in_round(view: &View, game: &Game) -> Remark {
    let (round, rules) = (game.table.round(), game.table.rules());
    let is_new = view.example.is_some() && !view.is_watched;
    if let Some(word) = &view.spelled {
        let lengths = &rules.length_points;
        let points = lengths.get(word.len()).or(lengths.last()).copied();
        let word = word.to_uppercase();
        let text = match points.unwrap_or(0) {
            _ if is_new => {
                format!("{word} is a word. {{Press Enter|Press X|Tap Play}} to play it.")
            }
            0 => format!("{word} is a word."),
            points => format!("{word} is a word, with +{points} for its length."),
        };
        return (Tone::Good, text);
    }
    let short = figure(round.target.saturating_sub(round.score));
    match (view.example.as_ref().filter(|_| is_new), round.kind) {
        (Some(word), _) => (
            Tone::Gold,
            format!(
                "{{Type or click|Spell|Tap out}} a word from your tiles{{| with A}}, such as {word}."
            ),
        ),
        (_, RoundKind::Bonus) => (
            Tone::Gold,
            "Bonus round: the more points, the more coins.".into(),
        ),
        _ if round.plays == 1 => (
            Tone::Bad,
            format!("Last play: score {short}, or lose a life."),
        ),
        (_, RoundKind::Twist(twist)) if rules.has_twists => {
            (Tone::Strong, twist.wording().1.into())
        }
        _ => {
            let plays = counted(round.plays, "play");
            (
                Tone::Plain,
                format!("Score {short} more in {plays}. Long words score best."),
            )
        }
    }
}

fn in_shop(game: &Game) -> Remark {
    let last = game.last_round.as_ref();
    let is_again =
        last.is_some_and(|last| last.kind != RoundKind::Bonus && last.score < last.target);
    let choice = match game.table.free_picks() {
        0 => "Buy more with coins, or go on.".into(),
        picks => format!("Choose {} for free.", counted(picks, "perk")),
    };
    match is_again {
        true => (
            Tone::Bad,
            format!("That round must be played again. {choice}"),
        ),
        false => (Tone::Plain, choice),
    }
}
