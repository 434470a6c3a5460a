//! Both endings.

use super::notes::Notes;
use crate::wording::{figure, icon, word_and_score};
use crate::{game, library};
use pixel::ui::Panel;
use shell::pages::Desk;
use shell::showing::Showing;
use sim::scripts::prelude::*;
use words_rules::{Phase, Played};

pub fn show(panel: &mut Panel, desk: &Desk, showing: &Showing) -> GameResult {
    let (game, before) = (game(showing.graph)?, Notes::of(desk).bests);
    let (round, points) = (game.table.round().number, game.table.tally().points);
    let rounds = library(showing.graph)?.tuning.targets.len();
    panel.set_visible("Won", game.phase == Phase::Won);
    panel.set_visible("Lost", game.phase != Phase::Won);
    panel.set_text("Reached", format_args!("{round} of {rounds}"));
    panel.set_text("Points", figure(points));
    panel.set_text("Words", game.table.history().len());
    panel.set_text("BestWord", word_and_score(game.best_word()));
    panel.set_text("Seed", game.seed.0);

    let score = |played: Option<&Played>| played.map(|played| played.score);
    let counts = !showing.run.is_tuned();
    for (mark, is_better) in [
        ("NewReached", round > before.round),
        ("NewPoints", points > before.points),
        (
            "NewBestWord",
            score(game.best_word()) > score(before.word.as_ref()),
        ),
    ] {
        panel.set_visible(mark, is_better && counts && before.runs > 0);
    }
    panel.set_visible("NotKept", !counts);
    panel.show_children("Modifiers", game.modifiers.len());
    for (number, perk) in (1..).zip(&game.modifiers) {
        let picture = icon(panel, showing.run.perks(), &perk.id);
        panel.set_picture(&format!("Modifier{number}"), picture);
    }
    Ok(())
}
