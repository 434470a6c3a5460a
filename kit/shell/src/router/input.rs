//! Whose each press is.

use super::parts::Parts;
use crate::board::{Audience, Board, Reply, Touch};
use crate::input::commands::{Attention, Command};
use crate::input::controls::{Press, Situation};
use crate::input::keypad;
use crate::leaderboard::connect;
use crate::options::rebind;
use crate::replays::viewer;
use crate::request::{Answer, Halt, Request, unless_loading};
use crate::screen::Screen;
use fyrox::core::log::Log;
use fyrox::event::WindowEvent;
use fyrox::plugin::{PluginContext, error::GameError};
use fyrox::scene::SceneContainer;
use pixel::view::Letterbox;
use rules::input::Input;
use rules::launch::Opening;
use rules::seating::{PadEvent, PadId};
use sim::Run;

/// Whether it is something that a player did, and so must wait its turn.
pub fn is_input(event: &WindowEvent) -> bool {
    use WindowEvent::{CursorMoved, DroppedFile, Focused, Ime, KeyboardInput, MouseInput, Touch};
    matches!(
        event,
        KeyboardInput { .. }
            | Ime(_)
            | CursorMoved { .. }
            | MouseInput { .. }
            | Touch(_)
            | Focused(_)
            | DroppedFile(_)
    )
}

fn attention(parts: &Parts) -> Attention {
    match parts.screens.place.screen {
        Screen::Playing if !parts.director.play.is_watched() => Attention::Hero,
        _ => Attention::Menus,
    }
}

pub fn on_event(parts: &mut Parts, context: &PluginContext, event: &WindowEvent) -> Answer {
    let (focus, form) = (
        parts.screens.place.focus_in_form(),
        &mut parts.screens.place.form,
    );
    match (event, focus) {
        (WindowEvent::DroppedFile(file), _) => return Ok(vec![Request::TakeIn(file.clone())]),
        (WindowEvent::Ime(event), focus) => {
            if let Some((focus, text)) = focus.zip(parts.input_method.follow(event)) {
                form.commit(&focus, text);
            }
        }
        (WindowEvent::KeyboardInput { event, .. }, Some(focus)) => {
            let is_shortcut = parts.players.controls.holds_shortcut_key();
            if form.type_in(
                &focus,
                event,
                is_shortcut,
                parts.screens.panels.get(connect::PANEL),
            ) {
                return Ok(Vec::new());
            }
        }
        (
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            },
            None,
        ) => {
            if event.state.is_pressed()
                && parts.screens.place.has_keypad(parts.lineup)
                && !parts.players.controls.holds_shortcut_key()
                && let Some(button) = keypad::button_of(&event.logical_key, event.physical_key)
            {
                parts.frames.stir();
                return Ok(vec![Request::press(&button), Request::focus("Done")]);
            }
        }
        _ => {}
    }
    let letterbox = parts
        .window
        .size(context.graphics_context)
        .map(Letterbox::in_window);
    if let (WindowEvent::Touch(touch), Some(letterbox)) = (event, letterbox) {
        return super::touch::on_touch(parts, context.scenes, touch, letterbox);
    }
    let situation = Situation {
        options: parts.profile.options(),
        attention: attention(parts),
    };
    match letterbox.and_then(|it| parts.players.controls.on_event(event, it, situation)) {
        Some(press) => on_press(parts, context.scenes, press),
        None => Ok(Vec::new()),
    }
}

pub fn on_pad(parts: &mut Parts, scenes: &SceneContainer, pad: PadId, event: PadEvent) -> Answer {
    if matches!(event, PadEvent::Connected | PadEvent::Disconnected) {
        Log::info(format!("Pad {}: {event:?}", pad.0));
    }
    let situation = Situation {
        options: parts.profile.options(),
        attention: attention(parts),
    };
    match (parts.players.controls.on_pad(pad, event, situation), event) {
        (Some(press), _) => return on_press(parts, scenes, press),
        (_, PadEvent::Connected) => parts.players.plug(pad, &mut parts.notices),
        (_, PadEvent::Disconnected) => {
            return Ok(parts
                .players
                .unplug(pad, parts.director.play.session.is_some()));
        }
        _ => {}
    }
    Ok(Vec::new())
}

