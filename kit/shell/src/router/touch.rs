//! What a finger means on each screen.

use super::parts::Parts;
use crate::board::Gesture;
use crate::input::commands::{self, Attention, Command};
use crate::input::controls::Press;
use crate::input::players::Venue;
use crate::input::touch::{self, Act, Layout, Surface};
use crate::options::page as options;
use crate::replays::viewer;
use crate::request::{Answer, ForPlayers, Request};
use crate::run::session::Current;
use crate::screen::{OptionsPage, Screen};
use crate::screens::Screens;
use fyrox::event::Touch;
use fyrox::plugin::error::GameResult;
use fyrox::scene::SceneContainer;
use pixel::ui::{MenuInput, Panel};
use pixel::view::{Letterbox, MenuSound};
use rules::clock::Instant;
use rules::seating::Device;
use sim::space::Vec2;

/// The run's controls, once they are on show.
fn layout(screens: &Screens, now: Current, front: Option<&Panel>) -> Option<Layout> {
    let file = touch::file(now).filter(|file| screens.panels.showing.contains(file))?;
    let covers = front.into_iter().flat_map(Panel::buttons).map(|it| it.1);
    Some(Layout::new(
        screens.panels.get(file)?.buttons(),
        covers.collect(),
    ))
}

/// Before a tick.
pub fn settle(parts: &mut Parts, scenes: &SceneContainer) -> GameResult {
    let fingers = &mut parts.players.controls.fingers;
    if fingers.are_any_early()
        && let Some(now) = parts.director.play.current(parts.lineup, scenes)?
        && let Some(layout) = layout(&parts.screens, now, None)
    {
        fingers.settle(&layout);
    }
    Ok(())
}

pub fn on_touch(
    parts: &mut Parts,
    scenes: &SceneContainer,
    touch: &Touch,
    letterbox: Letterbox,
) -> Answer {
    parts.frames.stir();
    let (screens, lineup) = (&parts.screens, parts.lineup);
    let now = parts.director.play.current(lineup, scenes)?;
    let playing = now.filter(|_| screens.place.screen == Screen::Playing);
    let is_watched = playing.is_some_and(Current::is_watched);
    let board = playing.and_then(|it| Some(it.mode.board()?.file(it.graph)));
    let file = match is_watched {
        true => Some(viewer::PANEL),
        false => board.or_else(|| screens.place.front(lineup, now)),
    };
    let panel = file.and_then(|file| screens.panels.get(file));
    let layout = playing.and_then(|now| layout(screens, now, panel));
    let surface = match (playing, &layout) {
        (None, _) => Surface::Panel,
        _ if board.is_some() && !is_watched => Surface::Panel,
        (_, Some(layout)) => Surface::Run(layout),
        (Some(now), None) if touch::file(now).is_some() => Surface::Loading,
        _ => Surface::Run(&Layout::default()),
    };

    let at = letterbox.to_canvas(Vec2::new(touch.location.x as f32, touch.location.y as f32));
    parts.players.seating.follow(Device::Touch);
    let fingers = parts.players.controls.pick_up_touch();
    let Some(act) = fingers.on_touch((touch.id, touch.phase, at), surface, Instant::now()) else {
        return Ok(Vec::new());
    };
    let aim = |at| {
        let buttons = panel.into_iter().flat_map(Panel::buttons).map(|it| it.1);
        let timeline = panel.filter(|_| is_watched).and_then(viewer::timeline);
        touch::aim(at, buttons.chain(timeline))
    };
    if screens.place.screen == Screen::Options(OptionsPage::Main)
        && let Some(requests) = panel.and_then(|it| options::drag(it, act, parts.profile.options()))
    {
        return Ok(requests);
    }
    if screens.place.venue(lineup, now) == Venue::Lobby
        && matches!(act, Act::Tap(at) if aim(at).is_none())
    {
        let seat = Request::Players(ForPlayers::ToggleSeat(Device::Touch));
        return Ok(vec![seat, Request::Sound(MenuSound::Press)]);
    }
    let press = meaning(act, board.is_some() && !is_watched, |at| {
        aim(at).unwrap_or(at)
    });
    super::input::on_press(parts, scenes, press)
}

/// A menu's button is chosen as the finger lands, so that it can be read about, and pressed as the
/// finger lifts. A board follows a finger as it does the mouse, so that things can be dragged.
fn meaning(act: Act, is_on_board: bool, aim: impl Fn(Vec2) -> Vec2) -> Press {
    let press = Press {
        device: Some(Device::Touch),
        ..Press::default()
    };
    let gesture = match act {
        Act::Press(deed) => {
            return Press {
                button: deed.seat_button(),
                command: commands::choose(None, &[deed], Attention::Hero),
                ..press
            };
        }
        Act::Land(at) if is_on_board => Gesture::Menu(MenuInput::Click(aim(at))),
        Act::Land(at) | Act::Drag { to: at, .. } => Gesture::Menu(MenuInput::Hover(aim(at))),
        Act::Tap(at) if !is_on_board => Gesture::Menu(MenuInput::Click(aim(at))),
        Act::Tap(at) | Act::Drop(at) => Gesture::Release(aim(at)),
    };
    Press {
        command: match gesture {
            Gesture::Menu(input) => Some(Command::Menu(input)),
            _ => None,
        },
        gesture: Some(gesture),
        ..press
    }
}
