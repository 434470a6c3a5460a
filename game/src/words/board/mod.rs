//! The round and the perk screen: what the player does on them, and how a move is played out.
//! The game has already moved on when that begins, so none of it can affect a run.

mod advice;
mod draw;
mod flourish;
mod handle;
mod scoring;
mod spot;
mod stage;
mod tips;

pub(super) use draw::draw;

use super::show::{Noise, WordsShow};
use super::{WordsLevel, game};
use crate::board::{Audience, Board, Gesture, Reply, Touch};
use crate::scripts::prelude::*;
use crate::sim::Run;
use flourish::Flourishes;
use rules::save::Save;
use rules::seating::Device;
use rules::words::{Game, Letter, Phase, Tile, WordList};
use scoring::Scoring;
use serde::{Deserialize, Serialize};
use spot::Spot;
use stage::Beat;
use std::collections::VecDeque;

pub const ROUND: &str = "data/ui/words/round.ui";
pub const SHOP: &str = "data/ui/words/shop.ui";

/// Each is the name of a hidden widget, whose foreground colour it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Tone {
    Plain,
    Good,
    Bad,
    Gold,
    Strong,
}

type Remark = (Tone, String);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct View {
    is_watched: bool,
    /// The one last used.
    device: Device,
    focus: Option<Spot>,
    /// Where the mouse is, if that is what gave the focus.
    pointer: Option<Vec2>,
    /// The modifier or upgrade that has been picked up, and whether the mouse button is still down.
    held: Option<Spot>,
    is_dragging: bool,
    /// Stays until the next move.
    remark: Option<Remark>,
    /// Of the cost of skipping a free pick, or of passing. Each takes a second press.
    is_warned: bool,
    /// The game as it was last shown.
    before: Option<Game>,
    /// What the tiles on the scroll spell, if that counts.
    spelled: Option<String>,
    /// A word in the first hand.
    example: Option<String>,
    scoring: Option<Scoring>,
    beats: VecDeque<Beat>,
    /// Until the next beat, in seconds.
    wait: f32,
    flourishes: Flourishes,
    /// With their pitches.
    noises: Vec<(Noise, f32)>,
}

impl View {
    fn sound(&mut self, noise: Noise) {
        self.noises.push((noise, 1.0));
    }

    /// While a word is scored, that is the game as it was before.
    fn shown<'a>(&'a self, game: &'a Game) -> &'a Game {
        (self.scoring.as_ref()).map_or(game, |scoring| &scoring.game)
    }
}

pub(super) struct Table;

impl Board for Table {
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
                view.reveal(game(graph)?, &super::library(graph)?);
            }
            Ok(())
        })?;
        let level = WordsLevel::of_mut(graph)?;
        match audience {
            Audience::Player(home, _) if !level.has_own_words() => {
                let (words, notice) = WordList::read_own(home);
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
            let (game, library) = (game(graph)?, super::library(graph)?);
            Ok(handle::handle(view, game, &library, gesture, touch))
        })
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
        view.advance(game, &library, show, save.words.speed);
        for (noise, pitch) in view.noises.drain(..) {
            run.cue_at_pitch(show.effect(noise), pitch);
        }
        Ok(())
    })
}

/// With nothing to refresh with, passing is the way to another hand.
fn must_pass(game: &Game) -> bool {
    game.table.round().refreshes == 0 && !game.refreshable().1
}

/// The tiles of the word being spelled, with the letters that they stand for in `text`.
fn draft_tiles(game: &Game, text: Option<&str>) -> Vec<DraftTile> {
    let mut letters = text.unwrap_or_default().chars();
    let tiles = game.draft.iter().filter_map(|pick| {
        let &tile = game.table.hand().iter().find(|tile| tile.id == pick.tile)?;
        let letter = letters.next().and_then(Letter::of);
        Some((tile, letter.or(pick.letter)))
    });
    tiles.collect()
}

/// With no letter, it is a wild one that has not got one yet.
type DraftTile = (Tile, Option<Letter>);
