//! Turning gestures into moves. Whatever is dragged can also be picked up and put down.

use super::advice;
use crate::view::{Flourish, Noise, Spot, Tone, View, must_pass};
use fyrox::core::log::Log;
use pixel::ui::{Menu, MenuInput};
use rules::save::Change;
use rules::seating::Device;
use shell::board::{Gesture, Reply, Touch};
use words_rules::progress::{Progress, WordsChange};
use words_rules::{Game, Letter, Library, Move, Phase};

struct Hands<'a> {
    view: &'a mut View,
    game: &'a Game,
    library: &'a Library,
    touch: &'a Touch<'a>,
    /// What had the focus before this gesture.
    former: Option<Spot>,
}

pub fn handle(
    view: &mut View,
    game: &Game,
    library: &Library,
    gesture: Gesture,
    touch: &Touch,
) -> Option<Reply> {
    view.device = touch.device;
    let mut hands = Hands {
        former: view.focus,
        view,
        game,
        library,
        touch,
    };
    hands.follow(gesture);
    hands.at_any_time(gesture).or_else(|| hands.play(gesture))
}

impl Hands<'_> {
    /// Moves the focus.
    fn follow(&mut self, gesture: Gesture) {
        let (panel, before) = (self.touch.panel, self.view.focus);
        match gesture {
            Gesture::Menu(MenuInput::Click(at)) if self.touch.device == Device::Touch => {
                self.view.remark.take_if(|it| it.1 == advice::TAP_AGAIN);
                (self.view.pointer, self.view.focus) = (Some(at), Spot::at(panel, at));
            }
            // A button that has only just appeared under the mouse is not what it was aimed at.
            Gesture::Menu(MenuInput::Click(at)) | Gesture::Release(at)
                if self.view.pointer == Some(at) && before.is_none() => {}
            Gesture::Menu(MenuInput::Hover(at) | MenuInput::Click(at)) | Gesture::Release(at) => {
                (self.view.pointer, self.view.focus) = (Some(at), Spot::at(panel, at));
            }
            Gesture::Menu(step @ (MenuInput::Move(_) | MenuInput::Cycle)) => {
                let from = before.filter(|spot| panel.is_visible(&spot.name()));
                let first = match self.view.shown(self.game).phase {
                    Phase::Shop if self.game.offers.is_empty() => Spot::NextRound,
                    Phase::Shop => Spot::Offer(0),
                    _ => Spot::Hand(0),
                };
                let to = from.and_then(|from| match step {
                    MenuInput::Move(way) => from.beside(panel, way),
                    _ => {
                        let mut menu = Menu::focused_on(&from.name());
                        menu.react(panel, step);
                        Spot::named(menu.chosen()?)
                    }
                });
                (self.view.pointer, self.view.focus) = (None, to.or(from).or(Some(first)));
            }
            // Enter now plays the word, whatever had the focus.
            Gesture::Letter(_)
                if self.view.pointer.is_none() && self.game.phase == Phase::Round =>
            {
                self.view.focus = None;
            }
            _ => {}
        }
        if self.view.focus.is_some() && self.view.focus != before {
            self.view.sound(Noise::Focus);
        }
    }

    /// What a click or a confirming press is aimed at. The mouse lying on something aims no key.
    fn aim(&self, gesture: Gesture) -> Option<Spot> {
        let is_aimed = match gesture {
            Gesture::Menu(MenuInput::Click(_)) => true,
            Gesture::Menu(MenuInput::Confirm) | Gesture::Discard => self.view.pointer.is_none(),
            _ => false,
        };
        self.view.focus.filter(|_| is_aimed)
    }

    fn at_any_time(&mut self, gesture: Gesture) -> Option<Reply> {
        match (gesture, self.aim(gesture)) {
            (Gesture::Faster, _) | (Gesture::Menu(_), Some(Spot::Speed)) => {
                self.view.sound(Noise::Pick);
                let speed = self.touch.save.part::<Progress>().speed.next();
                Some(Reply::Save(Change::of::<Progress>(&WordsChange::Speed(
                    speed,
                ))))
            }
            (Gesture::Escape, _) if self.view.held.is_none() => Some(Reply::Pause),
            (Gesture::Menu(_), Some(Spot::Pause)) => Some(Reply::Pause),
            _ => None,
        }
    }

    fn play(&mut self, gesture: Gesture) -> Option<Reply> {
        let is_passing = matches!(
            gesture,
            Gesture::Menu(MenuInput::Hover(_) | MenuInput::Move(_) | MenuInput::Cycle)
        ) || matches!(gesture, Gesture::Release(_)) && !self.view.is_dragging;
        if is_passing || !self.is_ready_for(gesture) {
            return None;
        }
        let choice = match self.view.held {
            Some(held) => self.carry(held, gesture),
            None => self.choose(gesture),
        };
        self.offer(choice?)
    }

    /// During a scoring, a press speeds it up and another ends it. The next word may begin at once.
    fn is_ready_for(&mut self, gesture: Gesture) -> bool {
        let can_play = !self.view.is_watched && !self.game.is_over();
        let Some(scoring) = &mut self.view.scoring else {
            return can_play;
        };
        let begins_word =
            can_play && matches!(gesture, Gesture::Letter(_)) && self.game.phase == Phase::Round;
        if std::mem::replace(&mut scoring.is_hurried, true) || begins_word {
            self.view.skip();
            self.view.reveal(self.game, self.library);
        }
        begins_word
    }

    fn choose(&mut self, gesture: Gesture) -> Option<Move> {
        let (is_round, is_spelling) =
            (self.game.phase == Phase::Round, !self.game.draft.is_empty());
        match (gesture, self.aim(gesture)) {
            (Gesture::Letter(sign), _) if is_round => Letter::of(sign).map(Move::Type),
            (Gesture::Erase, _) => is_spelling.then_some(Move::Backspace),
            (Gesture::Discard, _) if is_round => is_spelling.then_some(Move::Clear),
            (Gesture::Discard, Some(spot)) => parting_with(spot),
            (Gesture::Swap, _) if is_round => self.press(Spot::Refresh),
            (Gesture::Swap, _) => Some(Move::Reroll),
            // A finger cannot point, so its first tap only reads about a perk.
            (Gesture::Menu(_), spot @ Some(Spot::Offer(_)))
                if self.touch.device == Device::Touch && spot != self.former =>
            {
                self.remark(Tone::Gold, advice::TAP_AGAIN)
            }
            (Gesture::Menu(input), Some(spot)) => {
                self.view.is_dragging = matches!(input, MenuInput::Click(_));
                self.press(spot)
            }
            // A pad that takes over has nothing to pick yet, and plays with another button.
            (Gesture::Menu(MenuInput::Confirm), _) if is_round && self.view.device.is_pad() => {
                (self.view.pointer, self.view.focus) = (None, Some(Spot::Hand(0)));
                None
            }
            (Gesture::Submit | Gesture::Menu(MenuInput::Confirm), _) if is_round => {
                Some(Move::Play)
            }
            (Gesture::Submit, _) => {
                (self.view.pointer, self.view.focus) = (None, Some(Spot::NextRound));
                None
            }
            (Gesture::Menu(MenuInput::Confirm), _) => self.remark(Tone::Gold, advice::NO_FOCUS),
            _ => None,
        }
    }

    fn remark(&mut self, tone: Tone, text: &str) -> Option<Move> {
        self.view.remark = Some((tone, text.into()));
        None
    }

    /// The first press only warns.
    fn twice(&mut self, choice: Move, warning: &str) -> Option<Move> {
        if std::mem::replace(&mut self.view.is_warned, true) {
            return Some(choice);
        }
        self.view.sound(Noise::Refused);
        self.remark(Tone::Bad, warning)
    }

    /// The slot in the hand of one of the word's tiles.
    fn slot_of(&self, index: u8) -> Option<u8> {
        let pick = self.game.draft.get(usize::from(index))?;
        let slot = (self.game.table.hand().iter()).position(|tile| tile.id == pick.tile)?;
        slot.try_into().ok()
    }

    fn press(&mut self, spot: Spot) -> Option<Move> {
        let game = self.game;
        let can_pick = || {
            let has_room = |id| game.room_for(self.library, id).is_ok();
            game.table.free_picks() > 0 && game.offers.iter().any(has_room)
        };
        match spot {
            Spot::Hand(slot) if game.phase == Phase::Round => Some(Move::Pick(slot)),
            Spot::Word(index) if usize::from(index) + 1 == game.draft.len() => {
                Some(Move::Backspace)
            }
            Spot::Word(index) => self.slot_of(index).map(Move::Pick),
            Spot::Modifier(slot) if usize::from(slot) < game.modifiers.len() => self.pick_up(spot),
            Spot::Upgrade(slot) if usize::from(slot) < game.upgrades.len() => self.pick_up(spot),
            Spot::Offer(offer) => Some(Move::Take(offer)),
            Spot::Play => Some(Move::Play),
            Spot::Refresh if must_pass(game) => self.twice(Move::Pass, advice::PASSING),
            Spot::Refresh => Some(Move::Refresh),
            Spot::Clear => (!game.draft.is_empty()).then_some(Move::Clear),
            Spot::Reroll => Some(Move::Reroll),
            Spot::Sell => self.remark(Tone::Gold, advice::NOTHING_TO_SELL),
            Spot::NextRound if can_pick() => self.twice(Move::NextRound, advice::PICK_LEFT),
            Spot::NextRound => Some(Move::NextRound),
            _ => None,
        }
    }

    fn pick_up(&mut self, spot: Spot) -> Option<Move> {
        (self.view.held, self.view.remark) = (Some(spot), None);
        self.view.sound(Noise::Pick);
        if let (Spot::Upgrade(upgrade), None) = (spot, self.view.pointer) {
            let mut tiles = 0..self.game.table.hand().len() as u8;
            let first = tiles.find(|&tile| self.game.fits(self.library, upgrade, tile));
            self.view.focus = first.map(Spot::Hand).or(self.view.focus);
        }
        None
    }

    fn carry(&mut self, held: Spot, gesture: Gesture) -> Option<Move> {
        let target = self.view.focus;
        self.view.is_dragging = false;
        let choice = match gesture {
            // After a click, it stays in hand until the next.
            Gesture::Release(_) if target == Some(held) => return None,
            Gesture::Release(_) | Gesture::Menu(_) => self.dropping(held, target),
            Gesture::Discard if self.game.phase == Phase::Shop => parting_with(held),
            Gesture::Letter(_) => self.choose(gesture),
            _ => None,
        };
        self.view.held = None;
        if choice.is_none() {
            self.view.sound(Noise::PutBack);
        }
        choice
    }

    fn dropping(&self, held: Spot, target: Option<Spot>) -> Option<Move> {
        match (held, target?) {
            (_, Spot::Sell) => parting_with(held),
            (Spot::Modifier(from), Spot::Modifier(to)) => {
                let to = to.min(self.game.modifiers.len().saturating_sub(1) as u8);
                (from != to).then_some(Move::Reorder { from, to })
            }
            (Spot::Upgrade(upgrade), Spot::Hand(tile)) => Some(Move::Upgrade { upgrade, tile }),
            (Spot::Upgrade(upgrade), Spot::Word(index)) => {
                (self.slot_of(index)).map(|tile| Move::Upgrade { upgrade, tile })
            }
            _ => None,
        }
    }

    /// Only a move that the game will take goes to the run.
    fn offer(&mut self, choice: Move) -> Option<Reply> {
        let view = &mut *self.view;
        if let Err(refusal) = self.game.clone().make(self.library, choice) {
            Log::info(format!("Refused: {refusal}"));
            view.remark = Some((Tone::Bad, refusal.to_string()));
            view.sound(Noise::Refused);
            let word = (0..self.game.draft.len() as u8).map(Spot::Word);
            let shaken = word.filter(|_| choice == Move::Play).chain(view.focus);
            shaken.for_each(|spot| view.flourishes.start(Flourish::Shake, spot));
            return None;
        }
        if matches!(choice, Move::Take(_)) {
            // Another card slides under the focus, where a double click would buy it.
            view.focus = view.pointer.is_none().then_some(Spot::NextRound);
        }
        Some(Reply::Move(choice.into()))
    }
}

fn parting_with(spot: Spot) -> Option<Move> {
    match spot {
        Spot::Modifier(slot) => Some(Move::Sell(slot)),
        Spot::Upgrade(slot) => Some(Move::Scrap(slot)),
        _ => None,
    }
}
