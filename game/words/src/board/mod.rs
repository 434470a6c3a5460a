//! The round and the perk screen: what the player does on them, and how a move is played out.
//! The game has already moved on when that begins, so none of it can affect a run.

mod advice;
mod draw;
mod handle;
mod preview;
mod stage;
mod tips;

pub(super) use draw::draw;

use crate::files::{ROUND, SHOP};
use crate::level::{WordsLevel, game, library};
use crate::show::WordsShow;
use rules::choice::Choice;
use rules::save::Save;
use shell::board::{Audience, Board, Gesture, Reply, Touch};
use sim::Run;
use sim::scripts::prelude::*;
use words_rules::progress::Progress;
use words_rules::{Move, Phase, WordList};

pub(super) struct WordsBoard;

impl Board for WordsBoard {
    fn file(&self, graph: &Graph) -> &'static str {
        let phase = || {
            Some(
                WordsShow::of(graph)
                    .ok()?
                    .view()
                    .shown(game(graph).ok()?)
                    .phase,
            )
        };
        match phase() {
            Some(Phase::Shop) => SHOP,
            _ => ROUND,
        }
    }

    fn attend(&self, graph: &mut Graph, audience: Audience) -> Result<Option<String>, GameError> {
        WordsShow::with_view(graph, |view, graph| {
            view.is_watched = matches!(audience, Audience::Watcher);
            if view.before.is_none() {
                if let Audience::Player(_, device) = audience {
                    view.device = device;
                }
                view.reveal(game(graph)?, &library(graph)?);
            }
            Ok(())
        })?;
        let level = WordsLevel::of_mut(graph)?;
        match audience {
            Audience::Player(home, _) if !level.has_own_words() => {
                // A day's run has the same words for everyone.
                let (words, notice) = match level.game()?.terms.day {
                    Some(_) => Default::default(),
                    None => WordList::read_own(home),
                };
                level.set_own_words(words)?;
                Ok(notice)
            }
            _ => Ok(None),
        }
    }

    fn handle(
        &self,
        graph: &mut Graph,
        gesture: Gesture,
        touch: &Touch,
    ) -> Result<Option<Reply>, GameError> {
        WordsShow::with_view(graph, |view, graph| {
            let (game, library) = (game(graph)?, library(graph)?);
            Ok(handle::handle(view, game, &library, gesture, touch))
        })
    }

    fn word(&self, choice: Choice) -> String {
        choice
            .read::<Move>()
            .map(|it| it.to_string())
            .unwrap_or_default()
    }

    fn is_busy(&self, graph: &Graph) -> bool {
        WordsShow::of(graph).is_ok_and(|show| {
            let view = show.view();
            view.scoring.is_some() || view.wait > 0.0 || !view.beats.is_empty()
        })
    }
}

/// Plays a sixtieth of a second of the show.
pub(super) fn advance(graph: &mut Graph, run: &mut Run, save: &Save) -> GameResult {
    let news = WordsLevel::of_mut(graph)?.take_news();
    WordsShow::with_view(graph, |view, graph| {
        let (game, show) = (game(graph)?, WordsShow::of(graph)?);
        let library = WordsLevel::library(graph, run)?;
        if let Some(news) = news {
            view.begin(news, game, &library, show);
        }
        view.advance(game, &library, show, save.part::<Progress>().speed);
        for (noise, pitch) in view.noises.drain(..) {
            run.cue_at_pitch(show.effect(noise), pitch);
        }
        Ok(())
    })
}
