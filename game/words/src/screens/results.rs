//! Both endings.

use super::notes::Notes;
use super::{daily, rungs, starting};
use crate::wording::{counted, figure, icon, terms_in_words, word_and_score};
use crate::{game, library};
use pixel::ui::Panel;
use rules::seed::Seed;
use shell::pages::{Action, Desk};
use shell::showing::Showing;
use sim::scripts::prelude::*;
use words_rules::progress::Progress;
use words_rules::{Footing, Game, Phase, Played};

pub fn show(panel: &mut Panel, desk: &Desk, showing: &Showing) -> GameResult {
    let (game, notes) = (game(showing.graph)?, Notes::of(desk));
    let (before, terms) = (&notes.bests, &game.terms);
    let (round, points) = (game.table.round().number, game.table.tally().points);
    let rounds = library(showing.graph)?.tuning.targets.len();
    let (counts, is_endless) = (!showing.run.is_tuned(), terms.endless.is_some());
    panel.set_visible("Won", game.phase == Phase::Won || is_endless);
    panel.set_visible("Lost", game.phase != Phase::Won && !is_endless);
    match is_endless {
        true => panel.set_text("Reached", format_args!("{round}, endless")),
        false => panel.set_text("Reached", format_args!("{round} of {rounds}")),
    }
    let news = news(desk, &notes, game, rounds as u64).filter(|_| counts);
    panel.set_visible("WonLine", news.is_none());
    panel.set_visible("LostLine", news.is_none());
    panel.set_text("News", news.unwrap_or_default());
    panel.set_visible("Endless", counts && game.phase == Phase::Won);
    panel.set_visible("Climb", counts && next_rung(desk, &notes, game).is_some());
    panel.set_visible("Copy", counts && terms.day.is_some());
    panel.set_text("Points", figure(points));
    panel.set_text("Words", game.table.history().len());
    panel.set_text("BestWord", word_and_score(game.best_word()));
    panel.set_text("Seed", game.seed.0);
    panel.set_text("Terms", terms_in_words(terms).join(" · "));

    let score = |played: Option<&Played>| played.map(|played| played.score);
    let competes = counts && before.runs > 0 && terms.day.is_none() && !is_endless;
    for (mark, is_better) in [
        ("NewReached", round > before.round),
        ("NewPoints", points > before.points),
        (
            "NewBestWord",
            score(game.best_word()) > score(before.word.as_ref()),
        ),
    ] {
        panel.set_visible(mark, is_better && competes);
    }
    if is_endless {
        panel.set_visible(
            "NewReached",
            counts && round >= notes.endless_round && round > rounds as u64 + 1,
        );
    }
    panel.set_visible("NotKept", !counts);
    panel.show_children("Modifiers", game.modifiers.len());
    for (number, perk) in (1..).zip(&game.modifiers) {
        let picture = icon(panel, showing.run.perks(), &perk.id);
        panel.set_picture(&format!("Modifier{number}"), picture);
    }
    Ok(())
}

/// What the run has earned, in place of the usual line.
fn news(desk: &Desk, notes: &Notes, game: &Game, rounds: u64) -> Option<String> {
    if game.terms.endless.is_some() {
        return Some(match game.table.round().number.saturating_sub(rounds + 1) {
            0 => "The first endless round was one too many. Your win stands.".into(),
            more => format!("You won, and then won {}.", counted(more, "endless round")),
        });
    } else if game.terms.day.is_some() && notes.is_practice {
        return Some("That was practice. The day's first run is the one that counts.".into());
    } else if game.terms.day.is_some() {
        let streak = desk.save.part::<Progress>().daily.streak(desk.today) as u64;
        return (streak > 0).then(|| format!("Your streak is {}.", counted(streak, "day")));
    }
    let mut opened = notes.ascent(desk).open();
    opened.retain(|name| !notes.open.contains(name));
    (!opened.is_empty()).then(|| format!("Now open: {}.", opened.join(" and ")))
}

/// After a win, with the same bag.
fn next_rung(desk: &Desk, notes: &Notes, game: &Game) -> Option<Footing> {
    let ascent = notes.ascent(desk);
    let Footing { rung, bag } = ascent.footing_of(game.terms.ids());
    let may_climb = game.phase == Phase::Won && game.terms.day.is_none();
    (may_climb && ascent.is_rung_open(rung + 1)).then_some(Footing {
        rung: rung + 1,
        bag,
    })
}

pub fn press(button: &str, desk: &Desk, game: &Game) -> Option<Vec<Action>> {
    let notes = Notes::of(desk);
    match button {
        "Endless" => starting::go_on(desk, game),
        "Copy" => daily::copy(desk, game.terms.day?),
        "Again" => {
            let terms = match game.terms.endless {
                // It may have begun as a day's run, with a bag that is not open.
                Some(_) => notes
                    .ladder
                    .terms(notes.ascent(desk).footing_of(game.terms.ids())),
                None => game.terms.clone(),
            };
            starting::anew(desk, game.seed, terms)
        }
        "Climb" => {
            let footing = next_rung(desk, &notes, game)?;
            let play = starting::anew(desk, Seed::fresh(), notes.ladder.terms(footing))?;
            Some([vec![rungs::choose(&notes, footing)?], play].concat())
        }
        _ => None,
    }
}
