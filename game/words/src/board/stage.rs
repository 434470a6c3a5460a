//! Playing out what a move did, beat by beat.

use super::advice;
use crate::level::News;
use crate::show::WordsShow;
use crate::view::{Beat, Flourish, Noise, Scoring, Spot, Tone, View, draft_tiles};
use crate::wording::{counted, figure, perk_name};
use fyrox::core::log::Log;
use rules::tick::TICK_SECONDS;
use words_rules::progress::Speed;
use words_rules::{Effect, Game, Library, Move, Phase, RoundKind, Source, Step};

impl View {
    pub(super) fn begin(&mut self, news: News, game: &Game, library: &Library, show: &WordsShow) {
        let News { choice, mut steps } = news;
        let before = self.before.clone().unwrap_or_else(|| game.clone());
        if self.scoring.is_some() {
            self.skip();
        }
        (self.remark, self.held, self.is_warned) = (None, None, false);
        let dropped_on = match choice {
            Some(Move::Upgrade { tile, .. }) => Some(tile),
            _ => None,
        };
        let beat = |step| Beat::Step(step, dropped_on);
        let played = (game.table.history().last()).filter(|_| choice == Some(Move::Play));
        let ends_round = before.phase == Phase::Round && game.phase != Phase::Round;
        if played.is_some() || ends_round {
            self.skip();
            let mut word = Vec::new();
            if let Some(played) = played {
                Log::info(format!("Played: {} for {}", played.word, played.score));
                let last_scored = steps.iter().rposition(|step| step.score.is_some());
                let scored = steps.drain(..last_scored.map_or(0, |last| last + 1));
                self.beats.extend(scored.map(beat));
                self.beats.push_back(Beat::Total(played.score));
                word = draft_tiles(&before, Some(&played.word));
            }
            self.beats.extend(ends_round.then_some(Beat::Verdict));
            self.scoring = Some(Scoring::of(before, word, played.is_some().into()));
        } else {
            self.reveal(game, library);
            if let Some(choice) = choice {
                self.answer(choice, &before, game, library, show);
            }
        }
        self.beats.extend(steps.into_iter().map(beat));
    }

    /// Drops what is left of the show.
    pub(super) fn skip(&mut self) {
        (self.scoring, self.wait) = (None, 0.0);
        self.beats.clear();
    }

    /// Shows the game as it is.
    pub(super) fn reveal(&mut self, game: &Game, library: &Library) {
        let before = self.before.replace(game.clone());
        if before.as_ref().map(|before| before.phase) != Some(game.phase) {
            Log::info(format!("Phase: {:?}", game.phase));
            self.flourishes.clear();
            // A press that was meant for the scoring must not choose a perk.
            let has_focus = game.phase == Phase::Round && self.device.is_pad();
            self.focus = has_focus.then_some(Spot::Hand(0));
        }
        let old_hand = before.as_ref().map_or(&[][..], |old| old.table.hand());
        let hand = game.table.hand();
        for (slot, tile) in (0..=u8::MAX).zip(hand) {
            if old_hand.iter().all(|old| old.id != tile.id) {
                self.flourishes.start(Flourish::Hop, Spot::Hand(slot));
            }
        }
        if old_hand != hand {
            self.example = advice::example(game, library);
        }
        let spelled = game.read_draft(library).ok();
        self.spelled = spelled.map(|(word, _)| word.text().into());
    }