/// The first that has a use for the press keeps it from the others.
pub fn on_press(parts: &mut Parts, scenes: &SceneContainer, press: Press) -> Answer {
    parts.frames.stir();
    let Parts {
        lineup,
        players,
        screens,
        notices,
        ..
    } = parts;
    if let Some(requests) = rebind::offer(&mut screens.capture, press) {
        return Ok(requests);
    }
    let obey = Vec::from_iter(press.command.map(Request::Obey));
    if press.command == Some(Command::FullScreen) {
        return Ok(obey);
    }
    let play = &mut parts.director.play;
    let now = play
        .session
        .as_ref()
        .map(|it| it.on(*lineup, play.stage.graph(scenes)?))
        .transpose()?;
    if let Some(requests) = players.offer(press, screens.place.venue(*lineup, now), notices) {
        return Ok(requests);
    }
    let has_board = now.is_some_and(|it| it.mode.board().is_some());
    if players.lull.swallows(press, has_board) {
        return Ok(Vec::new());
    }
    Ok(
        match now.filter(|_| screens.place.screen == Screen::Playing) {
            Some(now) if now.is_watched() => {
                play.viewer
                    .press(press, now, screens.panels.get(viewer::PANEL))
            }
            Some(_) if has_board && players.gestures.take_in(press) => Vec::new(),
            _ => obey,
        },
    )
}

/// The players' input for a tick, or `None` if there is to be no tick yet.
pub fn for_tick(
    parts: &mut Parts,
    scenes: &mut SceneContainer,
    requests: &mut Vec<Request>,
) -> Result<Option<Input>, GameError> {
    super::touch::settle(parts, scenes)?;
    let now = parts.director.play.current(parts.lineup, scenes)?;
    let has_seats = now.is_some_and(|it| it.has_seats());
    let keys = parts.players.take_input(has_seats, parts.profile.options());
    if let (Opening::Driven(replay), Some(now)) = (&parts.outside.launch.opening, now) {
        return Ok(Some(replay.inputs.at(now.run.tick()).unwrap_or_default()));
    }
    let Some(board) = now.and_then(|it| it.mode.board()) else {
        return Ok(Some(keys));
    };
    Ok(unless_loading(await_move(parts, scenes, board, requests))?.flatten())
}

/// Gestures after a move wait until it has been made.
fn await_move(
    parts: &mut Parts,
    scenes: &mut SceneContainer,
    board: &dyn Board,
    requests: &mut Vec<Request>,
) -> Result<Option<Input>, Halt> {
    let is_watched = parts.director.play.is_watched();
    let audience = match is_watched {
        true => Audience::Watcher,
        false => Audience::Player(&parts.outside.launch.home, parts.players.controls.device()),
    };
    let warning = board.attend(parts.director.play.stage.graph_mut(scenes)?, audience)?;
    requests.extend(warning.map(Request::Warn));
    while !parts.players.gestures.is_empty() {
        let (screens, sight) = parts.screens_and_sight(scenes)?;
        screens.fill(sight)?;
        let graph = parts.director.play.stage.graph_mut(scenes)?;
        let panel = parts.screens.panels.get(board.file(graph));
        let Some(((gesture, device), panel)) = parts.players.gestures.take_oldest().zip(panel)
        else {
            break;
        };
        let touch = Touch {
            panel,
            device,
            save: parts.profile.save(),
        };
        match board.handle(graph, gesture, &touch)? {
            Some(Reply::Move(input)) => return Ok(Some(input)),
            Some(Reply::Save(change)) => parts.profile.store.change(change),
            Some(Reply::Pause) => {
                requests.push(Request::Obey(Command::Escape));
                return Ok(None);
            }
            None => {}
        }
    }
    let graph = parts.director.play.stage.graph(scenes)?;
    let goes_by_itself = is_watched || Run::of(graph)?.is_over();
    Ok((goes_by_itself && !board.is_busy(graph)).then(Input::default))
}