    /// The sound and motion of the move itself.
    fn answer(
        &mut self,
        choice: Move,
        before: &Game,
        game: &Game,
        library: &Library,
        show: &WordsShow,
    ) {
        let is_spelling = matches!(
            choice,
            Move::Type(_) | Move::Pick(_) | Move::Backspace | Move::Clear
        );
        if self.is_watched {
            self.wait = match is_spelling {
                true => *show.watched_letter_seconds,
                false => *show.watched_move_seconds,
            };
        }
        if !is_spelling {
            Log::info(format!("Move: {choice:?}"));
        }
        let last = |count: usize| count.saturating_sub(1) as u8;
        let (noise, spot) = match choice {
            _ if game.draft.len() > before.draft.len() => {
                (Noise::Pick, Some(Spot::Word(last(game.draft.len()))))
            }
            Move::Refresh | Move::Pass => (Noise::Refresh, Some(Spot::Refresh)),
            Move::Reroll => {
                let offers = (0..game.offers.len() as u8).map(Spot::Offer);
                offers.for_each(|offer| self.flourishes.start(Flourish::Hop, offer));
                (Noise::Refresh, None)
            }
            Move::NextRound => (Noise::Refresh, Some(Spot::Round)),
            Move::Reorder { to, .. } => (Noise::PutBack, Some(Spot::Modifier(to))),
            Move::Upgrade { tile, .. } => (Noise::Upgrade, Some(Spot::Hand(tile))),
            Move::Take(offer) => {
                let name = (before.offers.get(usize::from(offer))).map(|id| perk_name(library, id));
                self.remark = name.map(|name| (Tone::Good, advice::taken(&name, before, game)));
                let place = if game.modifiers.len() > before.modifiers.len() {
                    Spot::Modifier(last(game.modifiers.len()))
                } else if game.upgrades.len() > before.upgrades.len() {
                    Spot::Upgrade(last(game.upgrades.len()))
                } else {
                    Spot::Bag
                };
                self.flourishes.start(Flourish::Sparkle, place);
                (Noise::Take, Some(place))
            }
            _ => (Noise::PutBack, None),
        };
        self.sound(noise);
        if let Some(spot) = spot {
            self.flourishes.start(Flourish::Hop, spot);
        }
    }

    pub(super) fn advance(
        &mut self,
        game: &Game,
        library: &Library,
        show: &WordsShow,
        speed: Speed,
    ) {
        let is_hurried = (self.scoring.as_ref()).is_some_and(|scoring| scoring.is_hurried);
        let hurry = if is_hurried { *show.hurry_factor } else { 1.0 };
        self.flourishes.advance(TICK_SECONDS, show.motion());
        self.wait -= TICK_SECONDS * show.factor(speed) * hurry.max(1.0);
        while self.wait <= 0.0 || !self.wait.is_finite() {
            let Some(beat) = self.beats.pop_front() else {
                if self.scoring.take().is_some() {
                    self.reveal(game, library);
                    let rests = self.is_watched && !game.is_over();
                    self.wait = if rests {
                        *show.watched_move_seconds
                    } else {
                        0.0
                    };
                } else {
                    self.wait = 0.0;
                }
                return;
            };
            self.wait += self.perform(beat, game, library, show);
        }
    }

    /// Gives how many seconds it lasts.
    fn perform(&mut self, beat: Beat, game: &Game, library: &Library, show: &WordsShow) -> f32 {
        if let Some(scoring) = &mut self.scoring {
            scoring.pouring = None;
        }
        match (beat, &mut self.scoring) {
            (Beat::Step(step, dropped_on), _) => self.step(&step, dropped_on, game, library, show),
            (Beat::Total(score), Some(scoring)) => {
                let round = &mut scoring.counts.round;
                round.score = round.score.saturating_add(score);
                scoring.pouring = Some((score, *show.total_seconds));
                let text = format!("+{}", figure(score));
                (self.flourishes).start(Flourish::Float(Tone::Gold, text), Spot::Target);
                *show.total_seconds
            }
            (Beat::Verdict, Some(scoring)) => {
                let round = game.last_round.as_ref().unwrap_or(&scoring.counts.round);
                let (noise, tone, heading) = match game.phase {
                    Phase::Won => (Noise::RunWon, Tone::Good, "The last word!"),
                    _ if round.kind == RoundKind::Bonus => {
                        (Noise::RoundWon, Tone::Gold, "Bonus paid")
                    }
                    _ if round.score >= round.target => (Noise::RoundWon, Tone::Good, "Round won"),
                    _ => (Noise::LifeLost, Tone::Bad, "Target missed"),
                };
                let line = format!("{} of {} points", figure(round.score), figure(round.target));
                (scoring.verdict, scoring.caption) = (Some(((tone, heading.into()), line)), None);
                self.flourishes.clear();
                self.sound(noise);
                *show.verdict_seconds
            }
            (Beat::Total(_) | Beat::Verdict, None) => 0.0,
        }
    }

    fn step(
        &mut self,
        step: &Step,
        dropped_on: Option<u8>,
        game: &Game,
        library: &Library,
        show: &WordsShow,
    ) -> f32 {
        if step.source == Source::FreeRedraw {
            self.remark = Some((Tone::Gold, advice::REDRAWN.into()));
            self.sound(Noise::Refresh);
            return 0.0;
        }
        let shown = self.shown(game);
        let (spot, length) = (spot_of(step, dropped_on, shown), shown.draft.len());
        let (tone, text) = (tone_of(step.effect), step.effect.to_string());
        let (caption, seconds) = match &step.source {
            Source::Modifier(fired) | Source::Item(fired) => {
                (Some(perk_name(library, &fired.id)), *show.perk_seconds)
            }
            Source::Length => (Some(counted(length as u64, "letter")), *show.perk_seconds),
            Source::Letter(_) if matches!(step.effect, Effect::Points(_)) => {
                (None, *show.letter_seconds)
            }
            _ => (None, *show.perk_seconds),
        };
        let noise = match (step.effect, &step.source) {
            (Effect::Times(_), _) => Noise::Multiply,
            (Effect::TileDestroyed(_), _) => Noise::Shatter,
            (_, Source::Modifier(_) | Source::Item(_) | Source::Length) => Noise::Ping,
            (Effect::Coins(_), _) => Noise::Coin,
            (_, Source::Letter(_)) => Noise::Letter,
            _ => Noise::PutBack,
        };
        let earlier = self.scoring.as_mut().map_or(0, |scoring| {
            scoring.take(step);
            scoring.caption = caption.map(|caption| (tone, format!("{caption}: {text}")));
            scoring.steps_shown - 1
        });
        let pitch = match noise {
            Noise::Letter | Noise::Ping => 1.0 + *show.pitch_step * f32::from(earlier),
            _ => 1.0,
        };
        self.noises.push((noise, pitch.min(*show.highest_pitch)));
        let Some(spot) = spot else {
            let word = (0..length as u8).map(Spot::Word);
            word.for_each(|tile| self.flourishes.start(Flourish::Hop, tile));
            return seconds;
        };
        let burst = match (step.effect, spot) {
            (Effect::TileDestroyed(_), Spot::Hand(_) | Spot::Word(_)) => Some(Flourish::Shatter),
            (_, Spot::Modifier(_)) | (Effect::Times(_), _) => Some(Flourish::Ping),
            (_, Spot::Hand(_)) => Some(Flourish::Sparkle),
            _ => None,
        };
        for kind in [Flourish::Hop, Flourish::Float(tone, text)]
            .into_iter()
            .chain(burst)
        {
            self.flourishes.start(kind, spot);
        }
        seconds * show.quickening.clamp(0.0, 1.0).powi(earlier.into())
    }
}

/// Where a step is shown: at its cause, or else at what it changes.
fn spot_of(step: &Step, dropped_on: Option<u8>, game: &Game) -> Option<Spot> {
    let cause = match &step.source {
        Source::Letter(index) => Some(Spot::Word(*index as u8)),
        // Its slot is another if one before it has just been used up.
        Source::Modifier(fired) => (game.modifiers.iter())
            .position(|perk| perk.id == fired.id)
            .map(|slot| Spot::Modifier(slot as u8)),
        Source::Item(_) => dropped_on.map(Spot::Hand),
        Source::Length => return None,
        _ => None,
    };
    cause.or(Some(match step.effect {
        Effect::Coins(_) => Spot::Coins,
        Effect::Lives(_) => Spot::Lives,
        Effect::Plays(_) => Spot::Play,
        Effect::Refreshes(_) => Spot::Refresh,
        Effect::Target(_) | Effect::RoundPoints(_) => Spot::Target,
        _ => Spot::Bag,
    }))
}

fn tone_of(effect: Effect) -> Tone {
    match effect {
        Effect::Points(change)
        | Effect::Lives(change)
        | Effect::Plays(change)
        | Effect::Refreshes(change)
            if change < 0 =>
        {
            Tone::Bad
        }
        Effect::TileDestroyed(_) | Effect::UsedUp => Tone::Bad,
        Effect::Points(_) => Tone::Plain,
        Effect::Times(_) => Tone::Strong,
        Effect::Coins(_) => Tone::Gold,
        _ => Tone::Good,
    }
}
